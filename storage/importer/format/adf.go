package format

import (
	"math"
	"strings"

	"meshplan/model/i18n"
)

// adfCut is the first horizontal cut of a TIA/EIA-804 antenna file, and what the file says before it.
type adfCut struct {
	headers map[string]string
	samples []sample
	others  bool // the file has a horizontal cut at another frequency
}

// scanADF reads lines such as "MDGAIN:,10" and, after "PATCUT:,H", such as "-179,-25.00".
func scanADF(text string) adfCut {
	cut := adfCut{headers: map[string]string{}}
	horizontal, frequency := false, ""
	for line := range strings.Lines(strings.ToUpper(text)) {
		keyword, value, isHeader := strings.Cut(line, ":")
		keyword, value = strings.TrimSpace(keyword), strings.Trim(value, ", \t\n")
		if !isHeader {
			numbers, err := Numbers(line)
			if horizontal && err == nil && len(numbers) >= 2 {
				cut.samples = append(cut.samples, sample{numbers[0], numbers[1]})
			}
			continue
		}
		switch {
		case keyword == "PATFRE":
			frequency = value
		case keyword == "PATCUT":
			horizontal = value == "H" || value == "AZ"
			cut.others = cut.others || horizontal && cut.samples != nil && frequency != cut.headers["PATFRE"]
			horizontal = horizontal && cut.samples == nil
		case keyword == "POLARI" && len(value) == 3 && value[0] != value[2]: // V/H is the response to the wrong polarisation
			horizontal = false
		}
		if cut.samples == nil {
			cut.headers[keyword] = value
		}
	}
	return cut
}

// readADF reads the gain and the horizontal pattern of a TIA/EIA-804 file.
func readADF(text string) (*Batch, error) {
	signs := strings.ToUpper(opening(text))
	if len(text) > maxConfigBytes || !strings.Contains(signs, "GUNITS:") && !strings.Contains(signs, "PATCUT:") {
		return nil, errOtherFormat
	}
	cut := scanADF(text)
	if cut.samples == nil {
		return nil, i18n.Errorf("the antenna file has no horizontal pattern")
	}
	if announced, _ := decimal(cut.headers["NUPOIN"]); float64(len(cut.samples)) < announced {
		return nil, i18n.Errorf("the horizontal pattern is cut short or damaged after %d angles", len(cut.samples))
	}
	gainUnit, patternUnit, _ := strings.Cut(cut.headers["GUNITS"], "/")
	gainDBi, ok := decimal(cut.headers["MDGAIN"])
	if !ok || gainUnit != "DBI" && gainUnit != "DBD" {
		return nil, i18n.Errorf("the antenna file has no MDGAIN, or no GUNITS of DBI or DBD")
	}
	if gainUnit == "DBD" {
		gainDBi += dipoleDBi
	}
	_, highest := extremes(cut.samples)
	for i, s := range cut.samples {
		switch patternUnit {
		case "LIN": // relative field strength
			cut.samples[i].lossDB = max(20*math.Log10(math.Abs(s.lossDB)), -deepestNullDB)
		case "DBI", "DBD":
			cut.samples[i].lossDB -= highest
		}
	}
	toLosses(cut.samples, true)
	b, err := patternBatch(i18n.T("Antenna pattern (%s)", "TIA-804"), cut.samples, gainValue(gainDBi))
	if err == nil && cut.others {
		b.note(i18n.T("The file has patterns for several frequencies. The first, at %s MHz, was read.", oneLine(cut.headers["PATFRE"], 20)))
	}
	return b, err
}

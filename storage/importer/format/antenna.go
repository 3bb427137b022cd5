package format

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

const (
	dipoleDBi = 2.15
	// deepestNullDB stands for a field strength of zero.
	deepestNullDB = 100
)

// sample is the loss below the peak at one angle clockwise from the boresight.
type sample struct{ angleDeg, lossDB float64 }

// pair reads a line of two numbers.
func pair(line string) (first, second float64, ok bool) {
	fields := strings.Fields(line)
	if len(fields) != 2 {
		return 0, 0, false
	}
	first, firstOK := decimal(fields[0])
	second, secondOK := decimal(fields[1])
	return first, second, firstOK && secondOK
}

// readMSI reads the horizontal cut of an MSI (Planet) antenna file.
func readMSI(text string) (*Batch, error) {
	if len(text) > maxConfigBytes || !strings.Contains(strings.ToUpper(opening(text)), "HORIZONTAL") {
		return nil, errOtherFormat
	}
	var gain string
	var samples []sample
	var announced model.Opt[float64]
	horizontal := false
	for line := range strings.Lines(strings.ToUpper(text)) {
		words := strings.Fields(line)
		if angleDeg, lossDB, ok := pair(line); ok && horizontal {
			samples = append(samples, sample{angleDeg, math.Abs(lossDB)}) // some makers write gains, below zero
		} else if !ok && len(words) > 1 {
			count, counted := decimal(words[1])
			if horizontal = words[0] == "HORIZONTAL" && counted; horizontal {
				announced = model.Some(count)
			} else if words[0] == "GAIN" {
				gain = strings.Join(words[1:], " ")
			}
		}
	}
	if !announced.Set {
		return nil, errOtherFormat
	}
	if float64(len(samples)) < announced.Value {
		return nil, i18n.Errorf("the horizontal pattern is cut short or damaged after %d angles", len(samples))
	}
	gainDBi, ok := decimal(strings.NewReplacer("DBI", "", "DBD", "", "(", "", ")", "").Replace(gain))
	if !ok {
		return nil, i18n.Errorf("the antenna file has no GAIN line with a number")
	}
	if !strings.Contains(gain, "DBI") {
		gainDBi += dipoleDBi
	}
	return patternBatch(i18n.T("Antenna pattern (MSI)"), samples, Value{"gain_dbi", model.FormatNumber(hundredths(gainDBi))})
}

// readSplatPattern reads an .az file: a rotation, then bearings with field strengths from 0 to 1.
func readSplatPattern(lines []string) (*Batch, error) {
	if len(lines) < 3 {
		return nil, errOtherFormat
	}
	var samples []sample
	for _, line := range lines[1:] {
		angleDeg, field, ok := pair(line)
		if !ok || field < 0 || field > 1.001 {
			return nil, errOtherFormat
		}
		samples = append(samples, sample{angleDeg, max(-20*math.Log10(field), 0)})
	}
	if _, _, tilted := pair(lines[0]); tilted {
		return nil, i18n.Errorf("it is an elevation pattern; only the horizontal one is used, from the .az file")
	}
	rotationDeg, ok := decimal(lines[0])
	if !ok {
		return nil, errOtherFormat
	}
	b, err := patternBatch("SPLAT! .az", samples, Value{"azimuth_deg", model.FormatNumber(geo.Compass(rotationDeg))})
	if err == nil {
		b.note(i18n.T("An .az file gives the shape of the beam but no gain. Check the node's gain."))
	}
	return b, err
}

// patternBatch interpolates samples, in any order and spacing, to each whole degree.
func patternBatch(format string, samples []sample, other Value) (*Batch, error) {
	for i, s := range samples {
		samples[i] = sample{geo.Compass(s.angleDeg), min(s.lossDB, deepestNullDB)}
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.angleDeg, b.angleDeg) })
	if len(samples) < 2 {
		return nil, i18n.Errorf("the horizontal pattern is cut short or damaged after %d angles", len(samples))
	}
	first, last := samples[0], samples[len(samples)-1]
	samples = slices.Concat([]sample{{last.angleDeg - 360, last.lossDB}}, samples, []sample{{first.angleDeg + 360, first.lossDB}})

	var probe model.Node
	probe.Antenna.Pattern = new(model.Pattern)
	for degree := range probe.Antenna.Pattern {
		for samples[1].angleDeg <= float64(degree) {
			samples = samples[1:]
		}
		left, right := samples[0], samples[1]
		share := (float64(degree) - left.angleDeg) / (right.angleDeg - left.angleDeg)
		probe.Antenna.Pattern[degree] = hundredths(left.lossDB + share*(right.lossDB-left.lossDB))
	}
	pattern := model.NodeSettings.Find("antenna_pattern")
	values := []Value{{"antenna", model.CustomAntenna.String()}, {pattern.Key, pattern.Get(&probe)}, other}
	return &Batch{Format: format, Own: true, Setups: []Setup{{Values: values}}}, nil
}

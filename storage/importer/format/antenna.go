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
			samples = append(samples, sample{angleDeg, lossDB})
		} else if !ok && len(words) > 1 {
			count, counted := decimal(words[1])
			horizontal = words[0] == "HORIZONTAL" && counted
			if horizontal {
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
	gains := holdsGains(samples, gainDBi)
	absolute := toLosses(samples, gains)
	b, err := patternBatch(i18n.T("Antenna pattern (%s)", "MSI"), samples, gainValue(gainDBi))
	if err == nil && absolute {
		b.note(i18n.T("The pattern is written as absolute gain, and was turned into losses below its peak."))
	}
	return b, err
}

func gainValue(dBi float64) Value { return Value{"gain_dbi", model.FormatNumber(hundredths(dBi))} }

// rippleDB is how far past zero the rounding of a measured pattern may go.
const rippleDB = 0.5

func extremes(samples []sample) (lowest, highest float64) {
	lowest, highest = math.Inf(1), math.Inf(-1)
	for _, s := range samples {
		lowest, highest = min(lowest, s.lossDB), max(highest, s.lossDB)
	}
	return lowest, highest
}

// holdsGains reports whether an MSI file gives gains, as some makers write it, in place of losses: they
// go below zero, or their greatest is the antenna's own gain and lies ahead.
func holdsGains(samples []sample, gainDBi float64) bool {
	if len(samples) == 0 {
		return false
	}
	lowest, highest := extremes(samples)
	ahead := slices.MinFunc(samples, func(a, b sample) int {
		return cmp.Compare(math.Abs(geo.WrapLon(a.angleDeg)), math.Abs(geo.WrapLon(b.angleDeg)))
	})
	peakIsGain := math.Abs(highest-gainDBi) <= rippleDB || math.Abs(highest+dipoleDBi-gainDBi) <= rippleDB
	return highest <= 0 || lowest < -rippleDB || peakIsGain && (lowest > rippleDB || ahead.lossDB > (lowest+highest)/2)
}

// toLosses turns samples into losses below the peak. It reports whether they were absolute gains.
func toLosses(samples []sample, gains bool) (absolute bool) {
	_, highest := extremes(samples)
	for i, s := range samples {
		if gains {
			s.lossDB = max(highest, 0) - s.lossDB
		}
		samples[i].lossDB = max(s.lossDB, 0)
	}
	return gains && highest > rippleDB
}

// readRadioMobile reads an .ant file: the gain in dB at each degree of azimuth, one to a line, and perhaps
// 360 more for the elevation.
func readRadioMobile(text string) (*Batch, error) {
	const fewestLines = 20 // more than any other file of bare numbers has
	if len(text) > maxConfigBytes {
		return nil, errOtherFormat
	}
	var samples []sample
	for degree, line := range plainLines(text) {
		gainDB, ok := decimal(line)
		if !ok {
			return nil, errOtherFormat
		}
		samples = append(samples, sample{float64(degree), gainDB})
	}
	switch {
	case len(samples) < fewestLines:
		return nil, errOtherFormat
	case len(samples) != 360 && len(samples) != 720:
		return nil, i18n.Errorf("an .ant pattern has 360 or 720 lines, and this list of numbers has %d", len(samples))
	}
	samples = samples[:360]
	lowest, highest := extremes(samples)
	// The format has gains. A list that starts from zero and only rises can only be losses.
	absolute := toLosses(samples, lowest < 0 || samples[0].lossDB > (lowest+highest)/2 || lowest > rippleDB)
	b, err := patternBatch(i18n.T("Antenna pattern (%s)", "Radio Mobile"), samples)
	if err == nil && absolute {
		b.note(i18n.T("The pattern is written as absolute gain, and was turned into losses below its peak."))
	}
	if err == nil {
		b.note(i18n.T("The file gives the shape of the beam but no gain. Check the node's gain."))
	}
	return b, err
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
		useless := i18n.Errorf("it is an elevation pattern; only the horizontal one is used, from the .az file")
		return &Batch{Format: "SPLAT! .el", Useless: useless}, nil
	}
	rotationDeg, ok := decimal(lines[0])
	if !ok {
		return nil, errOtherFormat
	}
	b, err := patternBatch("SPLAT! .az", samples, Value{"azimuth_deg", model.FormatNumber(geo.Compass(rotationDeg))})
	if err == nil {
		b.note(i18n.T("The file gives the shape of the beam but no gain. Check the node's gain."))
	}
	return b, err
}

// patternBatch interpolates samples, in any order and spacing, to each whole degree.
func patternBatch(format string, samples []sample, others ...Value) (*Batch, error) {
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
	values := append([]Value{{"antenna", model.CustomAntenna.String()}, {pattern.Key, pattern.Get(&probe)}}, others...)
	return &Batch{Format: format, Own: true, Setups: []Setup{{Values: values}}}, nil
}

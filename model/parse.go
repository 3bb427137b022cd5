package model

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"meshplan/model/enum"
	"meshplan/model/i18n"
)

// FormatNumber writes a number so that it reads back exactly.
func FormatNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Round rounds to a number of decimals. It never gives −0, which would print with its sign.
func Round(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(value*scale)/scale + 0
}

// OneLine blanks line breaks and control codes, so that a stranger's text can neither forge a line nor
// command a terminal.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}

var numberSigns = strings.NewReplacer(",", ".", "−", "-", " ", "", "\u00a0", "", "\u202f", "")

// ParseNumber reads a finite number with a decimal point or comma.
func ParseNumber(text string) (float64, error) {
	value, err := strconv.ParseFloat(numberSigns.Replace(text), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, i18n.Errorf("%q is not a number", text)
	}
	return value, nil
}

var lengthUnitsM = map[string]float64{
	"": 1, "m": 1, "м": 1, "km": 1000, "км": 1000, "ft": i18n.FootM, "фут": i18n.FootM, "mi": i18n.MileM, "ми": i18n.MileM,
}

// ParseLengthM reads a length in metres, or in the unit that follows it: 30, 1.5km, 100 ft, 12 mi.
func ParseLengthM(text string) (float64, error) {
	digits := strings.TrimRightFunc(text, func(r rune) bool { return unicode.IsLetter(r) || r == '.' || r == ' ' })
	unitM, known := lengthUnitsM[enum.Fold(text[len(digits):])]
	value, err := ParseNumber(digits)
	if err != nil || !known {
		return 0, i18n.Errorf("%q is not a length such as 10, 30km or 33ft", text)
	}
	return value * unitM, nil
}

var durationUnits = strings.NewReplacer(" ", "", ",", ".", "min", "m", "мин", "m", "мс", "ms", "м", "m", "ч", "h", "с", "s", "д", "d")

// ParseDuration reads 90s, 1h30m, 1.5h or 7d, above zero.
func ParseDuration(text string) (time.Duration, error) {
	const maxDays = 100_000 // time.Duration overflows a little above this
	days, rest, hasDays := strings.Cut(durationUnits.Replace(strings.ToLower(text)), "d")
	if !hasDays {
		days, rest = "0", days
	}
	dayCount, dayErr := ParseNumber(days)
	duration, err := time.ParseDuration("0s" + rest)
	duration += time.Duration(dayCount * float64(24*time.Hour))
	if dayErr != nil || err != nil || dayCount < 0 || dayCount > maxDays || duration <= 0 {
		return 0, i18n.Errorf("%q is not a duration such as 90s, 30m, 1h or 7d", text)
	}
	return duration, nil
}

// formatDuration leaves out the zero minutes and seconds of "1h0m0s".
func formatDuration(d time.Duration) string {
	text := d.String()
	if d >= time.Minute && d%time.Minute == 0 {
		text = strings.TrimSuffix(text, "0s")
	}
	if d >= time.Hour && d%time.Hour == 0 {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}

// ParseSwitch reads true or false as people and spreadsheets write them.
func ParseSwitch(text string) (bool, error) {
	switch enum.Fold(text) {
	case "true", "yes", "y", "on", "1", "истина", "да", "вкл":
		return true, nil
	case "false", "no", "n", "off", "0", "ложь", "нет", "выкл":
		return false, nil
	}
	return false, i18n.Errorf("%q is neither true nor false", text)
}

// CheckRange refuses a value outside low to high.
func CheckRange(value, low, high float64) error {
	if value < low || value > high {
		number := func(v float64) string { return i18n.Decimal(FormatNumber(v)) }
		return i18n.Errorf("%s is outside %s to %s", number(value), number(low), number(high))
	}
	return nil
}

// CheckThousands refuses a number such as 1,200, where the sign could part thousands or decimals, if
// fits also takes it as thousands.
func CheckThousands(text, sign string, fits func(asThousands string) bool) error {
	const digits = "0123456789"
	whole, rest, _ := strings.Cut(strings.TrimSpace(text), sign)
	grouped := len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0' && len(rest)-len(strings.TrimLeft(rest, digits)) == 3
	if grouped && fits(whole+rest) {
		return i18n.Errorf("%q could be thousands or a decimal; write it without a thousands separator", text)
	}
	return nil
}

// ParseWithin reads what a person typed, with ParseNumber or ParseLengthM, as a value from low to high.
func ParseWithin(text string, parse func(string) (float64, error), low, high float64) (float64, error) {
	value, err := parse(text)
	return value, cmp.Or(err, CheckRange(value, low, high), CheckThousands(text, ",", func(asThousands string) bool {
		value, err := parse(asThousands)
		return err == nil && value <= high
	}))
}

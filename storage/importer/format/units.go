package format

import (
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// unitSpellings maps each way to write a unit or a hemisphere to one. Which of its senses a letter has,
// watts or west, is for the column's meaning to decide.
var unitSpellings = spellings(
	"m м meter meters metre metres метр метра метров метры метрах", "ft feet foot фут фута футов футы футах",
	"dbm дбм", "w вт watt watts ватт west", "mw мвт", "dbw дбвт", "dbi дби", "dbd дбд", "db дб",
	"mhz мгц", "khz кгц", "hz гц", "ghz ггц", "s с sec seconds сек south", "min мин minutes", "h ч hours",
	"mah мач", "ah ач", "wh втч", "ma ма", "% percent", "v volts", "n north", "e east",
)

func spellings(lists ...string) map[string]string {
	usual := map[string]string{}
	for _, list := range lists {
		words := strings.Fields(list)
		for _, word := range words {
			usual[word] = words[0]
		}
	}
	return usual
}

func times(factor float64) func(float64) string {
	return func(value float64) string { return model.FormatNumber(hundredMillionths(value * factor)) }
}

// conversions holds, for the unit of a setting, the units that it can be given in. Nil leaves a number as it is.
var conversions = map[i18n.Msg]map[string]func(float64) string{
	"m": {"m": nil, "ft": times(i18n.FootM)},
	"dBm": {
		"dbm": nil, "db": nil,
		"w":   func(watts float64) string { return powerText(dBm(watts)) },
		"mw":  func(milliwatts float64) string { return powerText(dBm(milliwatts / 1000)) },
		"dbw": func(dBW float64) string { return powerText(dBW + 30) },
	},
	"dBi": {"dbi": nil, "db": nil, "dbd": func(dBd float64) string { return model.FormatNumber(hundredths(dBd + dipoleDBi)) }},
	"dB":  {"db": nil},
	"°":   {},
	"MHz": {"mhz": nil, "ghz": times(1e3), "khz": times(1e-3), "hz": times(1e-6)},
	"kHz": {"khz": nil, "mhz": times(1e3), "hz": times(1e-3)},
	"s":   {"s": nil, "min": times(60), "h": times(3600)},
	"mAh": {"mah": nil, "ah": times(1e3)},
	"mA":  {"ma": nil},
	"W":   {"w": nil, "mw": times(1e-3)},
}

// otherUnits are the ones that the user can choose for a column. Each meaning reads as a heading.
var otherUnits = map[string][]struct {
	unit, meaning string
	label         i18n.Msg
}{
	"height_m":     {{"ft", "height_ft", i18n.Msg("ft")}},
	"tx_power_dbm": {{"w", "tx_power_w", i18n.Msg("W")}, {"mw", "tx_power_mw", i18n.Msg("mW")}},
	"gain_dbi":     {{"dbd", "gain_dbd", i18n.Msg("dBd")}},
}

// splitUnit parts "50 mW" into its number and its unit. Text that ends in no known unit comes back whole.
func splitUnit(cell string) (digits, unit string) {
	end := strings.LastIndexAny(cell, "0123456789") + 1
	if end == len(cell) || end == 0 {
		return cell, ""
	}
	switch suffix := strings.TrimSpace(cell[end:]); suffix {
	case "°":
		return cell[:end], ""
	case "'", "′":
		return cell[:end], "ft"
	default:
		unit = unitSpellings[strings.TrimSuffix(sheet.Fold(suffix), "agl")]
		if unit != "" {
			return cell[:end], unit
		}
	}
	return cell, ""
}

// inOwnUnit rewrites a cell in the unit of its column's setting. The cell's unit overrides the heading's.
func inOwnUnit(c sheet.Column, cell string) (string, error) {
	s := Setting(c.Key)
	if s == nil || s.Unit == "" {
		return cell, nil
	}
	digits, unit := splitUnit(cell)
	if unit == "" {
		unit = c.Unit
	}
	convert, suits := conversions[s.Unit][unit]
	switch {
	case unit != "" && !suits:
		return "", i18n.Errorf("%q cannot be turned into %s", cell, s.Unit.String())
	case convert == nil:
		return digits, nil
	}
	if err := model.CheckThousands(digits, ",", func(string) bool { return true }); err != nil {
		return "", err
	}
	value, err := model.ParseNumber(digits)
	return convert(value), err
}

// quantity reads a number, whatever unit follows it.
func quantity(cell string) (float64, bool) {
	digits, _ := splitUnit(cell)
	return decimal(strings.Replace(digits, "−", "-", 1))
}

// isNothing reports whether a cell is one of the ways to write that there is no value.
func isNothing(cell string) bool {
	if cell != "" && cell[0] >= '0' && cell[0] <= '9' {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "n.a.", "nan", "null", "nil", "none", "unknown", "unset", "tbd",
		"н/д", "#н/д", "нет данных", "неизвестно":
		return true
	}
	return false
}

package format

import (
	"math"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// settle decides whether the table holds nodes or a log, and what each column means in it.
func (t *table) settle() error {
	t.takeUnitsRow()
	t.takeUnitColumns()
	t.findAngleParts()
	t.SetColumns(t.columns)
	t.isLog = t.looksLikeLog()
	t.byMachine = t.Has(snrKey, lastHeardKey, telemetryKey, viaMQTTKey) || t.Column(hopsAwayKey).Fit > sheet.Loose
	t.findHemispheres()
	if t.isLog {
		t.fitToLog()
	} else {
		t.fitToNodes()
	}
	for i, c := range t.columns {
		if c.Key == "" || c.Fit == sheet.Chosen {
			continue
		}
		why, doubted := doubt(c, t.cells(i))
		if c.Key == "id" && doubted && t.findOtherUse(i) {
			continue
		}
		if doubted {
			t.leaveOut(i, why)
		}
	}
	return t.keepBest()
}

// most reports whether more than half of the cells pass a test.
func most[Cell any](cells []Cell, test func(Cell) bool) bool {
	passed := 0
	for _, cell := range cells {
		if test(cell) {
			passed++
		}
	}
	return 2*passed > len(cells)
}

// isLiteral reports whether a heading is a key just as the manual and an export spell it.
func isLiteral(c sheet.Column) bool {
	return strings.EqualFold(c.Heading, c.Key) || strings.EqualFold(c.Heading, "height_ft")
}

// doubt reports whether the cells of a column tell against the meaning of its heading, and why. It gives
// no reason where the heading was only a loose fit for something else entirely.
func doubt(c sheet.Column, cells []string) (why string, doubted bool) {
	s := Setting(c.Key)
	switch {
	case len(cells) == 0:
		return "", c.Fit == sheet.Loose
	case c.Key == "id":
		return i18n.T("it holds row numbers or codes, not node numbers such as !da5ce840"), !areNodeNumbers(c, cells)
	case c.Key == LatKey || c.Key == LonKey:
		return doubtCoordinates(c, cells)
	case c.Key == "device":
		return "", false
	case c.Key == positionKey:
		return "", c.Fit == sheet.Loose && !slices.ContainsFunc(cells, isPosition)
	case c.Key == precisionKey:
		return "", !most(cells, func(cell string) bool { return enumNumber(cell) <= 32 }) || c.Fit == sheet.Loose
	case c.Key == rssiKey:
		return "", c.Fit == sheet.Loose && !most(cells, isRSSI)
	case s == nil || s.Kind == model.TextKind:
		return "", false
	}
	if why := doubtQuantity(c, cells); why != "" {
		return why, true
	}
	fits := func(cell string) bool {
		text, err := inOwnUnit(c, cell)
		return err == nil && s.Set(model.NewScene(), new(model.Node), everydayValue(c.Key, text)) == nil
	}
	// People describe an antenna or a place in their own words under the same headings.
	described := slices.Contains([]string{"antenna", "placement", "surroundings"}, c.Key)
	cells = cells[:min(len(cells), 50)]
	foreign := s.Kind == model.ChoiceKind && c.Heading != c.Key && len(cells) > 1 && !slices.ContainsFunc(cells, fits)
	if foreign || (c.Fit == sheet.Loose || described) && !most(cells, fits) && c.Key != "height_m" {
		return i18n.T("%q is not a value of the setting “%s”", oneLine(cells[0], 40), s.Label.String()), true
	}
	return "", false
}

func isRSSI(cell string) bool {
	dBm, _ := quantity(cell)
	return rssi(dBm).Set
}

func isPosition(cell string) bool {
	_, err := cellFix(cell)
	return err == nil
}

// doubtCoordinates takes X and Y for degrees only if they are in range and have fractions.
func doubtCoordinates(c sheet.Column, cells []string) (why string, doubted bool) {
	parse := geo.ParseLat
	if c.Key == LonKey {
		parse = geo.ParseLon
	}
	inDegrees := func(cell string) bool {
		deg, err := parse(cell)
		return err == nil && deg != math.Trunc(deg)
	}
	switch {
	case c.Fit > sheet.Loose, slices.ContainsFunc(cells, inDegrees) && c.Unit != "m" && most(cells, func(cell string) bool {
		_, err := parse(cell)
		return err == nil
	}):
		return "", false
	case strings.EqualFold(c.Heading, "n"): // the number of the row
		return "", true
	}
	return i18n.T("it does not hold degrees; for UTM, add a column “zone” such as 33U"), true
}

// doubtQuantity looks for the mix-ups that would pass as valid numbers.
func doubtQuantity(c sheet.Column, cells []string) string {
	s := Setting(c.Key)
	if s.Unit == "" || isLiteral(c) {
		return ""
	}
	var bare, converted []float64 // those with no unit anywhere; all, in the setting's unit
	unsuited := 0
	for _, cell := range cells {
		text, err := inOwnUnit(c, cell)
		value, ok := decimal(text)
		_, unit := splitUnit(cell)
		if _, suits := conversions[s.Unit][unit+c.Unit]; err != nil && !suits {
			unsuited++
		}
		if ok && unit+c.Unit == "" && c.Fit != sheet.Exact {
			bare = append(bare, value)
		}
		if ok {
			converted = append(converted, value)
		}
	}
	slices.Sort(bare)
	slices.Sort(converted)
	switch {
	case c.Key == "battery_mah" && (2*unsuited > len(cells) || len(bare) > 0 && bare[len(bare)-1] <= 101):
		return i18n.T("it gives the battery's charge or voltage, not its capacity in mAh")
	case 2*unsuited > len(cells):
		return i18n.T("its unit cannot be turned into %s", s.Unit.String())
	case c.Key == "tx_power_dbm" && mayBeWatts(c, bare):
		return i18n.T("it has no unit, and could be watts or milliwatts rather than dBm")
	case c.Key == "height_m" && c.Fit != sheet.Clear && mayBeAltitudes(converted):
		return i18n.T("it looks like altitudes above sea level, not antenna heights above the ground")
	}
	return ""
}

// mayBeWatts takes sorted powers for dBm where a LoRa radio could send them and watts would be unusual.
func mayBeWatts(c sheet.Column, powers []float64) bool {
	const mostWatts, mostDBm = 5, 37
	powers = slices.DeleteFunc(powers, func(power float64) bool { return power == 0 }) // "the most that is allowed"
	if len(powers) == 0 {
		return false
	}
	lowest, highest := powers[0], powers[len(powers)-1]
	return highest > mostDBm || lowest > 0 && (highest <= mostWatts || lowest < 1 || lowest <= mostWatts && c.Fit == sheet.Loose)
}

// tallM is higher than nearly every mast and roof that carries a node.
const tallM = 100

func mayBeAltitudes(sortedM []float64) bool {
	const tallestTowerM = 600
	count := len(sortedM)
	return count > 0 && (sortedM[(count-1)/2] > tallM || sortedM[count-1] > tallestTowerM)
}

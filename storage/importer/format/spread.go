package format

import (
	"slices"
	"strings"

	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// People spread one value over several cells: its unit in a row or a column of its own, an angle's minutes
// in the next column. Read alone, the number would be taken at face value, and be wrong.

func unitOf(cell string) string { return unitSpellings[sheet.Fold(cell)] }

// takeUnitsRow gives the columns the units of a row such as ",°,°,ft" under the header.
func (t *table) takeUnitsRow() {
	if len(t.sample) == 0 {
		return
	}
	row := t.sample[0]
	isValue := func(cell string) bool {
		word := sheet.Fold(cell)
		return word != "" && unitOf(cell) == "" && !slices.Contains(headingWords.After, word)
	}
	if slices.ContainsFunc(row.Cells, isValue) || len(row.Cells) < 2 {
		return
	}
	for i := range t.columns {
		if unit := unitOf(row.At(i)); unit != "" && t.columns[i].Fit != sheet.Chosen {
			t.columns[i].Unit = unit
		}
	}
	t.unitsLine, t.sample = row.Line, t.sample[1:]
}

// takeUnitColumns gives a setting the unit in the column after it, if all rows have the same.
func (t *table) takeUnitColumns() {
	for i, c := range t.columns[:max(len(t.columns)-1, 0)] {
		s := Setting(c.Key)
		if s == nil || s.Unit == "" || c.Fit == sheet.Chosen || t.columns[i+1].Key != "" {
			continue
		}
		var units []string
		for _, cell := range t.cells(i + 1) {
			units = append(units, unitOf(cell))
		}
		unsuited := func(unit string) bool {
			_, suits := conversions[s.Unit][unit]
			return !suits
		}
		switch units = slices.Compact(units); {
		case len(units) == 0 || slices.ContainsFunc(units, unsuited):
		case len(units) == 1:
			t.columns[i].Unit = units[0]
			t.why[i+1] = i18n.T("it only gives the unit of “%s”", c.Heading)
		default:
			t.leaveOut(i, i18n.T("its unit changes from row to row; write the unit in the cell, after the number"))
		}
	}
}

// findAngleParts reads "Lat D, Lat M, Lat S", where M and S would otherwise be metres and the south.
func (t *table) findAngleParts() {
	for _, a := range []axis{latitude, longitude} {
		for i := 1; i < len(t.columns); i++ {
			c, before := &t.columns[i], t.columns[i-1].Key
			switch {
			case c.Key != a.degrees || c.Fit == sheet.Chosen:
			case before == a.degrees && c.Unit == "m":
				c.Key = a.minutes
			case before == a.minutes && c.Unit == "s":
				c.Key = a.seconds
			}
		}
	}
}

// isQuadrant reports whether a cell names both hemispheres, as SW does.
func isQuadrant(cell string) bool {
	letters := []rune(sheet.Fold(cell))
	return len(letters) == 2 && latitude.isHemisphere(string(letters[0])) && longitude.isHemisphere(string(letters[1]))
}

// hemisphereIn returns what a row says of the axis's hemisphere, in a column of its own or in one for both.
func (a axis) hemisphereIn(row sheet.Row) string {
	both := row.Get(hemispheresKey)
	if a.hemisphere == "" || !isQuadrant(both) {
		return row.Get(a.hemisphere)
	}
	letters := []rune(sheet.Fold(both))
	if a.hemisphere == latHemisphereKey {
		return string(letters[0])
	}
	return string(letters[1])
}

// orderPairs says which way round a JSON pair such as [8.52, 47.31] is read. Under "coordinates" it is
// GeoJSON's, with the longitude first.
func (t *table) orderPairs() {
	isPair := func(cell string) bool { return strings.Contains(cell, "; ") }
	if t.Kind != sheet.JSON || !t.Has(positionKey) || !most(t.cells(t.Index(positionKey)), isPair) {
		return
	}
	heading := t.Mapping.Columns[t.Index(positionKey)].Heading
	t.lonFirst = strings.HasSuffix(strings.ToLower(heading), "coordinates")
	if t.lonFirst {
		t.note(i18n.T("“%s” was read with the longitude first, as in GeoJSON.", heading))
	} else {
		t.note(i18n.T("“%s” was read with the latitude first.", heading))
	}
}

// isTotal reports whether a row sums up the others.
func isTotal(row sheet.Row) bool {
	first := slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" })
	word := strings.ToLower(strings.TrimSuffix(row.At(first), ":"))
	return word == "total" || word == "totals" || word == "итого" || word == "всего"
}

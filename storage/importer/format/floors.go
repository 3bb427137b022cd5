package format

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// The first floor is the ground floor in Russia and the USA, and the one above it in Britain and Germany. A node's
// own setting counts the first way. A column that counts the other way gives itself away by a 0 or a G.

// fitFloors decides where a column of floors starts to count.
func (t *table) fitFloors() {
	isGround := func(cell string) bool {
		floor, err := model.ParseFloor(cell)
		return err == nil && floor == 0
	}
	for i, c := range t.columns {
		if c.Key == "floor" && c.Fit != sheet.Chosen && !isCyrillic(c.Heading) && slices.ContainsFunc(t.cells(i), isGround) {
			t.columns[i].Key = floorFromZeroKey
		}
	}
}

// isCyrillic tells the headings under which 0 is the plinth, half below a ground floor that is still 1.
func isCyrillic(heading string) bool {
	return strings.ContainsFunc(heading, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) })
}

// noteFloors says how floors were counted, where the writer may have meant otherwise.
func (t *table) noteFloors() {
	for i, c := range t.columns {
		heading := t.Mapping.Columns[i].Heading
		switch {
		case c.Fit == sheet.Chosen:
		case c.Key == floorFromZeroKey && len(t.cells(i)) > 0:
			t.note(i18n.T("The column “%s” was read with the ground floor as 0. Meshplan calls that floor 1, so each floor is one higher on its node's card.", heading))
		case c.Key == "floor" && len(t.cells(i)) > 0 && !isCyrillic(heading) && !t.Has(AssumedKey): // which our own exports have
			t.note(i18n.T("The column “%s” was read with the ground floor as 1. If that is 0 where you live, choose so for the column (floor_from_0).", heading))
		}
	}
}

// setFloorFromZero takes a floor that is counted from a ground floor of 0.
func (r *Record) setFloorFromZero(text string) error {
	floor, err := model.ParseFloor(text)
	if err == nil {
		r.set("floor", strconv.Itoa(floor+1))
	}
	return err
}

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

// A radio's number is as good as random in 32 bits, so nearly all have seven or eight hex digits, and in
// decimal nearly all are above 100 million. Row numbers, database keys and site codes are shorter.

func isMarkedHex(cell string) bool {
	return strings.HasPrefix(cell, "!") || strings.HasPrefix(cell, "0x") || strings.HasPrefix(cell, "0X")
}

// isBareHex reports whether a cell can only be a node number in hex without its mark.
func isBareHex(cell string) bool {
	_, err := strconv.ParseUint(cell, 16, 32)
	return err == nil && len(cell) >= 7 && len(cell) <= 8 && (strings.ContainsAny(cell, "abcdefABCDEF") || cell[0] == '0')
}

// areNodeNumbers reports whether a column identifies radios, rather than rows or sites.
func areNodeNumbers(c sheet.Column, cells []string) bool {
	if slices.ContainsFunc(cells, func(cell string) bool { return strings.HasPrefix(cell, "!") }) {
		return true
	}
	// Eight decimal digits are few for a radio, so the heading must say more than "ID".
	fewestDigits := 9
	if slices.ContainsFunc(cells, isBareHex) || c.Fit == sheet.Clear {
		fewestDigits = 8
	}
	return most(cells, func(cell string) bool {
		digits := strings.TrimPrefix(ungrouped(cell), "-")
		_, err := strconv.ParseUint(digits, 10, 32)
		roundedBySpreadsheet := strings.Contains(cell, "E+")
		return isMarkedHex(cell) || isBareHex(cell) || err == nil && len(digits) >= fewestDigits || roundedBySpreadsheet
	})
}

// findOtherUse keeps a column of other ids where the table has nothing better: codes as names, and
// numbers as node numbers where nothing else tells the rows apart.
func (t *table) findOtherUse(column int) bool {
	if t.Has("name", "short_name") {
		return false
	}
	if !most(t.cells(column), func(cell string) bool { return enumNumber(cell) < 1<<31-1 }) {
		t.columns[column].Key, t.columns[column].Fit = "name", sheet.Loose
		return true
	}
	return !t.Has(LatKey, positionKey, eastingKey)
}

// chooseBase decides for a whole column, since one hex number in forty has no letter in it.
func (t *table) chooseBase(key string) {
	if !t.Has(key) {
		return
	}
	hex := strings.Contains(sheet.Fold(t.Column(key).Heading), "hex")
	var marked, eightDigits, longer bool
	for row, err := range t.Rows() {
		if err != nil {
			break
		}
		cell := row.Get(key)
		switch digits := ungrouped(cell); {
		case isMarkedHex(cell):
			marked = true
		case isBareHex(cell):
			hex = true
		case len(digits) == 8:
			eightDigits = true
		case len(digits) > 8:
			longer = true
		}
	}
	t.hexIDs[key] = hex || marked && !longer && eightDigits
	if eightDigits && !longer && !t.hexIDs[key] {
		t.note(i18n.T("The numbers in the column “%s” were read as decimal. If they are hex, write ! before them.", t.Column(key).Heading))
	}
}

// nodeID reads a node number in its column's base.
func (t *table) nodeID(key, cell string) (model.NodeID, error) {
	if t.hexIDs[key] && !isMarkedHex(cell) {
		if id, err := model.ParseNodeID("!" + cell); err == nil {
			return id, nil
		}
		return 0, i18n.Errorf("%q is not in hex, as the rest of the column is", cell)
	}
	return model.ParseNodeID(ungrouped(cell))
}

// ungrouped undoes a spreadsheet's grouping of a node number in threes. It leaves 2.71E+09, which has
// lost digits, and a coordinate that a line break has moved into the column.
func ungrouped(cell string) string {
	cell = strings.TrimSuffix(cell, ".0")
	groups := strings.FieldsFunc(cell, func(r rune) bool { return r == ',' || r == '.' || unicode.IsSpace(r) })
	if len(groups) < 2 || slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 }) {
		return cell
	}
	return strings.Join(groups, "")
}

package format

import (
	"cmp"
	"errors"
	"strings"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// readNodeCSV reads the user's own table. A bad value fails it whole, since a plan with one mast
// quietly missing or 2 m high is worse than none.
func readNodeCSV(text string) (*Batch, error) {
	table, err := sheet.Read(text, nodeColumns())
	if errors.Is(err, sheet.ErrNoHeader) {
		return nil, errOtherFormat
	} else if err != nil {
		return nil, err
	}
	if err := checkNodeColumns(table); err != nil {
		return nil, err
	}
	b := &Batch{Format: i18n.T("Node table (CSV)"), Own: true}
	if unknown := table.Unknown(); len(unknown) > 0 {
		b.note(i18n.T("Columns that were not used: %s.", strings.Join(unknown, ", ")))
	}
	for row, err := range table.Rows() {
		if err != nil {
			return nil, err
		}
		if len(row.Cells) == 1 {
			b.skip(row.Cells[0], row.Fail("", i18n.Errorf("a line with no separators is not a row of the table")))
		} else if r, err := nodeRow(table, row); err != nil {
			return nil, err
		} else {
			b.add(r)
		}
		if b.overflow != nil {
			break
		}
	}
	if len(b.Records) == 0 {
		return nil, i18n.Errorf("the table has a header but no rows")
	}
	return b, nil
}

// checkNodeColumns lets a table do without positions, to update nodes by name, only if all its
// columns are understood. Otherwise the positions are probably there under other names.
func checkNodeColumns(t *sheet.Table) error {
	placed := t.Has(LatKey) && t.Has(LonKey) || t.Has("position")
	switch {
	case !t.Has("name") && !t.Has("id") && !t.Has("short_name"):
		return i18n.Errorf("the column %s is missing", "name")
	case t.Has(heightFeetKey) && t.Has("height_m"):
		return i18n.Errorf("heights are given both in metres and in feet; remove one column")
	case !placed && t.Has(LatKey):
		return i18n.Errorf("the column %s is missing", LonKey)
	case !placed && (t.Has(LonKey) || len(t.Unknown()) > 0):
		return i18n.Errorf("the column %s is missing", LatKey)
	}
	return nil
}

func nodeRow(table *sheet.Table, row sheet.Row) (Record, error) {
	fix, err := rowFix(row)
	if err != nil {
		return Record{}, err
	}
	r := Record{Fix: fix, Fail: row.Fail}
	decimalComma := strings.Contains(row.Get(LatKey), ",")
	for _, key := range table.Keys() {
		text := row.Get(key)
		if decimalComma {
			text, err = withDecimalPoint(key, text)
		}
		if err := cmp.Or(err, r.setField(key, text)); err != nil {
			return r, row.Fail(key, err)
		}
	}
	if r.ID == 0 && r.Name() == "" && row.Get(LatKey)+row.Get("position") == "" {
		return r, row.Fail("", i18n.Errorf("a node needs a name, a number or a position"))
	}
	return r, nil
}

// withDecimalPoint rewrites a setting's number from a row whose latitude has a decimal comma. There
// it is the point that may part thousands.
func withDecimalPoint(key, text string) (string, error) {
	if key == heightFeetKey {
		key = "height_m"
	}
	s := model.NodeSettings.Find(key)
	if s == nil || s.Kind != model.NumberKind && s.Kind != model.LengthKind && s.Kind != model.IntegerKind {
		return text, nil
	}
	fits := func(asThousands string) bool { return s.Set(nil, new(model.Node), asThousands) == nil }
	return strings.ReplaceAll(text, ",", "."), model.CheckThousands(text, ".", fits)
}

func rowFix(row sheet.Row) (Fix, error) {
	if row.Get(LatKey) == "" && row.Get(LonKey) == "" {
		if row.Get("position") == "" {
			return Fix{}, nil
		}
		p, err := geo.Parse(row.Get("position"))
		if err != nil {
			return Fix{}, row.Fail("position", err)
		}
		return newFix(p.Lat(), p.Lon()), nil
	}
	lat, err := coordinate(row.Get(LatKey), 90, geo.ParseLat)
	if err != nil {
		return Fix{}, row.Fail(LatKey, err)
	}
	lon, err := coordinate(row.Get(LonKey), 180, geo.ParseLon)
	if err != nil {
		return Fix{}, row.Fail(LonKey, err)
	}
	return newFix(lat, lon), nil
}

// coordinate reads plain degrees, which a spreadsheet may write as 5E-05, and leaves the rest to parse.
func coordinate(text string, limitDeg float64, parse func(string) (float64, error)) (float64, error) {
	if deg, ok := decimal(text); ok && deg >= -limitDeg && deg <= limitDeg {
		return deg, nil
	}
	if strings.HasPrefix(text, "(") { // an accountant's minus, which parse would drop
		return model.ParseNumber(text)
	}
	return parse(text)
}

// isTable reports whether the text has the header of a node table or of a log.
func isTable(text string) bool {
	_, asNodes := sheet.Read(text, nodeColumns())
	_, asLog := sheet.Read(text, logColumns)
	return !errors.Is(asNodes, sheet.ErrNoHeader) || !errors.Is(asLog, sheet.ErrNoHeader)
}

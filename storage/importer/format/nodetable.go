package format

import (
	"cmp"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// planKeys are settings that no radio or feed reports, so that a list which has one is somebody's plan.
var planKeys = []string{"height_m", "gain_dbi", "tx_power_dbm", "cable_loss_db", "antenna", "azimuth_deg", "placement"}

// fitToNodes leaves out the columns that say nothing about a node's settings.
func (t *table) fitToNodes() {
	t.fitGrid()
	t.fitFloors()
	for i, c := range t.columns {
		ofLog := slices.ContainsFunc(logTerms, func(term term) bool { return term.key == c.Key })
		switch {
		case c.Fit == sheet.Chosen:
		case c.Key == altitudeKey:
			t.leaveOut(i, i18n.T("an altitude is above sea level, and is not the antenna's height"))
		case c.Key == hopsAwayKey && c.Fit == sheet.Loose:
			t.leaveOut(i, i18n.T("it may count the hops to the node, which is not the node's hop limit"))
		case c.Key == senderLatKey && !t.Has(LatKey): // a planner's tx_lat
			t.columns[i].Key = LatKey
		case c.Key == senderLonKey && !t.Has(LonKey):
			t.columns[i].Key = LonKey
		case ofLog, c.Key == lastHeardKey, c.Key == telemetryKey, c.Key == PurposeKey:
			t.leaveOut(i, "")
		}
	}
	t.SetColumns(t.columns)
}

// readNodes reads a table of nodes. A bad value fails the user's own table whole, since a plan with one
// mast quietly missing or 2 m high is worse than none. In a program's export it is left out and reported.
func (t *table) readNodes() error {
	if err := t.checkNodeColumns(); err != nil {
		return t.withReasons(err)
	}
	t.Format = i18n.T("Node table (%s)", string(t.Kind))
	t.Own = t.Kind != sheet.JSON || !t.byMachine && (t.Has(planKeys...) || !t.Has("id"))
	t.chooseBase("id")
	t.noteCoordinates(latitude, longitude)
	t.noteUnits()
	t.noteFloors()
	t.orderPairs()
	for row, err := range t.Rows() {
		if err == nil {
			err = t.addNode(row)
		}
		if err := cmp.Or(err, t.overflow); err != nil {
			return err
		}
	}
	switch {
	case len(t.Records) > 0:
		return nil
	case len(t.Skipped) > 0:
		return t.Skipped[0].Why
	}
	return i18n.Errorf("the table has a header but no rows")
}

// checkNodeColumns lets a table do without positions, to update nodes by name, only if none of its other
// columns could hold them under a name that is not understood.
func (t *table) checkNodeColumns() error {
	for _, group := range [][]string{{LatKey, LonKey}, {eastingKey, northingKey, zoneKey}} {
		missing := slices.IndexFunc(group, func(key string) bool { return !t.Has(key) })
		if missing >= 0 && t.Has(group...) && (group[0] == LatKey || !t.Has(LatKey, positionKey)) {
			return i18n.Errorf("the column %s is missing", group[missing])
		}
	}
	if t.Has(LatKey, positionKey, eastingKey) {
		return nil
	}
	var headings []string
	mayHidePositions := !t.Has("name", "id") || t.Known() < 2
	for i, c := range t.columns {
		headings = append(headings, t.Mapping.Columns[i].Heading)
		meant := meaningOf(c.Heading).Key
		unknown := c.Key == "" && c.Fit != sheet.Chosen && (meant == "" || meant == LatKey || meant == LonKey)
		mayHidePositions = mayHidePositions || unknown && c.Heading != "" && !t.byMachine
	}
	if mayHidePositions {
		return i18n.Errorf("the columns lat and lon are missing, and none of these is known to hold a position: %s",
			oneLine(strings.Join(headings, ", "), 200))
	}
	return nil
}

// noteUnits says where a unit was assumed or converted.
func (t *table) noteUnits() {
	for i, c := range t.columns {
		s := Setting(c.Key)
		if s == nil || s.Unit == "" {
			continue
		}
		var bare, converted, tall bool
		for _, cell := range t.cells(i) {
			_, unit := splitUnit(cell)
			unit = cmp.Or(unit, c.Unit)
			bare = bare || unit == ""
			converted = converted || conversions[s.Unit][unit] != nil
			text, _ := inOwnUnit(c, cell)
			heightM, _ := decimal(text)
			tall = tall || c.Key == "height_m" && heightM > tallM
		}
		heading := t.Mapping.Columns[i].Heading
		if converted {
			t.note(i18n.T("The column “%s” was converted to %s.", heading, s.Unit.String()))
		} else if bare && c.Key == "tx_power_dbm" && c.Fit < sheet.Exact {
			t.note(i18n.T("The column “%s” has no unit, and was read as dBm.", heading))
		}
		if tall && c.Fit != sheet.Chosen {
			t.note(i18n.T("The column “%s” has antennas over %s. Check that they are above the ground, not above sea level.",
				heading, i18n.Height(tallM)))
		}
	}
}

func (t *table) addNode(row sheet.Row) error {
	switch {
	case row.Line == t.unitsLine:
		return nil
	case isTotal(row):
		t.skip(row.At(0), row.Fail("", i18n.Errorf("a row of totals is not a node")))
		return nil
	case len(row.Cells) == 1 && len(t.columns) > 1 && t.Kind != sheet.JSON:
		t.skip(row.Cells[0], row.Fail("", i18n.Errorf("a single cell is a caption, not a row of the table")))
		return nil
	case isShape(row.Get(positionKey)):
		t.skip(row.Get("name"), row.Fail("", i18n.Errorf("a line or a polygon is not a node")))
		return nil
	}
	r := Record{Values: make([]Value, 0, t.Known())}
	r.Fix, r.Flaw = t.nodeFix(row)
	decimalComma := strings.Contains(row.Get(LatKey), ",")
	for i, c := range t.columns {
		if c.Key == "" {
			continue
		}
		if err := t.setCell(&r, c, row.At(i), decimalComma); err != nil && r.Flaw == nil {
			r.Flaw = row.Fail(c.Key, err)
		}
	}
	switch {
	case r.Flaw != nil && !t.byMachine:
		return r.Flaw
	case r.ID == 0 && r.Name() == "" && !r.Fix.At.Set:
		t.skip(row.At(0), cmp.Or(r.Flaw, row.Fail("", i18n.Errorf("a node needs a name, a number or a position"))))
		return nil
	case !t.byMachine:
		place, mapping := row.Place(), t.Mapping
		r.Fail = func(key string, cause error) error { return mapping.Refusal(place.Fail(key, cause)) }
	}
	t.add(r)
	return nil
}

func (t *table) setCell(r *Record, c sheet.Column, cell string, decimalComma bool) (err error) {
	s := Setting(c.Key)
	isWords := s != nil && s.Kind == model.TextKind && c.Key != "id" && (!t.byMachine || cell != "N/A")
	isValue := c.Key == "rebroadcast_mode" && strings.EqualFold(cell, "none")
	switch {
	case isNothing(cell) && !isWords && !isValue:
		return nil
	case c.Key == "id":
		r.ID, err = t.nodeID(c.Key, cell)
		return err
	case decimalComma && s != nil:
		if cell, err = withDecimalPoint(s, cell); err != nil {
			return err
		}
	}
	return r.setField(c, cell)
}

// withDecimalPoint rewrites a setting's number from a row whose latitude has a decimal comma. There
// it is the point that may part thousands.
func withDecimalPoint(s *model.Setting[model.Node], text string) (string, error) {
	if !s.Kind.Numeric() {
		return text, nil
	}
	fits := func(asThousands string) bool {
		digits, unit := splitUnit(asThousands)
		return conversions[s.Unit][unit] != nil || s.Set(nil, new(model.Node), digits) == nil
	}
	return strings.ReplaceAll(text, ",", "."), model.CheckThousands(text, ".", fits)
}

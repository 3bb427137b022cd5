package format

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// axis is the columns that may together give one coordinate.
type axis struct {
	degrees, minutes, seconds, hemisphere string
	positive, negative                    string // the hemispheres, as unitSpellings has them
	limitDeg                              float64
	parse                                 func(string) (float64, error)
}

var (
	latitude = axis{
		degrees: LatKey, minutes: latMinutesKey, seconds: latSecondsKey, hemisphere: latHemisphereKey,
		positive: "n", negative: "s", limitDeg: 90, parse: geo.ParseLat,
	}
	longitude = axis{
		degrees: LonKey, minutes: lonMinutesKey, seconds: lonSecondsKey, hemisphere: lonHemisphereKey,
		positive: "e", negative: "w", limitDeg: 180, parse: geo.ParseLon,
	}
)

// in returns the axis for a coordinate that is whole in another column.
func (a axis) in(key string) axis {
	a.degrees, a.minutes, a.seconds, a.hemisphere = key, "", "", ""
	return a
}

// isHemisphere reports whether a cell is N or S for a latitude, E or W for a longitude, in any spelling.
func (a axis) isHemisphere(cell string) bool {
	_, err := a.parse("1 " + cell)
	return err == nil && !strings.ContainsAny(cell, "0123456789°'")
}

// findHemispheres knows a column of N and S by its cells, if it stands beside a coordinate or is named as one.
func (t *table) findHemispheres() {
	for _, a := range []axis{latitude, longitude} {
		isPart := func(i int) bool {
			return i >= 0 && i < len(t.columns) && slices.Contains([]string{a.degrees, a.minutes, a.seconds}, t.columns[i].Key)
		}
		for i, c := range t.columns {
			named := strings.Contains(sheet.Fold(c.Heading), "hemi") || strings.Contains(sheet.Fold(c.Heading), "полушар")
			beside := isPart(i-1) || isPart(i+1) || i > 0 && t.columns[i-1].Key == zoneKey
			if c.Fit == sheet.Chosen || !isPart(i) && (c.Key != "" || !named && !beside) {
				continue
			}
			if cells := t.cells(i); most(cells, a.isHemisphere) {
				t.columns[i].Key, t.columns[i].Fit = a.hemisphere, sheet.Clear
			} else if named && most(cells, isQuadrant) {
				t.columns[i].Key, t.columns[i].Fit = hemispheresKey, sheet.Clear
			}
		}
	}
	t.SetColumns(t.columns)
}

// fitGrid takes X and Y for an easting and a northing where there is a zone, and drops a zone that has none.
func (t *table) fitGrid() {
	isGrid := func(cell string) bool {
		metres, err := model.ParseNumber(cell)
		return err == nil && metres > 1000
	}
	for i, c := range t.columns {
		key := map[string]string{LatKey: northingKey, LonKey: eastingKey}[c.Key]
		if key != "" && c.Fit == sheet.Loose && t.Has(zoneKey) && most(t.cells(i), isGrid) {
			t.columns[i].Key = key
		}
	}
	t.SetColumns(t.columns)
	if i := t.Index(zoneKey); i >= 0 && !t.Has(eastingKey) {
		t.leaveOut(i, "")
	}
}

// noteCoordinates finds their scale, and says what was not taken at face value.
func (t *table) noteCoordinates(lat, lon axis) {
	const beyondAnyGrid = 2e7
	var pairs, whole int
	for _, row := range t.sample {
		y, _ := decimal(row.Get(lat.degrees))
		x, _ := decimal(row.Get(lon.degrees))
		if x != 0 || y != 0 {
			pairs++
		}
		if max(math.Abs(x), math.Abs(y)) > beyondAnyGrid && x == math.Trunc(x) && y == math.Trunc(y) {
			whole++
		}
	}
	if 2*whole > pairs {
		t.wireUnits = true
		t.note(i18n.T("The coordinates were read in units of 0.0000001°, as radios send them."))
	}
	if y, x := t.Column(lat.degrees), t.Column(lon.degrees); y.Key != "" && x.Key != "" && y.Fit == sheet.Loose {
		t.note(i18n.T("“%s” was read as the latitude, and “%s” as the longitude.", y.Heading, x.Heading))
	}
}

func (t *table) degrees(row sheet.Row, a axis) (float64, error) {
	text := row.Get(a.degrees)
	if units, ok := decimal(text); ok && t.wireUnits && math.Abs(units) > a.limitDeg {
		text = model.FormatNumber(units / 1e7)
	}
	for _, key := range []string{a.minutes, a.seconds} {
		if t.Has(key) {
			text += " " + row.Get(key)
		}
	}
	deg, err := coordinate(text, a.limitDeg, a.parse)
	if err != nil {
		return 0, row.Fail(a.degrees, err)
	}
	hemisphere := a.hemisphereIn(row)
	if isNothing(hemisphere) {
		if t.Column(a.degrees).Unit != a.negative || strings.ContainsAny(strings.ToLower(text), a.positive+"св") {
			return deg, nil
		}
		hemisphere = a.negative
	}
	sign, err := a.parse("1 " + hemisphere)
	if err != nil || sign > 0 && deg < 0 {
		return 0, row.Fail(a.hemisphere, i18n.Errorf("%q is not the hemisphere of %s", hemisphere, text))
	}
	return math.Copysign(deg, sign), nil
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

// pairFix reads two coordinates that were printed in steps of stepDeg.
func (t *table) pairFix(row sheet.Row, lat, lon axis, stepDeg float64) (Fix, error) {
	latDeg, latErr := t.degrees(row, lat)
	lonDeg, lonErr := t.degrees(row, lon)
	if err := cmp.Or(latErr, lonErr); err != nil {
		return Fix{}, err
	}
	return roundedFix(latDeg, lonDeg, stepDeg), nil
}

// nodeFix takes the most precise notation that a row has.
func (t *table) nodeFix(row sheet.Row) (Fix, error) {
	switch {
	case !isNothing(row.Get(LatKey)) || !isNothing(row.Get(LonKey)):
		return t.pairFix(row, latitude, longitude, unitDeg)
	case !isNothing(row.Get(eastingKey)):
		return gridFix(row)
	case isNothing(row.Get(positionKey)):
		return Fix{}, nil
	}
	cell := row.Get(positionKey)
	if t.lonFirst {
		cell = "POINT (" + strings.ReplaceAll(cell, ";", "") + ")"
	}
	fix, err := cellFix(cell)
	if err != nil {
		return Fix{}, row.Fail(positionKey, err)
	}
	return fix, nil
}

func gridFix(row sheet.Row) (Fix, error) {
	eastM, err := model.ParseNumber(row.Get(eastingKey))
	if err != nil {
		return Fix{}, row.Fail(eastingKey, err)
	}
	northM, err := model.ParseNumber(row.Get(northingKey))
	if err != nil {
		return Fix{}, row.Fail(northingKey, err)
	}
	zone := row.Get(zoneKey)
	if enumNumber(zone) <= 60 {
		zone += row.Get(latHemisphereKey)
	}
	p, err := geo.FromUTM(zone, eastM, northM)
	if err != nil {
		return Fix{}, row.Fail(zoneKey, err)
	}
	return newFix(p.Lat(), p.Lon()), nil
}

// cellFix reads a whole position. A locator stands for its square, as a coarsened position does for its cell.
func cellFix(cell string) (Fix, error) {
	if middle, sideM, ok := geo.ParseLocator(cell); ok {
		return Fix{At: model.Some(middle), UncertaintyM: math.Round(sideM)}, nil
	}
	p, err := geo.Parse(cell)
	return newFix(p.Lat(), p.Lon()), err
}

// isShape reports whether a cell is a line or a polygon in WKT.
func isShape(cell string) bool {
	kind, _, _ := strings.Cut(strings.ToUpper(cell), "(")
	return strings.Contains(kind, "LINESTRING") || strings.Contains(kind, "POLYGON")
}

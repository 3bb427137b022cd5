// Package crs turns latitude and longitude into the coordinates of national surveys: transverse Mercator
// grids, such as UTM, and older datums. A GeoTIFF names these only by their EPSG codes, so the codes'
// parameters are built in (epsg.txt, written by make.py).
package crs

import (
	_ "embed" // the table
	"strconv"
	"strings"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

//go:embed epsg.txt
var table string

// rows returns the numbers of each line of a kind and code. A search of the text takes microseconds,
// so nothing is parsed ahead.
func rows(kind string, code int) (found [][]float64) {
	start, rest := "\n"+kind+" "+strconv.Itoa(code)+" ", table
	for {
		_, after, ok := strings.Cut(rest, start)
		if !ok {
			return found
		}
		line, _, _ := strings.Cut(after, "\n")
		var numbers []float64
		for word := range strings.FieldsSeq(line) {
			number, _ := strconv.ParseFloat(word, 64) // the table holds nothing else
			numbers = append(numbers, number)
		}
		found, rest = append(found, numbers), after
	}
}

// WGS84 is the EPSG code of plain latitude and longitude.
const WGS84 = 4326

// System is a datum and, unless its coordinates are degrees, a grid on it.
type System struct {
	datum     int
	ellipsoid ellipsoid
	modern    bool // within a few metres of WGS 84
	shift     helmert
	grid      *geo.Projection
}

// Geographic returns the system of latitude and longitude with an EPSG code, if its datum is known.
func Geographic(code int) (System, bool) {
	for _, row := range rows("datum", code) {
		return System{datum: code, ellipsoid: ellipsoid{axisM: row[0], flattening: row[1]}, modern: row[2] == 1}, true
	}
	return System{}, false
}

// Projected returns the transverse Mercator system with an EPSG code, if it is known.
func Projected(code int) (System, bool) {
	for _, row := range rows("grid", code) {
		system, ok := Geographic(int(row[0]))
		grid := geo.Grid{Origin: geo.At(row[1], row[2]), Scale: row[3], FalseEastM: row[4], FalseNorthM: row[5], UnitM: row[6]}
		return system.With(grid), ok
	}
	return System{}, false
}

// VerticalUnitM is the unit of the system of heights with an EPSG code.
func VerticalUnitM(code int) float64 {
	for _, row := range rows("vertical", code) {
		return row[0]
	}
	return 1
}

// With returns a grid on the system's datum.
func (s System) With(grid geo.Grid) System {
	s.grid = geo.NewProjection(grid, s.ellipsoid.axisM, s.ellipsoid.flattening)
	return s
}

// IsLikeWGS84 reports whether the coordinates are degrees that need no shift at the scale of terrain.
func (s System) IsLikeWGS84() bool { return s.modern && s.grid == nil }

// UnitM is the length of one unit of the coordinates, from south to north.
func (s System) UnitM() float64 {
	if s.grid == nil {
		return geo.MetresPerDegree
	}
	return s.grid.UnitM
}

// Around returns the system with the most accurate shift of its datum that is published for a place
// in it. It fails if there is none to 5 m.
func (s System) Around(x, y float64) (System, bool) {
	s.shift = helmert{}
	p := s.ToWGS84(x, y)
	for _, row := range rows("shift", s.datum) {
		box := orb.Bound{Min: geo.At(row[1], row[0]), Max: geo.At(row[3], row[2])}
		if box.Left() > box.Right() {
			box.Max[0] += 360
		}
		if geo.Contains(box, p) {
			s.shift = helmert{translationM: [3]float64(row[4:]), rotationArcsec: [3]float64(row[7:]), scalePPM: row[10]}
			return s, true
		}
	}
	return s, s.modern
}

// FromWGS84 returns a point's easting and northing or, with no grid, its longitude and latitude.
func (s System) FromWGS84(p orb.Point) (x, y float64) {
	if s.shift != (helmert{}) || !s.modern {
		p = s.ellipsoid.toSurface(s.shift.undo(wgs84.toSpace(p)), p.Lon())
	}
	if s.grid == nil {
		return p.Lon(), p.Lat()
	}
	return s.grid.Project(p)
}

// ToWGS84 is the inverse of FromWGS84. It returns NaN for a place far off the grid.
func (s System) ToWGS84(x, y float64) orb.Point {
	start := orb.Point{x, y}
	if s.grid != nil {
		start = s.grid.Roughly(y)
	}
	return geo.Invert(s.FromWGS84, start, x, y, s.UnitM())
}

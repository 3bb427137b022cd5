package rasterout

import (
	"encoding/json"
	"image"
	"io"
	"math"

	"github.com/paulmach/orb"
)

type collection struct {
	Type     string    `json:"type"`
	Title    string    `json:"title"`
	Notes    []string  `json:"notes"`
	Features []feature `json:"features"`
}

type feature struct {
	Type       string     `json:"type"`
	Properties properties `json:"properties"`
	Geometry   geometry   `json:"geometry"`
}

// properties carry the colour by the names of simplestyle, which web viewers follow.
type properties struct {
	Label       string   `json:"label"`
	Quantity    string   `json:"quantity"`
	From        *float32 `json:"from"`
	Unknown     bool     `json:"unknown"`
	AreaKm2     float64  `json:"area_km2"`
	Fill        string   `json:"fill"`
	FillOpacity float64  `json:"fill-opacity"`
	StrokeWidth int      `json:"stroke-width"`
}

type geometry struct {
	Type        string           `json:"type"`
	Coordinates orb.MultiPolygon `json:"coordinates"`
}

// writeGeoJSON writes one multipolygon for each class of the legend that has any cells.
func writeGeoJSON(w io.Writer, m *Sheet) error {
	all := collection{"FeatureCollection", m.Title, m.Notes, []feature{}}
	for i, shape := range shapes(m) {
		class, entry := m.Classes[i], m.Legend[i]
		p := properties{
			Label: entry.Label, Quantity: m.Request.Quantity.String(), Unknown: class.Unknown, AreaKm2: math.Round(class.AreaKm2*1e3) / 1e3,
			Fill: Hex(entry.Colour), FillOpacity: math.Round(70*float64(entry.Colour.A)/255) / 100,
		}
		if !math.IsInf(float64(class.From), 0) {
			p.From = &class.From
		}
		if len(shape) > 0 {
			all.Features = append(all.Features, feature{"Feature", p, geometry{"MultiPolygon", shape}})
		}
	}
	return json.NewEncoder(w).Encode(all)
}

// shapes outlines each class, cut at the antimeridian as RFC 7946 asks.
func shapes(m *Sheet) []orb.MultiPolygon {
	byClass := make([]orb.MultiPolygon, len(m.Legend))
	for _, turnDeg := range []float64{-360, 0, 360} {
		const sliver = 0.01 // of a cell. One that the line cuts goes to both sides.
		part := m.Rect
		part.Min.X = max(part.Min.X, int(math.Floor((turnDeg-180)/m.StepLonDeg+0.5+sliver)))
		part.Max.X = min(part.Max.X, int(math.Ceil((turnDeg+180)/m.StepLonDeg+0.5-sliver)))
		if part.Empty() {
			continue
		}
		position := func(corner image.Point) orb.Point {
			p := m.Corner(corner)
			return orb.Point{math.Round(max(-180, min(p.Lon()-turnDeg, 180))*1e6) / 1e6, math.Round(p.Lat()*1e6) / 1e6}
		}
		for _, patch := range outline(part, func(cell image.Point) int { return m.Class(m.Index(cell)) }) {
			polygon := make(orb.Polygon, len(patch.rings))
			for i, ring := range patch.rings {
				polygon[i] = make(orb.Ring, len(ring))
				for j, corner := range ring {
					polygon[i][j] = position(corner)
				}
			}
			byClass[patch.class] = append(byClass[patch.class], polygon)
		}
	}
	return byClass
}

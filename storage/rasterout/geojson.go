package rasterout

import (
	"encoding/json"
	"image"
	"io"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/i18n"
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

// MaxGeoJSONBytes is the largest overlay that the Meshtastic app for iPhone takes.
const MaxGeoJSONBytes = 10_000_000

func writeGeoJSON(w io.Writer, m *Sheet) error {
	text, err := geoJSONWithin(m, MaxGeoJSONBytes)
	if err == nil {
		_, err = w.Write(append(text, '\n'))
	}
	return err
}

// geoJSONWithin is a map in its own cells or, if that would be too large, in a multiple of them that fits.
func geoJSONWithin(m *Sheet, mostBytes int) ([]byte, error) {
	for factor := 1; ; factor++ {
		text, err := json.Marshal(featuresOf(m, factor))
		if err != nil || len(text) < mostBytes || factor > max(m.Rect.Dx(), m.Rect.Dy()) {
			return text, err
		}
		// The size falls no faster than the number of cells.
		factor = max(factor, int(float64(factor)*math.Sqrt(float64(len(text))/float64(mostBytes))))
	}
}

// featuresOf has one multipolygon for each class of the legend that has any cells.
func featuresOf(m *Sheet, factor int) collection {
	all := collection{Type: "FeatureCollection", Title: m.Title, Notes: m.Notes, Features: []feature{}}
	if factor > 1 {
		all.Notes = append(slices.Clip(all.Notes), i18n.T("To keep the file under 10 MB, it is drawn in cells of %s.",
			i18n.Distance(float64(factor)*m.CellM())))
	}
	for i, shape := range shapes(m, factor) {
		class, entry := m.Classes[i], m.Legend[i]
		p := properties{
			Label: entry.Label, Quantity: m.Request.Quantity.String(), Unknown: class.Unknown, AreaKm2: model.Round(class.AreaKm2, 3),
			Fill: Hex(entry.Colour), FillOpacity: math.Round(70*float64(entry.Colour.A)/255) / 100,
		}
		if !math.IsInf(float64(class.From), 0) {
			p.From = &class.From
		}
		if len(shape) > 0 {
			all.Features = append(all.Features, feature{"Feature", p, geometry{"MultiPolygon", shape}})
		}
	}
	return all
}

// shapes outlines each class, cut at the antimeridian as RFC 7946 asks. Blocks of cells, factor on a side, take
// the class of the one in their middle.
func shapes(m *Sheet, factor int) []orb.MultiPolygon {
	byClass := make([]orb.MultiPolygon, len(m.Legend))
	for _, turnDeg := range []float64{-360, 0, 360} {
		const sliver = 0.01 // of a cell. One that the line cuts goes to both sides.
		part := m.Rect
		part.Min.X = max(part.Min.X, int(math.Floor((turnDeg-180)/m.StepLonDeg+0.5+sliver)))
		part.Max.X = min(part.Max.X, int(math.Ceil((turnDeg+180)/m.StepLonDeg+0.5-sliver)))
		if part.Empty() {
			continue
		}
		blocks := image.Rectangle{Max: part.Size().Add(image.Pt(factor-1, factor-1)).Div(factor)}
		classOf := func(block image.Point) int {
			cell := part.Min.Add(block.Mul(factor)).Add(image.Pt(factor/2, factor/2))
			return m.Class(m.Index(image.Pt(min(cell.X, part.Max.X-1), min(cell.Y, part.Max.Y-1))))
		}
		position := func(corner image.Point) orb.Point {
			corner = part.Min.Add(corner.Mul(factor))
			p := m.Corner(image.Pt(min(corner.X, part.Max.X), min(corner.Y, part.Max.Y)))
			return orb.Point{model.Round(max(-180, min(p.Lon()-turnDeg, 180)), 6), model.Round(p.Lat(), 6)}
		}
		for _, patch := range outline(blocks, classOf) {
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

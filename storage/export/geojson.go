package export

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"

	"meshplan/model"
	"meshplan/model/geo"
)

// properties is a JSON object that keeps its order, which a map program shows as columns.
type properties []field

func (p properties) MarshalJSON() ([]byte, error) {
	object := []byte{'{'}
	for i, f := range p {
		value := []byte(f.text)
		if !f.literal {
			value = quoted(f.text)
		}
		if i > 0 {
			object = append(object, ',')
		}
		object = fmt.Appendf(object, "%q:%s", f.key, value)
	}
	return append(object, '}'), nil
}

func quoted(text string) []byte {
	value, _ := json.Marshal(text) //nolint:errchkjson // any string can be written
	return value
}

type feature struct {
	Type       string            `json:"type"`
	Geometry   *geojson.Geometry `json:"geometry"` // null for a node with no position
	Properties properties        `json:"properties"`
}

// writeGeoJSON writes a feature to a line.
func (d *document) writeGeoJSON(w io.Writer) error {
	if _, err := fmt.Fprintf(w, `{"type":"FeatureCollection","name":%s,"description":%s,"features":[`, quoted(d.title()), quoted(d.notes())); err != nil {
		return err
	}
	separator := "\n"
	for shape, fields := range d.features {
		f := feature{Type: "Feature", Properties: fields}
		if shape != nil {
			f.Geometry = geojson.NewGeometry(shape)
		}
		line, err := json.Marshal(f)
		if err == nil {
			_, err = fmt.Fprintf(w, "%s%s", separator, line)
		}
		if err != nil {
			return err
		}
		separator = ",\n"
	}
	_, err := io.WriteString(w, "\n]}\n")
	return err
}

func (d *document) features(yield func(orb.Geometry, []field) bool) {
	d.written.Nodes, d.written.Areas = len(d.Scene.Nodes), len(d.Scene.Areas)
	for _, n := range d.Scene.Nodes {
		var shape orb.Geometry
		if n.Position.Set {
			shape = n.Position.Value
		}
		if !yield(shape, append(stated(d.nodeFields(n)), words("kind", "node"))) {
			return
		}
	}
	for _, a := range d.Scene.Areas {
		var shape orb.Geometry = orb.Polygon{closed(a)}
		if len(a.Outline) == 1 {
			shape = a.Outline[0]
		}
		if !yield(shape, append(areaFields(a), words("kind", "area"))) {
			return
		}
	}
	for l := range d.eachLink() {
		fields := slices.Concat([]field{words("name", linkName(l))}, stated(linkFields(l)), []field{words("kind", "link"), words("stroke", "#"+styleOf(l).rgb)})
		if !yield(shortLine(l.A.At, l.B.At), fields) {
			return
		}
	}
}

func closed(a model.Area) orb.Ring { return slices.Concat(a.Outline, a.Outline[:1]) }

// shortLine cuts a line at the antimeridian, where it would otherwise go round the world (RFC 7946, 3.1.9).
func shortLine(a, b orb.Point) orb.Geometry {
	eastDeg := geo.WrapLon(b.Lon() - a.Lon())
	if math.Abs(b.Lon()-a.Lon()) <= 180 {
		return orb.LineString{a, b}
	}
	edge := math.Copysign(180, a.Lon())
	lat := a.Lat()
	if eastDeg != 0 {
		lat += (b.Lat() - a.Lat()) * (edge - a.Lon()) / eastDeg
	}
	return orb.MultiLineString{{a, geo.At(lat, edge)}, {geo.At(lat, -edge), b}}
}

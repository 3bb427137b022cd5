package export

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/storage/importer/format"
	"meshplan/storage/rasterout"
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
	Geometry   *geojson.Geometry `json:"geometry,omitempty"`
	Properties properties        `json:"properties"`
}

type features = iter.Seq2[orb.Geometry, []field]

// writeGeoJSON writes a feature to a line.
func (d *document) writeGeoJSON(w io.Writer) error {
	d.written.Nodes = len(d.Scene.Nodes)
	d.countOutlines()
	head := fmt.Sprintf(`{"type":"FeatureCollection","name":%s,"description":%s,"features":[`, quoted(d.title()), quoted(d.notes()))
	if err := writeFeatures(w, head, d.nodeFeatures(true), d.outlineFeatures, d.linkFeatures); err != nil {
		return err
	}
	if len(model.Positions(d.Scene.Nodes)) < len(d.Scene.Nodes) {
		if err := writeFeatures(w, fmt.Sprintf("\n],%q:[", format.UnplacedKey), d.nodeFeatures(false)); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, "\n]}\n")
	return err
}

func writeFeatures(w io.Writer, head string, lists ...features) error {
	if _, err := io.WriteString(w, head); err != nil {
		return err
	}
	separator := "\n"
	for _, list := range lists {
		for shape, fields := range list {
			line, err := encodeFeature(shape, fields)
			if err == nil {
				_, err = fmt.Fprintf(w, "%s%s", separator, line)
			}
			if err != nil {
				return err
			}
			separator = ",\n"
		}
	}
	return nil
}

func encodeFeature(shape orb.Geometry, fields []field) ([]byte, error) {
	f := feature{Type: "Feature", Properties: fields}
	if shape != nil {
		f.Geometry = geojson.NewGeometry(shape)
	}
	return json.Marshal(f)
}

// nodeFeatures yields the nodes that have a position, or those that have none.
func (d *document) nodeFeatures(placed bool) features {
	return func(yield func(orb.Geometry, []field) bool) {
		for _, n := range d.Scene.Nodes {
			var shape orb.Geometry
			if placed {
				shape = n.Position.Value
			}
			if n.Position.Set == placed && !yield(shape, append(stated(d.nodeFields(n)), words("kind", "node"))) {
				return
			}
		}
	}
}

func (d *document) outlineFeatures(yield func(orb.Geometry, []field) bool) {
	for _, a := range d.Scene.Areas {
		var shape orb.Geometry
		kind, fields := "area", append(areaFields(a), words("stroke", "#"+areaStyle(a.Purpose).rgb))
		switch {
		case a.Purpose == model.Route:
			shape, kind = shortLine(a.Outline...), "route"
		case len(a.Outline) == 1:
			shape = a.Outline[0]
		default:
			shape, fields = orb.Polygon{closed(a)}, append(fields, words("fill", "#"+areaStyle(a.Purpose).rgb))
		}
		if !yield(shape, append(fields, words("kind", kind))) {
			return
		}
	}
}

func (d *document) linkFeatures(yield func(orb.Geometry, []field) bool) {
	for l := range d.eachLink() {
		fields := slices.Concat([]field{words("name", linkName(l))}, stated(linkFields(l)),
			[]field{words("kind", "link"), words("stroke", "#"+styleOf(l).rgb)})
		if !yield(shortLine(l.A.At, l.B.At), fields) {
			return
		}
	}
}

// mostLinks is how many links a map file takes. A GeoJSON file takes those that keep it within
// rasterout.MaxGeoJSONBytes.
func (d *document) mostLinks(extension string) int {
	const headBytes, linkBytes = 10_000, 950 // at most, apart from the names of a link's ends
	if extension != ".geojson" && extension != ".json" || d.Links == nil {
		return MaxMapLinks
	}
	spare, nameBytes := rasterout.MaxGeoJSONBytes-headBytes, 0
	for _, list := range []features{d.nodeFeatures(true), d.nodeFeatures(false), d.outlineFeatures} {
		for shape, fields := range list {
			line, _ := encodeFeature(shape, fields) // writing it reports the error
			spare -= len(line) + len(",\n")
		}
	}
	for _, site := range d.Links.Sites {
		nameBytes = max(nameBytes, len(quoted(site.Node.Label())))
	}
	if spare < 0 { // it is too large for a phone anyway
		return MaxMapLinks
	}
	return min(spare/(linkBytes+4*nameBytes), MaxMapLinks)
}

// closed is a polygon's ring, anticlockwise as RFC 7946 and KML both ask.
func closed(a model.Area) orb.Ring { return slices.Concat(area.Anticlockwise(a), a.Outline[:1]) }

// shortLine cuts a line at the antimeridian, where it would otherwise go round the world (RFC 7946, 3.1.9).
func shortLine(points ...orb.Point) orb.Geometry {
	parts := orb.MultiLineString{{points[0]}}
	for i, b := range points[1:] {
		if a := points[i]; math.Abs(b.Lon()-a.Lon()) > 180 {
			edge, lat := math.Copysign(180, a.Lon()), a.Lat()
			if eastDeg := geo.WrapLon(b.Lon() - a.Lon()); eastDeg != 0 {
				lat += (b.Lat() - a.Lat()) * (edge - a.Lon()) / eastDeg
			}
			parts[len(parts)-1] = append(parts[len(parts)-1], geo.At(lat, edge))
			parts = append(parts, orb.LineString{geo.At(lat, -edge)})
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], b)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return parts
}

package format

import (
	"math"
	"strings"

	"github.com/paulmach/orb"
	"github.com/tidwall/gjson"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// UnplacedKey is the member of a GeoJSON file that lists the nodes with no position. Among the features, one
// without a geometry makes some programs refuse the whole file.
const UnplacedKey = "unplaced"

func readGeoJSON(root gjson.Result) (*Batch, error) {
	if root.Get("properties.generator").Str == "meshtastic-site-planner" {
		return nil, i18n.Errorf("it is the Site Planner's coverage, which has no site in it; import the planner's link instead")
	}
	if system := root.Get("crs.properties.name").Str; system != "" && !strings.Contains(system, "CRS84") && !strings.Contains(system, "4326") {
		return nil, i18n.Errorf("its coordinates are in %s; save it in WGS 84 (EPSG:4326)", system)
	}
	b := &Batch{Format: "GeoJSON", Own: true}
	features := root.Get("features")
	if root.Get("type").Str != "FeatureCollection" {
		features = gjson.Parse("[" + root.Raw + "]")
	}
	for _, feature := range features.ForEach {
		p := b.featureProperties(feature.Get("properties"))
		if geometry := feature.Get("geometry"); geometry.Exists() {
			feature = geometry
		}
		b.readGeometry(&p, feature)
		b.addPlace(p)
		if b.overflow != nil {
			break
		}
	}
	for _, feature := range root.Get(UnplacedKey).ForEach {
		b.addPlace(b.featureProperties(feature.Get("properties")))
	}
	return b.finishMap(root.Raw)
}

func (b *Batch) featureProperties(properties gjson.Result) place {
	p := place{fields: &b.fields}
	var description string
	for key, value := range properties.ForEach {
		switch key.Str {
		case "iconCaption", "title":
			p.label = value.String()
		case "description":
			description = value.String()
		default:
			p.setProperty(key.Str, sheet.JSONText(value))
		}
	}
	// Yandex has no name, and keeps a label in the caption or else in the description.
	if p.label == "" && p.property("name") == "" && p.property("id") == "" {
		p.label = description
	} else {
		p.setDescription(description)
	}
	return p
}

func (b *Batch) readGeometry(p *place, geometry gjson.Result) {
	coordinates := geometry.Get("coordinates")
	switch geometry.Get("type").Str {
	case "Point":
		p.points = append(p.points, jsonPoint(coordinates))
	case "MultiPoint":
		p.points = append(p.points, jsonPoints(coordinates)...)
	case "Polygon":
		b.readRings(p, coordinates)
	case "MultiPolygon":
		for _, rings := range coordinates.ForEach {
			b.readRings(p, rings)
		}
	case "LineString":
		p.lines = append(p.lines, jsonLine(coordinates))
	case "MultiLineString":
		for _, line := range coordinates.ForEach {
			p.lines = append(p.lines, jsonLine(line))
		}
	case "GeometryCollection":
		for _, part := range geometry.Get("geometries").ForEach {
			b.readGeometry(p, part)
		}
	}
}

func (b *Batch) readRings(p *place, rings gjson.Result) {
	p.outlines = append(p.outlines, jsonPoints(rings.Get("0")))
	if rings.Get("1").Exists() {
		b.noteHoles()
	}
}

// jsonPoint leaves out the third number, which is above sea level. What is no number is off the globe.
func jsonPoint(coordinates gjson.Result) orb.Point {
	return orb.Point{number(coordinates.Get("0")).Or(math.Inf(1)), number(coordinates.Get("1")).Or(math.Inf(1))}
}

func jsonLine(list gjson.Result) (points []orb.Point) {
	for _, coordinates := range list.ForEach {
		points = append(points, jsonPoint(coordinates))
	}
	return points
}

func jsonPoints(list gjson.Result) (points []orb.Point) {
	for _, coordinates := range list.ForEach {
		points = append(points, jsonPoint(coordinates))
		if len(points) > model.MaxNodes {
			break // already more than is accepted
		}
	}
	return points
}

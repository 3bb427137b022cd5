package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/enum"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// Namespace is the XML namespace of the settings that a GPX waypoint carries as extensions.
const Namespace = "urn:meshplan:1"

// place is a feature of a map file: GPX, KML or GeoJSON.
type place struct {
	label      string // shown on the map
	fields     *fields
	properties []property
	unused     []string // names of the other properties
	points     []orb.Point
	outlines   [][]orb.Point
	lines      [][]orb.Point
	isLink     bool // that we exported
}

// property is a value with the meaning of its name.
type property struct {
	sheet.Column
	Text string
}

func (p *place) property(key string) string {
	for _, v := range p.properties {
		if v.Key == key {
			return v.Text
		}
	}
	return ""
}

// setProperty keeps a property if its meaning is clear. The best name for a key has it.
func (p *place) setProperty(name, text string) {
	p.isLink = p.isLink || name == linkKey
	c := p.fields.of(name).Column
	if text == "" || c.Key == LatKey || c.Key == LonKey || isStyle(name) {
		return
	}
	// Other programs number their features too, and those are not node numbers.
	doubted := c.Key == "id" && !strings.HasPrefix(strings.TrimSpace(text), "!")
	if c.Key != "id" && !isLiteral(c) {
		_, doubted = doubt(c, []string{text})
	}
	ours := Setting(c.Key) != nil || c.Key == floorFromZeroKey || c.Fit == sheet.Exact && slices.Contains(exportedKeys, c.Key)
	rival := slices.IndexFunc(p.properties, func(other property) bool { return other.Key == c.Key })
	switch {
	case doubted || !ours:
		p.unused = append(p.unused, name)
	case rival < 0:
		p.properties = append(p.properties, property{c, text})
	case p.properties[rival].Fit == sheet.Loose && c.Fit > sheet.Loose:
		p.unused = append(p.unused, p.properties[rival].Heading)
		p.properties[rival] = property{c, text}
	}
}

// isStyle reports whether a property only says how a map draws the feature.
func isStyle(name string) bool {
	return slices.ContainsFunc([]string{"marker-", "stroke", "fill", "icon", "style"}, func(start string) bool {
		return strings.HasPrefix(name, start)
	})
}

// name prefers the label, which is what a map program lets people edit. The label of an exported node
// without a name is its short name or its number.
func (p *place) name() string {
	label := strings.TrimSpace(p.label)
	if id := p.property("id"); id != "" && (label == id || label == p.property("short_name")) {
		label = ""
	}
	return cmp.Or(label, p.property("name"))
}

// addPlace makes nodes of points, areas of polygons and routes of lines.
func (b *Batch) addPlace(p place) {
	name := p.name()
	purpose, err := enum.Parse(p.property(PurposeKey), model.AreaPurposes)
	ownRoute := err == nil && purpose == model.Route
	stated := model.Opt[model.AreaPurpose]{Value: purpose, Set: err == nil && !ownRoute}
	if stated.Set { // a point with a purpose is a site that a node may use, not a node
		for _, point := range p.points {
			p.outlines = append(p.outlines, []orb.Point{point})
		}
		p.points = nil
	}
	for _, outline := range p.outlines {
		b.addArea(Area{name, stated, outline})
	}
	for _, point := range p.points {
		if err := geo.Check(point); err != nil {
			b.skip(name, err)
		} else {
			b.addSite(name, newFix(point.Lat(), point.Lon()), p.properties)
		}
	}
	if len(p.points) > 0 {
		for _, unused := range p.unused {
			b.fields.passOver(unused)
		}
	}
	switch {
	case p.isLink:
		b.noteLinks()
	case len(p.lines) > 0:
		b.addRoutes(name, p.lines, ownRoute)
	case len(p.points)+len(p.outlines) > 0:
	case p.property("id") != "":
		b.addSite(name, Fix{}, p.properties)
	default:
		b.skip(name, i18n.Errorf("it has no point, line or polygon"))
	}
}

func (b *Batch) addSite(name string, fix Fix, properties []property) {
	r := Record{Fix: fix}
	r.set("name", name)
	for _, v := range properties {
		if v.Key == "name" || v.Key == PurposeKey {
			continue
		}
		if err := r.setField(v.Column, v.Text); err != nil {
			r.Flaw = i18n.Errorf("%s was left out: %v", v.Key, err)
		}
	}
	b.add(r)
}

func (b *Batch) addArea(a Area) {
	const maxCorners = 100_000
	if last := len(a.Outline) - 1; last > 0 && a.Outline[0] == a.Outline[last] {
		a.Outline = a.Outline[:last]
	}
	switch corners := len(a.Outline); {
	case slices.ContainsFunc(a.Outline, func(p orb.Point) bool { return geo.Check(p) != nil }):
		b.skip(a.Name, i18n.Errorf("its outline is not in degrees of longitude and latitude"))
	case corners > maxCorners || corners < 3 && (corners != 1 || !a.Purpose.Set):
		b.skip(a.Name, i18n.Errorf("an outline needs from 3 to %d corners", maxCorners))
	case b.hasRoom():
		b.Areas = append(b.Areas, a)
	}
}

func (b *Batch) noteHoles() {
	b.note(i18n.T("Holes in polygons were left out. Draw a no-go area over a hole that matters."))
}

// finishMap refuses a map file that gave nothing, and says what it holds instead.
func (b *Batch) finishMap(text string) (*Batch, error) {
	b.dropLinks()
	b.noteUnusedFields()
	holds := func(sign string) bool { return strings.Contains(text, sign) }
	switch {
	case len(b.Records)+len(b.Areas) > 0:
		if holds("NetworkLink>") {
			b.note(i18n.T("The file also has a network link to another map, which was not followed."))
		}
		return b, nil
	case len(b.Skipped) > 0:
		return nil, i18n.Errorf("it has no usable point, line or polygon: %v", b.Skipped[0].Why)
	case holds("NetworkLink>"):
		return nil, i18n.Errorf("it holds only a network link to a map elsewhere; export that map again with its data, not as a link")
	case holds("Overlay>"):
		return nil, i18n.Errorf("it holds only a picture laid over the map, and no points or polygons")
	}
	return nil, i18n.Errorf("it is a map with nothing on it")
}

// setDescription keeps a description as notes, except on a node that was exported with its settings,
// whose description only sums them up.
func (p *place) setDescription(text string) {
	if p.property("id") == "" {
		p.setProperty("notes", text)
	}
}

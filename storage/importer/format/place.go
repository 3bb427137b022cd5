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
)

// Namespace is the XML namespace of the settings that a GPX waypoint carries as extensions.
const Namespace = "urn:meshplan:1"

// place is a feature of a map file: GPX, KML or GeoJSON.
type place struct {
	label      string // shown on the map
	properties []Value
	points     []orb.Point
	outlines   [][]orb.Point
	hasLine    bool
}

func (p *place) property(key string) string {
	for _, v := range p.properties {
		if v.Key == key {
			return v.Text
		}
	}
	return ""
}

// setProperty keeps a property if it is one of ours. The first to claim a key has it.
func (p *place) setProperty(name, text string) {
	key := fieldKey(name)
	if enum.Fold(name) == PurposeKey {
		key = PurposeKey
	}
	// Other programs number their features too, and those are not node numbers.
	foreignID := key == "id" && !strings.HasPrefix(strings.TrimSpace(text), "!")
	if key != "" && text != "" && !foreignID && p.property(key) == "" {
		p.properties = append(p.properties, Value{key, text})
	}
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

// addPlace makes nodes of points and areas of polygons. Lines are tracks, or links that are calculated anew.
func (b *Batch) addPlace(p place) {
	name := p.name()
	purpose, err := enum.Parse(p.property(PurposeKey), model.AreaPurposes)
	if err == nil { // a point with a purpose is a site that a node may use, not a node
		for _, point := range p.points {
			p.outlines = append(p.outlines, []orb.Point{point})
		}
		p.points = nil
	}
	for _, outline := range p.outlines {
		b.addArea(Area{name, model.Opt[model.AreaPurpose]{Value: purpose, Set: err == nil}, outline})
	}
	for _, point := range p.points {
		if err := geo.Check(point); err != nil {
			b.skip(name, err)
		} else {
			b.addSite(name, newFix(point.Lat(), point.Lon()), p.properties)
		}
	}
	switch {
	case len(p.points)+len(p.outlines) > 0:
	case p.hasLine:
		b.note(i18n.T("Lines and tracks were passed over: they are not nodes, and links are calculated anew."))
	case p.property("id") != "":
		b.addSite(name, Fix{}, p.properties)
	default:
		b.skip(name, i18n.Errorf("it has no point or polygon"))
	}
}

func (b *Batch) addSite(name string, fix Fix, properties []Value) {
	r := Record{Fix: fix}
	r.set("name", name)
	for _, v := range properties {
		if v.Key == "name" || v.Key == PurposeKey {
			continue
		}
		if err := r.setField(v.Key, v.Text); err != nil {
			b.skip(name, &model.SettingError{Key: v.Key, Cause: err})
			return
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

// finishMap refuses a map file that gave nothing.
func (b *Batch) finishMap() (*Batch, error) {
	switch {
	case len(b.Records)+len(b.Areas) > 0:
		return b, nil
	case len(b.Skipped) > 0:
		return nil, i18n.Errorf("it has no usable point or polygon: %v", b.Skipped[0].Why)
	}
	return nil, i18n.Errorf("it has no points or polygons; lines and tracks are not nodes")
}

// setDescription keeps a description as notes, except on a node that was exported with its settings,
// whose description only sums them up.
func (p *place) setDescription(text string) {
	if p.property("id") == "" {
		p.setProperty("notes", text)
	}
}

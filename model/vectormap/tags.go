package vectormap

import (
	"cmp"
	"strconv"
	"strings"
)

// attribute is a key that is read.
type attribute uint8

const (
	unused attribute = iota
	kindKey
	otherKind // where there is no kind
	detail
	localName
	latinName
	english
	oldEnglish
	russian
	oldRussian
	tunnel
	unseen // at sea, or indoors
	height
	guessedHeight // OpenMapTiles makes one up where none is known
	elevation
	population
	rank
	attributeCount
)

var attributes = map[string]attribute{
	"kind": kindKey, "class": kindKey, "man_made": otherKind, "admin_level": otherKind,
	"kind_detail": detail, "subclass": detail,
	"name": localName, "name:latin": latinName,
	"name:en": english, "name_en": oldEnglish, "name:ru": russian, "name_ru": oldRussian,
	"is_tunnel": tunnel, "tunnel": tunnel, "brunnel": tunnel, "maritime": unseen, "indoor": unseen,
	"height": height, "render_height": guessedHeight, "ele": elevation, "elevation": elevation,
	"population": population, "rank": rank,
}

// tags is a feature's attributes, as text.
type tags [attributeCount]string

// number is 0 unless the attribute is a number that a height or a population could be.
func (t *tags) number(a attribute) float32 {
	if t[a] == "" {
		return 0
	}
	value, err := strconv.ParseFloat(t[a], 32)
	if err == nil && value > 0 && value < 1e10 {
		return float32(value)
	}
	return 0
}

// feature returns all but the geometry. The class is 0 for what is left out.
func (t *tags) feature(classes layerClasses, shape Shape) Feature {
	f := Feature{Shape: shape, Class: classes.of(kind{shape, cmp.Or(t[kindKey], t[otherKind]), t[detail]})}
	if f.Class == 0 || t[unseen] == "1" {
		return Feature{}
	}
	f.Tunnel = t[tunnel] == "1" || t[tunnel] == "tunnel"
	f.Names = Names{
		Local:   strings.TrimSpace(cmp.Or(t[localName], t[latinName])),
		English: strings.TrimSpace(cmp.Or(t[english], t[oldEnglish])),
		Russian: strings.TrimSpace(cmp.Or(t[russian], t[oldRussian])),
	}
	f.Rank = t.number(population)
	if place := t.number(rank); f.Rank == 0 && place >= 1 {
		f.Rank = 1000 / place
	}
	switch f.Class {
	case Peak:
		f.HeightM = t.number(elevation)
		f.Rank = f.HeightM
	case Building:
		f.HeightM = t.buildingHeightM()
	}
	return f
}

// buildingHeightM leaves out the heights that stand for "unknown". Only Protomaps, whose buildings have a kind,
// has none of those.
func (t *tags) buildingHeightM() float32 {
	heightM := cmp.Or(t.number(height), t.number(guessedHeight))
	if t[kindKey] == "" && (heightM == 5 || heightM > 3.65 && heightM < 3.67) {
		return 0
	}
	return heightM
}

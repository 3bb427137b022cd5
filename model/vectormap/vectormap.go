// Package vectormap reads the tiles of a vector map. Protomaps, OpenMapTiles and Shortbread name the
// same things differently; one table turns them all into classes, and nothing after it knows the schema.
package vectormap

import (
	"cmp"
	"fmt"
	"sort"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// Source is a stored vector map. It is safe for concurrent use.
type Source interface {
	About() About
	// Read returns a tile as stored, plain or gzipped. Where the map has none it returns nil and no error.
	Read(maptile.Tile) ([]byte, error)
}

// About is what a map says of itself.
type About struct {
	Name     string
	Credit   string    // plain text
	Bound    orb.Bound // zero if not stated
	LastZoom maptile.Zoom
}

// Read decodes one tile of a map. Where the map has none it returns nil and no error.
func Read(source Source, id maptile.Tile) (*Tile, error) {
	var tile *Tile
	data, err := source.Read(id)
	if err == nil && data != nil {
		tile, err = Decode(id, data)
	}
	if err != nil {
		name := fmt.Sprintf("%d/%d/%d", id.Z, id.X, id.Y) // no separators of thousands
		return nil, i18n.Errorf("tile %s of the map %s is left out: %v", name, source.About().Name, err)
	}
	return tile, nil
}

// Tile is the features of one tile, sorted by class.
type Tile struct {
	ID       maptile.Tile
	Features []Feature
}

// Of returns the features of one class.
func (t *Tile) Of(class Class) []Feature {
	from := sort.Search(len(t.Features), func(i int) bool { return t.Features[i].Class >= class })
	to := sort.Search(len(t.Features), func(i int) bool { return t.Features[i].Class > class })
	return t.Features[from:to]
}

// Place is where on the earth a point of the tile lies.
func (t *Tile) Place(p Point) orb.Point {
	tiles := float64(uint64(1) << t.ID.Z)
	east, south := (float64(t.ID.X)+float64(p.X))/tiles, (float64(t.ID.Y)+float64(p.Y))/tiles
	return geo.At(geo.NorthingLat((0.5-south)*360), (east-0.5)*360)
}

// Point is a place in a tile, from 0 to 1 eastwards and southwards.
type Point struct{ X, Y float32 }

// Shape is the kind of a feature's geometry.
type Shape uint8

// The shapes, numbered as in the Mapbox Vector Tile specification 2.1.
const (
	// Spot is one point, always inside its tile, so that no two tiles hold the same one.
	Spot Shape = iota + 1
	// Line runs a little past its tile's edge.
	Line
	// Area is rings whose last point joins the first. Holes wind against their outer ring, so a non-zero
	// fill of all rings is right. An area is cut a little past its tile's edge: never outline it.
	Area
)

// Feature is one thing on the map.
type Feature struct {
	Class    Class
	Shape    Shape
	Tunnel   bool
	Parts    [][]Point // the point, the lines or the rings; never empty
	Min, Max Point     // the box around them
	Names    Names
	// Rank is greater for the more important places of a class. It may be an invented population: never show it.
	Rank float32
	// HeightM is a building's height, or a peak's above the sea. It is 0 where unknown.
	HeightM float32
}

// Names is what a feature is called. Any may be empty.
type Names struct{ Local, English, Russian string }

// In returns the name for a reader of a language.
func (n Names) In(language i18n.Language) string {
	if language == i18n.Russian {
		return cmp.Or(n.Russian, n.Local, n.English)
	}
	return cmp.Or(n.English, n.Local, n.Russian)
}

package tiles

import (
	"image"
	"math"

	"github.com/paulmach/orb/maptile"

	"meshplan/model/terrain"
)

// Covering returns the tiles of one zoom level that a region touches, unless they are more than a limit.
func Covering(region terrain.Region, zoom, limit int) (set maptile.Set, ok bool) {
	const pixels = 256 // a tile that lies within one of these of the region counts too
	side, size := 1<<zoom, image.Pt(pixels, pixels)
	lattice, world := terrain.TileLattice(zoom, pixels), image.Rect(math.MinInt, 0, math.MaxInt, side*pixels)
	set = maptile.Set{}
	for _, box := range region {
		window := lattice.Window(box).Intersect(world)
		if window.Dx()/pixels*(window.Dy()/pixels) > limit {
			return nil, false
		}
		for _, chunk := range terrain.Chunks(window, size) {
			set[maptile.New(uint32(chunk.X&(side-1)), uint32(chunk.Y), maptile.Zoom(zoom))] = true
		}
		if len(set) > limit {
			return nil, false
		}
	}
	return set, true
}

// WithAncestors returns some tiles and all that hold them, up to the world's.
func WithAncestors(set maptile.Set) maptile.Set {
	all := maptile.Set{}
	for tile := range set {
		for ; !all[tile]; tile = tile.Parent() { // the world is its own parent
			all[tile] = true
		}
	}
	return all
}

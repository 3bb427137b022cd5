package canvas

import (
	"maps"
	"slices"

	"github.com/paulmach/orb/maptile"
)

// Tiles lists the tiles in view: those that the map draws, or coarser ones if they would be more than most.
func (c Camera) Tiles(most int) []maptile.Tile {
	for up := maptile.Zoom(0); ; up++ {
		set := maptile.Set{}
		for _, tile := range c.projection().tiles(c.screen()) {
			set[maptile.New(tile.X>>up, tile.Y>>up, tile.Z-up)] = true
		}
		if len(set) <= max(most, 1) {
			return slices.Collect(maps.Keys(set))
		}
	}
}

package link

import (
	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

// Credits names the sources of the terrain around the sites.
func (t *Table) Credits() []string {
	if len(t.Sites) == 0 {
		return nil
	}
	positions := make([]orb.Point, len(t.Sites))
	for i, site := range t.Sites {
		positions[i] = site.At
	}
	return t.Ground.Credits(geo.Bound(positions))
}

package link

import (
	"cmp"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/terrain"
)

// Credits names the sources of the terrain and the land cover around the sites.
func (t *Table) Credits() terrain.Credits {
	if len(t.Sites) == 0 {
		return terrain.Credits{}
	}
	positions := make([]orb.Point, len(t.Sites))
	for i, site := range t.Sites {
		positions[i] = site.At
	}
	return t.Ground.Credits(geo.Bound(positions))
}

// ResolutionM is the finest and the coarsest terrain under the sites. Both are zero without any.
func (t *Table) ResolutionM() (finest, coarsest float64) {
	for _, site := range t.Sites {
		spot, known := t.Ground.Elevation(site.At)
		if known {
			finest, coarsest = min(cmp.Or(finest, spot.ResolutionM), spot.ResolutionM), max(coarsest, spot.ResolutionM)
		}
	}
	return finest, coarsest
}

package link

import (
	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// Caveats is what must go with the table's figures wherever they are taken: that they are calculated,
// and any terrain that was missing.
func (t *Table) Caveats() []string {
	caveats := []string{i18n.T("Signal levels are calculated, not measured.")}
	if warning := t.Terrain().Warning(t.Scene.Model); warning != "" {
		caveats = append(caveats, warning)
	}
	return caveats
}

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

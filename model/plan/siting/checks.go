package siting

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

// Placed resolves nodes that must have positions and differ from each other.
func Placed(scene *model.Scene, ground *terrain.Map, nodes ...*model.Node) ([]*link.Site, error) {
	sites, seen := make([]*link.Site, len(nodes)), map[model.NodeID]bool{}
	for i, n := range nodes {
		switch {
		case !n.Position.Set:
			return nil, i18n.Errorf("%s has no position, so it has no links", n.Label())
		case seen[n.ID]:
			return nil, i18n.Errorf("%s is named twice; choose different nodes", n.Label())
		}
		sites[i], seen[n.ID] = link.NewSite(scene, ground, n), true
	}
	return sites, nil
}

// CheckTuning refuses sites that no place, mast or antenna could make hear the first.
func CheckTuning(first *link.Site, others ...*link.Site) error {
	for _, other := range others {
		if !other.Tuning.Hears(first.Tuning) {
			return i18n.Errorf("%s Give them the same radio settings first.", link.Mismatch(&first.Station, &other.Station))
		}
	}
	return nil
}

// CheckTerrain refuses sites that stand on unknown ground.
func CheckTerrain(sites ...*link.Site) error {
	for _, s := range sites {
		if err := s.CheckGround(); err != nil {
			return err
		}
	}
	return nil
}

// TerrainMissing is the error of a question whose answer depends on unknown ground between two nodes.
func TerrainMissing(a, b *model.Node) error {
	return i18n.Errorf("terrain is missing between %s and %s, and the answer depends on it; download or add terrain first", a.Label(), b.Label())
}

// KnownGround reports whether CheckTerrain would accept a site at a point.
func KnownGround(ground *terrain.Map, p orb.Point) bool {
	elevation, found := ground.Elevation(p)
	return found && elevation.ResolutionM <= terrain.CoarsestKnownM
}

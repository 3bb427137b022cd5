package link

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
)

// Around is what the ground says of a place, whatever the scene.
type Around struct {
	GroundM model.Opt[float64] // above sea level, if it is known
	Summit  float64            // from 0 to 1: how clear the ground stands of the mean near it
	Cover   terrain.Shares
}

// LookAround reads the ground at a place.
func LookAround(ground *terrain.Map, p orb.Point) Around {
	a := Around{Cover: ground.Shares(p)}
	a.GroundM.Value, a.GroundM.Set = ground.HeightM(p)
	if !a.GroundM.Set {
		return a
	}
	if meanM, ok := ground.MeanHeightM(p, propagation.NearM); ok {
		a.Summit = propagation.SummitShare(a.GroundM.Value - meanM)
	}
	return a
}

// Surround gives an end the surroundings that the user chose, else the scene's environment as the ground
// refines it.
func (a *Around) Surround(end *propagation.End, scene *model.Scene, chosen model.Opt[model.Environment]) {
	if chosen.Set {
		end.Surroundings = propagation.Chosen(chosen.Value)
		return
	}
	end.Surroundings.Blend(scene.Environment, a.Cover, a.Summit)
}

// Assumption is the chief reason for a site's surroundings. Setting the node's own overrules any other.
type Assumption uint8

// The assumptions.
const (
	AsScene Assumption = iota // most of the cover around it is unknown
	SetForNode
	OnSummit
	AmongTrees
	AmongBuildings
	OnOpenGround
	OnWater
)

func (a Assumption) String() string {
	return [...]string{"scene", "set", "summit", "trees", "buildings", "open-ground", "water"}[a]
}

// Assumed tells why the site has the Surroundings that it has.
func (s *Site) Assumed() Assumption {
	switch most := s.Around.Cover.Most(); {
	case s.Node.Surroundings.Set:
		return SetForNode
	case s.Surroundings.Cleared >= 0.5:
		return OnSummit
	case most == terrain.Trees:
		return AmongTrees
	case most == terrain.Built:
		return AmongBuildings
	case most == terrain.UnknownCover:
		return AsScene
	case s.Around.GroundM.Set && terrain.IsSea(s.Around.GroundM.Value), s.ground.Cover(s.At) == terrain.Water:
		return OnWater
	}
	return OnOpenGround
}

// Package link answers who hears whom: the loss between two sites, the signal in each direction,
// one link in full detail, and the table of all links of a scene.
package link

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
)

// Place is all that a path's loss depends on at one of its ends.
type Place struct {
	At orb.Point
	propagation.End
}

// Site is a station standing on the ground of a scene. Its Place, and not its Node, says where and
// how high, so that a search can try other places. A shared Site never changes.
type Site struct {
	model.Station
	Place
	Summit bool // the ground stands well above what is around it

	scene  *model.Scene
	ground *terrain.Map
	trial  bool // away from its node's own place, where pinned links were measured
}

// NewSite resolves a node that has a position. The node need not be switched on, or in the scene.
// A nil ground knows no terrain.
func NewSite(scene *model.Scene, ground *terrain.Map, n *model.Node) *Site {
	return newSite(scene, ground, n, IsSummit(ground, n.Position.Value))
}

func newSite(scene *model.Scene, ground *terrain.Map, n *model.Node, summit bool) *Site {
	end := propagation.End{HeightM: n.HeightM, Surroundings: Surroundings(scene, n.Surroundings, summit)}
	return &Site{Station: scene.Resolve(n), Place: Place{n.Position.Value, end}, Summit: summit, scene: scene, ground: ground}
}

// MovedTo returns the site as it would be at another position.
func (s Site) MovedTo(p orb.Point) *Site {
	s.At, s.Summit, s.trial = p, IsSummit(s.ground, p), true
	s.Surroundings = Surroundings(s.scene, s.Node.Surroundings, s.Summit)
	return &s
}

// RaisedTo returns the site as it would be with its antenna at another height above the ground.
func (s Site) RaisedTo(heightM float64) *Site {
	s.HeightM, s.trial = heightM, true
	return &s
}

// Identity is everything that a site brings to the loss of its paths, before calibration. Whatever keeps
// losses compares identities to know whether they still hold.
type Identity struct {
	ground   *terrain.Map
	place    Place
	settings propagation.Settings
}

// Identity returns the site's identity.
func (s *Site) Identity() Identity {
	return Identity{ground: s.ground, place: s.Place, settings: settings(s, s)}
}

// IsSummit reports whether the ground at a point stands clear of the mean ground near it.
func IsSummit(ground *terrain.Map, p orb.Point) bool {
	heightM, ok := ground.HeightM(p)
	if !ok {
		return false
	}
	meanM, ok := ground.MeanHeightM(p, propagation.NearM)
	return ok && heightM-meanM >= propagation.SummitRiseM
}

// Surroundings are those that the user chose, else open on a summit, else the scene's environment.
func Surroundings(scene *model.Scene, chosen model.Opt[model.Environment], summit bool) model.Environment {
	if summit {
		return chosen.Or(model.Open)
	}
	return chosen.Or(scene.Environment)
}

// coarseM is the uncertainty of position from which the profile may be a different one.
const coarseM = 50

// Uncertain reports whether the position is too coarse or too doubtful for its links to be trusted.
func (s *Site) Uncertain() bool {
	return !s.trial && (s.Node.UncertaintyM() >= coarseM || s.Node.Doubtful())
}

// Scene is the scene that the site was resolved in.
func (s *Site) Scene() *model.Scene { return s.scene }

// Ground is the terrain that the site stands on.
func (s *Site) Ground() *terrain.Map { return s.ground }

// Package link answers who hears whom: the loss between two sites, the signal in each direction,
// one link in full detail, and the table of all links of a scene.
package link

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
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
	Around Around

	scene  *model.Scene
	ground *terrain.Map
	axis   [3]float64 // from the earth's centre to At, in metres
	trial  bool       // away from its node's own place, where pinned links were measured
}

// NewSite resolves a node that has a position. The node need not be switched on, or in the scene.
// A nil ground knows no terrain.
func NewSite(scene *model.Scene, ground *terrain.Map, n *model.Node) *Site {
	return newSite(scene, ground, n, LookAround(ground, n.Position.Value))
}

func newSite(scene *model.Scene, ground *terrain.Map, n *model.Node, around Around) *Site {
	s := &Site{Station: scene.Resolve(n), scene: scene, ground: ground}
	s.HeightM = n.HeightM
	s.stand(n.Position.Value, around)
	return s
}

func (s *Site) stand(p orb.Point, around Around) {
	s.At, s.Around = p, around
	around.Surround(&s.End, s.scene, s.Node.Surroundings)
	const radian, r = math.Pi / 180, geo.EarthRadiusM
	sinLat, cosLat := math.Sincos(p.Lat() * radian)
	sinLon, cosLon := math.Sincos(p.Lon() * radian)
	s.axis = [3]float64{r * cosLat * cosLon, r * cosLat * sinLon, r * sinLat}
}

// chordM is the distance to another site through the earth.
func (s *Site) chordM(other *Site) float64 {
	x, y, z := other.axis[0]-s.axis[0], other.axis[1]-s.axis[1], other.axis[2]-s.axis[2]
	return math.Sqrt(x*x + y*y + z*z)
}

// distanceM is geo.DistanceM by the start of the series for the arc sine, which is within 1 cm at 1,000 km.
func (s *Site) distanceM(other *Site) float64 {
	chordM := s.chordM(other)
	square := chordM * chordM * (1.0 / (4 * geo.EarthRadiusM * geo.EarthRadiusM))
	return chordM * (1 + square*(1.0/6+square*(3.0/40)))
}

// bearingRad is geo.BearingDeg from −π to π, with less trigonometry.
func (s *Site) bearingRad(other *Site) float64 {
	a, b := &s.axis, &other.axis
	east := (a[0]*b[1] - a[1]*b[0]) * geo.EarthRadiusM
	north := (a[0]*a[0]+a[1]*a[1])*b[2] - a[2]*(a[0]*b[0]+a[1]*b[1])
	return math.Atan2(east, north)
}

// MovedTo returns the site as it would be at another position.
func (s Site) MovedTo(p orb.Point) *Site {
	s.trial = true
	s.stand(p, LookAround(s.ground, p))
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

// Uncertain reports whether the position is too coarse or too doubtful for its links to be trusted.
func (s *Site) Uncertain() bool {
	return !s.trial && (s.Node.Coarse() || s.Node.Doubtful())
}

// Scene is the scene that the site was resolved in.
func (s *Site) Scene() *model.Scene { return s.scene }

// Ground is the terrain that the site stands on.
func (s *Site) Ground() *terrain.Map { return s.ground }

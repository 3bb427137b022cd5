package link

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
)

// ClearShare is the share of the first Fresnel zone that must be free for the ground to cost nothing.
const ClearShare = 0.6

// ProfilePoint is one point of the ground under a link. Heights are above sea level. To draw the ray
// straight, stand the ground and its clutter on the bulge.
type ProfilePoint struct {
	DistanceM float64 // from A
	At        orb.Point
	GroundM   float64
	Known     bool // else GroundM is only what the calculation assumed
	Sea       bool
	Cover     terrain.Cover // at this very point
	ClutterM  float64       // above the ground; none in the classic model
	// ClutterKind is what most of the clutter is: Trees, Built, or UnknownCover where it is the scene's.
	ClutterKind terrain.Cover
	BulgeM      float64 // of the earth at k = 4/3
	RayM        float64
	FresnelM    float64 // radius of the first zone
}

// Water reports whether the point is on the sea, a lake or a river.
func (p ProfilePoint) Water() bool { return p.Sea || p.Cover == terrain.Water }

// ClearanceM is the height of the ray above the bare ground. It is negative where the ground blocks it.
func (p ProfilePoint) ClearanceM() float64 { return p.RayM - p.GroundM - p.BulgeM }

// ClearanceShare is the clearance in Fresnel radii, for a point between the ends.
func (p ProfilePoint) ClearanceShare() float64 { return p.ClearanceM() / p.FresnelM }

// Profile is the ground under a link at the terrain's own resolution, both ends included.
type Profile struct {
	Points []ProfilePoint
	Worst  int // the inner point with the least ClearanceShare

	Obstacle  Obstacle
	Costliest model.Opt[ProfilePoint] // where the ground blocks the ray, if another point than the Obstacle costs most
}

// WorstPoint is where the ground reaches furthest into the Fresnel zone.
func (p *Profile) WorstPoint() ProfilePoint { return p.Points[p.Worst] }

// Nearest is the point nearest to a distance from A.
func (p *Profile) Nearest(distanceM float64) ProfilePoint {
	last := float64(len(p.Points) - 1)
	return p.Points[int(min(max(math.Round(distanceM/p.Points[1].DistanceM), 0), last))]
}

// profile draws up the ground under a link.
func (t *Tracer) profile(d *Detail) Profile {
	ground := &t.samples
	d.A.ground.Sample(ground, d.A.At, d.B.At)
	ground.Bridge()
	obstacles := t.models.Tune(settings(d.A, d.B)).Obstacles(ground, d.A.End, d.B.End)
	last, km := len(ground.HeightsM)-1, max(ground.DistanceM, propagation.ShortestM)/1000
	fromM, toM := ground.HeightsM[0]+d.A.HeightM, ground.HeightsM[last]+d.B.HeightM
	profile := Profile{Points: make([]ProfilePoint, last+1), Worst: 1}
	shares := ground.ShareReader()
	for i, groundM := range ground.HeightsM {
		share := float64(i) / float64(last)
		fromKm, toKm := share*km, (1-share)*km
		at := geo.Destination(d.A.At, d.BearingDeg, share*d.DistanceM)
		kind := clutterKind(shares.At(at.Lat(), at.Lon()))
		profile.Points[i] = ProfilePoint{
			DistanceM: 1000 * fromKm, At: at, Cover: d.A.ground.Cover(at), ClutterKind: kind,
			GroundM: groundM, Known: ground.Known(i), Sea: ground.Known(i) && ground.Sea(i),
			ClutterM: obstacles.ClutterM[i], BulgeM: propagation.BulgeM(fromKm, toKm), RayM: fromM + share*(toM-fromM),
			FresnelM: propagation.FresnelRadiusM(propagation.WavelengthM(d.FrequencyMHz), fromKm, toKm),
		}
		if i > 1 && i < last && profile.Points[i].ClearanceShare() < profile.WorstPoint().ClearanceShare() {
			profile.Worst = i
		}
	}
	profile.findObstacles(obstacles)
	return profile
}

func clutterKind(s terrain.Shares) terrain.Cover {
	switch {
	case max(s.Trees, s.Built) <= s.Unknown():
		return terrain.UnknownCover
	case s.Trees >= s.Built:
		return terrain.Trees
	}
	return terrain.Built
}

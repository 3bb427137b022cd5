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
	ClutterM  float64 // above the ground; none in the classic model
	BulgeM    float64 // of the earth at k = 4/3
	RayM      float64
	FresnelM  float64 // radius of the first zone
}

// ClearanceM is the height of the ray above the bare ground. It is negative where the ground blocks it.
func (p ProfilePoint) ClearanceM() float64 { return p.RayM - p.GroundM - p.BulgeM }

// ClearanceShare is the clearance in Fresnel radii, for a point between the ends.
func (p ProfilePoint) ClearanceShare() float64 { return p.ClearanceM() / p.FresnelM }

// Profile is the ground under a link at the terrain's own resolution, both ends included.
type Profile struct {
	Points []ProfilePoint
	Worst  int // the inner point with the least ClearanceShare
}

// WorstPoint is where the ground reaches furthest into the Fresnel zone.
func (p *Profile) WorstPoint() ProfilePoint { return p.Points[p.Worst] }

// Nearest is the point nearest to a distance from A.
func (p *Profile) Nearest(distanceM float64) ProfilePoint {
	last := float64(len(p.Points) - 1)
	return p.Points[int(min(max(math.Round(distanceM/p.Points[1].DistanceM), 0), last))]
}

func newProfile(d *Detail, points []propagation.Point) Profile {
	var unbridged terrain.Profile
	d.A.ground.SampleN(&unbridged, d.A.At, d.B.At, len(points))
	last := points[len(points)-1]
	fromM, toM := points[0].GroundM+d.A.HeightM, last.GroundM+d.B.HeightM
	profile := Profile{Points: make([]ProfilePoint, len(points)), Worst: 1}
	for i, p := range points {
		share, restKm := p.Km/last.Km, last.Km-p.Km
		if d.Scene().Model == model.ClassicModel {
			p.ClutterM = 0
		}
		profile.Points[i] = ProfilePoint{
			DistanceM: 1000 * p.Km, At: geo.Destination(d.A.At, d.BearingDeg, share*d.DistanceM),
			GroundM: p.GroundM, Known: !math.IsNaN(unbridged.HeightsM[i]), Sea: terrain.IsSea(unbridged.HeightsM[i]),
			ClutterM: p.ClutterM, BulgeM: propagation.BulgeM(p.Km, restKm), RayM: fromM + share*(toM-fromM),
			FresnelM: propagation.FresnelRadiusM(propagation.WavelengthM(d.FrequencyMHz), p.Km, restKm),
		}
		if i > 1 && restKm > 0 && profile.Points[i].ClearanceShare() < profile.WorstPoint().ClearanceShare() {
			profile.Worst = i
		}
	}
	return profile
}

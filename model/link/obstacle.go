package link

import (
	"math"

	"meshplan/model/propagation"
)

// View is what one antenna sees of the other, from best to worst.
type View uint8

// The views. Clutter is the trees and buildings that the model takes to stand on the path.
const (
	ClearView      View = iota // ClearShare of the Fresnel zone is free
	NarrowedView               // the ray is free, but ground or clutter reaches further into the zone than that
	ThroughClutter             // the ray clears the ground, but not what stands on it
	BlockedView                // by the ground itself
)

// Obstacle is the point that a profile's words and its picture are both about.
type Obstacle struct {
	ProfilePoint
	View View
}

// Clutter reports whether the obstacle is what stands on the ground, and not the ground itself.
func (o Obstacle) Clutter() bool { return o.View != BlockedView && o.ClutterM >= VisibleClutterM }

// VisibleClutterM is the least clutter that is spoken of. Blending leaves traces of it far from any tree.
const VisibleClutterM = 0.5

// TopM is the obstacle's height above the ground.
func (o Obstacle) TopM() float64 {
	if o.Clutter() {
		return o.ClutterM
	}
	return 0
}

// GapM is the height of the ray above the obstacle, or below it if negative.
func (o Obstacle) GapM() float64 { return o.ClearanceM() - o.TopM() }

// GapShare is GapM in Fresnel radii.
func (o Obstacle) GapShare() float64 { return o.GapM() / o.FresnelM }

// findObstacles sets the Obstacle and the Costliest point.
//
// Where the ground blocks the ray, the obstacle is the ground that stands highest above it. That figure
// says how far the masts are from a view, and it only ever falls as they rise. What costs most may be
// another point, because the Fresnel zone is narrow near the ends.
func (p *Profile) findObstacles(seen propagation.Obstacles) {
	first, last := p.Points[0], p.Points[len(p.Points)-1]
	fromM, toM := first.GroundM+seen.TxHeightM, last.GroundM+seen.RxHeightM
	// depth ranks points as the model does: by ν, under its own ray.
	depth := func(at ProfilePoint) float64 {
		rayM := fromM + (toM-fromM)*at.DistanceM/last.DistanceM
		return (at.GroundM + at.BulgeM + at.ClutterM - rayM) / at.FresnelM
	}
	top := func(at ProfilePoint) Obstacle { return Obstacle{ProfilePoint: at} }

	highest := p.most(func(at ProfilePoint) float64 { return -at.ClearanceM() })
	tightest := top(p.most(func(at ProfilePoint) float64 { return -top(at).GapShare() }))
	switch {
	case highest.ClearanceM() < 0:
		p.Obstacle = Obstacle{ProfilePoint: highest, View: BlockedView}
		const apartShare = 0.08 // of the path; any closer is the same hill
		if costliest := p.most(depth); math.Abs(costliest.DistanceM-highest.DistanceM) > apartShare*last.DistanceM {
			p.Costliest.Value, p.Costliest.Set = costliest, true
		}
	case tightest.GapM() < 0:
		p.Obstacle.View = ThroughClutter
		p.Obstacle.ProfilePoint = p.most(func(at ProfilePoint) float64 {
			if top(at).GapM() >= 0 {
				return math.Inf(-1)
			}
			return depth(at)
		})
	case tightest.GapShare() < ClearShare:
		p.Obstacle = Obstacle{ProfilePoint: tightest.ProfilePoint, View: NarrowedView}
	default:
		p.Obstacle = tightest
	}
}

// most returns the first inner point with the largest figure.
func (p *Profile) most(figure func(ProfilePoint) float64) ProfilePoint {
	best := p.Points[1]
	for _, at := range p.Points[2 : len(p.Points)-1] {
		if figure(at) > figure(best) {
			best = at
		}
	}
	return best
}

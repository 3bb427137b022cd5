package propagation

import (
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/terrain"
)

const (
	// NearM is how far an end's own surroundings reach.
	NearM  = 500
	nearKm = NearM / 1000.0

	// Ground that stands between these heights above the mean within NearM is more and more of a summit.
	leastSummitM, fullSummitM = 10, 30

	// ClutterStartM is the distance from an end at which the clutter on the path has its full height.
	// Without this ramp, finer terrain would bring the first obstacle closer, and the loss would grow.
	ClutterStartM = 90
)

// Clutter is what stands on the ground in an environment.
type Clutter struct {
	TopM       float64 // R: the height that an antenna needs to be free of it
	OnPathM    float64 // what is stood on the terrain along a path
	InTerrainM float64 // the part of TopM that elevation data already hold
}

const environments = model.Forest + 1

var clutters = [environments]Clutter{
	model.Open:       {TopM: model.Open.TopM()},
	model.Suburban:   {TopM: model.Suburban.TopM(), OnPathM: 10},
	model.Urban:      {TopM: model.Urban.TopM(), OnPathM: 15},
	model.DenseUrban: {TopM: model.DenseUrban.TopM(), OnPathM: 20},
	model.Forest:     {TopM: model.Forest.TopM(), OnPathM: 10, InTerrainM: 10},
}

// ClutterOf describes an environment.
func ClutterOf(e model.Environment) Clutter { return clutters[e] }

// End is an antenna and what surrounds it.
type End struct {
	HeightM      float64 // above the ground
	Surroundings Surroundings
}

// Surroundings are a blend of environments, so that the loss changes gradually from a field into a wood,
// or from a slope to a summit.
type Surroundings struct {
	Weights [environments]float64 // they add up to 1
	// Cleared is the share of the path's clutter within NearM that is taken away: on a summit, or where the
	// user says that the country is open.
	Cleared float64
}

// Chosen is the surroundings that a user sets.
func Chosen(e model.Environment) (s Surroundings) {
	s.Weights[e] = 1
	if e == model.Open {
		s.Cleared = 1
	}
	return s
}

// SummitShare tells, from 0 to 1, how much of a summit ground is that stands this far above the mean
// within NearM. It is 0 for NaN.
func SummitShare(riseM float64) float64 {
	if !(riseM > leastSummitM) {
		return 0
	}
	return min((riseM-leastSummitM)/(fullSummitM-leastSummitM), 1)
}

// Blend refines a scene's environment by the land cover around a place and by its SummitShare. It works in
// place, which saves a map of millions of cells the copying.
func (s *Surroundings) Blend(scene model.Environment, cover terrain.Shares, summit float64) {
	*s = Surroundings{}
	k := &s.Weights
	// A gap among houses or trees is not open country, and a few trees are not a forest.
	k[model.Open] = cover.Bare * cover.Bare
	k[model.Suburban] = cover.Bare - k[model.Open]
	if scene == model.Urban || scene == model.DenseUrban { // cover does not tell a village from a city
		k[scene] += cover.Built
	} else {
		k[model.Suburban] += cover.Built
	}
	k[scene] += cover.Unknown()

	// A summit is free of everything but trees.
	for e := model.Open; summit > 0 && e < model.Forest; e++ {
		s.Cleared += summit * k[e]
		k[e] *= 1 - summit
	}
	k[model.Open] += s.Cleared

	k[model.Forest] += cover.Trees * cover.Trees
	k[model.Suburban] += cover.Trees - cover.Trees*cover.Trees
}

// Chief is the environment with the largest weight.
func (s Surroundings) Chief() model.Environment {
	return model.Environment(slices.Index(s.Weights[:], slices.Max(s.Weights[:])))
}

// String names the chief environment.
func (s Surroundings) String() string { return s.Chief().String() }

// clutterRules give the clutter on a path, in a scene of each environment.
var clutterRules = func() (rules [environments]terrain.ClutterRule) {
	for scene := range environments {
		rules[scene].HeightM = func(cover terrain.Shares) (heightM float64) {
			var s Surroundings
			s.Blend(scene, cover, 0)
			for e := range environments {
				heightM += s.Weights[e] * clutters[e].OnPathM
			}
			return heightM
		}
	}
	return rules
}()

// highestClutterM is the most that stands on any point of a profile.
func highestClutterM(ground *terrain.Profile, scene model.Environment) float64 {
	if !ground.Varied() {
		return clutters[scene].OnPathM
	}
	return max(clutters[scene].OnPathM, clutters[model.Suburban].OnPathM, clutters[model.Forest].OnPathM)
}

// readPoints fills points from a profile, beginning at an index.
func readPoints(points []point, ground *terrain.Profile, first int, scene model.Environment) {
	step, clutterM := stepKm(ground), clutters[scene].OnPathM
	for i, groundM := range ground.HeightsM[first:][:len(points)] {
		points[i] = point{km: float64(first+i) * step, groundM: groundM, clutterM: clutterM}
	}
	if !ground.Varied() {
		return
	}
	for i, heightM := range ground.ClutterM(first, len(points), &clutterRules[scene]) {
		points[i].clutterM = heightM
	}
}

// thinClutter lowers the clutter on those of some successive points that are near the end.
func (e *End) thinClutter(points []point, endKm float64) {
	i, step := 0, 1
	if endKm > 0 {
		i, step = len(points)-1, -1
	}
	for ; uint(i) < uint(len(points)); i += step {
		km := math.Abs(points[i].km - endKm)
		if km > nearKm+slackKm {
			return
		}
		points[i].clutterM *= clutterLeft(km, e.Surroundings.Cleared)
	}
}

// clutterLeft is the share of the clutter that stands at a distance within NearM of an end.
func clutterLeft(km, cleared float64) float64 {
	return (1 - cleared) * min(km*(1000.0/ClutterStartM), 1)
}

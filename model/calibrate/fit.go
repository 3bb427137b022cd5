package calibrate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"meshplan/model"
)

// Accuracy is how far measured signals lie from predicted ones.
type Accuracy struct {
	BiasDB float64 // the mean of measured minus predicted
	RMSEDB float64
}

// observation is an error, and how much of it one unit of a parameter explains.
type observation struct {
	errorDB, perUnitDB, weight float64
	atLeast                    bool
	fold                       int
	lostBelowDB                model.Opt[float64] // if set, a frame with a lower error would not have been logged
}

func anyExact(observations []observation) bool {
	return slices.ContainsFunc(observations, func(o observation) bool { return !o.atLeast })
}

func accuracyOf(errors []observation) model.Opt[Accuracy] {
	if !anyExact(errors) {
		return model.Opt[Accuracy]{}
	}
	biasDB, spreadDB := fit(errors)
	return model.Some(Accuracy{biasDB, math.Hypot(biasDB, spreadDB)})
}

// fit finds the most likely parameter and the normal scatter around it, where some errors are only
// lower bounds (Tobin 1958). It alternates between least squares and putting each bound's expected
// value in its place, so without bounds it is plain least squares.
func fit(observations []observation) (parameter, spreadDB float64) {
	const rounds, settled = 500, 1e-5
	for range rounds {
		var sums leastSquares
		for _, o := range observations {
			o.addTo(&sums, parameter*o.perUnitDB, spreadDB)
		}
		next, nextSpreadDB := sums.solve()
		change := math.Abs(next-parameter) + math.Abs(nextSpreadDB-spreadDB)
		if parameter, spreadDB = next, nextSpreadDB; change < settled {
			break
		}
	}
	return parameter, spreadDB
}

// leastSquares is the weighted sums that fit a line through zero.
type leastSquares struct{ xx, xy, yy, total float64 }

func (s *leastSquares) add(weight, x, y, variance float64) {
	s.xx, s.xy, s.yy, s.total = s.xx+weight*x*x, s.xy+weight*x*y, s.yy+weight*(y*y+variance), s.total+weight
}

func (s *leastSquares) solve() (slope, spread float64) {
	return s.xy / s.xx, math.Sqrt(max(s.yy-s.xy*s.xy/s.xx, 0) / s.total)
}

// addTo adds what the observation is expected to be under the fit so far, and the lost frames that it stands for.
func (o observation) addTo(sums *leastSquares, meanDB, spreadDB float64) {
	const rarest = 0.02 // keeps one freak reception from standing for thousands
	errorDB, variance := o.errorDB, 0.0
	if o.atLeast {
		errorDB, variance = above(o.errorDB, meanDB, spreadDB)
	}
	sums.add(o.weight, o.perUnitDB, errorDB, variance)
	if o.lostBelowDB.Set && spreadDB > 0 {
		arrives := max(distuv.UnitNormal.Survival((o.lostBelowDB.Value-meanDB)/spreadDB), rarest)
		mirroredDB, variance := above(-o.lostBelowDB.Value, -meanDB, spreadDB)
		sums.add(o.weight*(1-arrives)/arrives, o.perUnitDB, -mirroredDB, variance)
	}
}

// above is the mean and variance of a normal value that is known to exceed a bound.
func above(bound, mean, spread float64) (expected, variance float64) {
	const farTail = 6 // beyond it the ratio below loses its digits, and the value hugs the bound
	z := (bound - mean) / spread
	if spread == 0 || z > farTail {
		return max(bound, mean), 0
	}
	hazard := distuv.UnitNormal.Prob(z) / distuv.UnitNormal.Survival(z)
	return mean + spread*hazard, spread * spread * (1 + z*hazard - hazard*hazard)
}

// heldOut is the accuracy of a fit on observations that it has not seen, one fold at a time.
// It is absent if some fold holds every exact observation.
func heldOut(observations []observation) model.Opt[Accuracy] {
	var unseen []observation
	for fold := range folds {
		training := slices.DeleteFunc(slices.Clone(observations), func(o observation) bool { return o.fold == fold })
		if !anyExact(training) {
			return model.Opt[Accuracy]{}
		}
		parameter, _ := fit(training)
		for _, o := range observations {
			if o.fold == fold {
				o.errorDB, o.perUnitDB = o.errorDB-parameter*o.perUnitDB, 1
				unseen = append(unseen, o)
			}
		}
	}
	return accuracyOf(unseen)
}

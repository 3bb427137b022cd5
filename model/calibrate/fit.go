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
		var xx, xy, yy, total float64
		for _, o := range observations {
			y, variance := o.errorDB, 0.0
			if o.atLeast {
				y, variance = above(o.errorDB, parameter*o.perUnitDB, spreadDB)
			}
			xx, xy = xx+o.weight*o.perUnitDB*o.perUnitDB, xy+o.weight*o.perUnitDB*y
			yy, total = yy+o.weight*(y*y+variance), total+o.weight
		}
		next, nextSpreadDB := xy/xx, math.Sqrt(max(yy-xy*xy/xx, 0)/total)
		change := math.Abs(next-parameter) + math.Abs(nextSpreadDB-spreadDB)
		if parameter, spreadDB = next, nextSpreadDB; change < settled {
			break
		}
	}
	return parameter, spreadDB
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

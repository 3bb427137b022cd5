package stats

import (
	"cmp"
	"math"
)

// Observation is a value, or only a bound on one: a place where nothing was heard tells that the loss is
// above the limit of reception. Leaving such places out would keep only the lucky ones.
type Observation struct {
	Value           float64
	AtLeast, AtMost bool    // the true value is this or more, or this or less
	Weight          float64 // zero stands for one
	Per             float64 // the value is expected to be this many times the fit's mean; zero stands for one
}

// Exact reports whether the observation is more than a bound.
func (o Observation) Exact() bool { return !o.AtLeast && !o.AtMost }

// terms mirrors an upper bound, which makes it a lower one.
func (o Observation) terms() (value, per, weight float64) {
	value, per, weight = o.Value, cmp.Or(o.Per, 1), cmp.Or(o.Weight, 1)
	if o.AtMost {
		return -value, -per, weight
	}
	return value, per, weight
}

// Normal is a normal distribution.
type Normal struct{ Mean, Sigma float64 }

// RMS is the root mean square. Of a distribution of errors, it is the RMSE.
func (n Normal) RMS() float64 { return math.Hypot(n.Mean, n.Sigma) }

// FitCensored returns the normal distribution under which the observations are most likely. There is
// none unless at least one of them is a value.
//
// In terms of mean/σ and 1/σ the likelihood has a single peak (Olsen, 1978), which Newton's method
// finds in a few steps.
func FitCensored(observations []Observation) (fit Normal, ok bool) {
	plain, ok := leastSquares(observations, Observation.Exact)
	if !ok {
		return Normal{}, false
	}
	contradicts := func(o Observation) bool {
		value, per, _ := o.terms()
		return o.Exact() || value > per*plain.Mean
	}
	// The search starts from the values and the bounds that they do not meet.
	all, _ := leastSquares(observations, contradicts)
	const noScatter = 1e-9
	if all.Sigma < noScatter {
		return Normal{Mean: plain.Mean}, true
	}

	const mostSteps, settled = 100, 1e-10
	shift, scale := 0.0, 1/all.Sigma // (mean − all.Mean)/σ and 1/σ
	for range mostSteps {
		shiftStep, scaleStep := newtonStep(observations, all.Mean, shift, scale)
		if most := scale / 2; math.Abs(scaleStep) > most { // so that σ stays positive
			shiftStep, scaleStep = shiftStep*most/math.Abs(scaleStep), math.Copysign(most, scaleStep)
		}
		shift, scale = shift+shiftStep, scale+scaleStep
		if math.Abs(shiftStep)+math.Abs(scaleStep)/scale < settled {
			break
		}
	}
	return Normal{Mean: all.Mean + shift/scale, Sigma: 1 / scale}, true
}

// leastSquares fits some of the observations as if each were a value.
func leastSquares(observations []Observation, counts func(Observation) bool) (fit Normal, ok bool) {
	var products, squares, weights, scatter float64
	for _, o := range observations {
		if value, per, weight := o.terms(); counts(o) {
			products += weight * per * value
			squares += weight * per * per
			weights += weight
		}
	}
	mean := products / squares
	for _, o := range observations {
		if value, per, weight := o.terms(); counts(o) {
			scatter += weight * (value - per*mean) * (value - per*mean)
		}
	}
	return Normal{Mean: mean, Sigma: math.Sqrt(scatter / weights)}, weights > 0
}

// newtonStep leads towards the peak of the log-likelihood.
func newtonStep(observations []Observation, centre, shift, scale float64) (shiftStep, scaleStep float64) {
	var byShift, byScale float64                   // the gradient
	var shiftShift, shiftScale, scaleScale float64 // minus the second derivatives
	for _, o := range observations {
		value, per, weight := o.terms()
		x := value - per*centre
		z := scale*x - per*shift
		pull, stiffness := z, 1.0
		if o.Exact() {
			byScale += weight / scale
			scaleScale += weight / (scale * scale)
		} else {
			pull = meanBeyond(z)
			stiffness = pull * (pull - z)
		}
		byShift += weight * pull * per
		byScale -= weight * pull * x
		shiftShift += weight * stiffness * per * per
		shiftScale -= weight * stiffness * x * per
		scaleScale += weight * stiffness * x * x
	}
	determinant := shiftShift*scaleScale - shiftScale*shiftScale
	shiftStep = (scaleScale*byShift - shiftScale*byScale) / determinant
	scaleStep = (shiftShift*byScale - shiftScale*byShift) / determinant
	return shiftStep, scaleStep
}

// meanBeyond is the mean of a standard normal variable that is known to exceed z.
func meanBeyond(z float64) float64 {
	if z > 30 { // where the tail would soon underflow
		return z + 1/z - 2/(z*z*z)
	}
	return math.Sqrt(2/math.Pi) * math.Exp(-z*z/2) / math.Erfc(z/math.Sqrt2)
}

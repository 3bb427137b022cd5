package stats

import "math"

// Observation is a value, or only a bound on one: a place where nothing was heard tells that the loss is
// above the limit of reception. Leaving such places out would keep only the lucky ones.
type Observation struct {
	Value   float64
	AtLeast bool // the true value is this or more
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
	var all, values Sample
	highest := math.Inf(-1)
	for _, o := range observations {
		all.Add(o.Value)
		highest = max(highest, o.Value)
		if !o.AtLeast {
			values.Add(o.Value)
		}
	}
	if values.Count() == 0 {
		return Normal{}, false
	}
	if values.StdDev() == 0 && highest <= values.mean {
		return Normal{Mean: values.mean}, true
	}

	const mostSteps, settled = 100, 1e-10
	shift, scale := 0.0, 1/all.StdDev() // (mean − all.mean)/σ and 1/σ
	for range mostSteps {
		shiftStep, scaleStep := newtonStep(observations, all.mean, shift, scale)
		if most := scale / 2; math.Abs(scaleStep) > most { // so that σ stays positive
			shiftStep, scaleStep = shiftStep*most/math.Abs(scaleStep), math.Copysign(most, scaleStep)
		}
		shift, scale = shift+shiftStep, scale+scaleStep
		if math.Abs(shiftStep)+math.Abs(scaleStep)/scale < settled {
			break
		}
	}
	return Normal{Mean: all.mean + shift/scale, Sigma: 1 / scale}, true
}

// newtonStep leads towards the peak of the log-likelihood.
func newtonStep(observations []Observation, centre, shift, scale float64) (shiftStep, scaleStep float64) {
	var byShift, byScale float64                   // the gradient
	var shiftShift, shiftScale, scaleScale float64 // minus the second derivatives
	for _, o := range observations {
		x := o.Value - centre
		z := scale*x - shift
		pull, stiffness := z, 1.0
		if o.AtLeast {
			pull = meanBeyond(z)
			stiffness = pull * (pull - z)
		} else {
			byScale += 1 / scale
			scaleScale += 1 / (scale * scale)
		}
		byShift += pull
		byScale -= pull * x
		shiftShift += stiffness
		shiftScale -= stiffness * x
		scaleScale += stiffness * x * x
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

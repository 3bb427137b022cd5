package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestACensoredFitFindsTheDistributionBehindItsBounds(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, limit := range []float64{1000, 160, 150, 135} { // from no bounds to nine in ten
		observations := make([]Observation, 40_000)
		for i := range observations {
			value, limit := 150+11*r.NormFloat64(), limit+5*r.NormFloat64()
			observations[i] = Observation{Value: min(value, limit), AtLeast: value > limit}
		}
		if fit, ok := FitCensored(observations); !ok || math.Abs(fit.Mean-150) > 0.5 || math.Abs(fit.Sigma-11) > 0.3 {
			t.Errorf("with a limit near %g: %+v", limit, fit)
		}
	}
}

func TestNoNeighbourOfACensoredFitIsLikelier(t *testing.T) {
	logLikelihood := func(observations []Observation, n Normal) (sum float64) {
		for _, o := range observations {
			z := (o.Value - n.Mean) / n.Sigma
			if o.AtLeast {
				sum += math.Log(math.Erfc(z / math.Sqrt2))
			} else {
				sum -= z*z/2 + math.Log(n.Sigma)
			}
		}
		return sum
	}
	r := rand.New(rand.NewPCG(2, 2))
	for i := range 2000 {
		observations, bounds, offset := make([]Observation, 3+r.IntN(40)), r.Float64(), 60*r.NormFloat64()
		for k := range observations {
			observations[k] = Observation{Value: 10 * r.NormFloat64(), AtLeast: k > 1 && r.Float64() < bounds}
			if observations[k].AtLeast {
				observations[k].Value += offset
			}
		}
		fit, _ := FitCensored(observations)
		for _, step := range []Normal{{0.01, 0}, {-0.01, 0}, {0, 0.001}, {0, -0.001}} {
			other := Normal{Mean: fit.Mean + step.Mean, Sigma: fit.Sigma * (1 + step.Sigma)}
			if !(logLikelihood(observations, fit) >= logLikelihood(observations, other)) {
				t.Fatalf("case %d: %+v is likelier than %+v", i, other, fit)
			}
		}
	}
}

func TestCensoredFitsOfFewObservations(t *testing.T) {
	if _, ok := FitCensored([]Observation{{Value: 3, AtLeast: true}}); ok {
		t.Error("a fit to bounds alone")
	}
	if fit, ok := FitCensored([]Observation{{Value: 3}, {Value: 1, AtLeast: true}}); !ok || fit != (Normal{Mean: 3}) {
		t.Errorf("one value: %+v", fit)
	}
	if fit, _ := FitCensored([]Observation{{Value: 1}, {Value: 7}}); math.Abs(fit.RMS()-5) > 1e-9 {
		t.Errorf("two values: %+v", fit)
	}
}

func TestASlopeIsFoundBetweenTwoLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var repeated, weighted []Observation
	for i := range 20_000 {
		per := 20 + 20*random.Float64()
		value := 3*per + 8*random.NormFloat64()
		o := Observation{Value: min(max(value, 80), 100), Per: per, AtLeast: value > 100, AtMost: value < 80}
		for range 1 + i%3 {
			repeated = append(repeated, o)
		}
		o.Weight = float64(1 + i%3)
		weighted = append(weighted, o)
	}
	fit, _ := FitCensored(weighted)
	if math.Abs(fit.Mean-3) > 0.02 || math.Abs(fit.Sigma-8) > 0.4 {
		t.Errorf("got %+v, want 3 and 8", fit)
	}
	if same, _ := FitCensored(repeated); math.Abs(same.Mean-fit.Mean)+math.Abs(same.Sigma-fit.Sigma) > 1e-6 {
		t.Errorf("weights give %+v, and repeats %+v", fit, same)
	}
}

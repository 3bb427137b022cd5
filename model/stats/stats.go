// Package stats turns repeated runs into a mean with its 95 % confidence interval.
package stats

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"

	"meshplan/model/i18n"
)

// Estimate is a mean and the interval that holds the true mean with 95 % confidence.
// From a single value there is no interval, and all three are equal.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Scale returns the estimate in other units, such as a share in percent. The factor is positive.
func (e Estimate) Scale(factor float64) Estimate {
	return Estimate{e.Mean * factor, e.Low * factor, e.High * factor}
}

// Within cuts the interval to what the quantity can be, such as 0 to 1 for a share.
func (e Estimate) Within(lowest, highest float64) Estimate {
	return Estimate{e.Mean, max(e.Low, lowest), min(e.High, highest)}
}

// HalfWidth is the longer side of the interval, for a ± or an error bar.
func (e Estimate) HalfWidth() float64 { return max(e.High-e.Mean, e.Mean-e.Low) }

// Significant reports whether the interval leaves out zero. Use it on a difference between paired runs.
func (e Estimate) Significant() bool { return e.Low > 0 || e.High < 0 }

// Format is the estimate for people, with at most the given decimals: "31.2 (30.1 to 32.3)".
func (e Estimate) Format(decimals int) string {
	mean, low, high := i18n.Number(e.Mean, decimals), i18n.Number(e.Low, decimals), i18n.Number(e.High, decimals)
	if low == high {
		return mean
	}
	return i18n.T("%s (%s to %s)", mean, low, high)
}

// String formats the estimate to about three figures.
func (e Estimate) String() string {
	switch size := math.Abs(e.Mean); {
	case size >= 100:
		return e.Format(0)
	case size >= 10:
		return e.Format(1)
	}
	return e.Format(2)
}

// Sample gathers values one at a time in constant memory (Welford's method). Its zero value is empty.
// Rounding depends on the order, so add the results of parallel runs in the order of the runs.
type Sample struct {
	count         int
	mean, squares float64
}

// Of returns the estimate from these values.
func Of(values ...float64) Estimate {
	var s Sample
	for _, v := range values {
		s.Add(v)
	}
	return s.Estimate()
}

// Add takes in one more value.
func (s *Sample) Add(value float64) {
	s.count++
	step := value - s.mean
	s.mean += step / float64(s.count)
	s.squares += step * (value - s.mean)
}

// Count is the number of values so far.
func (s *Sample) Count() int { return s.count }

// StdDev is the sample standard deviation, or 0 from fewer than two values.
func (s *Sample) StdDev() float64 {
	if s.count < 2 {
		return 0
	}
	return math.Sqrt(s.squares / float64(s.count-1))
}

// Estimate returns the mean with Student's interval. An empty sample gives zeros.
func (s *Sample) Estimate() Estimate {
	deviation := s.StdDev()
	if deviation == 0 {
		return Estimate{s.mean, s.mean, s.mean}
	}
	half := StudentT95(s.count-1) * deviation / math.Sqrt(float64(s.count))
	return Estimate{s.mean, s.mean - half, s.mean + half}
}

// StudentT95 is the two-sided 95 % point of Student's t distribution.
func StudentT95(degreesOfFreedom int) float64 {
	if point, known := studentPoints.Load(degreesOfFreedom); known {
		return point.(float64)
	}
	point := distuv.StudentsT{Sigma: 1, Nu: float64(degreesOfFreedom)}.Quantile(0.975)
	studentPoints.Store(degreesOfFreedom, point)
	return point
}

// studentPoints keeps what StudentT95 has worked out. A study asks for the same one for every figure of every node.
var studentPoints sync.Map

// Proportion is the share of some trials that succeeded, with Wilson's interval. Unlike Student's, that
// keeps its width when all of them did, or none.
func Proportion(successes, trials int) Estimate {
	const z = 1.959964 // the two-sided 95 % point of the normal distribution
	n, share := float64(trials), float64(successes)/float64(trials)
	centre := (share + z*z/(2*n)) / (1 + z*z/n)
	half := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return Estimate{Mean: share, Low: min(centre-half, share), High: max(centre+half, share)}.Within(0, 1)
}

package propagation

import "math"

// runPoints is the number of neighbouring points that a survey sums up in one height.
const runPoints = 16

// survey is what one pass over a profile learns. Most of a long path lies far below its horizons,
// and the tops let a search pass over those runs with the same result.
type survey struct {
	fit   moments
	topsM []float64 // nothing in a run of inner points stands higher; nil examines every point
}

// take surveys evenly spaced ground with clutter of at most this height.
func (s *survey) take(g *Ground, clutterM float64) {
	last := len(g.HeightM) - 1
	var sum, sumOfSums float64
	s.topsM = s.topsM[:0]
	for from := 1; from < last; from += runPoints {
		top := math.MinInt // in whole metres, which compare without a branch
		for _, heightM := range g.HeightM[from:min(from+runPoints, last)] {
			top, sum = max(top, int(heightM)), sum+heightM
			sumOfSums += sum
		}
		s.topsM = append(s.topsM, float64(top+1)+clutterM)
	}
	// These are moments.over for equal steps. The sum of sums counts point i (last − i) times.
	stepKm, firstM, lastM, steps := g.stepKm(), g.HeightM[0], g.HeightM[last], float64(last)
	s.fit = moments{
		v1: stepKm * (firstM + 2*sum + lastM),
		v2: stepKm * stepKm * (firstM + 6*(steps*sum-sumOfSums) + (3*steps-1)*lastM),
	}
}

// run returns one run of the tail, and its top.
func (p *path) run(index int) (points []Point, topM float64) {
	return p.tail[index*runPoints : min((index+1)*runPoints, len(p.tail))], p.topsM[index]
}

// lookAlong is view.look over the tail.
func (p *path) lookAlong(v *view, fromKm, antennaM float64) {
	if p.topsM == nil {
		v.look(p.tail, fromKm, antennaM, p.curve)
		return
	}
	i, step := 0, 1
	if fromKm > 0 {
		i, step = len(p.topsM)-1, -1
	}
	for ; uint(i) < uint(len(p.topsM)); i += step {
		points, topM := p.run(i)
		riseM, slope := topM-antennaM, v.ground.slope
		if riseM > slope*math.Abs(points[0].Km-fromKm) || riseM > slope*math.Abs(points[len(points)-1].Km-fromKm) {
			v.look(points, fromKm, antennaM, p.curve)
		}
	}
}

// highestAlongM is highestM over the tail, or floorM if that is higher.
func (p *path) highestAlongM(slope, floorM float64) float64 {
	if p.topsM == nil {
		return max(floorM, highestM(p.tail, slope))
	}
	for i := range p.topsM {
		if points, topM := p.run(i); topM-slope*points[0].Km > floorM || topM-slope*points[len(points)-1].Km > floorM {
			floorM = max(floorM, highestM(points, slope))
		}
	}
	return floorM
}

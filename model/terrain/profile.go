package terrain

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

// Limits on the number of points in a profile at the terrain's own resolution.
const (
	MinPoints   = 5
	maxPoints   = 1 << 15
	minSpacingM = 5

	roundingSteps = 0.01 // so that a path of k cells, with its ends rounded as typed, has k steps
)

// Profile is the ground at evenly spaced points of a great circle, both ends included.
// Sampling into the same Profile again reuses its memory.
type Profile struct {
	HeightsM    []float64 // NaN where unknown, until Bridge
	DistanceM   float64   // from the first point to the last
	LatitudeDeg float64   // halfway
	Unknown     int       // how many heights are not known
	Full        bool      // the points are as close as the terrain's own
	NearSea     bool      // if false, no height is sea
	CoarsestM   float64   // the resolution of the coarsest terrain that was used

	firstCoarse int    // the first point from cells that are too large, if Coarse
	bridged     []bool // for each point, if only some are unknown

	ground    *Map
	stretches []stretch
	box       orb.Bound // around them
	legs      []leg     // the stretches on the lattice of nodes, if the profile is Varied
	covered   bool      // a source of land cover is near
	recent    *recentClutter
	clutterM  []float64 // the latest that was asked for
}

// CoarsestKnownM is the largest cell that makes the ground known. Larger ones average a ridge away.
const CoarsestKnownM = 250

// Coarse reports whether any height comes from cells that are too large to be trusted.
func (p *Profile) Coarse() bool { return p.CoarsestM > CoarsestKnownM }

// Trusted is the number of points before the first that is unknown or too coarse. It is valid until Bridge.
func (p *Profile) Trusted() int {
	count := len(p.HeightsM)
	if p.Unknown > 0 {
		count = slices.IndexFunc(p.HeightsM, math.IsNaN)
	}
	if p.Coarse() {
		count = min(count, p.firstCoarse)
	}
	return count
}

// reset makes room for a number of points.
func (p *Profile) reset(count int) {
	*p = Profile{
		HeightsM: slices.Grow(p.HeightsM[:0], count)[:count],
		bridged:  p.bridged[:0], stretches: p.stretches[:0], legs: p.legs[:0], recent: p.recent, clutterM: p.clutterM,
	}
}

// Sea reports whether a point is on the sea.
func (p *Profile) Sea(i int) bool { return p.NearSea && IsSea(p.HeightsM[i]) }

// Known reports whether the height of a point comes from terrain data.
func (p *Profile) Known(i int) bool {
	if len(p.bridged) > 0 {
		return !p.bridged[i]
	}
	return p.Unknown < len(p.HeightsM) && !math.IsNaN(p.HeightsM[i])
}

// Bridge gives the unknown points heights: along a straight line between known ones, level beyond them,
// and zero if there are none.
func (p *Profile) Bridge() {
	heightsM := p.HeightsM
	switch p.Unknown {
	case 0:
		return
	case len(heightsM):
		clear(heightsM)
		p.NearSea = false
		return
	}
	last := -1
	for i, toM := range heightsM {
		p.bridged = append(p.bridged, math.IsNaN(toM))
		if math.IsNaN(toM) {
			continue
		}
		fromM := toM
		if last >= 0 {
			fromM = heightsM[last]
		}
		for k := last + 1; k < i; k++ {
			heightsM[k] = fromM + (toM-fromM)*float64(k-last)/float64(i-last)
		}
		last = i
	}
	for k := last + 1; k < len(heightsM); k++ {
		heightsM[k] = heightsM[last]
	}
}

// Sample fills a profile from a to b at the resolution of the finest terrain on the way, with at
// least five points.
func (m *Map) Sample(into *Profile, a, b orb.Point) {
	path := newArc(a, b)
	spacingM := max(m.spacingM(into, &path), minSpacingM)
	m.sample(into, &path, max(MinPoints, min(int(math.Ceil(path.lengthM/spacingM-roundingSteps))+1, maxPoints)))
	into.Full = true
}

// SampleN fills a profile from a to b with a given number of points, two or more.
func (m *Map) SampleN(into *Profile, a, b orb.Point, count int) {
	path := newArc(a, b)
	m.sample(into, &path, count)
}

// SampleIfAny is SampleN, but leaves the profile without points where no terrain is near the path,
// which is much quicker.
func (m *Map) SampleIfAny(into *Profile, a, b orb.Point, count int) {
	path := arc{from: wrap(a), to: wrap(b), lengthM: geo.DistanceM(a, b)}
	if m != nil && slices.ContainsFunc(m.layers, func(l *layer) bool { return path.near(l.bound) }) {
		m.SampleN(into, a, b, count)
		return
	}
	into.reset(0)
	into.DistanceM = path.lengthM
}

func (m *Map) sample(into *Profile, path *arc, count int) {
	if m == nil {
		into.trace(nil, path, count)
		return
	}
	into.trace(m.layers, path, count)
	into.placeOnCover(m)
}

// spacingM is the resolution of the finest layer that knows an end of the path or one of a row of
// probes along it.
func (m *Map) spacingM(scratch *Profile, path *arc) float64 {
	const probes = 65
	if m == nil {
		return bareSpacingM(path)
	}
	for i, l := range m.layers {
		if !path.near(l.bound) {
			continue
		}
		if _, from := heightIn(m.layers[i:i+1], path.from); from == nil {
			scratch.trace(m.layers[i:i+1], path, probes)
			if scratch.Unknown == probes {
				continue
			}
		}
		return l.lattice.ResolutionM((path.from.Lat() + path.to.Lat()) / 2)
	}
	return bareSpacingM(path)
}

// bareSpacingM is the step where no ground is known. It is fine enough to find the clutter near the ends.
func bareSpacingM(path *arc) float64 { return min(max(path.lengthM/100, 50), 100) }

// trace samples a path in stretches short enough to be parabolas on any lattice.
func (p *Profile) trace(layers []*layer, path *arc, count int) {
	p.reset(count)
	p.DistanceM, p.LatitudeDeg = path.lengthM, (path.from.Lat()+path.to.Lat())/2
	steps, start := count-1, path.from
	stretches := min(steps, int(path.lengthM/path.stretchM())+1)
	for n := range stretches {
		first, last := steps*n/stretches, steps*(n+1)/stretches
		end := path.at(float64(last) / float64(steps))
		middle := path.at(float64(first+last) / float64(2*steps))
		s := stretch{start: start, middle: middle, end: end, steps: last - first}.unwrapped()
		p.stretches = append(p.stretches, s)
		if n == stretches-1 {
			last++ // otherwise the next stretch begins with this point
		}
		p.fill(layers, s, first, last)
		start = end
	}
}

// fill takes a stretch from the finest layer, and what that one lacks from the next.
func (p *Profile) fill(layers []*layer, s stretch, first, last int) {
	heightsM := p.HeightsM[first:last]
	box, begun := s.bound(), false
	if first == 0 {
		p.box = box
	} else {
		p.box = p.box.Union(box)
	}
	for _, l := range layers {
		if !l.bound.Intersects(box) {
			continue
		}
		curve, gaps := s.on(l.lattice), false
		for from := 0; from < len(heightsM); {
			to := len(heightsM)
			if begun {
				from, to = nextGap(heightsM, from)
			}
			gaps = p.walk(l, curve.after(from), heightsM[from:to]) || gaps
			p.noteResolution(l.lattice.ResolutionM(box.Min.Lat()), first+from, first+to)
			from = to
		}
		if !gaps {
			return
		}
		begun = true
	}
	for i, h := range heightsM {
		if !begun || math.IsNaN(h) {
			heightsM[i] = math.NaN()
			p.Unknown++
		}
	}
}

// noteResolution records the cells of a layer that has just been asked for some points, if it knew any.
func (p *Profile) noteResolution(resolutionM float64, from, to int) {
	known := slices.IndexFunc(p.HeightsM[from:to], func(h float64) bool { return !math.IsNaN(h) })
	if known < 0 {
		return
	}
	if resolutionM > CoarsestKnownM && (!p.Coarse() || from+known < p.firstCoarse) {
		p.firstCoarse = from + known
	}
	p.CoarsestM = max(p.CoarsestM, resolutionM)
}

// nextGap finds the next run of unknown heights, which is empty at the end.
func nextGap(heightsM []float64, start int) (from, to int) {
	for from = start; from < len(heightsM) && !math.IsNaN(heightsM[from]); {
		from++
	}
	for to = from; to < len(heightsM) && math.IsNaN(heightsM[to]); {
		to++
	}
	return from, to
}

// walk samples one layer along a curve, block by block, and reports whether it may have left gaps.
func (p *Profile) walk(l *layer, c curve, heightsM []float64) (gaps bool) {
	for len(heightsM) > 0 {
		b := l.block(c.x, c.y)
		gaps, p.NearSea = gaps || b.gaps, p.NearSea || b.sea
		done := b.walk(&c, heightsM)
		c, heightsM = c.after(done), heightsM[done:]
	}
	return gaps
}

// walk samples until the curve leaves the block, and returns the number of heights written.
// This is the hottest loop of the program.
func (b *block) walk(c *curve, heightsM []float64) int {
	h := b.heightsM
	if h == nil {
		h = unknownBlock()
	}
	x, y, dx, dy := c.x&blockMask, c.y&blockMask, c.dx, c.dy
	for n := range heightsM {
		if (x|y)>>blockShift != 0 {
			return n
		}
		heightsM[n] = float64(h.cell(x, y).at(fraction(x), fraction(y)))
		x, y, dx, dy = x+dx, y+dy, dx+c.ddx, dy+c.ddy
	}
	return len(heightsM)
}

// curve is a parabola on a lattice in fixed point: a position, its step and the step's change.
type curve struct{ x, y, dx, dy, ddx, ddy int64 }

func (c curve) after(steps int) curve {
	n := int64(steps)
	bends := n * (n - 1) / 2
	return curve{
		x: c.x + n*c.dx + bends*c.ddx, y: c.y + n*c.dy + bends*c.ddy, dx: c.dx + n*c.ddx, dy: c.dy + n*c.ddy,
		ddx: c.ddx, ddy: c.ddy,
	}
}

// stretch is a part of a great circle, given by three exact points and divided into steps.
type stretch struct {
	start, middle, end orb.Point
	steps              int
}

// unwrapped continues the longitudes past the antimeridian. A single step needs no continuity.
func (s stretch) unwrapped() stretch {
	if s.steps > 1 && math.Abs(s.end.Lon()-s.start.Lon()) > 180 {
		s.middle[0] = s.start.Lon() + geo.WrapLon(s.middle.Lon()-s.start.Lon())
		s.end[0] = s.start.Lon() + geo.WrapLon(s.end.Lon()-s.start.Lon())
	}
	return s
}

func (s stretch) bound() orb.Bound {
	const bulgeDeg = 0.005 // of a parabola beyond its three points
	return s.start.Bound().Extend(s.middle).Extend(s.end).Pad(bulgeDeg)
}

func (s stretch) on(lattice Lattice) curve {
	x0, y0 := lattice.Locate(s.start)
	x1, y1 := lattice.Locate(s.middle)
	x2, y2 := lattice.Locate(s.end)
	step := 1 / float64(s.steps)
	differences := func(start, middle, end float64) (first, second int64) {
		bend := 2 * (start - 2*middle + end)
		return toFixed((end - start - bend + bend*step) * step), toFixed(2 * bend * step * step)
	}
	c := curve{x: toFixed(x0), y: toFixed(y0)}
	c.dx, c.ddx = differences(x0, x1, x2)
	c.dy, c.ddy = differences(y0, y1, y2)
	return c
}

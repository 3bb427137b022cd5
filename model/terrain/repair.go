package terrain

import (
	"image"
	"slices"
)

const (
	// A void is bridged where it is at most this wide, north to south or east to west.
	widestVoidM     = 1000
	widestVoidCells = 16

	// skirtCells is the distance over which a layer's edge is blended into the ground below it.
	skirtCells = 8

	// repairCells is how far repairs look, and so the margin that a block is read with.
	repairCells = widestVoidCells + skirtCells + 1
)

// repair makes a source's heights fit for use, and reports whether any are sea and whether none was missing.
func (l *layer) repair(g *Grid) (sea, whole bool) {
	if !slices.ContainsFunc(g.HeightsM, func(h float32) bool { return !(h > 0) }) {
		return false, true
	}
	sea = levelSea(g, l.lattice)
	known := g.Known()
	if known == len(g.HeightsM) {
		return sea, true
	}
	if g.knownRect(known).Empty() { // more is missing than what lies beyond a source's edge
		bridgeVoids(g, max(1, min(widestVoidCells, int(widestVoidM/l.lattice.ResolutionM(0)))))
	}
	l.addSkirt(g)
	return levelSea(g, l.lattice), false
}

// bridgeVoids draws straight lines across narrow voids along rows and columns, and averages the
// two, favouring the shorter.
func bridgeVoids(g *Grid, widestCells int) {
	type mean struct{ sumM, weight float64 }
	bridged := map[int]mean{}
	scan := func(first, step, count int) {
		last := -1 // the latest known sample of this line
		for n := range count {
			to := g.HeightsM[first+n*step]
			if isUnknown(to) {
				continue
			}
			if span := n - last; last >= 0 && span > 1 && span <= widestCells+1 {
				from, weight := g.HeightsM[first+last*step], 1/float64(span*span)
				for k := last + 1; k < n; k++ {
					heightM, was := from+(to-from)*float32(k-last)/float32(span), bridged[first+k*step]
					bridged[first+k*step] = mean{was.sumM + float64(heightM)*weight, was.weight + weight}
				}
			}
			last = n
		}
	}
	for y := range g.Rect.Dy() {
		scan(y*g.Stride, 1, g.Rect.Dx())
	}
	for x := range g.Rect.Dx() {
		scan(x, g.Stride, g.Rect.Dy())
	}
	for i, m := range bridged {
		g.HeightsM[i] = float32(m.sumM / m.weight)
	}
}

var neighbours = []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// addSkirt grows the known ground outwards, ring by ring, so that it meets the layers below with a
// ramp instead of a cliff. The layer's own heights stay as they are. With nothing below it grows
// one ring, which reaches the rim of its outermost cells and any source that begins there.
func (l *layer) addSkirt(g *Grid) {
	s := skirt{l, g, map[image.Point]float32{}}
	ring := s.firstRing()
	for number := 1; number <= skirtCells && len(ring) > 0; number++ {
		heightsM := make([]float32, len(ring))
		for i, p := range ring {
			heightsM[i] = s.heightM(p, number)
		}
		for i, p := range ring {
			g.HeightsM[g.index(p.X, p.Y)] = heightsM[i]
		}
		ring = s.nextRing(ring)
	}
}

type skirt struct {
	layer  *layer
	grid   *Grid
	belowM map[image.Point]float32
}

func (s skirt) known(p image.Point) bool { return !isUnknown(s.grid.At(p.X, p.Y)) }

// firstRing lists the unknown samples that touch a known one.
func (s skirt) firstRing() []image.Point {
	var ring []image.Point
	inner := s.grid.Sub(s.grid.Rect.Inset(1))
	for y := inner.Rect.Min.Y; y < inner.Rect.Max.Y; y++ {
		above, level, beneath := s.grid.Row(y-1), s.grid.Row(y), s.grid.Row(y+1)
		anyKnown := func(i int) bool { return !isUnknown(above[i]) || !isUnknown(level[i]) || !isUnknown(beneath[i]) }
		west, here := anyKnown(0), anyKnown(1)
		for i, h := range inner.Row(y) {
			east := anyKnown(i + 2)
			if isUnknown(h) && (west || here || east) {
				ring = append(ring, image.Pt(inner.Rect.Min.X+i, y))
			}
			west, here = here, east
		}
	}
	return ring
}

func (s skirt) nextRing(ring []image.Point) []image.Point {
	var next []image.Point
	listed, inner := map[image.Point]bool{}, s.grid.Rect.Inset(1)
	for _, p := range slices.DeleteFunc(ring, func(p image.Point) bool { return !s.known(p) }) {
		for _, step := range neighbours {
			if q := p.Add(step); q.In(inner) && !s.known(q) && !listed[q] {
				next, listed[q] = append(next, q), true
			}
		}
	}
	return next
}

// heightM is the ground below plus the neighbours' excess over it, which fades ring by ring.
func (s skirt) heightM(p image.Point, ring int) float32 {
	baseM, kept := s.below(p), float32(skirtCells-ring)/float32(skirtCells-ring+1)
	if isUnknown(baseM) {
		if ring > 1 {
			return unknown
		}
		return s.meanAround(p, func(image.Point) float32 { return 0 })
	}
	return baseM + kept*s.meanAround(p, func(q image.Point) float32 {
		if h := s.below(q); !isUnknown(h) {
			return h
		}
		return baseM
	})
}

// meanAround is the mean height of a sample's known neighbours above a datum.
func (s skirt) meanAround(p image.Point, datumM func(image.Point) float32) float32 {
	var sumM, count float32
	for _, step := range neighbours {
		if q := p.Add(step); s.known(q) {
			sumM, count = sumM+s.grid.At(q.X, q.Y)-datumM(q), count+1
		}
	}
	return sumM / count
}

func (s skirt) below(p image.Point) float32 {
	h, ok := s.belowM[p]
	if !ok {
		h = unknown
		if heightM, from := heightIn(s.layer.below, wrap(s.layer.lattice.Point(float64(p.X), float64(p.Y)))); from != nil {
			h = float32(heightM)
		}
		s.belowM[p] = h
	}
	return h
}

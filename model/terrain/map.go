// Package terrain answers how high the ground is and what covers it, from any number of sources.
//
// Sources on the same lattice form one layer, so that neighbouring files and tiles join without a
// seam. A layer is read in square blocks, which are repaired once (voids, sea, edges) and cached.
// A question goes to the finest layer first and falls through where that one has no answer.
package terrain

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

// Map is the ground as a fixed set of sources describes it. It is safe for concurrent use and
// keeps a bounded number of heights in memory. A nil Map knows no ground.
type Map struct {
	sources   []Source
	layers    []*layer   // finest first
	pictures  []*layer   // those that are only drawn
	cover     *landCover // nil without any
	shares    *shelf[*shareBlock]
	clutter   *sync.Map // *ClutterRule to its shelf
	cache     *blockCache
	overviews OverviewCache
	failure   *atomic.Pointer[error]
}

// New returns the map of some sources. Where they overlap the finest wins, and among equals the first.
func New(sources ...Source) *Map { return NewCached(nil, sources...) }

// NewCached is New with somewhere to keep the overviews that low zoom levels are drawn from.
func NewCached(overviews OverviewCache, sources ...Source) *Map {
	m := &Map{sources: sources, overviews: overviews, failure: new(atomic.Pointer[error])}
	m.cache = &blockCache{budgetBytes: cacheBudgetBytes, mostBytes: mostCacheBytes}
	m.startShares()
	for rank, source := range sources {
		layers := &m.layers
		if source.PictureOnly {
			layers = &m.pictures
		}
		for _, turnDeg := range []float64{0, -360, 360} {
			*layers = m.place(*layers, rank, turnDeg)
		}
	}
	slices.SortStableFunc(m.layers, func(a, b *layer) int { return cmp.Compare(a.fineness(), b.fineness()) })
	for i, l := range m.layers {
		l.below = m.layers[i+1:]
	}
	return m
}

// Err returns the first failure to read a source. The ground that it held counts as unknown.
func (m *Map) Err() error {
	if m == nil || m.failure.Load() == nil {
		return nil
	}
	return *m.failure.Load()
}

func (m *Map) fail(err error) { m.failure.CompareAndSwap(nil, &err) }

// HeightM returns the height of the ground above sea level, if it is known.
func (m *Map) HeightM(p orb.Point) (heightM float64, ok bool) {
	if m == nil {
		return 0, false
	}
	heightM, from := heightIn(m.layers, wrap(p))
	if from == nil {
		return 0, false
	}
	return m.liftedIfLand(p, heightM), true
}

// liftedIfLand keeps IsSea from taking mapped land for sea.
func (m *Map) liftedIfLand(p orb.Point, heightM float64) float64 {
	if IsSea(heightM) && m.Cover(p).Land() {
		return heightM + dryM
	}
	return heightM
}

// Elevation describes the ground at one point.
type Elevation struct {
	HeightM     float64
	Sea         bool
	Source      string
	ResolutionM float64
}

// Elevation returns the height at a point, if it is known, and where it comes from.
func (m *Map) Elevation(p orb.Point) (Elevation, bool) {
	if m == nil {
		return Elevation{}, false
	}
	p = wrap(p)
	heightM, from := heightIn(m.layers, p)
	if from == nil {
		return Elevation{}, false
	}
	heightM = m.liftedIfLand(p, heightM)
	return Elevation{
		HeightM: heightM, Sea: IsSea(heightM), Source: from.sourceAt(p).Name, ResolutionM: from.lattice.ResolutionM(p.Lat()),
	}, true
}

func wrap(p orb.Point) orb.Point {
	if math.Abs(p.Lon()) > 180 {
		p[0] = geo.WrapLon(p.Lon())
	}
	return p
}

// heightIn asks each layer in turn. The layer is nil if none knows.
func heightIn(layers []*layer, p orb.Point) (float64, *layer) {
	for _, l := range layers {
		if !l.bound.Contains(p) {
			continue
		}
		if h := l.heightAt(l.lattice.Locate(p)); !isUnknown(h) {
			return float64(h), l
		}
	}
	return 0, nil
}

// Extents lists boxes that together hold all the ground that can be calculated with.
func (m *Map) Extents() []orb.Bound {
	if m == nil {
		return nil
	}
	var boxes []orb.Bound
	for _, source := range m.sources {
		for _, extent := range source.Extents {
			if !source.PictureOnly {
				boxes = append(boxes, source.Lattice.Bound(extent))
			}
		}
	}
	return boxes
}

// Credits is whom to name for the ground, once for each kind of data.
type Credits struct{ Heights, Cover []string }

// Credits lists the sources inside a box.
func (m *Map) Credits(box orb.Bound) (credits Credits) {
	if m == nil {
		return credits
	}
	with := func(list []string, credit string) []string {
		if credit == "" || slices.Contains(list, credit) {
			return list
		}
		return append(list, credit)
	}
	for _, l := range slices.Concat(m.layers, m.pictures) {
		for _, window := range l.windows(box) {
			for _, piece := range l.touching(window) {
				credits.Heights = with(credits.Heights, piece.source.Credit)
			}
		}
	}
	for _, source := range m.CoverSources(box) {
		credits.Cover = with(credits.Cover, source.Credit)
	}
	return credits
}

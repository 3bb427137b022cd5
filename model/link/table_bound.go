package link

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"meshplan/model/work"
)

// Few pairs of a large mesh are usable, and most of the rest are nowhere near it. For those the table keeps
// only a loss that the true one is sure to exceed, which is far quicker to find. Such a bound is enough to
// leave a pair out of a list. Whatever asks for the pair's own figures has it traced there and then, so no
// answer depends on which pairs were bounded.

// entry is a pair's loss before calibration, or a bound on it, as the bits of a float32. In a finished
// table a bound may be replaced at any time.
type entry = uint32

// boundMarkDB is less than any loss. A bound is kept as its distance below it.
const boundMarkDB = -1000

func exactEntry(lossDB float64) entry { return math.Float32bits(float32(lossDB)) }

func boundEntry(leastDB float64) entry { return exactEntry(boundMarkDB - leastDB) }

// leastDB is the loss of a pair before calibration, or a bound below it.
func (t *Table) leastDB(pair int) (lossDB float64, exact bool) {
	lossDB = float64(math.Float32frombits(atomic.LoadUint32(&t.losses[pair])))
	if lossDB <= boundMarkDB {
		return boundMarkDB - lossDB, false
	}
	return lossDB, true
}

// MostSNRDB is SNRDB, or for a pair that has not been traced an SNR that it is sure to fall short of.
func (t *Table) MostSNRDB(from, to int) (snrDB float64, exact bool) {
	if pinned := t.pin(from, to); pinned.Set {
		return pinned.Value, true
	}
	leastDB, exact := t.leastDB(pairIndex(from, to))
	return rssiDBm(t.Sites[from], t.Sites[to], leastDB+t.Scene.LossOffsetDB) - t.Sites[to].NoiseFloorDBm, exact
}

var idleTracers = sync.Pool{New: func() any { return new(Tracer) }}

// exactDB is the loss between two sites before calibration.
func (t *Table) exactDB(a, b int) float64 {
	if lossDB, exact := t.leastDB(pairIndex(a, b)); exact {
		return lossDB
	}
	tracer := idleTracers.Get().(*Tracer)
	defer idleTracers.Put(tracer)
	return t.settle(tracer, a, b)
}

// settle replaces a bound with the loss.
func (t *Table) settle(tracer *Tracer, a, b int) float64 {
	traced := exactEntry(tracer.trace(t.Ground, t.Sites[a], t.Sites[b]).LossDB)
	atomic.StoreUint32(&t.losses[pairIndex(a, b)], traced)
	return float64(math.Float32frombits(traced))
}

// TraceDownTo traces the pairs that are only bounded, and might have this margin. It changes no answer,
// but uses all cores for a caller that is about to ask for those pairs.
func (t *Table) TraceDownTo(ctx context.Context, minMarginDB float64) error {
	means := t.meansFor(minMarginDB)
	due := func(a, b int) bool {
		leastDB, exact := t.leastDB(pairIndex(a, b))
		return !exact && means.afford(a, b, leastDB)
	}
	found := false
	for b := 0; b < len(t.Sites) && !found; b++ {
		for a := 0; a < b && !found; a++ {
			found = due(a, b)
		}
	}
	if !found {
		return nil
	}
	jobs := pairJobs(t.byNeighbourhood(), nil)
	return work.EachWith(ctx, len(jobs), nil, func(tracer *Tracer, i int) error {
		for a, b := range jobs[i].pairs {
			if due(a, b) {
				t.settle(tracer, a, b)
			}
		}
		return nil
	})
}

// means is what each site can do at its best, in any direction.
type means struct{ sendDBm, hearDBm []float64 }

// meansFor counts a margin and the calibration as spent.
func (t *Table) meansFor(marginDB float64) means {
	m := means{sendDBm: make([]float64, len(t.Sites)), hearDBm: make([]float64, len(t.Sites))}
	for i, s := range t.Sites {
		m.sendDBm[i] = SentDBm(&s.Station, s.Beam.PeakDBi) - t.Scene.LossOffsetDB - marginDB
		m.hearDBm[i] = s.SensitivityDBm() - ReceivedDBm(&s.Station, s.Beam.PeakDBi, 0)
	}
	return m
}

// afford is false if neither direction can have the margin across this loss.
func (m *means) afford(a, b int, lossDB float64) bool {
	return m.reaches(a, b, lossDB) || m.reaches(b, a, lossDB)
}

func (m *means) reaches(from, to int, lossDB float64) bool {
	return !(m.sendDBm[from]-lossDB < m.hearDBm[to])
}

// roundingDB is more than two ways of summing one budget can differ by.
const roundingDB = 1e-6

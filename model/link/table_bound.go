package link

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"github.com/paulmach/orb"

	"meshplan/model/propagation"
	"meshplan/model/terrain"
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

// sieve finds pairs of a table that cannot be usable. A nil sieve finds none.
type sieve struct {
	table    *Table
	floor    *terrain.Floor
	outlooks []*propagation.Outlook // by site
}

// paysToSieve is false if so few paths are to be traced that looking out from every site would take longer.
func (t *Table) paysToSieve(ground *terrain.Map, changed int) bool {
	const pathsPerOutlook = 120
	paths := changed * (len(t.Sites) - changed/2)
	return ground != nil && paths > pathsPerOutlook*len(t.Sites) && propagation.TraitsOf(t.Scene.Model).Bounded
}

// newSieve looks out from every site.
func (t *Table) newSieve(ctx context.Context, progress work.Progress) (*sieve, error) {
	s := &sieve{table: t, outlooks: make([]*propagation.Outlook, len(t.Sites))}
	points := make([]orb.Point, len(t.Sites))
	for i, site := range t.Sites {
		points[i] = site.At
	}
	s.floor = t.Ground.Floor(pathBox(orb.MultiPoint(points).Bound()))
	order := t.byNeighbourhood()
	return s, work.EachWith(ctx, len(order), progress, func(w *sifting, i int) error {
		site := t.Sites[order[i]]
		s.outlooks[order[i]] = w.scoutFor(s, site).Look(site.At, site.End)
		return nil
	})
}

// pathBox holds every path whose ends lie in a box, as great circles bow towards the pole. For a box
// that is too wide to tell, it is all latitudes.
func pathBox(ends orb.Bound) orb.Bound {
	const widestDeg, strayDeg = 20, 0.0002
	widthDeg := ends.Right() - ends.Left()
	bowDeg := widthDeg * widthDeg * (math.Pi / 180) / 12
	if widthDeg > widestDeg {
		bowDeg = 180
	}
	ends.Min[1], ends.Max[1] = max(ends.Bottom()-bowDeg, -90), min(ends.Top()+bowDeg, 90)
	return ends.Pad(strayDeg)
}

// sifting is one core's part in that.
type sifting struct {
	scout        *propagation.Scout
	frequencyMHz float64 // of the scout

	job        *pairJob // the latest, and what holds for all its paths
	known, sea bool
}

func (w *sifting) scoutFor(s *sieve, site *Site) *propagation.Scout {
	if w.scout == nil || w.frequencyMHz != site.Tuning.FrequencyMHz {
		w.scout, w.frequencyMHz = propagation.NewScout(settings(site, site), site.ground, s.floor), site.Tuning.FrequencyMHz
	}
	return w.scout
}

// hopeless reports whether a pair of a job is, and then gives its bound. Its ground is Complete.
func (s *sieve) hopeless(w *sifting, job *pairJob, a, b int, distanceM float64) (leastDB float64, hopeless bool) {
	if s == nil || s.outlooks[a] == nil || s.outlooks[b] == nil {
		return 0, false
	}
	from, to := s.table.Sites[a], s.table.Sites[b]
	if from.Tuning.FrequencyMHz != to.Tuning.FrequencyMHz {
		return 0, false
	}
	if w.job != job {
		w.job = job
		w.known, w.sea = s.floor.Known(pathBox(s.table.bound(job.from).Union(s.table.bound(job.to))))
	}
	known, sea := w.known, w.sea
	if !known {
		known, sea = s.floor.Known(pathBox(from.At.Bound().Extend(to.At)))
	}
	if !known {
		return 0, false
	}
	leastDB = w.scoutFor(s, from).LeastLossDB(s.outlooks[a], s.outlooks[b], &propagation.Span{
		DistanceM: distanceM, ThereRad: from.bearingRad(to), BackRad: to.bearingRad(from),
		LatitudeDeg: (from.At.Lat() + to.At.Lat()) / 2, Sea: sea,
	})
	return leastDB, !s.table.means.afford(a, b, leastDB)
}

// bound is the box around some sites.
func (t *Table) bound(sites []int) orb.Bound {
	box := t.Sites[sites[0]].At.Bound()
	for _, site := range sites {
		box = box.Extend(t.Sites[site].At)
	}
	return box
}

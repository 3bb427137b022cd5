// Package radio is the medium of a real scene: signal levels, carrier sense, preamble lock, capture
// and fading.
package radio

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/paulmach/orb/maptile"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/sim/dice"
	"meshplan/model/work"
)

const (
	// faintestMarginDB is where frames stop being drawn for: fewer than 1 in 5,000 would arrive.
	faintestMarginDB = -12
	// faintestSNRDB is where a signal stops counting as interference, even after a link error has raised it.
	faintestSNRDB = -70
)

// Field is the level of every node's signal at every other. It never changes, so runs share it.
// Nodes are known by their places in the link table.
type Field struct {
	table     *link.Table
	levels    [][]float32  // by transmitter and the receiver's column, as a multiple of the receiver's noise
	columns   []int32      // by node
	listeners [][]Listener // by transmitter, in the order of the nodes
	signals   *signals
	lazy      bool // the levels at all but listeners may be too high, and Level has the true ones
}

// Listener is a node that may receive a transmitter's frames.
type Listener struct {
	Node     int32
	SNRDB    float32 // as the radio reports it (F-23)
	MarginDB float32
	level    float32
	id       model.NodeID
	odds     uint32 // a frame is strong enough if a 32-bit draw is not above this
}

// NewField works out the field of a link table.
func NewField(ctx context.Context, table *link.Table) (*Field, error) {
	return newField(ctx, table, math.Inf(-1)) // even hopeless pairs interfere
}

// NewLazyField gives the same results as NewField. It is far quicker to make, and slower over thousands of
// frames: a path that no frame can cross is traced only when its interference might decide something.
func NewLazyField(ctx context.Context, table *link.Table) (*Field, error) {
	const roundingDB = 0.01
	return newField(ctx, table, faintestMarginDB-roundingDB)
}

func newField(ctx context.Context, table *link.Table, tracedToDB float64) (*Field, error) {
	if err := table.TraceDownTo(ctx, tracedToDB); err != nil {
		return nil, err
	}
	f := &Field{table: table, columns: mapOrder(table), signals: newSignals(table)}
	var lazy atomic.Bool
	err := f.fill(ctx, func(from int, levels []float32) {
		for to, column := range f.columns {
			if to == from || f.signals.of(to).harm[f.signals.kindOf[from]] == 0 { // on another frequency
				continue
			}
			snrDB, exact := table.MostSNRDB(from, to)
			levels[column] = levelOf(snrDB)
			if !exact && !lazy.Load() {
				lazy.Store(true)
			}
		}
	})
	f.lazy = lazy.Load()
	return f, err
}

func levelOf(snrDB float64) float32 {
	if snrDB < faintestSNRDB {
		return 0
	}
	return float32(ratio(snrDB))
}

// mapOrder gives neighbours on the map neighbouring columns. A frame's receivers then share a few cache
// lines of each interferer's levels, and fetching those is much of a large study's time.
func mapOrder(table *link.Table) (columns []int32) {
	const zoom = 20
	keys, order := make([]uint64, len(table.Sites)), make([]int, len(table.Sites))
	for i, site := range table.Sites {
		keys[i], order[i] = maptile.At(site.At, zoom).Quadkey(), i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	columns = make([]int32, len(order))
	for column, node := range order {
		columns[node] = int32(column)
	}
	return columns
}

// WithErrors returns the field with a normal error added to each link, the same in both directions.
// The error depends on the two node numbers alone. A share of its variance, at most a half, belongs to
// each end and is common to all that node's links. A pinned direction was measured, and gets none.
func (f *Field) WithErrors(ctx context.Context, run dice.Stream, sigmaDB, endShare float64) (*Field, error) {
	if f.lazy { // an error can make a listener of any node
		whole, err := NewField(ctx, f.table)
		if err != nil {
			return nil, err
		}
		f = whole
	}
	sites, varied := f.table.Sites, *f
	ownSigmaDB, endsDB := sigmaDB*math.Sqrt(1-2*endShare), make([]float64, len(sites))
	for i, site := range sites {
		stream := run.For(dice.EndError, uint32(site.Node.ID))
		endsDB[i] = sigmaDB * math.Sqrt(endShare) * rand.New(&stream).NormFloat64()
	}
	return &varied, varied.fill(ctx, func(from int, levels []float32) {
		var stream dice.Stream
		random := rand.New(&stream)
		for to, column := range f.columns {
			a, b, level := uint32(sites[from].Node.ID), uint32(sites[to].Node.ID), f.levels[from][column]
			if level > 0 && (len(f.table.Scene.Pins) == 0 || !f.table.Signal(from, to).Pinned) {
				stream = run.For(dice.LinkError, min(a, b)).Fork(uint64(max(a, b)))
				level *= float32(ratio(ownSigmaDB*random.NormFloat64() + endsDB[from] + endsDB[to]))
			}
			levels[column] = level
		}
	})
}

// fill gives the field new levels, a transmitter at a time, and the listeners that follow from them.
func (f *Field) fill(ctx context.Context, row func(from int, levels []float32)) error {
	count := len(f.columns)
	matrix := make([]float32, count*count)
	f.levels, f.listeners = make([][]float32, count), make([][]Listener, count)
	return work.EachWith(ctx, count, nil, func(scratch *[]Listener, from int) error {
		f.levels[from] = matrix[from*count:][:count]
		row(from, f.levels[from])
		*scratch = f.appendListeners((*scratch)[:0], from)
		f.listeners[from] = slices.Clone(*scratch)
		return nil
	})
}

func (f *Field) appendListeners(listeners []Listener, from int) []Listener {
	sender := f.table.Sites[from].Tuning
	kindOf, faintest := f.signals.kindOf, f.signals.of(from).faintest
	for to, column := range f.columns {
		level := f.levels[from][column]
		if level < faintest || kindOf[to] != kindOf[from] {
			continue
		}
		snrDB := 10 * math.Log10(float64(level))
		marginDB := snrDB - sender.SNRFloorDB()
		listeners = append(listeners, Listener{
			Node: int32(to), SNRDB: reported(snrDB, f.table.Scene.SNRCapDB), MarginDB: float32(marginDB),
			level: level, id: f.table.Sites[to].Node.ID, odds: uint32(link.Probability(marginDB) * math.MaxUint32),
		})
	}
	return listeners
}

// reported is an SNR as a radio gives it: capped, in quarters of a dB, and within a signed byte (F-23).
func reported(snrDB, capDB float64) float32 {
	return float32(min(max(math.Round(4*min(snrDB, capDB)), math.MinInt8+1), math.MaxInt8) / 4)
}

func ratio(dB float64) float64 { return math.Exp(dB * (math.Ln10 / 10)) }

// Listeners returns the nodes that may receive a transmitter's frames, in order. Do not change them.
func (f *Field) Listeners(from int) []Listener { return f.listeners[from] }

// Listener finds one of them.
func (f *Field) Listener(from, to int) (Listener, bool) {
	i, found := slices.BinarySearchFunc(f.listeners[from], int32(to), func(l Listener, to int32) int { return cmp.Compare(l.Node, to) })
	if !found {
		return Listener{}, false
	}
	return f.listeners[from][i], true
}

// Level is the power of one node's signal at another, as a multiple of the noise there. It is 0 if negligible.
func (f *Field) Level(from, to int) float32 {
	level := f.levels[from][f.columns[to]]
	if f.lazy && level > 0 {
		return levelOf(f.table.SNRDB(from, to))
	}
	return level
}

// Strongest is the first of some senders whose Level at a node no other exceeds.
func (f *Field) Strongest(senders []int, to int) (from int) {
	most := func(sender int) float32 { return f.levels[sender][f.columns[to]] }
	likeliest := slices.MaxFunc(senders, func(a, b int) int { return cmp.Compare(most(a), most(b)) })
	toMatch, best := f.Level(likeliest, to), float32(-1)
	for _, sender := range senders {
		if most(sender) < max(toMatch, best) {
			continue
		}
		if level := f.Level(sender, to); level > best {
			from, best = sender, level
		}
	}
	return from
}

package tune

import (
	"cmp"
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/guess"
	"meshplan/model/mesh"
	"meshplan/model/plan/siting/covering"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/engine"
	"meshplan/model/sim/study"
)

// A search cannot afford to try every change, so it asks the trace where broadcasts were lost. When a flood
// is over, some nodes have missed it. Each of their neighbours that had it and kept quiet is a lapse: it
// cancelled its relay, or is muted, or found the hop limit spent. The lapses point to the changes that are
// worth simulating, and are the reasons that the user is given for them.

// lapse is a node that kept a broadcast to itself, with those who could have had it through that node and never did.
type lapse struct {
	holding
	flood, source int
	missed        *bitset.BitSet
}

// blame is the lapses of some runs of one version.
type blame struct {
	*graph.Graph
	report *study.Report
	needs  covering.Needs
	floods int
	lapses []lapse
	// By node, the deliveries to which it gave the first copy as a relay, and those to which it gave the only one.
	firsts, onlys []int

	listeners []*bitset.BitSet
}

// observe makes the first runs of a version's screening, and reads their trace.
func observe(ctx context.Context, lab *whatif.Lab, t *whatif.Trial) (*blame, error) {
	const enoughFloods, mostRuns = 1000, 40
	nodes := len(guess.Cast(t.Graph.Table.Scene)) // the stand-ins of a city carry floods, but get no blame
	runs := min(int(enoughFloods/max(lab.Baseline.Mean(study.Messages), 1))+1, mostRuns)
	watchers := make([]*watcher, runs)
	watch := func(run int) engine.Observer {
		watchers[run] = newWatcher(nodes)
		return watchers[run]
	}
	report, err := t.Simulate(ctx, whatif.Screening, runs, watch, nil)
	if err != nil {
		return nil, err
	}
	b := &blame{Graph: t.Graph, report: report, firsts: make([]int, nodes), onlys: make([]int, nodes)}
	if b.needs, err = lab.Needs(ctx); err != nil {
		return nil, err
	}
	for place := range b.Sites {
		listeners := b.set()
		for _, to := range b.Listeners(place) {
			listeners.Set(uint(to))
		}
		b.listeners = append(b.listeners, listeners)
	}
	for _, w := range watchers {
		for _, f := range w.floods {
			b.add(f)
		}
	}
	return b, nil
}

func (b *blame) set() *bitset.BitSet { return bitset.New(uint(len(b.Sites))) }

func (b *blame) add(f *flood) {
	missed, source := b.set(), 0
	for place, from := range f.firstFrom {
		switch {
		case from == nobody:
			missed.Set(uint(place))
		case int(from) == place:
			source = place
		case f.firstFrom[from] != from:
			b.firsts[from]++
			if !f.twice.Test(uint(place)) {
				b.onlys[from]++
			}
		}
	}
	for _, h := range f.held {
		if b.placed(int(h.node)) == nobody || f.sent.Test(uint(h.node)) {
			continue
		}
		if b.listeners[h.node].IntersectionCardinality(missed) > 0 {
			h.silencer = int16(b.placed(int(h.silencer)))
			b.lapses = append(b.lapses, lapse{holding: h, flood: b.floods, source: b.placed(source), missed: b.beyond(h, missed)})
		}
	}
	b.floods++
}

// placed is the place, or nobody for a stand-in's.
func (b *blame) placed(place int) int {
	if place >= len(b.Sites) {
		return nobody
	}
	return place
}

// beyond follows the copy that a node held back through those who missed it, as far as its hops allow.
func (b *blame) beyond(h holding, missed *bitset.BitSet) *bitset.BitSet {
	reached := b.listeners[h.node].Intersection(missed)
	front := reached
	for range h.hopsLeft {
		next := b.set()
		for place := range front.EachSet() {
			if b.Relays(int(place)) {
				next.InPlaceUnion(b.listeners[place])
			}
		}
		next.InPlaceIntersection(missed)
		next.InPlaceDifference(reached)
		if next.None() {
			break
		}
		reached.InPlaceUnion(next)
		front = next
	}
	return reached
}

// charge says to which node a lapse is put down, or nobody.
type charge func(*lapse) int

func holder(cause mesh.Cause) charge {
	return func(l *lapse) int {
		if l.cause != cause {
			return nobody
		}
		return int(l.node)
	}
}

func silencer(l *lapse) int { return int(l.silencer) }

// shortSender is the sender whose hop limit ran out.
func shortSender(l *lapse) int {
	if l.cause != mesh.HopLimitSpent {
		return nobody
	}
	return l.source
}

// culprits ranks some nodes by the deliveries that their lapses cost. Each counts only what those before it
// would not have made good, so the first few are a set that belongs together.
func (b *blame) culprits(charged charge, among func(place int) bool, most int) (places []int) {
	byFlood, byPlace := make([][]*lapse, b.floods), make([][]*lapse, len(b.Sites))
	costs := make([]uint, len(b.Sites))
	for i := range b.lapses {
		l := &b.lapses[i]
		if place := charged(l); place != nobody && among(place) {
			byFlood[l.flood], byPlace[place] = append(byFlood[l.flood], l), append(byPlace[place], l)
			costs[place] += l.missed.Count()
		}
	}
	madeGood := make([]*bitset.BitSet, b.floods)
	for i := range madeGood {
		madeGood[i] = b.set()
	}
	for len(places) < most && slices.Max(costs) > 0 {
		worst := slices.Index(costs, slices.Max(costs))
		places = append(places, worst)
		for _, cured := range byPlace[worst] {
			gained := cured.missed.Difference(madeGood[cured.flood])
			if gained.None() {
				continue
			}
			madeGood[cured.flood].InPlaceUnion(gained)
			for _, l := range byFlood[cured.flood] {
				costs[charged(l)] -= l.missed.IntersectionCardinality(gained)
			}
		}
	}
	return places
}

// toll returns the share of broadcasts in which some nodes are charged with a lapse, and who missed them most.
func (b *blame) toll(charged charge, places []int) (share float64, missed []*model.Node) {
	blamed := make([]bool, len(b.Sites))
	for _, place := range places {
		blamed[place] = true
	}
	byFlood := map[int]*bitset.BitSet{}
	for i := range b.lapses {
		l := &b.lapses[i]
		if place := charged(l); place != nobody && blamed[place] {
			byFlood[l.flood] = cmp.Or(byFlood[l.flood], l.missed).Union(l.missed)
		}
	}
	misses := make([]int, len(b.Sites))
	for _, set := range byFlood {
		for place := range set.EachSet() {
			misses[place]++
		}
	}
	const noteworthy = 4 // times fewer than the worst
	worst := slices.Max(misses)
	order := b.ranked(func(place int) bool { return worst > 0 && noteworthy*misses[place] >= worst }, func(place int) float64 {
		return float64(misses[place])
	})
	return float64(len(byFlood)) / float64(max(b.floods, 1)), b.Nodes(order)
}

// ranked lists some nodes from the highest score.
func (b *blame) ranked(among func(place int) bool, score func(place int) float64) (places []int) {
	for place := range b.Sites {
		if among(place) {
			places = append(places, place)
		}
	}
	slices.SortStableFunc(places, func(x, y int) int { return cmp.Compare(score(y), score(x)) })
	return places
}

func (b *blame) figure(place int, f study.NodeFigure) float64 {
	return b.report.Nodes[place].Estimates[f].Value.Mean
}

// Cause is what the trace shows of the fault that a move cures.
type Cause uint8

// The causes, each with what a Reason's Share is of.
const (
	Cancels     Cause = iota // broadcasts that they cancelled, and a neighbour then missed
	Muted                    // broadcasts that they had, and a neighbour missed
	HopsRunOut               // broadcasts that ran out of hops beside a node that missed them
	Silences                 // broadcasts in which their relay made a needed one cancel
	Needless                 // their relays that gave nobody a first copy
	RelaysFirst              // deliveries to which they gave the first copy
	HopsUnused               // deliveries that took more hops than the new limit allows
)

func (c Cause) String() string {
	return [...]string{"cancels", "muted", "hops_run_out", "silences", "needless", "relays_first", "hops_unused"}[c]
}

// Reason is why a move helps, read from the trace of the mesh before it.
type Reason struct {
	Cause  Cause
	Share  float64
	Missed []*model.Node // who suffered most, the worst first; none for the last three causes
}

func (b *blame) reason(m *Move) Reason {
	const telling = 0.005
	charging := func(cause Cause, charged charge, places []int) Reason {
		share, missed := b.toll(charged, places)
		return Reason{Cause: cause, Share: share, Missed: missed}
	}
	switch m.Kind {
	case Unmute:
		return charging(Muted, holder(mesh.Muted), m.places)
	case RaiseLimit:
		return charging(HopsRunOut, shortSender, m.places)
	case Befriend:
		return charging(HopsRunOut, shortSender, b.everyone())
	case LowerLimit:
		r := Reason{Cause: HopsUnused}
		for _, share := range b.report.Hops[min(m.Limit+1, len(b.report.Hops)):] {
			r.Share += share.Mean
		}
		return r
	case Promote:
		if r := charging(Cancels, holder(mesh.HeardDuplicate), m.places); r.Share >= telling {
			return r
		}
		r := Reason{Cause: RelaysFirst}
		for _, place := range m.places {
			r.Share += b.ofDeliveries(b.firsts[place])
		}
		return r
	}
	// A busy channel gains more from the airtime that is saved.
	if r := charging(Silences, silencer, m.places); r.Share >= telling && b.peak() < whatif.BusyShare {
		return r
	}
	r := Reason{Cause: Needless}
	for _, place := range m.places {
		r.Share += b.figure(place, study.NodeNeedlessRelays) / float64(len(m.places))
	}
	return r
}

func (b *blame) peak() float64 { return b.report.Estimates[study.PeakUtilisation].Value.Mean }

func (b *blame) everyone() []int {
	return b.ranked(func(int) bool { return true }, func(int) float64 { return 0 })
}

// ofDeliveries is a count as a share of the deliveries that all broadcasts could have made.
func (b *blame) ofDeliveries(count int) float64 {
	return float64(count) / float64(max(b.floods, 1)*(len(b.firsts)-1))
}

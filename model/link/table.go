package link

import (
	"context"
	"iter"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

const (
	// MaxNodes is the most nodes that may be switched on and placed. Their table takes 60 MB.
	MaxNodes = 5000
	// OutOfReachDB stands for the loss of a path that ends too far beyond the horizon to be worth tracing.
	OutOfReachDB = 300
)

// Table holds the path between every two active nodes of a scene. Its answers never change, and it is safe
// for concurrent use. Sites are known by their index in Sites.
type Table struct {
	Scene  *model.Scene
	Ground *terrain.Map
	Sites  []*Site // in the scene's order

	index    map[model.NodeID]int
	pins     map[[2]int]float64
	pinned   []bool    // for each site, whether any of its links is
	horizonM []float64 // for each site
	means    means     // for a margin of zero
	losses   []entry   // for each pair
	terrain  []Completeness
}

// Build calculates the table of a scene on all cores. Given the table of an earlier version of the
// scene, it traces only the paths that changed; the result is the same either way.
func Build(ctx context.Context, scene *model.Scene, ground *terrain.Map, earlier *Table, progress work.Progress) (*Table, error) {
	return newTable(ctx, scene, ground, earlier, true, progress)
}

// BuildWhole is Build for a caller that will ask for every pair, as the simulator does. It spends no time
// on finding hopeless ones.
func BuildWhole(ctx context.Context, scene *model.Scene, ground *terrain.Map, earlier *Table, progress work.Progress) (*Table, error) {
	return newTable(ctx, scene, ground, earlier, false, progress)
}

func newTable(
	ctx context.Context, scene *model.Scene, ground *terrain.Map, earlier *Table, sieved bool, progress work.Progress,
) (*Table, error) {
	nodes := scene.Active()
	if len(nodes) > MaxNodes {
		return nil, i18n.Errorf("%d nodes are switched on, and links can be calculated for at most %d; switch some off", len(nodes), MaxNodes)
	}
	if earlier == nil || earlier.Ground != ground {
		earlier = &Table{}
	}
	t := &Table{Scene: scene, Ground: ground, index: make(map[model.NodeID]int, len(nodes))}
	was, unchanged := t.placeSites(nodes, earlier)
	t.placePins()
	t.means = t.meansFor(0)
	if unchanged {
		t.losses, t.terrain = earlier.losses, earlier.terrain
		return t, nil
	}
	t.carryOver(earlier, was)
	if err := t.traceChanged(ctx, was, sieved, progress); err != nil {
		return nil, err
	}
	return t, nil
}

// placeSites resolves the nodes. For each it returns its index in the earlier table if its paths
// there still hold, else −1; and whether that table's paths serve just as they are.
func (t *Table) placeSites(nodes []*model.Node, earlier *Table) (was []int, unchanged bool) {
	was, unchanged = make([]int, len(nodes)), len(nodes) == len(earlier.Sites)
	for i, n := range nodes {
		var site *Site
		old, ok := earlier.index[n.ID]
		if ok && earlier.Sites[old].At == n.Position.Value {
			site = newSite(t.Scene, t.Ground, n, earlier.Sites[old].Around)
		} else {
			site = NewSite(t.Scene, t.Ground, n)
		}
		if !ok || site.Identity() != earlier.Sites[old].Identity() {
			old = -1
		}
		t.Sites, t.index[n.ID] = append(t.Sites, site), i
		t.horizonM = append(t.horizonM, propagation.HorizonM(max(site.Around.GroundM.Value, 0)+site.HeightM))
		was[i], unchanged = old, unchanged && old == i
	}
	return was, unchanged
}

func (t *Table) placePins() {
	t.pins, t.pinned = make(map[[2]int]float64, len(t.Scene.Pins)), make([]bool, len(t.Sites))
	for _, pin := range t.Scene.Pins {
		from, fromOK := t.index[pin.From]
		to, toOK := t.index[pin.To]
		if !fromOK || !toOK {
			continue
		}
		if snrDB, lapse := pin.Now(&t.Sites[from].Station, &t.Sites[to].Station); lapse == model.PinHolds {
			t.pins[[2]int{from, to}], t.pinned[from], t.pinned[to] = snrDB, true, true
		}
	}
}

// pairIndex lays the pairs out as a triangle: each site's row holds the sites before it.
func pairIndex(a, b int) int { return max(a, b)*(max(a, b)-1)/2 + min(a, b) }

// Index finds a node among the Sites. It is there if it is switched on and placed.
func (t *Table) Index(id model.NodeID) (index int, ok bool) {
	index, ok = t.index[id]
	return index, ok
}

// LossDB is the path loss between two different sites.
func (t *Table) LossDB(a, b int) float64 {
	return t.exactDB(a, b) + t.Scene.LossOffsetDB
}

// Signal is one direction between two different sites, however weak, and compatible or not.
func (t *Table) Signal(from, to int) Signal {
	a, b := t.Sites[from], t.Sites[to]
	return signal(a, b, rssiDBm(a, b, t.LossDB(from, to)), t.pin(from, to)).over(t.terrain[pairIndex(from, to)])
}

// pin is Scene.PinnedSNR without the search.
func (t *Table) pin(from, to int) (snrDB model.Opt[float64]) {
	if t.pinned[from] {
		snrDB.Value, snrDB.Set = t.pins[[2]int{from, to}]
	}
	return snrDB
}

// MarginDB is the margin of one direction, to tell a user. Unlike Signal it traces a path that is
// out of reach, rather than judge it by OutOfReachDB.
func (t *Table) MarginDB(from, to int) float64 {
	if t.exactDB(from, to) == OutOfReachDB {
		return new(Tracer).Link(t.Sites[from], t.Sites[to]).Forward.MarginDB
	}
	return t.Signal(from, to).MarginDB
}

// SNRDB is the SNR of Signal, without the cost of the rest.
func (t *Table) SNRDB(from, to int) float64 {
	if t.pinned[from] {
		return t.Signal(from, to).SNRDB
	}
	return rssiDBm(t.Sites[from], t.Sites[to], t.LossDB(from, to)) - t.Sites[to].NoiseFloorDBm
}

// Pair is both directions between two different sites.
func (t *Table) Pair(a, b int) Pair {
	return Pair{A: t.Sites[a], B: t.Sites[b], Forward: t.Signal(a, b), Reverse: t.Signal(b, a), Terrain: t.terrain[pairIndex(a, b)]}
}

// Pairs yields the compatible pairs with at least this margin in either direction, the earlier
// site as A. A margin of zero gives the usable links.
func (t *Table) Pairs(minMarginDB float64) iter.Seq[Pair] {
	// No pair with more loss than its ends can afford at their best needs a closer look.
	means := t.meansFor(minMarginDB)
	return func(yield func(Pair) bool) {
		for b := range t.Sites {
			row := pairIndex(b, 0)
			for a := range b {
				leastDB, _ := t.leastDB(row + a)
				if !means.afford(a, b, leastDB) && (!t.pinned[b] || !t.pinned[a]) {
					continue
				}
				if p := t.Pair(a, b); p.Forward.Hears && max(p.Forward.MarginDB, p.Reverse.MarginDB) >= minMarginDB && !yield(p) {
					return
				}
			}
		}
	}
}

// Terrain sums up the ground under all paths: Complete or Missing if it is so for every one, and Coarse
// if nothing is missing but some is too coarse.
func (t *Table) Terrain() Completeness {
	var seen [Coarse + 1]bool
	for i, known := range t.terrain {
		if !seen[known] {
			lossDB, exact := t.leastDB(i)
			seen[known] = !exact || lossDB != OutOfReachDB
		}
	}
	switch {
	case !seen[Partial] && !seen[Missing] && !seen[Coarse]:
		return Complete
	case !seen[Partial] && !seen[Missing]:
		return Coarse
	case !seen[Partial] && !seen[Complete] && !seen[Coarse]:
		return Missing
	}
	return Partial
}

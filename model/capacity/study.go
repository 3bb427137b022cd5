package capacity

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model/work"
)

// Study is everything found out about a cell.
type Study struct {
	Cell   *Cell
	Ladder Ladder
	Result Result
	// Holdback is the member of a scene that slows the cell most, or nil.
	Holdback *Holdback

	// Sweep is the result at each hysteresis, and History the followed member's first run.
	// WithSweep fills them in.
	Sweep   []Result
	History []Moment
	// Sizes is the result for each number of members, the cell's own among them. WithSizes fills it in.
	Sizes []Result
}

func (c *Cell) study(ctx context.Context, progress work.Progress) (*Study, error) {
	result, err := c.Run(ctx, progress)
	if err != nil {
		return nil, err
	}
	return &Study{Cell: c, Ladder: c.Ladder(), Result: result, Holdback: c.holdback()}, nil
}

// WithSweep returns the study with the effect of hysteresis added, which is always found under churn.
func (s *Study) WithSweep(ctx context.Context, progress work.Progress) (*Study, error) {
	hysteresesDB := append(publishedHysteresesDB(), 7.5, 10, s.Cell.HysteresisDB)
	slices.Sort(hysteresesDB)
	sweep, err := s.Cell.Sweep(ctx, slices.Compact(hysteresesDB), progress)
	if err != nil {
		return nil, err
	}
	next := *s
	next.Sweep, next.History = sweep, s.Cell.history(ctx)
	return &next, ctx.Err()
}

// WithSizes returns the study with the effect of the number of members added. A scene's smaller cells
// are drawn at random from its members. A curve needs fewer draws than a figure that is quoted.
func (s *Study) WithSizes(ctx context.Context, progress work.Progress) (*Study, error) {
	const mostDraws, mostRuns = 500, 16
	next, sizes := *s, s.Cell.sizes()
	next.Sizes = make([]Result, len(sizes))
	for i, size := range sizes {
		if size == s.Cell.Size() {
			next.Sizes[i] = s.Result
			continue
		}
		cell := *s.Cell
		cell.Members, cell.Draws, cell.Runs = size, min(cell.Draws, mostDraws), min(cell.Runs, mostRuns)
		if cell.Coordinator != nil {
			cell.sample = size
		}
		result, err := cell.Run(ctx, progress.Step(i, len(sizes)))
		if err != nil {
			return nil, err
		}
		next.Sizes[i] = result
	}
	return &next, nil
}

// sizes goes 1, 2, 5, 10… up to the cell's own, and on the disc at least to the largest that the study had.
func (c *Cell) sizes() []int {
	const largestPublished = 200
	sizes, largest := []int{c.Size()}, c.Size()
	if c.Coordinator == nil {
		largest = max(largest, largestPublished)
	}
	for power := 1; power <= largest; power *= 10 {
		sizes = append(sizes, power, 2*power, 5*power)
	}
	slices.Sort(sizes)
	return slices.DeleteFunc(slices.Compact(sizes), func(size int) bool { return size > largest })
}

// WeakestFirst returns the members of a scene in order of SNR.
func (s *Study) WeakestFirst() []Member {
	return slices.SortedStableFunc(slices.Values(s.Cell.Nodes), func(a, b Member) int { return cmp.Compare(a.SNRDB, b.SNRDB) })
}

// OnRung counts the members of a scene whose fastest rung is this one.
func (s *Study) OnRung(rung int) int { return s.Cell.census()[rung] }

// TerrainGaps counts the members whose paths lack terrain, and reports whether the track's do.
func (s *Study) TerrainGaps() (members int, track bool) {
	for _, m := range s.Cell.Nodes {
		if m.TerrainMissing {
			members++
		}
	}
	return members, s.Cell.walkGaps
}

// Holdback is the worst reachable member of a scene's cell, which sets everyone's SF under per-cell.
// Its figures are for signals that neither fade nor move.
type Holdback struct {
	Member Member
	Mode   Mode
	// Peers is the number of other members that need the same mode.
	Peers int
	// The packets a second with the member, without it, and without it and its peers.
	With, Without, WithoutPeers Rates
}

// Rates is the packets a second of the two adaptive rules.
type Rates struct {
	PerCell, PerLink float64
}

// holdback returns nil if all reachable members share one mode, since then none slows another.
func (c *Cell) holdback() *Holdback {
	ladder, fastest := c.Ladder(), c.census()
	rung := fastest.slowest(ladder)
	if !ladder.Reaches(rung) || fastest.upTo(rung) == fastest[rung] {
		return nil
	}
	without := func(count int) Rates {
		rest := snapshot{fastest: fastest}
		rest.fastest[rung] -= count
		rules := c.schedule().enrol(&rest.fastest).still(&rest).rules
		return Rates{PerCell: rules[PerCell].pps, PerLink: rules[PerLink].pps}
	}
	return &Holdback{
		Member: c.Nodes[c.weakestReachable()], Mode: ladder[rung], Peers: fastest[rung] - 1,
		With: without(0), Without: without(1), WithoutPeers: without(fastest[rung]),
	}
}

// census counts a scene's members by their fastest rung.
func (c *Cell) census() (fastest census) {
	ladder := c.Ladder()
	for _, m := range c.Nodes {
		fastest[ladder.Rung(m.SNRDB)]++
	}
	return fastest
}

package capacity

import (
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
		all := newSchedule(&c.Inputs, len(c.Nodes)-count).still(&rest)
		return Rates{all[PerCell].pps, all[PerLink].pps}
	}
	return &Holdback{c.Nodes[c.weakestReachable()], ladder[rung], fastest[rung] - 1, without(0), without(1), without(fastest[rung])}
}

// census counts a scene's members by their fastest rung.
func (c *Cell) census() (fastest census) {
	ladder := c.Ladder()
	for _, m := range c.Nodes {
		fastest[ladder.Rung(m.SNRDB)]++
	}
	return fastest
}

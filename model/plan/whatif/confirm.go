package whatif

import (
	"cmp"
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/work"
)

// Standing is what came of confirming a variant.
type Standing uint8

// The standings, from the weakest.
const (
	Unchecked Standing = iota
	NoBetter
	Close   // the runs could not tell whether it is worth making
	Fragile // it is worth making if the links are as calculated, but not under the model's error
	Holds
)

func (s Standing) String() string {
	return [...]string{"unchecked", "no_better", "too close to call", "fragile", "holds"}[s]
}

// Promising reports whether a variant is worth confirming: it may have merit, cuts nobody off, and
// leaves room on the channel.
func (o *Outcome) Promising() bool {
	return o.Edge.Runs >= MinRuns && o.Edge.Merit.High >= LeastGain && o.Edge.Delivery.High >= -mostLoss &&
		!o.Edge.Crowds() && !o.endangers()
}

// endangers reports whether a variant cuts a node off, leaves one hanging on a single relay, or fails the
// handhelds of a route or an area.
func (o *Outcome) endangers() bool {
	return len(o.With(CutOff))+len(o.Sides.Exposed)+len(o.Sides.Weakened) > 0
}

// Costly reports whether a variant delivers more, but not by enough to pay for what else it does.
func (o *Outcome) Costly() bool {
	edge := o.Edge
	if o.Fresh.Runs > 0 {
		edge = o.Fresh
	}
	return Judge(o.Gain) == Higher && edge.Delivery.Mean >= LeastGain && edge.Merit.Mean < LeastGain
}

// Confirmed reports whether a variant is recommended.
func (o *Outcome) Confirmed() bool { return o.Standing == Holds }

// Confirm fills in the Standing of a variant that a search has found: first with the links as they are
// calculated, and then under the model's error. The usual runs played no part in that search, so they
// serve as the fresh ones, and go on if they do not settle the matter.
func (l *Lab) Confirm(ctx context.Context, o *Outcome) error {
	if err := l.repeat(ctx, o, Usual); err != nil {
		return err
	}
	return l.roughen(ctx, o, Usual)
}

// repeat judges a variant on runs that played no part in choosing it. It leaves one that wins Fragile,
// until roughen shows that it holds.
func (l *Lab) repeat(ctx context.Context, o *Outcome, d Draws) (err error) {
	o.Fresh, err = o.Settle(ctx, l.Baseline.Trial, d, LeastGain, l.Confirming)
	switch {
	case o.endangers():
		o.Standing = NoBetter
	case o.Fresh.Wins(LeastGain):
		o.Standing = Fragile
	case o.Fresh.Harmless() && o.Fresh.Merit.Mean > 0 && o.Fresh.Merit.High >= LeastGain:
		o.Standing = Close
	default:
		o.Standing = NoBetter
	}
	return err
}

// roughen asks only that some merit is left. The error makes many a weak link work, which blunts any change.
func (l *Lab) roughen(ctx context.Context, o *Outcome, d Draws) (err error) {
	if o.Standing != Fragile {
		return nil
	}
	o.Rough, err = o.Settle(ctx, l.Baseline.Trial, d.Rough(), 0, l.Confirming)
	if o.Rough.Runs >= MinRuns && o.Rough.Merit.Low > 0 {
		o.Standing = Holds
	}
	return err
}

// Choose confirms the promising outcomes, and returns the one with the best standing, or nil if none is
// promising. A later one is preferred only if it is better by LeastGain, so list the milder changes first.
func (l *Lab) Choose(ctx context.Context, outcomes []*Outcome, progress work.Progress) (*Outcome, error) {
	field := contenders(outcomes)
	if len(field) == 0 {
		return nil, nil
	}
	for i, o := range field {
		if err := l.repeat(ctx, o, Fresh); err != nil {
			return nil, err
		}
		progress.Step(i, len(field)+1).Report(1)
	}
	winners := slices.DeleteFunc(slices.Clone(field), func(o *Outcome) bool { return o.Standing != Fragile })
	var first *Outcome
	for len(winners) > 0 {
		o, err := l.champion(ctx, winners)
		if err != nil {
			return nil, err
		}
		if err := l.roughen(ctx, o, Fresh); err != nil {
			return nil, err
		}
		winners, first = slices.DeleteFunc(winners, func(other *Outcome) bool { return other == o }), cmp.Or(first, o)
		if o.Confirmed() {
			for _, rest := range winners {
				rest.Standing = Unchecked
			}
			return o, nil
		}
	}
	return cmp.Or(first, slices.MaxFunc(field, func(a, b *Outcome) int { return cmp.Compare(a.Standing, b.Standing) })), nil
}

// champion sets each outcome against the best of those before it.
func (l *Lab) champion(ctx context.Context, outcomes []*Outcome) (*Outcome, error) {
	best := outcomes[0]
	for _, o := range outcomes[1:] {
		edge, err := o.Settle(ctx, best.Trial, Fresh, LeastGain, l.Confirming)
		if err != nil {
			return nil, err
		}
		if edge.Merit.Mean >= LeastGain {
			best = o
		}
	}
	return best, nil
}

// contenders are the promising outcomes that the first runs cannot tell from the best of them.
func contenders(outcomes []*Outcome) []*Outcome {
	field := slices.DeleteFunc(slices.Clone(outcomes), func(o *Outcome) bool { return !o.Promising() })
	bar := math.Inf(-1)
	for _, o := range field {
		bar = max(bar, o.Edge.Merit.Low-LeastGain)
	}
	return slices.DeleteFunc(field, func(o *Outcome) bool { return o.Edge.Merit.High < bar })
}

// Deciders returns the few links that are most worth measuring before a Fragile variant is made: those
// nearest to failing or to working at the nodes that it changes or helps, or else anywhere.
func (l *Lab) Deciders(o *Outcome) []link.Pair {
	const most = 3
	concerned := map[model.NodeID]bool{}
	for _, n := range slices.Concat(o.Of, o.With(Gains, Joins)) {
		concerned[n.ID] = true
	}
	doubt := func(p link.Pair) float64 {
		distanceDB := math.Abs(p.Weaker().MarginDB)
		if !concerned[p.A.Node.ID] && !concerned[p.B.Node.ID] {
			distanceDB += link.ModelErrorDB
		}
		return distanceDB
	}
	var pairs []link.Pair
	for p := range l.Baseline.Links().Pairs(-link.ModelErrorDB) {
		if p.Weaker().Pinned {
			continue
		}
		at, _ := slices.BinarySearchFunc(pairs, doubt(p), func(q link.Pair, d float64) int { return cmp.Compare(doubt(q), d) })
		if at < most {
			pairs = slices.Insert(pairs, at, p)[:min(len(pairs)+1, most)]
		}
	}
	return pairs
}

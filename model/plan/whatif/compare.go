package whatif

import (
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// Comparison is a baseline beside its variants.
type Comparison struct {
	*Lab
	Variants []*Outcome
	// Pick is the variant that came out best of those that were confirmed. It is nil if none was promising.
	Pick *Outcome

	Unshared int // nodes that only one of two versions has
}

// Sweep tries each variant of a scene, and checks the best on fresh seeds.
func Sweep(ctx context.Context, table *link.Table, variants []Variant, options study.Options, progress work.Progress) (*Comparison, error) {
	steps := float64(len(variants) + 3) // with the baseline, and the two studies that confirm
	step := func(i, count int) work.Progress { return progress.Part(float64(i)/steps, float64(i+count)/steps) }
	lab, err := NewLab(ctx, table, options, step(0, 1))
	if err != nil {
		return nil, err
	}
	if len(variants) == 0 {
		return nil, i18n.Errorf("the scene is set that way already, so there is nothing to compare")
	}
	c := &Comparison{Lab: lab, Variants: make([]*Outcome, len(variants))}
	for i, v := range variants {
		if c.Variants[i], err = lab.Try(ctx, v, step(i+1, 1)); err != nil {
			return nil, err
		}
	}
	if variants[0].Change != nil {
		c.Pick, err = lab.Choose(ctx, c.Variants, step(len(variants)+1, 2))
	}
	return c, err
}

// Compare sets two versions of a scene side by side, on the seed of the first. Only nodes that both have
// chat and count as audience, so that a new relay is judged by what it does for the others.
func Compare(ctx context.Context, before, after *link.Table, options study.Options, progress work.Progress) (*Comparison, error) {
	options.Users = nil
	for _, site := range before.Sites {
		if _, shared := after.Index(site.Node.ID); shared {
			options.Users = append(options.Users, site.Node.ID)
		}
	}
	if len(options.Users) < 2 {
		return nil, i18n.Errorf("the two versions share fewer than two nodes that are switched on and placed; nodes are matched by their numbers")
	}
	lab, err := NewLab(ctx, before, options, progress.Part(0, 0.5))
	if err != nil {
		return nil, err
	}
	table, err := link.Build(ctx, after.Scene.With(func(s *model.Scene) { s.Seed = before.Scene.Seed }), after.Ground, after, nil)
	if err != nil {
		return nil, err
	}
	options.KeepOwnReach = false // the versions' nodes need not be in the same order
	trial, err := lab.newTrial(ctx, table, options)
	if err != nil {
		return nil, err
	}
	outcome, err := lab.outcome(ctx, Variant{Varies: Everything, Key: "after"}, trial, options.Runs, progress.Part(0.5, 1))
	if err != nil {
		return nil, err
	}
	unshared := len(before.Sites) + len(table.Sites) - 2*len(options.Users)
	return &Comparison{Lab: lab, Variants: []*Outcome{outcome}, Unshared: unshared}, nil
}

// Outcomes lists the baseline and then the variants.
func (c *Comparison) Outcomes() []*Outcome { return append([]*Outcome{c.Baseline}, c.Variants...) }

// Recommended returns the variant to adopt, or nil.
func (c *Comparison) Recommended() *Outcome {
	if c.Pick != nil && c.Pick.Confirmed() {
		return c.Pick
	}
	return nil
}

// Foremost is the variant to look at first: the pick, or else the one that delivers most. Of rates of chat
// it is the first that lowers delivery.
func (c *Comparison) Foremost() *Outcome {
	switch {
	case c.Pick != nil && c.Pick.Standing > NoBetter:
		return c.Pick
	case c.Variants[0].Varies == Chat && c.FirstDrop() != nil:
		return c.FirstDrop()
	}
	return slices.MaxFunc(c.Variants, by(c.Delivery))
}

// FirstDrop is the least chat at which delivery is lower beyond the noise, or nil.
func (c *Comparison) FirstDrop() (first *Outcome) {
	for _, o := range c.Variants {
		if Judge(o.Gain) == Lower && (first == nil || o.ChatPerHour.Value < first.ChatPerHour.Value) {
			first = o
		}
	}
	return first
}

// Trend says how a figure of an outcome stands against the baseline's.
func (l *Lab) Trend(o *Outcome, f study.Figure) Verdict {
	return Judge(Difference(l.Baseline.Report, o.Report, f))
}

package diagnose

import (
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/plan/tune"
	"meshplan/model/plan/whatif"
	"meshplan/model/work"
)

// What the search for fixes may take: its race, the first runs and the most that confirm one fix, and the
// point after which no further fix is begun.
const (
	raceEffort                  whatif.Effort = 0.45
	leastConfirming, confirming whatif.Effort = 0.08, 0.15
	fixesEffort                 whatif.Effort = 0.85
)

// raceBaselines keeps the race in proportion where the user asks for few runs or short ones.
const raceBaselines = 40

// findFixes confirms the best moves that tuning would start with, and then the cure of each muted bridge.
func (c *checkup) findFixes(ctx context.Context, progress work.Progress) (err error) {
	c.lab.Confirming = c.lab.Patience(leastConfirming, confirming)
	limit := c.lab.Spent() + c.lab.Affords(fixesEffort)
	rules := tune.Rules{Cautious: true, Effort: min(raceEffort, raceBaselines*c.lab.BaselineEffort())}
	suggestions, routers, err := tune.Suggest(ctx, c.lab, rules, progress.Part(0, 0.5))
	if err != nil {
		return err
	}
	c.routers = routers
	for i, s := range suggestions {
		if i > 0 && c.lab.Spent() > limit {
			break
		}
		fix, err := c.confirmed(ctx, s.Variant())
		if err != nil {
			return err
		}
		if fix != nil {
			c.addFix(s, fix)
			c.show()
		}
		progress.Part(0.5, 1).Step(i, len(suggestions)).Report(1)
	}
	return c.fixMutedBridges(ctx)
}

// confirmed returns the outcome of a variant if it holds, and otherwise nil.
func (c *checkup) confirmed(ctx context.Context, v whatif.Variant) (*whatif.Outcome, error) {
	o, err := c.lab.TryFor(ctx, v, c.lab.Confirming.Least, nil)
	if err != nil {
		return nil, err
	}
	if err := c.lab.Confirm(ctx, o); err != nil || !o.Confirmed() {
		return nil, err
	}
	return o, nil
}

// addFix gives a fix to the finding that it cures, or else makes a finding of it.
func (c *checkup) addFix(s tune.Suggestion, fix *whatif.Outcome) {
	kinds := [...]Kind{
		tune.Promote: NeededRelay, tune.Demote: HarmfulRouter, tune.Mute: NeedlessRelay, tune.Unmute: NeededRelay,
		tune.RaiseLimit: BeyondLimit, tune.LowerLimit: LimitTooHigh, tune.Befriend: BeyondLimit,
	}
	// A node that is cut off costs twice its share of the delivery: what it sends, and what it should receive.
	weight := fix.Fresh.Merit.Mean / 2
	f := &Finding{Kind: kinds[s.Kind], Nodes: fix.Of, Affected: s.Reason.Missed}
	if cured := slices.IndexFunc(c.findings, func(old *Finding) bool { return cures(s, f.Kind, old) }); cured >= 0 {
		f = c.findings[cured]
	} else {
		c.add(f)
	}
	if f.Fix == nil || fix.Fresh.Merit.Mean > f.Fix.Fresh.Merit.Mean+whatif.LeastGain {
		f.Severity, f.Fix, f.Reason, f.weight = Problem, fix, model.Some(s.Reason), max(f.weight, weight)
	}
}

func cures(s tune.Suggestion, kind Kind, f *Finding) bool {
	if f.isGap() && s.Kind == tune.Unmute {
		return slices.Equal(silentEnds(f.Gap), s.Nodes)
	}
	return kind == BeyondLimit && f.Kind == kind
}

// isGap reports whether a finding is of nodes that one link, its Gap, would join.
func (f *Finding) isGap() bool { return f.Kind == NoMesh || f.Kind == Island && f.Lesser == nil }

func (c *checkup) fixMutedBridges(ctx context.Context) (err error) {
	for _, f := range c.findings {
		if !f.isGap() || f.Fix != nil {
			continue
		}
		if silent := silentEnds(f.Gap); len(silent) > 0 {
			if f.Fix, err = c.confirmed(ctx, whatif.WithRole(lora.Client, silent...)); err != nil {
				return err
			}
		}
	}
	return nil
}

package tune

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/lora"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/simtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// testEffort is a fraction of the usual, which only makes the search's job harder.
const testEffort = 2

func tune(tb testing.TB, scene *model.Scene, locked string) *Plan {
	rules := Rules{Locked: map[model.NodeID]bool{}, Effort: testEffort}
	for letter := range strings.SplitSeq(locked, "") {
		rules.Locked[simtest.ID(letter)] = true
	}
	return must(Search(tb.Context(), simtest.Links(tb, scene), whatif.DefaultOptions(), rules, nil, nil))
}

func changes(p *Plan) (lines []string) {
	for _, step := range p.Steps {
		for _, e := range step.Edits {
			lines = append(lines, e.Node.Label()+" "+e.Setting.Key+" "+e.To)
		}
	}
	return lines
}

func TestTheRelayThatCancelsIsPromotedUnlessItIsLocked(t *testing.T) {
	// B hears A weakly and so relays first. C then cancels, and D gets nothing (F-26, F-59).
	scene := simtest.Sketch(t, "A-B:-8 A-C:10 B-C C-D")
	p := tune(t, scene, "")
	step := p.Steps[0]
	if simtest.Names(step.Nodes) != "C" || step.Reason.Cause != Cancels || simtest.Names(step.Reason.Missed) != "D" || !p.After().Confirmed() {
		t.Errorf("%q, because of %+v", changes(p), step.Reason)
	}
	// A and D each send a quarter of the broadcasts, and C cancels nearly all of A's and none of D's.
	if step.Reason.Share < 0.2 || step.Reason.Share > 0.5 {
		t.Errorf("it is blamed for %.2f of the broadcasts", step.Reason.Share)
	}
	p = tune(t, scene, "C")
	if slices.ContainsFunc(changes(p), func(line string) bool { return line[0] == 'C' }) {
		t.Errorf("%q", changes(p))
	}
}

func TestASoundMeshIsLeftAlone(t *testing.T) {
	if p := tune(t, simtest.Sketch(t, "A-B B-C A-C"), ""); len(p.Steps) > 0 {
		t.Errorf("%q", changes(p))
	}
}

func TestFavouritesCarryMessagesWhoseSendersAreLocked(t *testing.T) { // F-52
	scene := simtest.Sketch(t, "A-B B-C C-D D-E E-F F-G")
	p := tune(t, scene, "AG")
	tuned := must(p.After().Change(scene))
	g := must(graph.New(t.Context(), simtest.Links(t, tuned)))
	if needed := g.LimitsNeeded(0)[6]; needed > 3 || tuned.Nodes[0] != scene.Nodes[0] || tuned.Radio.HopLimit != scene.Radio.HopLimit {
		t.Errorf("after %q, A needs a limit of %d to reach G", changes(p), needed)
	}
}

func TestTheAuditTellsARouterThatHelpsFromOneThatHarms(t *testing.T) {
	// C alone reaches D. R stands in a dead end, relays first, and so silences E, which alone reaches F.
	scene := simtest.Sketch(t, "A-B:-8 A-C:10 B-C C-D A-E:-8 A-R E-R E-F")
	p := tune(t, simtest.Change(scene, "CR", func(n *model.Node) { n.Role = lora.Router }), "")
	helps, harms := p.Routers[0], p.Routers[1]
	if helps.Node.Name != "C" || helps.AsClient.Delivery.High >= 0 || harms.AsClient.Delivery.Low <= 0 || helps.Carries <= harms.Carries {
		t.Errorf("%+v", p.Routers)
	}
}

func TestTheBestSoFarIsOfferedAndCancellingStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var best *Plan
	offer := func(p *Plan) {
		if len(p.Steps) > 0 {
			best = p
			cancel()
		}
	}
	table := simtest.Links(t, simtest.Sketch(t, "A-B B-C C-D D-E E-F F-G"))
	_, err := Search(ctx, table, whatif.DefaultOptions(), Rules{Effort: testEffort}, offer, nil)
	if !errors.Is(err, context.Canceled) || best.After().Change == nil || best.After().Confirmed() {
		t.Errorf("%v, with %q", err, changes(best))
	}
}

func TestTheStepsAddUpToThePlansGain(t *testing.T) {
	p := tune(t, simtest.Sketch(t, "A-B:-8 A-C:10 B-C C-D D-E E-F F-G"), "")
	sum := 0.0
	for _, step := range p.Steps {
		sum += step.Edge.Delivery.Mean
	}
	if whole := p.After().Fresh.Delivery.Mean; len(p.Steps) < 2 || math.Abs(sum-whole) > 1e-9 {
		t.Errorf("%q add up to %v, and together gain %v", changes(p), sum, whole)
	}
}

package diagnose

import (
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/plan/tune"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/simtest"
)

func TestARelayThatCancelsWhatOnlyItCouldCarryIsFound(t *testing.T) {
	// B hears A weakly and so relays first. C then cancels, and D gets nothing (F-26, F-59).
	r := check(t, simtest.Sketch(t, "A-B:-8 A-C:10 B-C C-D"), 30)
	f := first(t, r, NeededRelay)
	if simtest.Names(f.Nodes) != "C" || simtest.Names(f.Affected) != "D" || !f.Fix.Confirmed() || f.Reason.Value.Cause != tune.Cancels {
		t.Errorf("%q: %+v", found(r), f.Reason)
	}
}

// crowded is a dense mesh in which every second node is a router, with two strays far away.
func crowded() *model.Scene {
	scene := simtest.Scatter(26, 1.5, 3)
	for i, n := range scene.Nodes {
		switch {
		case i < 2:
			n.Position = model.Some(geo.At(10.2+0.2*float64(i), 20))
		case i%2 == 0:
			n.Role = lora.Router
		}
	}
	return scene
}

func TestAirtimeSavedIsAGainAndOutranksStrays(t *testing.T) {
	r := check(t, crowded(), 130)
	f := first(t, r, HarmfulRouter)
	if len(r.Routers) != 12 || len(f.Nodes) < 6 || f.Fix.Fresh.Load.Mean > -0.05 || f.Fix.Fresh.Delivery.Mean < -0.01 {
		t.Errorf("%d routers ranked, %q: %+v", len(r.Routers), found(r), f.Fix.Fresh)
	}
	if slices.Index(r.Findings, f) > slices.Index(r.Findings, first(t, r, Island)) {
		t.Errorf("a stray ranks above what hurts everyone: %q", found(r))
	}
}

func TestNoFindingRestsOnAGuessAlone(t *testing.T) {
	own := simtest.Scatter(4, 1, 1)
	own.Region = lora.EU868
	for i, n := range own.Nodes {
		n.Position = model.Some(geo.Destination(geo.At(10, 20), 0, 1500*float64(i)))
		n.Antenna.GainDBi, n.TxPowerDBm = model.Some(5.0), model.Some(27.0)
	}
	stray := own.Nodes[3]
	stray.Position, stray.Radio.Preset = own.Nodes[0].Position, model.Some(lora.MediumFast)
	imported := func(assumed ...string) *model.Scene {
		return own.Update(model.IDs(own.Nodes), func(n *model.Node) {
			n.Assumed, n.Source = assumed, &model.Source{Position: n.Position}
			if n.Position == stray.Position {
				n.Source.UncertaintyM = 1000
			}
		})
	}
	if r := check(t, imported("gain_dbi", "preset"), 30); len(of(r, OverPower))+len(of(r, Island)) > 0 || len(of(r, Guessed)) != 1 {
		t.Errorf("with guesses: %q", found(r))
	}
	r := check(t, imported(), 30)
	first(t, r, OverPower)
	if gap := first(t, r, Island).Gap; gap.B.Node.ID == own.Nodes[0].ID {
		t.Error("two coarse positions that coincide were taken for the best link")
	}
}

func TestANodeInANoGoAreaIsAProblem(t *testing.T) {
	scene := simtest.Sketch(t, "A-B B-C C-A")
	scene.Areas = []model.Area{{Purpose: model.NoGoArea, Outline: geo.Ring(scene.Nodes[1].Position.Value, 200, 6)}}
	if f := first(t, check(t, scene, 30), NoGoSite); simtest.Names(f.Nodes) != "B" || f.Severity != Problem {
		t.Errorf("%+v", f)
	}
}

func TestFindingsComeBeforeAnythingIsSimulated(t *testing.T) {
	var offered []*Report
	table := simtest.Links(t, simtest.Sketch(t, "A-B B-C C-D D-E E-F F-G"))
	r, err := Check(t.Context(), table, whatif.DefaultOptions(), func(r *Report) { offered = append(offered, r) }, nil)
	if err != nil {
		t.Fatal(err)
	}
	if early := offered[0]; early.Lab != nil || first(t, early, BeyondLimit).Fix != nil || first(t, r, BeyondLimit).Fix == nil {
		t.Errorf("first %q, and in the end %q", found(early), found(r))
	}
}

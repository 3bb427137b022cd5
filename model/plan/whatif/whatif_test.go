package whatif

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim/simtest"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sweep(t testing.TB, scene *model.Scene, variants []Variant) *Comparison {
	return must(Sweep(t.Context(), simtest.Links(t, scene), variants, DefaultOptions(), nil))
}

func compare(t *testing.T, before, after *model.Scene) *Comparison {
	return must(Compare(t.Context(), simtest.Links(t, before), simtest.Links(t, after), DefaultOptions(), nil))
}

func gains(c *Comparison) (lines []string) {
	for _, o := range c.Variants {
		lines = append(lines, o.Key+": "+o.Gain.Value.String()+", then "+o.Fresh.Delivery.String()+", "+o.Standing.String())
	}
	return lines
}

func TestAVersionDoesNotDifferFromItselfWhateverItsSeed(t *testing.T) {
	scene := simtest.Scatter(20, 4, 1)
	c := compare(t, scene, scene.With(func(s *model.Scene) { s.Seed += 7 }))
	if o := c.Variants[0]; o.Gain != model.Some(stats.Estimate{}) || len(o.With(Unchanged)) != 20 {
		t.Errorf("gain %v", o.Gain)
	}
}

func TestANewRelayIsJudgedByWhatItDoesForTheOthers(t *testing.T) {
	c := compare(t, simtest.Sketch(t, "A-B C"), simtest.Sketch(t, "A-B B-R R-C"))
	// Of the six ordered pairs of A, B and C two could talk, and now all can.
	before, o := c.Baseline.Mean(c.Delivery), c.Variants[0]
	if math.Abs(before-1.0/3) > 0.05 || o.Mean(c.Delivery) < 0.95 || simtest.Names(o.With(Joins)) != "C" || len(o.Nodes) != 3 {
		t.Errorf("from %.2f: %q", before, gains(c))
	}
}

func TestTheLeastHopLimitThatSpansAChainIsRecommended(t *testing.T) {
	scene := simtest.Sketch(t, "A-B B-C C-D D-E E-F F-G") // six hops take five relays
	c := sweep(t, scene, HopLimits(scene))
	best := c.Recommended()
	if best == nil || best.Key != "5" || best.Fresh.Delivery == best.Gain.Value || len(c.Variants) != 6 {
		t.Fatalf("%q", gains(c))
	}
	if changed := must(best.Change(scene)); changed.Radio.HopLimit.Value != 5 || scene.Radio.HopLimit.Value != 3 {
		t.Error("the change must make a new scene with the limit")
	}
}

func TestAFasterPresetCutsOffAWeakLink(t *testing.T) {
	scene := simtest.Sketch(t, "A-B B-C A-C C-D:-15") // the floors are -17.5 dB at SF11 and -12.5 dB at SF9
	c := sweep(t, scene, must(Presets(scene, lora.MediumFast)))
	o := c.Variants[0]
	if simtest.Names(o.With(CutOff)) != "D" || c.Recommended() != nil || o.Mean(study.PeakUtilisation) > c.Baseline.Mean(study.PeakUtilisation)/2 {
		t.Errorf("%q", gains(c))
	}
}

func TestPresetsMoveEveryNodeAndRescalePins(t *testing.T) {
	scene := simtest.Change(simtest.Sketch(t, "A-B:4"), "A", func(n *model.Node) { n.Radio.SF = model.Some(8) })
	moved := withPreset(scene, lora.ShortTurbo) // twice the bandwidth is twice the noise
	if tuning := moved.Resolve(moved.Nodes[0]).Tuning; tuning.SF != 7 || math.Abs(moved.PinStates()[0].NowDB-0.99) > 0.01 || scene.Pins[0].SNRDB != 4 {
		t.Errorf("%+v, pins %v", tuning, moved.Pins)
	}
	if _, err := Presets(model.NewScene(), lora.ShortTurbo); err == nil {
		t.Error("500 kHz does not fit EU_868")
	}
}

func TestLuckIsNotRecommended(t *testing.T) {
	recommended := 0
	for seed := range uint64(4) { // another seed is a change with no effect
		scene := simtest.Scatter(5, 3, seed)
		var variants []Variant
		for other := range uint64(3) {
			variants = append(variants, Variant{Change: func(s *model.Scene) (*model.Scene, error) {
				return s.With(func(s *model.Scene) { s.Seed += 1 + other }), nil
			}})
		}
		if sweep(t, scene, variants).Recommended() != nil {
			recommended++
		}
	}
	if recommended > 0 {
		t.Errorf("luck was recommended in %d sweeps of 4", recommended)
	}
}

func TestAGainThatSaturatesTheChannelIsNotRecommended(t *testing.T) {
	scene, options := simtest.Sketch(t, "A-B B-C:-19 A-C:-19"), DefaultOptions() // C comes within reach at LongSlow
	options.ChatPerHour = 130
	c := must(Sweep(t.Context(), simtest.Links(t, scene), must(Presets(scene, lora.LongSlow)), options, nil))
	if Judge(c.Variants[0].Gain) != Higher || c.Recommended() != nil || !c.Variants[0].Edge.Crowds() {
		t.Errorf("%q", gains(c))
	}
}

func TestHeavyChatLowersDeliveryAndIsNothingToApply(t *testing.T) {
	c := sweep(t, simtest.Scatter(12, 3, 1), must(Traffic(DefaultOptions(), 1500)))
	if Judge(c.Variants[0].Gain) != Lower || c.Pick != nil || c.FirstDrop() != c.Variants[0] {
		t.Errorf("%q", gains(c))
	}
}

func TestSaturationIsBracketedFromEitherSide(t *testing.T) {
	table, options := simtest.Links(t, simtest.Scatter(10, 1, 1)), DefaultOptions()
	options.Runs = MinRuns
	for chat, grows := range map[float64]bool{60: true, 1000: false} {
		options.ChatPerHour = chat
		s := must(Saturate(t.Context(), table, options, BusyShare, 300, nil))
		i, n := s.crossing(), s.Nodes.Value
		if !s.Nodes.Set || (n.Mean > 10) != grows || n.Mean < float64(s.Sizes[i-1].Size()) || n.Mean > float64(s.Sizes[i].Size()) || n.Low > n.Mean || n.High < n.Mean {
			t.Errorf("chat %v: saturates at %v", chat, s.Nodes)
		}
	}
	options.ChatPerHour = 500
	if s := must(Saturate(t.Context(), simtest.Links(t, simtest.Sketch(t, "A-B B-C A-C C-D")), options, 0.01, 300, nil)); s.Nodes.Set || s.Sizes[0].Size() != 2 {
		t.Errorf("thinning a mesh with pins: %v", s.Nodes)
	}
	options.ChatPerHour = 10
	if s := must(Saturate(t.Context(), table, options, BusyShare, 12, nil)); s.Nodes.Set || s.Saturated().Size() != 12 {
		t.Errorf("saturates at %v", s.Nodes)
	}
}

func TestGrowthSkipsASizeJustShortOfTheLargest(t *testing.T) {
	scene := simtest.Scatter(10, 4, 1)
	options := DefaultOptions()
	options.Runs = MinRuns
	s := must(Saturate(t.Context(), simtest.Links(t, scene), options, 1, 17, nil)) // one step would give 16
	if len(s.Sizes) != 2 || s.Saturated().Size() != 17 {
		t.Errorf("%d sizes, up to %d", len(s.Sizes), s.Saturated().Size())
	}
}

func TestQuestionsWithNoAnswerSayWhy(t *testing.T) {
	pair, silent, once := simtest.Sketch(t, "A-B"), DefaultOptions(), DefaultOptions()
	silent.ChatPerHour, silent.Periodic, once.Runs = 0, false, 1
	for cause, c := range map[string]struct {
		scene   *model.Scene
		options study.Options
	}{"two nodes": {simtest.Sketch(t, "A"), DefaultOptions()}, "too few messages": {pair, silent}, "runs": {pair, once}, "already": {pair, DefaultOptions()}} {
		if _, err := Sweep(t.Context(), simtest.Links(t, c.scene), HopLimits(c.scene, 3), c.options, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Sweep(ctx, simtest.Links(t, pair), HopLimits(pair), DefaultOptions(), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func TestARoleThatSilencesABridgeIsNotRecommended(t *testing.T) {
	scene := simtest.Sketch(t, "A-B B-C C-D")
	c := sweep(t, scene, must(Roles(scene.Nodes[2])))
	mute := c.Variants[slices.IndexFunc(c.Variants, func(o *Outcome) bool { return o.Key == "CLIENT_MUTE" })]
	if simtest.Names(mute.With(CutOff)) != "D" || Judge(mute.Gain) != Lower || c.Recommended() == mute {
		t.Errorf("%q", gains(c))
	}
}

func TestALargeMeshGetsFewerRunsOfTheSameLength(t *testing.T) {
	for nodes, runs := range map[int]int{300: 20, 600: 10, 1000: 6, 5000: 5} {
		if o := Lighten(DefaultOptions(), nodes); o.Runs != runs || o.Duration != mesh.Hour {
			t.Errorf("%d nodes: %+v", nodes, o)
		}
	}
}

package whatif

import (
	"math"
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/sim/simtest"
)

func TestTheHeadroomThatALoadTakesCostsMoreOnABusyChannel(t *testing.T) {
	// The price of a point rises evenly from 0 to 1 at 25 %, so these are the areas of a triangle and a rectangle.
	for utilisation, want := range map[float64]float64{0: 0, 0.05: 0.005, 0.25: 0.125, 0.42: 0.295} {
		if got := loadCost(utilisation); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v costs %v, want %v", utilisation, got, want)
		}
	}
}

func TestAnEdgeStartsFromTheDeliveryOfTheRunsThatBothHad(t *testing.T) {
	runs := func(deliveries ...float64) (samples []sample) {
		for _, delivery := range deliveries {
			samples = append(samples, sample{delivery: model.Some(delivery)})
		}
		return samples
	}
	if e := edgeOf(runs(0.5, 0.25, 1), runs(0.75, 0.5), 0); e.From != 0.375 || e.Delivery.Mean != 0.25 {
		t.Errorf("%+v", e)
	}
}

func TestRunsThatAreAddedLaterAreThoseOfOneLongerStudy(t *testing.T) {
	scene := simtest.Scatter(8, 4, 1)
	edge := func(runs ...int) (e Edge) {
		lab := must(NewLab(t.Context(), simtest.Links(t, scene), DefaultOptions(), nil))
		trial := must(lab.Baseline.NewTrial(t.Context(), HopLimits(scene, 1)[0].Change))
		for _, count := range runs {
			e = must(trial.Against(t.Context(), lab.Baseline.Trial, Fresh.Rough(), count))
		}
		return e
	}
	if once, stepwise := edge(12), edge(5, 6, 12); once != stepwise || once.Delivery.Mean >= 0 {
		t.Errorf("%+v at once, and %+v in steps", once, stepwise)
	}
}

func TestAFewPointsDoNotPayForASlowPreset(t *testing.T) {
	scene := simtest.Sketch(t, "A-B B-C A-C C-D D-E C-E E-F:-16.5") // which loses a third of its frames at LONG_FAST
	c := sweep(t, scene, must(Presets(scene, lora.LongSlow)))
	o := c.Variants[0]
	if Judge(o.Gain) != Higher || !o.Costly() || c.Recommended() != nil || o.RoomFor().Value > c.Baseline.RoomFor().Value/4 {
		t.Errorf("%q, with room for %v", gains(c), o.RoomFor())
	}
}

func TestNeighboursOnTheOldPresetCountAgainstAMove(t *testing.T) {
	scene, options := simtest.Scatter(12, 0.5, 1), DefaultOptions()
	options.ChatPerHour, options.Runs = 400, MinRuns
	move := func(scene *model.Scene) *Comparison {
		return must(Sweep(t.Context(), simtest.Links(t, scene), must(Presets(scene, lora.MediumFast)), options, nil))
	}
	neighbours := scene.Update(model.IDs(scene.Nodes[6:]), func(n *model.Node) {
		n.Enabled, n.Source, n.Radio.Preset = false, &model.Source{Name: "feed"}, model.Some(lora.LongFast)
	})
	if alone := move(scene.Remove(model.IDs(scene.Nodes[6:])...)); alone.Recommended() == nil {
		t.Errorf("a crowded mesh by itself should move: %q", gains(alone))
	}
	if among := move(neighbours); among.Recommended() != nil || len(among.Variants[0].Sides.NeighboursLost) != 6 {
		t.Errorf("among neighbours: %q, losing %d", gains(among), len(among.Variants[0].Sides.NeighboursLost))
	}
}

func TestWhatTheModelsErrorUndoesIsCloseUntilTheLinksAreMeasured(t *testing.T) {
	scene := simtest.Scatter(7, 4, 9)
	variants := must(Roles(scene.Nodes[1], lora.Router))
	c := sweep(t, scene, variants)
	if c.Pick.Standing != Fragile || len(c.Deciders(c.Pick)) != 3 {
		t.Fatalf("%q", gains(c))
	}
	table := c.Baseline.Links()
	for from, a := range table.Sites {
		for to, b := range table.Sites {
			if from != to {
				scene = scene.WithPin(a.Node.ID, b.Node.ID, model.Some(table.SNRDB(from, to)))
			}
		}
	}
	c = sweep(t, scene, variants)
	if c.Recommended() == nil || len(c.Deciders(c.Pick)) > 0 {
		t.Errorf("once measured: %q", gains(c))
	}
}

// agreement asks one question of a mesh on ten seeds, and returns on how many the commonest advice is given.
func agreement(tb testing.TB, scene *model.Scene, variants []Variant) (seeds int, advice string) {
	counts := map[string]int{}
	for seed := range uint64(10) {
		key := "as it is"
		if best := sweep(tb, scene.With(func(s *model.Scene) { s.Seed = 100 + seed }), variants).Recommended(); best != nil {
			key = best.Key
		}
		counts[key]++
		if counts[key] > seeds {
			seeds, advice = counts[key], key
		}
	}
	return seeds, advice
}

// question is a random mesh with, by turns, every hop limit, every role of one node, or every preset.
func question(number int) (*model.Scene, []Variant) {
	scene := simtest.Scatter(5+number%4, 3+float64(number%5)/2, uint64(number))
	switch number % 3 {
	case 0:
		scene.Radio.HopLimit = model.Some(1 + number%2)
		return scene, HopLimits(scene)
	case 1:
		return scene, must(Roles(scene.Nodes[0]))
	}
	return scene, must(Presets(scene))
}

// No price or threshold was chosen with these meshes in view.
func TestAdviceIsTheSameOnNineSeedsOfTen(t *testing.T) {
	for number := 1000; number < 1003; number++ {
		scene, variants := question(number)
		if seeds, advice := agreement(t, scene, variants); seeds < 9 {
			t.Errorf("mesh %d: %q on only %d seeds", number, advice, seeds)
		}
	}
}

// BenchmarkAgreement is that test on many more meshes.
func BenchmarkAgreement(b *testing.B) {
	const meshes = 30
	steady, total := 0, 0
	for number := range meshes {
		scene, variants := question(number)
		seeds, _ := agreement(b, scene, variants)
		total += seeds
		if seeds >= 9 {
			steady++
		}
	}
	b.ReportMetric(100*float64(steady)/meshes, "%meshes")
	b.ReportMetric(10*float64(total)/meshes, "%seeds")
}

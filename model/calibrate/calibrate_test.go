package calibrate_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

const (
	tower, home model.NodeID = 101, 102
	noiseDBm                 = -114
)

var origin = geo.At(50, 10)

// plain is a tower under the classic model, with figures that snrDB can repeat by hand.
func plain() *model.Scene {
	s, n := model.NewScene(), model.NewNode(tower, "Tower")
	n.Position, n.TxPowerDBm = model.Some(origin), model.Some(20.0)
	s.Nodes, s.Model, s.Exponent, s.ReferenceLossDB = []*model.Node{n}, model.ClassicModel, model.Some(3.0), model.Some(40.0)
	return s
}

// snrDB is the log-distance law between two generic devices.
func snrDB(distanceM, exponent float64) float64 {
	gainDBi := model.NewScene().Resolve(model.NewNode(1, "")).Beam.PeakDBi
	return 20 + 2*gainDBi - 40 - 10*exponent*math.Log10(distanceM) - noiseDBm
}

func heard(at orb.Point, snrDB float64) model.Measurement {
	return model.Measurement{From: tower, ToAt: model.Some(at), SNRDB: snrDB, HopsAway: model.Some(0), Source: "walk.csv"}
}

// drive logs receptions from 0.5 to 8 km around the tower.
func drive(count int, scatterDB float64, truth func(distanceM float64) float64) *model.Scene {
	s, random := plain(), rand.New(rand.NewPCG(1, 2))
	for range count {
		distanceM := 500 + 7500*random.Float64()
		s.Measured = append(s.Measured, heard(geo.Destination(origin, 360*random.Float64(), distanceM), truth(distanceM)+scatterDB*random.NormFloat64()))
	}
	return s
}

func flat() calibrate.Options {
	options := calibrate.DefaultOptions()
	options.Flat = true
	return options
}

func compare(t *testing.T, s *model.Scene, options calibrate.Options) *calibrate.Comparison {
	t.Helper()
	c, err := calibrate.Compare(t.Context(), s, nil, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %.3f, want %.3f ± %g", what, got, want, within)
	}
}

func TestAKnownOffsetIsFoundOnce(t *testing.T) {
	s := drive(400, 4, func(m float64) float64 { return snrDB(m, 3) - 9 })
	c := compare(t, s, flat())
	near(t, "bias", c.Accuracy.Value.BiasDB, -9, 0.6)
	near(t, "RMSE", c.Accuracy.Value.RMSEDB, math.Hypot(9, 4), 0.6)
	k := c.Calibration(calibrate.Offset)
	near(t, "held-out RMSE", k.HeldOut.Value.RMSEDB, 4, 0.5)
	if k.Verdict != calibrate.Helps {
		t.Fatal(k.Verdict)
	}
	calibrated := k.Apply(s)
	near(t, "offset", calibrated.LossOffsetDB, 9, 0.6)
	again := compare(t, calibrated, flat()).Calibration(calibrate.Offset)
	near(t, "second offset", again.Value, k.Value, 0.11)
	if again.Verdict != calibrate.InUse {
		t.Errorf("a second calibration is %v", again.Verdict)
	}
}

func TestAKnownExponentIsFoundFromEitherModel(t *testing.T) {
	for _, start := range model.PropagationModels {
		s := drive(400, 3, func(m float64) float64 { return snrDB(m, 3.4) })
		s.Model = start
		if start != model.ClassicModel {
			s.LossOffsetDB = -20
		}
		calibrated := compare(t, s, flat()).Calibration(calibrate.Exponent).Apply(s)
		near(t, "exponent", calibrated.Exponent.Value, 3.4, 0.02)
		near(t, "bias afterwards", compare(t, calibrated, flat()).Accuracy.Value.BiasDB, 0, 0.4)
	}
}

func TestReadingsAtTheCeilingDoNotBiasTheFit(t *testing.T) {
	s := drive(600, 5, func(m float64) float64 { return snrDB(m, 3) + 14 })
	withRSSI := s.With(func(s *model.Scene) { s.Measured = slices.Clone(s.Measured) })
	levelled := 0
	for i, m := range s.Measured {
		if m.SNRDB > 6 {
			levelled++
		}
		s.Measured[i].SNRDB = min(m.SNRDB, 6)
		// Under the noise, an RSSI shows the noise.
		withRSSI.Measured[i].SNRDB, withRSSI.Measured[i].RSSIDBm = min(m.SNRDB, 6), model.Some(noiseDBm+max(m.SNRDB, 0))
	}
	if levelled < 200 {
		t.Fatalf("only %d readings level off", levelled)
	}
	for _, scene := range []*model.Scene{s, withRSSI} {
		k := compare(t, scene, flat()).Calibration(calibrate.Offset)
		near(t, "offset", k.Value, -14, 0.7)
		near(t, "held-out RMSE", k.HeldOut.Value.RMSEDB, 5, 0.6)
	}
}

func TestOnlyLowerBoundsGiveNoFigures(t *testing.T) {
	c := compare(t, drive(50, 0, func(float64) float64 { return 7 }), flat())
	if c.Accuracy.Set || c.Calibration(calibrate.Offset).Verdict != calibrate.TooThin {
		t.Errorf("%+v: %+v", c.Accuracy, c.Calibration(calibrate.Offset))
	}
}

func TestLingeringProvesNothingMore(t *testing.T) {
	lingering := plain()
	for i := range 1000 {
		lingering.Measured = append(lingering.Measured, heard(geo.Destination(origin, 0, 3000+float64(i)/10), snrDB(3000, 3)-10))
	}
	if c := compare(t, lingering, flat()); c.Places > 2 || c.Calibration(calibrate.Offset).Verdict != calibrate.TooThin {
		t.Errorf("one street makes %d places", c.Places)
	}
	s := drive(100, 0, func(m float64) float64 { return snrDB(m, 3) - 2 })
	s.Measured = append(s.Measured, lingering.Measured...)
	near(t, "bias", compare(t, s, flat()).Accuracy.Value.BiasDB, -2, 0.25)
}

// One of five sectors is 20 dB down. Held out, it is missed by 20 dB, and the rest by the 5 dB that it drags the fit.
func TestNeighboursAreHeldOutTogether(t *testing.T) {
	s := plain()
	for i := range 20 {
		shadowDB := 0.0
		if i < 4 {
			shadowDB = 20
		}
		s.Measured = append(s.Measured, heard(geo.Destination(origin, 9+18*float64(i), 4000), snrDB(4000, 3)-shadowDB))
	}
	k := compare(t, s, flat()).Calibration(calibrate.Offset)
	near(t, "held-out RMSE", k.HeldOut.Value.RMSEDB, math.Sqrt(0.2*400+0.8*25), 0.01)
	if k.Verdict != calibrate.NoBetter {
		t.Error(k.Verdict)
	}
}

// The model is right, but the log holds only the frames above LongFast's floor of -17.5 dB.
func TestLuckyReceptionsDoNotMakeTheModelHopeful(t *testing.T) {
	s := drive(600, 10, func(m float64) float64 { return snrDB(m, 3.4) })
	s.Exponent = model.Some(3.4)
	s.Measured = slices.DeleteFunc(s.Measured, func(m model.Measurement) bool { return m.SNRDB < -17.5 })
	c := compare(t, s, flat())
	for _, method := range []calibrate.Method{calibrate.Offset, calibrate.Exponent} {
		if k := c.Calibration(method); k.Verdict != calibrate.Flattering {
			t.Errorf("%+v: %+v", c.Accuracy, k)
		}
	}
}

func TestAnAbsurdFitIsRefused(t *testing.T) {
	s := drive(50, 1, func(m float64) float64 { return snrDB(m, 3) - 5 })
	s.ReferenceLossDB = model.Some(-40.0)
	if k := compare(t, s, flat()).Calibration(calibrate.Offset); k.Verdict != calibrate.Implausible {
		t.Error(k.Verdict)
	}
}

func TestEveryReceptionIsCountedOrExplained(t *testing.T) {
	s, far := plain(), geo.Destination(origin, 90, 2000)
	coarse := model.NewNode(home, "Coarse")
	coarse.Position = model.Some(far)
	coarse.Source = &model.Source{Position: coarse.Position, UncertaintyM: 730}
	s.Nodes = append(s.Nodes, coarse)
	relayed, unproven, stranger, noFix := heard(far, 0), heard(far, 0), heard(far, 0), heard(far, 0)
	relayed.HopsAway, unproven.HopsAway, stranger.From, noFix.ToAt = model.Some(1), model.Opt[int]{}, 999, model.Opt[orb.Point]{}
	s.Measured = []model.Measurement{
		heard(far, 0), relayed, unproven, stranger, noFix, heard(origin, 0), heard(geo.Destination(origin, 0, 50_000), -15),
		{From: tower, To: home, HopsAway: model.Some(0)},
	}
	ground := terrain.FromFunc(geo.Pad(origin.Bound(), 5000), 90, func(orb.Point) float64 { return 100 })
	options := calibrate.DefaultOptions()
	for _, want := range [][7]int{{1, 1, 1, 2, 1, 1, 1}, {2, 1, 0, 2, 1, 1, 1}} {
		c, err := calibrate.Compare(t.Context(), s, ground, options, nil)
		if err != nil || c.Receptions != want {
			t.Fatalf("vouching for %v gives %v (%v), want %v", options.Vouched, c.Receptions, err, want)
		}
		options.Vouched = calibrate.UnprovenLogs(s)
	}
}

func TestTheReceiverChangesThePrediction(t *testing.T) {
	s, options := plain(), flat()
	car := model.NewNode(home, "Car")
	car.CableLossDB = 3
	s.Nodes, s.Measured = append(s.Nodes, car), []model.Measurement{heard(geo.Destination(origin, 0, 2000), -10)}
	options.Receiver.Placement = model.InVehicle
	near(t, "in a vehicle", compare(t, s, options).Points[0].PredictedDB, snrDB(2000, 3)-7, 0.01)
	options.Receiver.Node = home
	near(t, "as a node", compare(t, s, options).Points[0].PredictedDB, snrDB(2000, 3)-3, 0.01)
}

func TestPinsTakeTheMedianWhereTheNodesStand(t *testing.T) {
	s, n := plain(), model.NewNode(home, "Home")
	n.Position = model.Some(geo.Destination(origin, 0, 2000))
	s.Nodes, s.Pins = append(s.Nodes, n), []model.Pin{{From: tower, To: home, SNRDB: 1}, {From: home, To: tower, SNRDB: 2}}
	for _, snrDB := range []float64{-3, -15, -4} {
		s.Measured = append(s.Measured, heard(n.Position.Value, snrDB), heard(geo.Destination(origin, 0, 5000), -19))
	}
	options := flat()
	if pins := compare(t, s, options).Pins; len(pins) > 0 {
		t.Errorf("an unnamed receiver has the pins %v", pins)
	}
	options.Receiver.Node = home
	pinned := s.WithPins(compare(t, s, options).Pins...)
	table, err := link.Build(t.Context(), pinned, nil, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	if there, back := table.Signal(0, 1).SNRDB, table.Signal(1, 0).SNRDB; there != -4 || back != 2 || len(pinned.Pins) != 2 {
		t.Errorf("SNR %g and %g from the pins %v", there, back, pinned.Pins)
	}
	near(t, "the prediction of a pinned link", compare(t, pinned, options).Points[0].PredictedDB, snrDB(2000, 3), 0.01)
}

func TestCompareCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := calibrate.Compare(ctx, drive(10, 0, math.Log), nil, flat(), nil); err == nil {
		t.Error("no error")
	}
}

func BenchmarkCompare(b *testing.B) {
	s := drive(20_000, 6, func(m float64) float64 { return snrDB(m, 3) + 5 })
	s.Model = model.NewScene().Model
	ground := terrain.FromFunc(geo.Pad(origin.Bound(), 12_000), 30, func(p orb.Point) float64 { return 100 + 30*math.Sin(200*p.Lon()) })
	for b.Loop() {
		if _, err := calibrate.Compare(b.Context(), s, ground, flat(), nil); err != nil {
			b.Fatal(err)
		}
	}
}

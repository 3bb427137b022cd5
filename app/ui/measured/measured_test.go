package measured

import (
	"testing"

	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/uitest"
	"meshplan/app/workspace"
	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// star is a hub that hears twelve nodes, 1 km away, 10 dB below what they would give at a loss of 130 dB.
func star() *model.Scene {
	scene, hub := model.NewScene(), model.NewNode(100, "Hub")
	scene.Model, scene.Exponent, scene.ReferenceLossDB = model.ClassicModel, model.Some(3.0), model.Some(40.0)
	hub.Position, scene.Nodes = model.Some(geo.At(50, 10)), []*model.Node{hub}
	for i := range 12 {
		n := model.NewNode(model.NodeID(101+i), "")
		n.Position, n.TxPowerDBm = model.Some(geo.Destination(hub.Position.Value, 30*float64(i), 1000)), model.Some(20.0)
		snrDB := 20 + 2*scene.Resolve(n).Beam.PeakDBi - 130 + 114 - 10
		scene.Nodes, scene.Measured = append(scene.Nodes, n), append(scene.Measured, model.Measurement{From: n.ID, To: hub.ID, SNRDB: snrDB, Source: "old.csv"})
	}
	return scene
}

func TestVouchCalibrateAndPin(t *testing.T) {
	w, before := uitest.Open(t, model.NewScene(), Install, ask.Install), star()
	w.Doc.Edit("Import", before)
	w.Settle()
	w.Tap("Compare with the model")
	w.Expect("Not proved direct: 12")
	w.Tap("Nothing could have relayed")
	w.Expect("No terrain: 12")
	w.Tap("Take the ground as flat")
	w.Expect("An offset of +10.0 dB cuts the RMSE from 10.0 dB to 0.0 dB")
	if w.Scene() != before {
		t.Fatal("the scene changed unasked")
	}
	w.Tap("Apply the exponent") // 100 dB over three decades
	if got := w.Scene().Exponent.Value; got != 3.33 {
		t.Errorf("the exponent is %g, want 3.33", got)
	}
	w.Expect("3.33 is already in use")
	w.Doc.Undo()
	w.Settle()
	if w.Scene() != before {
		t.Error("the calibration was more than one undo step")
	}
	w.Tap("Pin all links")
	if got := len(w.Scene().Pins); got != 12 {
		t.Errorf("%d pins, want 12", got)
	}
	w.Tap("Remove measurements")
	w.Expect("Receptions counted: 12 of 12") // the pins
	w.Tap("Release all pins")
	w.Expect("The scene has no measurements")
}

func TestTheComparisonOutlastsAChangeOfUnits(t *testing.T) {
	defer i18n.SetImperial(false)
	w := uitest.Open(t, star(), Install, ask.Install)
	w.Command("Measured against predicted")
	w.Tap("Nothing could have relayed")
	w.Tap("Take the ground as flat")
	w.UpdatePreferences(func(p *workspace.Preferences) { p.Imperial = true })
	i18n.SetImperial(true)
	w.Rebuild()
	w.Settle()
	w.Expect("Bias -10.0 dB, RMSE 10.0 dB")
	w.Tap("Points")
	w.Expect("0.62")
}

func TestAClickOnThePlotChoosesAPointToPin(t *testing.T) {
	scene := star()
	scene.Measured[4].SNRDB = -15
	w := uitest.Open(t, scene, Install, ask.Install)
	w.Command("Measured against predicted")
	w.Tap("Nothing could have relayed")
	w.Picture()
	w.Picture() // a plot waits for its second frame
	plot := w.Shell().Drawer.Front().Content.(*kit.Plot)
	plot.OnTap(plot.Frame().ToPixel(chart.Point{X: scene.Measured[0].SNRDB + 10, Y: -15}))
	w.Tap("Pin this link")
	if pins := w.Scene().Pins; len(pins) != 1 || pins[0].From != 105 || pins[0].SNRDB != -15 {
		t.Errorf("the pins are %+v", pins)
	}
}

package measured

import (
	"testing"

	"meshplan/app/ui/uitest"
	"meshplan/app/workspace"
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
	w, before := uitest.Open(t, model.NewScene(), Install), star()
	w.Doc.Edit("Import", before)
	w.Settle()
	w.Tap("Compare with the model")
	w.Expect("Not proved direct: 12")
	w.Tap("old.csv")
	w.Expect("No terrain: 12")
	w.Tap("Take missing terrain as flat")
	w.Expect("An offset of +10.0 dB cuts the RMSE from 10.0 dB to 0.0 dB")
	if w.Scene() != before {
		t.Fatal("the scene changed unasked")
	}
	w.Tap("Apply") // the exponent's: 100 dB over three decades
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
	w.Command("Measured against predicted")
	w.Expect("The scene has no measurements")
}

func TestTheComparisonOutlastsAChangeOfUnits(t *testing.T) {
	defer i18n.SetImperial(false)
	w := uitest.Open(t, star(), Install)
	w.Command("Measured against predicted")
	w.Tap("old.csv")
	w.Tap("Take missing terrain as flat")
	w.UpdatePreferences(func(p *workspace.Preferences) { p.Imperial = true })
	i18n.SetImperial(true)
	w.Rebuild()
	w.Settle()
	w.Expect("Bias -10.0 dB, RMSE 10.0 dB")
	w.Tap("Points")
	w.Expect("0.62")
}

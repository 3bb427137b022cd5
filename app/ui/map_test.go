package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/paulmach/orb"

	"meshplan/app/ui/uitest"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/geo"
)

func TestFitLeavesOutAFarNodeUntilItIsAskedAgain(t *testing.T) {
	for distanceM, leftOut := range map[float64]bool{30_000: false, 400_000: true} {
		town := model.Positions(demo.Scene().Nodes)
		stray := model.NewNode(99, "Stray")
		stray.Position = model.Some(geo.Destination(town[0], 90, distanceM))
		scene, err := demo.Scene().Add(stray)
		if err != nil {
			t.Fatal(err)
		}
		w := uitest.Open(t, scene)
		w.Picture()
		m, far := w.Shell().Map, []orb.Point{stray.Position.Value}
		if !m.Sees(town) || m.Sees(far) == leftOut {
			t.Errorf("with a node %.0f m away, the map shows %v", distanceM, m.Camera().Bound())
		}
		if leftOut {
			w.Expect("out of view: Stray")
		}
		m.FitScene()
		if !m.Sees(town) || !m.Sees(far) {
			t.Errorf("fitted again, the map shows %v", m.Camera().Bound())
		}
	}
}

func TestTheLegendUnfoldsUnderThePointer(t *testing.T) {
	w := uitest.Open(t, demo.Scene())
	m := w.Shell().Map
	var last *canvas.View
	m.Supply = func(camera canvas.Camera) *canvas.View {
		last = m.View(camera)
		return last
	}
	m.Redraw()
	w.Picture()
	for _, step := range []struct {
		aboveFoot float32
		folded    bool
	}{{200, true}, {5, false}, {200, true}} {
		m.MouseMoved(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(20, m.Size().Height-step.aboveFoot)}})
		w.Settle()
		if last.FoldLegend != step.folded {
			t.Errorf("with the pointer %v above the foot, folded is %v", step.aboveFoot, last.FoldLegend)
		}
	}
}

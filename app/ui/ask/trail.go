package ask

import (
	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/ui/kit"
	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/model"
)

// trailKey sorts after the keys of the answers' own overlays, so that the mark is drawn over them.
const trailKey = "trail"

// tie is a plot whose horizontal axis runs along a line on the map. The pointer on either marks the other.
type tie struct {
	*answer.Trail
	plot   *kit.Plot
	marked bool
}

func (v *View) tieToMap(plot *kit.Plot, trail *answer.Trail) {
	v.tie = &tie{Trail: trail, plot: plot}
	plot.OnHover = func(pixel chart.Point, inside bool) {
		v.mark(model.Opt[float64]{Value: plot.Frame().ToData(pixel).X, Set: inside})
	}
}

// followPointer marks the plot while the pointer is near its line on the map.
func (v *View) followPointer(at model.Opt[orb.Point]) {
	const reachUnits = 24
	if v.tie == nil || !v.shell.Side.Showing(v.page) {
		return
	}
	x, nearest := v.tie.Nearest(at.Value)
	camera := v.shell.Map.Camera()
	near := camera.Pixel(nearest).Sub(camera.Pixel(at.Value)).Len() <= reachUnits*camera.Scale
	v.mark(model.Opt[float64]{Value: x, Set: at.Set && near})
}

func (v *View) mark(x model.Opt[float64]) {
	x.Set = x.Set && !v.stale
	if v.tie == nil || !x.Set && !v.tie.marked {
		return
	}
	var overlay canvas.Overlay
	if x.Set {
		overlay.Live = v.tie.Mark(x.Value)
	}
	v.tie.marked = x.Set
	v.tie.plot.SetCursor(x)
	v.shell.Map.Set(trailKey, overlay)
}

func (v *View) untie() {
	v.mark(model.Opt[float64]{})
	v.tie = nil
}

// Package sketch is the map's tool for drawing an area or a route, corner by corner.
package sketch

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/paulmach/orb"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// ReachUnits is how close to a point a click must be to mean it.
const ReachUnits = 9

// Near reports whether the pointer means a point.
func Near(s *shell.Shell, at mapview.Pointer, point orb.Point) bool {
	camera := s.Map.Camera()
	return camera.Pixel(point).Sub(at.Pixel).Len() <= ReachUnits*camera.Scale
}

type drawing struct {
	*shell.Shell
	purpose model.AreaPurpose
	corners []orb.Point
	drawn   func(index int)
}

// Area returns the tool with which clicks outline an area. Once that is in the scene, drawn is given its index.
func Area(s *shell.Shell, purpose model.AreaPurpose, drawn func(index int)) *mapview.Tool {
	d := &drawing{Shell: s, purpose: purpose, drawn: drawn}
	hint := i18n.T("Click each corner, then the first again; Esc to stop.")
	switch purpose {
	case model.Route:
		hint = i18n.T("Click along the way, and the last point twice; Esc to stop.")
	case model.PermittedArea, model.NoGoArea:
		hint = i18n.T("Click each corner and the first again, or one spot twice.")
	}
	return &mapview.Tool{
		Hint: hint, Hover: d.hover, Tap: d.tap, Key: d.key,
		Done: func() {
			d.corners = nil
			s.Map.Set("tool", canvas.Overlay{})
		},
	}
}

// show draws the corners so far, and any that would come next.
func (d *drawing) show(next ...orb.Point) {
	sketched := model.Area{Purpose: d.purpose, Outline: slices.Concat(d.corners, next)}
	d.Map.Set("tool", canvas.Overlay{Live: sitingplot.Sketch(sketched)})
}

func (d *drawing) hover(p mapview.Pointer) desktop.Cursor {
	d.show(p.At)
	return desktop.CrosshairCursor
}

func (d *drawing) tap(p mapview.Pointer) {
	last := len(d.corners) - 1
	switch {
	case last >= 0 && Near(d.Shell, p, d.corners[last]):
		d.finish()
	case last >= 0 && Near(d.Shell, p, d.corners[0]):
		if d.purpose == model.Route { // a round trip
			d.corners = append(d.corners, d.corners[0])
		}
		d.finish()
	default:
		d.corners = append(d.corners, geo.Snap(p.At))
		d.show()
	}
}

func (d *drawing) key(key fyne.KeyName) (taken bool) {
	switch key {
	case fyne.KeyReturn, fyne.KeyEnter:
		d.finish()
	case fyne.KeyBackspace, fyne.KeyDelete:
		d.corners = d.corners[:max(len(d.corners)-1, 0)]
		d.show()
	default:
		return false
	}
	return true
}

func (d *drawing) finish() {
	index := len(d.Scene().Areas)
	scene, err := area.Put(d.Scene(), index, model.Area{Purpose: d.purpose, Outline: d.corners})
	if err != nil {
		d.Notify(kit.Problem(err))
		return
	}
	d.Map.SetTool(nil)
	d.Doc.Edit(i18n.T("Draw an area or a route"), scene)
	d.drawn(index)
}

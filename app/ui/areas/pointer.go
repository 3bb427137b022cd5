package areas

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"meshplan/app/ui/mapview"
	"meshplan/app/ui/sketch"
	"meshplan/canvas/draw"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// extendTool lets a tool select an area by its outline and drag the handles of the selected one. A click inside
// an area stays the tool's own, because an area may fill the whole view.
func (a *areas) extendTool(tool *mapview.Tool) {
	usual := *tool
	tool.Hover = func(p mapview.Pointer) desktop.Cursor {
		cursor := usual.Hover(p)
		if _, ok := a.handleAt(p); ok {
			return desktop.CrosshairCursor
		}
		if _, ok := a.outlineAt(p); ok {
			return desktop.PointerCursor
		}
		return cursor
	}
	tool.Tap = func(p mapview.Pointer) {
		index, ok := a.outlineAt(p)
		if !ok || onMesh(p) {
			usual.Tap(p)
			return
		}
		a.Doc.Select()
		a.open(index)
	}
	tool.Drag = func(p mapview.Pointer) *mapview.Drag {
		if h, ok := a.handleAt(p); ok {
			return a.drag(h)
		}
		return usual.Drag(p)
	}
	tool.Key = func(key fyne.KeyName) (taken bool) {
		if index, ok := a.selected(); ok && key == fyne.KeyDelete && len(a.Doc.Selection()) == 0 {
			a.remove(index)
			return true
		}
		return usual.Key != nil && usual.Key(key)
	}
}

// onMesh reports whether the pointer is on a node or a link, which come before areas.
func onMesh(p mapview.Pointer) bool {
	return len(p.Picker.Nodes(p.Pixel)) > 0 || p.Picker.Link(p.Pixel)[0] != nil
}

// outlineAt returns the index of an area whose outline is under the pointer.
func (a *areas) outlineAt(p mapview.Pointer) (index int, found bool) {
	camera := a.Map.Camera()
	pixel := func(at orb.Point) orb.Point {
		on := camera.Pixel(at)
		return orb.Point{on.X, on.Y}
	}
	pointer, reachPx := orb.Point{p.Pixel.X, p.Pixel.Y}, sketch.ReachUnits*camera.Scale
	// Latitudes rule out nearly every side of thousands of parcels, and cost nothing to compare.
	north := camera.Point(draw.Point{X: p.Pixel.X, Y: p.Pixel.Y - reachPx}).Lat()
	south := camera.Point(draw.Point{X: p.Pixel.X, Y: p.Pixel.Y + reachPx}).Lat()
	for i, shown := range slices.Backward(a.Scene().Areas) {
		for k := range min(max(sitingplot.Sides(shown), 1), len(shown.Outline)) {
			from, to := shown.Outline[k], shown.Outline[(k+1)%len(shown.Outline)]
			if min(from.Lat(), to.Lat()) > north || max(from.Lat(), to.Lat()) < south {
				continue
			}
			if planar.DistanceFromSegment(pixel(from), pixel(to), pointer) <= reachPx {
				return i, true
			}
		}
	}
	return 0, false
}

// under returns the index of the area whose outline is under the pointer, or else of the smallest around it.
func (a *areas) under(p mapview.Pointer) (index int, found bool) {
	index, found = a.outlineAt(p)
	if found {
		return index, true
	}
	all := a.Scene().Areas
	for i, around := range all {
		if area.Contains(around, p.At) && (!found || area.Km2(around) < area.Km2(all[index])) {
			index, found = i, true
		}
	}
	return index, found
}

// handle is a corner of an area, or the middle of the side that follows that corner.
type handle struct {
	area, corner int
	between      bool
}

func (a *areas) handleAt(p mapview.Pointer) (h handle, found bool) {
	index, ok := a.selected()
	if !ok {
		return h, false
	}
	chosen := a.Scene().Areas[index]
	if !sitingplot.HasHandles(chosen, a.Map.Camera()) {
		return h, false
	}
	near := func(point orb.Point) bool { return sketch.Near(a.Shell, p, point) }
	if corner := slices.IndexFunc(chosen.Outline, near); corner >= 0 {
		return handle{area: index, corner: corner}, true
	}
	corner := slices.IndexFunc(sitingplot.Midpoints(chosen), near)
	return handle{area: index, corner: corner, between: true}, corner >= 0
}

// drag moves a corner, or pulls a new one out of a side. The whole drag is one step to undo.
func (a *areas) drag(h handle) *mapview.Drag {
	before := a.Scene()
	move := func(p mapview.Pointer) {
		outline := slices.Clone(before.Areas[h.area].Outline)
		if h.between {
			outline = slices.Insert(outline, h.corner+1, geo.Snap(p.At))
		} else {
			outline[h.corner] = geo.Snap(p.At)
		}
		// A shape that encloses nothing is passed over, and the last good one stays.
		if scene, err := reshaped(before, h.area, outline); err == nil {
			a.Doc.Gesture("reshape", i18n.T("Change the area"), scene)
		}
	}
	end := func(cancelled bool) {
		if cancelled {
			a.Doc.CancelGesture()
		}
		a.Doc.EndGesture()
	}
	return &mapview.Drag{Move: move, End: end}
}

func (a *areas) removeCorner(h handle) {
	a.Edit(i18n.T("Change the area"), func(scene *model.Scene) (*model.Scene, error) {
		outline := slices.Delete(slices.Clone(scene.Areas[h.area].Outline), h.corner, h.corner+1)
		return reshaped(scene, h.area, outline)
	})
}

func reshaped(scene *model.Scene, index int, outline []orb.Point) (*model.Scene, error) {
	changed := scene.Areas[index]
	changed.Outline = outline
	return area.Put(scene, index, changed)
}

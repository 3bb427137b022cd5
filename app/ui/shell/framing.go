package shell

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// FitScene shows the nodes that are on or, if there are none, all that have a position, or else its centre.
// It leaves out a few that are far from the rest, unless the map shows just the rest already.
func (m *Map) FitScene() {
	const aroundCentreM = 5000
	scene := m.shell.Scene()
	nodes := scene.Active()
	if len(nodes) == 0 {
		nodes = scene.Nodes
	}
	mesh, far := canvas.Outliers(nodes)
	box := geo.Bound(model.Positions(mesh))
	switch {
	case len(far) > 0 && m.Fits(box):
		m.Fit(geo.Bound(model.Positions(nodes)))
	case len(far) > 0:
		m.Fit(box)
		m.shell.Notify(i18n.T("Far from the rest, and out of view: %s. Fit the scene again to see them.", answer.Names(far)))
	case len(mesh) > 0:
		m.Fit(box)
	case scene.Centre.Set:
		m.Fit(geo.Pad(scene.Centre.Value.Bound(), aroundCentreM))
	}
}

// FitNodes shows those of some nodes that have a position, except a few that are far from the rest.
func (m *Map) FitNodes(nodes []*model.Node) {
	if mesh, _ := canvas.Outliers(nodes); len(mesh) > 0 {
		m.Fit(geo.Bound(model.Positions(mesh)))
	}
}

// Frame shows some points. The map moves only if one is out of view, or they are too close together to make out.
func (m *Map) Frame(points []orb.Point) {
	m.TakeSize() // the drawer may have just opened
	if len(points) == 1 {
		m.Reveal(points[0])
	}
	if len(points) < 2 {
		return
	}
	const closestZoom, usedShare = 16, 0.7
	box, camera := geo.Bound(points), m.Camera()
	fitted := camera.Fitted(box) // which stops short of the scale of a few hundred metres
	spare := usedShare * float64(min(camera.Size.X, camera.Size.Y)) / fitted.Pixel(box.Min).Sub(fitted.Pixel(box.Max)).Len()
	if spare > 1 {
		fitted = fitted.Zoomed(min(fitted.Zoom+math.Log2(spare), closestZoom), fitted.Pixel(box.Center()))
	}
	if fitted.Zoom > camera.Zoom+1 || !m.Sees(points) {
		m.SetCamera(fitted)
	}
}

// Sees reports whether all these points are in view.
func (m *Map) Sees(points []orb.Point) bool {
	view := m.Camera().Bound()
	return !slices.ContainsFunc(points, func(p orb.Point) bool { return !geo.Contains(view, p) })
}

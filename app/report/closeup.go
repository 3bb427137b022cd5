package report

import (
	"math"

	"meshplan/app/placewords"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/storage/paper"
)

const (
	closeUpHeight = 95  // mm
	closeUpSpanM  = 900 // across the page: near enough for single houses, and wide enough for the way there
)

// closeUpView shows the streets and tracks around a site, with a cross on the spot.
func (w *writer) closeUpView(site *link.Site) *canvas.View {
	camera := canvas.Camera{Size: pixels(paper.Width, closeUpHeight), Scale: pixelScale, Zoom: 15}.LookingAt(site.At)
	spanM := max(closeUpSpanM, 3*site.Node.UncertaintyM())
	camera.Zoom = camera.LimitZoom(camera.Zoom + math.Log2(camera.MetresPerPixel(site.At)*float64(camera.Size.X)/spanM))
	scene := w.table.Scene.With(func(s *model.Scene) { s.Nodes = []*model.Node{site.Node} })
	view := &canvas.View{
		Camera: camera, Ground: w.ground,
		Still: &canvas.Still{Theme: canvas.Light, Scene: scene, Hide: canvas.Hidden{Links: true, Legend: true}},
	}
	view.Add(canvas.Overlay{Under: func(p *canvas.Pen) {
		stroke, centre := draw.Stroke{Colour: p.Theme.Unlikely, Width: 2}, p.Pixel(site.At)
		p.Ring(site.At, 26, stroke)
		for _, way := range []draw.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			p.List.Line(centre.Add(way.Mul(p.Px(20))), centre.Add(way.Mul(p.Px(38))), p.Scaled(stroke))
		}
	}})
	return view
}

// whereabouts says where a site is by the names of places. It may be empty.
func (w *writer) whereabouts(site *link.Site) string {
	if w.options.Workspace == nil {
		return ""
	}
	return placewords.Whereabouts(w.options.Workspace.Places(w.table.Scene).Locate(site.At))
}

// findingTheSpot opens a site's sheet.
func (w *writer) findingTheSpot(sheet int, site *link.Site) {
	if words := w.whereabouts(site); words != "" {
		w.Paragraph(paper.Body.Strong(), i18n.T("%s: %s.", i18n.T("Where"), words))
	}
	w.Figure(w.closeUps[sheet])
}

// recordFacts is what the user has noted of a site.
func (w *writer) recordFacts(n *model.Node) (lines [][2]string) {
	if n.Status.Set {
		lines = append(lines, [2]string{label("site_status"), n.Status.Value.Label().String()})
	}
	if w.options.Contacts && n.Contact != "" {
		lines = append(lines, [2]string{label("contact"), n.Contact})
	}
	return lines
}

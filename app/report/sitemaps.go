package report

import (
	"math"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/link"
	"meshplan/storage/paper"
)

const (
	siteMapHeight = 74  // mm
	closeUpSpanM  = 600 // across: near enough for single houses, and wide enough for the way there
)

// sitePictures is the two maps that stand side by side on a site's sheet.
type sitePictures struct{ closeUp, neighbours *paper.Picture }

func (w *writer) drawSite(index int) (p sitePictures, err error) {
	const scale = 0.85 * pixelScale // smaller names, for a small map
	camera := canvas.Camera{Size: pixels((paper.Width-paper.Gutter)/2, siteMapHeight), Scale: scale}
	p.closeUp, err = w.drawMap(w.closeUpView(camera, w.table.Sites[index]))
	if err != nil {
		return p, err
	}
	p.neighbours, err = w.drawMap(w.neighboursView(camera, index))
	return p, err
}

// closeUpView shows the streets and tracks around a site, which is in its middle.
func (w *writer) closeUpView(camera canvas.Camera, site *link.Site) *canvas.View {
	camera.Zoom = 15
	camera = camera.LookingAt(site.At)
	spanM := max(closeUpSpanM, 3*site.Node.UncertaintyM())
	camera.Zoom = camera.LimitZoom(camera.Zoom + math.Log2(camera.MetresPerPixel(site.At)*float64(camera.Size.X)/spanM))
	scene := w.table.Scene.With(func(s *model.Scene) { s.Nodes = []*model.Node{site.Node} })
	return &canvas.View{
		Camera: camera, Ground: w.ground,
		Still: &canvas.Still{Theme: canvas.Light, Scene: scene, Hide: canvas.Hidden{Links: true, Names: true, Lobes: true, Legend: true}},
	}
}

// neighboursView shows a site with its strongest neighbours, and no other node.
func (w *writer) neighboursView(camera canvas.Camera, index int) *canvas.View {
	site, pairs := w.table.Sites[index], drawable(w.neighboursOf(index))
	nodes := []*model.Node{site.Node}
	for i := range pairs {
		nodes = append(nodes, pairs[i].B.Node)
	}
	still := *w.overview.Still
	still.Scene = still.Scene.With(func(s *model.Scene) { s.Nodes = nodes })
	still.Hide = canvas.Hidden{Links: true, Legend: true}
	still.Under = []canvas.Layer{func(p *canvas.Pen) {
		for i := range pairs {
			stroke := draw.Stroke{Colour: verdictColour(&pairs[i]), Width: 1.8}
			p.Line(p.Casing(stroke), site.At, pairs[i].B.At)
			p.Line(stroke, site.At, pairs[i].B.At)
		}
	}}
	return &canvas.View{
		Camera: camera.FittedWithNames(nodes),
		Ground: w.ground, Still: &still, Links: still.Links, Selected: []*model.Node{site.Node},
	}
}

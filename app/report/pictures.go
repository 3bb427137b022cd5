package report

import (
	"image"
	"iter"
	"strings"
	"unicode"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/canvas/paint"
	"meshplan/canvas/profile"
	"meshplan/model"
	"meshplan/model/work"
	"meshplan/storage/paper"
)

// Pictures are drawn at about 230 dots to the inch, with labels about as large as the type in tables.
const (
	pixelsPerMM = 9
	pixelScale  = 2.1
)

func pixels(widthMM, heightMM float64) image.Point {
	return image.Pt(int(widthMM*pixelsPerMM), int(heightMM*pixelsPerMM))
}

// drawPictures draws the site maps and the profiles on all cores. They are nearly all of a report's work.
func (w *writer) drawPictures(progress work.Progress) error {
	w.siteMaps, w.plots = make([]*paper.Picture, len(w.sheets)), make([]*paper.Picture, len(w.profiles))
	w.closeUps = make([]*paper.Picture, len(w.sheets))
	return work.Each(w.ctx, len(w.siteMaps)+len(w.plots), progress, func(i int) (err error) {
		if page := i - len(w.siteMaps); page >= 0 {
			w.plots[page] = plot(profile.Plot{Link: w.detail(w.profiles[page])})
			return nil
		}
		if w.closeUps[i], err = w.drawMap(w.closeUpView(w.table.Sites[w.sheets[i]])); err != nil {
			return err
		}
		w.siteMaps[i], err = w.drawMap(w.siteView(w.sheets[i]))
		return err
	})
}

func (w *writer) drawMap(view *canvas.View) (*paper.Picture, error) {
	img, err := canvas.Picture(w.ctx, *view)
	if err != nil {
		return nil, err
	}
	return paper.NewMap(img), nil
}

// siteView shows a site with its strongest neighbours, and no other node.
func (w *writer) siteView(index int) *canvas.View {
	const scale = 0.85 * pixelScale // smaller names, for a small map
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
	camera := canvas.Camera{Size: pixels(siteMapWidth, backPicturesHeight), Scale: scale}
	return &canvas.View{
		Camera: camera.FittedWithNames(nodes),
		Ground: w.ground, Still: &still, Links: still.Links, Selected: []*model.Node{site.Node},
	}
}

// foreignCharacters is a paper.Foreign that draws emoji and other scripts as the window does.
func foreignCharacters(text string, inFont func(rune) bool) iter.Seq2[string, image.Image] {
	const lineHeight = 1.3
	style := paint.TextStyle{SizePx: paper.ForeignSizePx, Colour: paper.Ink}
	foreign := func(r rune) bool { return !inFont(r) && !unicode.IsSpace(r) }
	return func(yield func(string, image.Image) bool) {
		for character := range paint.Characters(text) {
			var picture image.Image
			if strings.ContainsFunc(character, foreign) && paint.Knows([]rune(character)[0]) {
				img := image.NewRGBA(image.Rect(0, 0, int(style.Width(character)), int(lineHeight*style.SizePx)))
				paint.On(img).Write(character, paint.Point{Y: style.SizePx}, style)
				picture = img
			}
			if !yield(character, picture) {
				return
			}
		}
	}
}

package report

import (
	"image"
	"iter"
	"strings"
	"unicode"

	"meshplan/app/answer"
	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/paint"
	"meshplan/canvas/profile"
	"meshplan/model/work"
	"meshplan/storage/paper"
)

// Pictures are drawn at about 200 dots to the inch, with labels about as large as the type in tables.
const (
	pixelsPerMM = 8
	pixelScale  = 1.87
)

const usualPlotHeight = 62

func pixels(widthMM, heightMM float64) image.Point {
	return image.Pt(int(widthMM*pixelsPerMM), int(heightMM*pixelsPerMM))
}

// drawPictures draws the sites' maps and the profiles on all cores. They are most of a report's work.
func (w *writer) drawPictures(progress work.Progress) error {
	w.sitePictures = make([]sitePictures, len(w.sheets))
	w.linkPictures = answer.Each(w.profiles, w.planProfile)
	return work.Each(w.ctx, len(w.sheets)+len(w.profiles), progress, func(i int) (err error) {
		if i < len(w.sheets) {
			w.sitePictures[i], err = w.drawSite(w.sheets[i])
			return err
		}
		l := &w.linkPictures[i-len(w.sheets)]
		l.plot = plot(profile.Plot{Link: l.Detail}, l.plotHeight)
		return nil
	})
}

func plot(picture chart.Picture, heightMM float64) *paper.Picture {
	size := pixels(paper.Width, heightMM)
	img, _ := picture.Draw(chart.View{Width: size.X, Height: size.Y, Scale: pixelScale, Theme: chart.Paper})
	return paper.NewPlot(img)
}

func (w *writer) drawMap(view *canvas.View) (*paper.Picture, error) {
	img, err := canvas.Picture(w.ctx, *view)
	if err != nil {
		return nil, err
	}
	return paper.NewMap(img), nil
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

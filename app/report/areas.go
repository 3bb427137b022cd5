package report

import (
	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/question/sited"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// areaPages shows the scene's areas and routes on a map of their own, and lists them, unless each has had its chapter.
func (w *writer) areaPages() error {
	const mostNamed = 30
	scene := w.table.Scene
	if len(scene.Areas) == w.routeChapters {
		return nil
	}
	t := answer.Table{Columns: []answer.Column{{Title: label("name")}, {Title: i18n.T("Purpose")}, {Title: i18n.T("Size")}}}
	e := answer.Evidence{Overlay: sitingplot.Areas(scene.Areas, canvas.Light)}
	var middles []orb.Point
	for i, a := range scene.Areas {
		t.Add(answer.Words(area.Label(scene, i)), answer.Words(a.Purpose.Label().String()), sited.AreaSize(a))
		e.Extent = append(e.Extent, a.Outline...)
		middles = append(middles, middleOf(a))
	}
	e.Overlay.DimLinks = true
	e.Overlay.Live = func(p *canvas.Pen) {
		for i := range min(len(middles), mostNamed) {
			p.Label(middles[i], draw.Point{Y: 14}, area.Label(scene, i), p.Theme.Accent)
		}
	}
	w.chapterWithRoom(i18n.T("Areas and routes"), leastMapHeight)
	if err := w.answerMap(e); err != nil {
		return err
	}
	w.answerTable(t, mostAnswerRows)
	return nil
}

func middleOf(a model.Area) (middle orb.Point) {
	switch {
	case area.IsPolygon(a):
		return geo.Bound(a.Outline).Center()
	case len(a.Outline) > 0:
		return geo.Between(a.Outline[(len(a.Outline)-1)/2], a.Outline[len(a.Outline)/2], 0.5)
	}
	return middle
}

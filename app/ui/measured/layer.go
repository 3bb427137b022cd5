package measured

import (
	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/survey"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
)

var (
	trackStroke = draw.Stroke{Colour: canvas.Light.Accent, Width: 2}
	heardMark   = draw.Symbol{Shape: draw.Circle, RadiusPx: 4, Fill: canvas.Light.Solid}
	missedMark  = draw.Symbol{Shape: draw.Cross, RadiusPx: 5, Fill: canvas.Light.Unlikely}
)

// walkLayer draws the track, a mark for each direct frame, and where the user is.
func walkLayer(trail []model.TrackPoint, frames []survey.Event, here model.Opt[orb.Point]) canvas.Layer {
	track := answer.Each(trail, func(p model.TrackPoint) orb.Point { return p.At })
	return func(pen *canvas.Pen) {
		if len(track) > 1 {
			pen.Line(trackStroke, track...)
		}
		for _, e := range frames {
			mark := heardMark
			if e.Kind == survey.Missed {
				mark = missedMark
			}
			if e.Frame.ToAt.Set && e.Frame.HopsAway.Value == 0 {
				pen.Marker(e.Frame.ToAt.Value, mark.Shape, mark.RadiusPx, mark.Fill)
			}
		}
		if here.Set {
			pen.Ring(here.Value, 10, trackStroke)
			pen.Label(here.Value, draw.Point{Y: -21}, i18n.T("I am here"), pen.Theme.Text)
		}
	}
}

func walkLegend() *canvas.Legend {
	return &canvas.Legend{Title: i18n.T("Survey"), Entries: []canvas.LegendEntry{
		{Label: i18n.T("Your track"), Stroke: trackStroke},
		{Label: i18n.T("Heard directly"), Symbol: heardMark},
		{Label: i18n.T("Not heard"), Symbol: missedMark},
	}}
}

package capacityplot

import (
	"cmp"
	"image"
	"math"

	"meshplan/canvas/chart"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
)

// history shows the followed member's SNR and SF over time.
func history(s *capacity.Study) chart.Picture { return historyPicture{s} }

type historyPicture struct{ *capacity.Study }

// Draw shows as many ticks as can be told apart, but always the whole of a track.
func (h historyPicture) Draw(view chart.View) (*image.RGBA, chart.Frame) {
	const unitsPerTick = 4
	moments := h.History
	if room := int(float64(view.Width) / cmp.Or(view.Scale, 1) / unitsPerTick); !h.Cell.Walks() {
		moments = moments[:min(room, len(moments))]
	}
	return historyCharts(h.Study, moments).Draw(view)
}

func historyCharts(s *capacity.Study, moments []capacity.Moment) chart.Picture {
	faded := chart.Line{Name: i18n.T("with fading"), Colour: chart.Grey, Width: 1}
	mean := chart.Line{Name: i18n.T("without fading"), Colour: chart.Blue}
	link := chart.Line{Name: capacity.PerLink.String(), Colour: ruleColours[capacity.PerLink], Steps: true, Width: 1.5}
	cell := chart.Line{Name: capacity.PerCell.String(), Colour: ruleColours[capacity.PerCell], Steps: true, Width: 1}
	held := func(rung int) float64 {
		if !s.Ladder.Reaches(rung) {
			return math.NaN()
		}
		return float64(rung)
	}
	for tick, m := range moments {
		x := float64(tick)
		faded.Points = append(faded.Points, chart.Point{X: x, Y: m.SNRDB})
		mean.Points = append(mean.Points, chart.Point{X: x, Y: m.MeanDB})
		link.Points = append(link.Points, chart.Point{X: x, Y: held(m.Link)})
		cell.Points = append(cell.Points, chart.Point{X: x, Y: held(m.Cell)})
	}
	name := i18n.T("Member %d", s.Cell.Followed+1)
	if s.Cell.Coordinator != nil {
		name = s.Cell.Nodes[s.Cell.Followed].Node.Label()
	}
	const gutter = 54
	time, modes := chart.Axis{Span: chart.Span{Max: float64(len(moments))}, Whole: true}, chart.Axis{Gutter: gutter}
	fastest, slowest := s.Ladder[0], s.Ladder[len(s.Ladder)-1]
	signal := chart.Chart{
		Title: i18n.T("%s: SNR, dB", name), X: time, Y: chart.Axis{Gutter: gutter},
		Marks: []chart.Mark{faded, mean,
			chart.Rule{At: fastest.NeedDB, Label: fastest.String(), Dashed: true}, chart.Rule{At: slowest.NeedDB, Label: slowest.String(), Dashed: true},
		},
	}
	for _, m := range s.Ladder {
		modes.Categories = append(modes.Categories, m.String())
	}
	choice := chart.Chart{Title: i18n.T("Its SF, tick by tick"), X: time, Y: modes, Marks: []chart.Mark{cell, link}}
	return chart.Grid{Columns: 1, Pictures: []chart.Picture{withNotice(signal, s), choice}}
}

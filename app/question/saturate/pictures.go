package saturate

import (
	"meshplan/app/question/simulated"
	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
)

// plots shows utilisation and delivery against the size of the mesh.
func plots(s *whatif.Saturation) chart.Picture {
	delivery, _, utilisation := simulated.Columns()
	busy := bySize(s, study.PeakUtilisation, utilisation.Title, chart.Red)
	busy.Marks = append(busy.Marks, chart.Rule{At: 100 * s.Limit, Dashed: true, Label: i18n.T("saturated")})
	return chart.Grid{Columns: 2, Pictures: []chart.Picture{busy, bySize(s, s.Delivery, delivery.Title, chart.Blue)}}
}

func bySize(s *whatif.Saturation, f study.Figure, title string, colour chart.Colour) chart.Chart {
	band, line, dots := chart.Area{Colour: colour, Fill: chart.Tinted}, chart.Line{Colour: colour}, chart.Scatter{Colour: colour}
	for _, o := range s.Sizes {
		if !o.Estimates[f].Set {
			continue
		}
		e, x := o.Estimates[f].Value.Scale(100), float64(o.Size())
		dot := chart.Dot{At: chart.Point{X: x, Y: e.Mean}}
		if o == s.Baseline {
			dot.Label = i18n.T("today")
		}
		band.Upper, band.Lower = append(band.Upper, chart.Point{X: x, Y: e.High}), append(band.Lower, chart.Point{X: x, Y: e.Low})
		line.Points, dots.Dots = append(line.Points, dot.At), append(dots.Dots, dot)
	}
	marks := []chart.Mark{band, line, dots}
	if s.Nodes.Set {
		marks = append(marks, chart.Rule{At: s.Nodes.Value.Mean, Upright: true, Dashed: true})
	}
	return chart.Chart{Title: title, X: chart.Axis{Title: i18n.T("Nodes"), Whole: true}, Y: chart.Axis{Unit: "%", Zero: true}, Marks: marks}
}

// crowd shows where the newcomers of a saturated mesh were imagined.
func crowd(s *whatif.Saturation) canvas.Overlay {
	var newcomers []*model.Node
	for _, n := range s.Saturated().Report.Nodes {
		if _, known := s.Baseline.Links().Index(n.Node.ID); !known {
			newcomers = append(newcomers, n.Node)
		}
	}
	if len(newcomers) == 0 {
		return canvas.Overlay{}
	}
	m := simulated.NewMarking(i18n.T("Saturation"))
	m.Paint(newcomers, simulated.Bad, i18n.T("imagined nodes"))
	m.Over = func(p *canvas.Pen) {
		for _, n := range newcomers {
			p.Marker(n.Position.Value, draw.Circle, 3, simulated.Bad)
		}
		p.Names()
	}
	return m.Overlay
}

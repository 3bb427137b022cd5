package capacityplot

import (
	"math"

	"meshplan/canvas/chart"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
	"meshplan/model/stats"
)

// sizes shows what each rule carries, and whom it reaches, against the number of members.
func sizes(s *capacity.Study) chart.Picture {
	rate := bySize(s, func(r capacity.Result, rule capacity.Rule) stats.Estimate { return r.Rules[rule].PPS })
	rate.Title = capacity.PPS.String()
	reach := bySize(s, func(r capacity.Result, rule capacity.Rule) stats.Estimate {
		return r.Rules[rule].Reach.Scale(100 / float64(r.Members))
	})
	reach.Title, reach.Y.Unit, reach.Y.Span = i18n.T("Members reached"), "%", chart.Span{Max: 105}
	return chart.Grid{Columns: 2, Pictures: []chart.Picture{withNotice(rate, s), reach}}
}

// bySize draws a line for each rule, along a logarithmic axis.
func bySize(s *capacity.Study, figure func(capacity.Result, capacity.Rule) stats.Estimate) chart.Chart {
	const margin = 0.08
	place := func(members int) float64 { return math.Log10(float64(members)) }
	own := place(s.Result.Members)
	c := chart.Chart{
		X:     chart.Axis{Title: i18n.T("Members"), Span: chart.Span{Min: -margin, Max: place(s.Sizes[len(s.Sizes)-1].Members) + margin}},
		Y:     chart.Axis{Zero: true},
		Marks: []chart.Mark{chart.Rule{At: own, Upright: true, Dashed: true}},
	}
	for _, r := range s.Sizes {
		if at := place(r.Members); at == own || math.Abs(at-own) > 2*margin { // or two labels would overlap
			c.X.Ticks = append(c.X.Ticks, chart.Tick{At: at, Label: i18n.Number(float64(r.Members), 0)})
		}
	}
	for _, rule := range capacity.Rules {
		line := chart.Line{Colour: ruleColours[rule]}
		dots := chart.Scatter{Name: rule.String(), Colour: line.Colour, Shape: chart.Shape(rule), Radius: 3}
		for _, r := range s.Sizes {
			e := figure(r, rule)
			dot := chart.Dot{At: chart.Point{X: place(r.Members), Y: e.Mean}, Spread: chart.Point{Y: e.HalfWidth()}}
			line.Points, dots.Dots = append(line.Points, dot.At), append(dots.Dots, dot)
		}
		c.Marks = append(c.Marks, line, dots)
	}
	return c
}

// Package capacityplot draws the pictures of the capacity study.
package capacityplot

import (
	"meshplan/canvas/chart"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
)

// sfColours run from dark to light, so that their order shows under any colour blindness.
var sfColours = [...]chart.Colour{
	{Light: 0x2445C8, Dark: 0x4A68E8}, {Light: 0x1C8FD9, Dark: 0x35A4EA}, {Light: 0x14AE93, Dark: 0x27C0A2},
	{Light: 0x7AC74F, Dark: 0x8AD35F}, {Light: 0xF2C12E, Dark: 0xF6D04D}, {Light: 0xE8661C, Dark: 0xFF8347},
}

// modeColour is the colour of a mode in every picture and on the map.
func modeColour(m capacity.Mode) chart.Colour { return sfColours[m.SF-capacity.FastestSF] }

var ruleColours = [...]chart.Colour{
	capacity.Static: chart.Grey, capacity.PerCell: chart.Orange, capacity.PerLink: chart.Accent, capacity.Oracle: chart.Purple,
}

// tradeoff shows capacity against reach for the four rules.
func tradeoff(s *capacity.Study) chart.Picture {
	members, most := float64(s.Result.Members), 0.0
	c := chart.Chart{
		Title: i18n.T("Capacity against reach in a TDMA cell"),
		X:     chart.Axis{Title: i18n.T("Members reached"), Span: chart.Span{Max: 1.08 * members}, Whole: true},
		Marks: []chart.Mark{chart.Rule{At: members, Upright: true, Dashed: true, Label: i18n.T("all members")}},
	}
	for _, rule := range capacity.Rules {
		f := s.Result.Rules[rule]
		most = max(most, f.PPS.High)
		c.Marks = append(c.Marks, chart.Scatter{
			Name: rule.String(), Colour: ruleColours[rule], Shape: chart.Shape(rule), Radius: 5,
			Dots: []chart.Dot{{
				At: chart.Point{X: f.Reach.Mean, Y: f.PPS.Mean}, Spread: chart.Point{X: f.Reach.HalfWidth(), Y: f.PPS.HalfWidth()},
				Label: rule.String() + " " + i18n.Number(f.PPS.Mean, 2),
			}},
		})
	}
	c.Y = chart.Axis{Title: capacity.PPS.String(), Span: chart.Span{Max: 1.2 * most}, Zero: true}
	return withNotice(c, s)
}

// withNotice puts the warning about missing terrain, if any, on a chart, so that exports carry it.
func withNotice(c chart.Chart, s *capacity.Study) chart.Chart {
	if members, track := s.TerrainGaps(); members > 0 || track {
		c.Title = i18n.T("%s (terrain is missing)", c.Title)
	}
	return c
}

// ladder shows SNR against distance over the band of each SF: the study's link, or a scene's members.
func ladder(s *capacity.Study) chart.Picture {
	unit, slowest := i18n.LongUnit(), s.Ladder[len(s.Ladder)-1]
	snr := chart.Span{Min: slowest.NeedDB - 5, Max: s.Ladder[0].NeedDB + 12}
	var farM float64
	var marks []chart.Mark
	if s.Cell.Coordinator == nil {
		farM = max(1.3*s.Cell.RangeM(slowest.NeedDB), 1.1*s.Cell.RadiusM)
		marks = discMarks(s, farM)
	} else {
		for _, m := range s.Cell.Nodes {
			farM, snr = max(farM, 1.08*m.DistanceM, 100), chart.Span{Min: min(snr.Min, m.SNRDB-3), Max: max(snr.Max, m.SNRDB+3)}
		}
		marks = memberMarks(s)
	}
	c := chart.Chart{
		Title: i18n.T("Distance, SNR and SF"),
		X:     chart.Axis{Unit: unit.Symbol.String(), Span: chart.Span{Max: farM / unit.SizeM}},
		Y:     chart.Axis{Title: i18n.T("SNR, dB"), Span: snr},
	}
	top := snr.Max
	for _, m := range s.Ladder {
		band := chart.Box{X: c.X.Span, Y: chart.Span{Min: m.NeedDB, Max: top}}
		c.Marks = append(c.Marks, chart.Boxes{Name: sfName(m), Colour: modeColour(m), Fill: chart.Washed, Boxes: []chart.Box{band}})
		top = m.NeedDB
	}
	c.Marks = append(c.Marks, marks...)
	return withNotice(c, s)
}

// sfModes has a mode for each SF, for a legend.
func sfModes() (modes []capacity.Mode) {
	for sf := capacity.FastestSF; sf <= capacity.SlowestSF; sf++ {
		modes = append(modes, capacity.Mode{SF: sf})
	}
	return modes
}

// sfName names a mode's colour in a legend, which both bandwidths share.
func sfName(m capacity.Mode) string { return capacity.Mode{SF: m.SF}.String() }

func discMarks(s *capacity.Study, farM float64) []chart.Mark {
	const points = 200
	unitM := i18n.LongUnit().SizeM
	curve, ends := chart.Line{Colour: chart.Ink}, chart.Scatter{Colour: chart.Ink, Radius: 2.5}
	for i := range points {
		distanceM := farM * float64(i+1) / points
		curve.Points = append(curve.Points, chart.Point{X: distanceM / unitM, Y: s.Cell.SNRDB(distanceM)})
	}
	for _, m := range s.Ladder {
		dot := chart.Dot{At: chart.Point{X: s.Cell.RangeM(m.NeedDB) / unitM, Y: m.NeedDB}, Side: chart.LeftOf}
		if !m.Wide {
			dot.Label = i18n.Distance(s.Cell.RangeM(m.NeedDB))
		}
		ends.Dots = append(ends.Dots, dot)
	}
	return []chart.Mark{chart.Rule{At: s.Cell.RadiusM / unitM, Upright: true, Dashed: true, Label: i18n.T("edge of the cell")}, curve, ends}
}

func memberMarks(s *capacity.Study) []chart.Mark {
	const mostLabels = 24
	reached, lost := chart.Scatter{Colour: chart.Ink, Radius: 3}, chart.Scatter{Colour: chart.Muted, Radius: 3.5, Hollow: true}
	for _, m := range s.WeakestFirst() {
		into := &reached
		if !s.Ladder.Reaches(s.Ladder.Rung(m.SNRDB)) {
			into, lost.Name = &lost, i18n.T("unreachable")
		}
		dot := chart.Dot{At: chart.Point{X: m.DistanceM / i18n.LongUnit().SizeM, Y: m.SNRDB}}
		if len(s.Cell.Nodes) <= mostLabels || len(reached.Dots) == 0 && into == &reached {
			dot.Label = m.Node.Label()
		}
		into.Dots = append(into.Dots, dot)
	}
	return []chart.Mark{reached, lost}
}

// hysteresis shows flips and capacity against hysteresis.
func hysteresis(s *capacity.Study) chart.Picture {
	return chart.Grid{Columns: 2, Pictures: []chart.Picture{
		sweep(s, capacity.Flips, i18n.T("Flips under churn"), i18n.T("Flips a tick")),
		sweep(s, capacity.PPS, i18n.T("Capacity under churn"), capacity.PPS.String()),
	}}
}

func sweep(s *capacity.Study, q capacity.Quantity, title, axisTitle string) chart.Chart {
	c := chart.Chart{
		Title: title, X: chart.Axis{Title: i18n.T("Hysteresis, dB")}, Y: chart.Axis{Title: axisTitle, Zero: true},
		Marks: []chart.Mark{chart.Rule{At: s.Cell.HysteresisDB, Upright: true, Dashed: true}},
	}
	for _, rule := range []capacity.Rule{capacity.PerCell, capacity.PerLink} {
		line := chart.Line{Colour: ruleColours[rule]}
		dots := chart.Scatter{Name: rule.String(), Colour: line.Colour, Shape: chart.Shape(rule), Radius: 3}
		band := chart.Area{Colour: line.Colour, Fill: chart.Tinted}
		for _, r := range s.Sweep {
			e := r.Rules[rule].Get(q)
			dot := chart.Dot{At: chart.Point{X: r.HysteresisDB, Y: e.Mean}}
			if r.HysteresisDB == s.Cell.HysteresisDB {
				dot.Label = i18n.Number(e.Mean, 3)
			}
			line.Points, dots.Dots = append(line.Points, dot.At), append(dots.Dots, dot)
			band.Upper = append(band.Upper, chart.Point{X: r.HysteresisDB, Y: e.High})
			band.Lower = append(band.Lower, chart.Point{X: r.HysteresisDB, Y: e.Low})
		}
		c.Marks = append(c.Marks, band, line, dots)
	}
	return withNotice(c, s)
}

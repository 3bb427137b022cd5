// Package sitingplot draws the evidence for a site, a mast or an aim, as plots and on the map, and the areas that
// guide a search.
package sitingplot

import (
	"meshplan/canvas/chart"
	"meshplan/canvas/profile"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/antenna"
	"meshplan/model/plan/siting/covering"
)

// Profiles draws the profiles of some legs, in rows of a number of them.
func Profiles(legs []siting.Leg, columns int) chart.Picture {
	grid := chart.Grid{Columns: min(columns, len(legs))}
	for _, leg := range legs {
		grid.Pictures = append(grid.Pictures, profile.Small{Link: leg.Detail()})
	}
	return grid
}

func marginAxis() chart.Axis { return chart.Axis{Title: i18n.T("Margin, dB")} }

// GoalLabel is a goal for people, with its figure.
func GoalLabel(m *antenna.Masts, goal antenna.Goal) string {
	switch goal {
	case antenna.FresnelClear:
		return i18n.T("%.0f %% of the Fresnel zone", 100*link.ClearShare)
	case antenna.EnoughMargin:
		return i18n.T("Margin of %s dB", i18n.Number(m.WantedDB, 1))
	}
	return goal.Label().String()
}

// RaiseLabel names the mast that changes.
func RaiseLabel(m *antenna.Masts, raise antenna.Raise) string {
	return [...]string{m.Link.A.Node.Label(), m.Link.B.Node.Label(), antenna.RaiseBoth.Label().String()}[raise]
}

// Masts draws the margin against the height of each mast and of both, with the least height for each
// goal marked on the curve of one of them. Heights are in i18n.ShortUnit.
func Masts(m *antenna.Masts, marked antenna.Raise) chart.Chart {
	unit, topM := i18n.ShortUnit(), topM(m, marked)
	point := func(r antenna.Rung) chart.Point { return chart.Point{X: r.HeightM / unit.SizeM, Y: r.MarginDB} }
	c := chart.Chart{
		X: chart.Axis{Title: i18n.T("Antenna height, %s", unit.Symbol.String()), Span: chart.Span{Max: topM / unit.SizeM}}, Y: marginAxis(),
		Marks: []chart.Mark{chart.Rule{At: m.WantedDB, Dashed: true}},
	}
	for _, raise := range antenna.Raises {
		line := chart.Line{Name: RaiseLabel(m, raise), Colour: chart.Palette(int(raise)), Dashed: raise != marked}
		for _, rung := range m.Ladders[raise].Rungs {
			if rung.HeightM <= topM {
				line.Points = append(line.Points, point(rung))
			}
		}
		c.Marks = append(c.Marks, line)
	}
	least := chart.Scatter{Colour: chart.Palette(int(marked))}
	for _, goal := range antenna.Goals {
		if rung := m.Ladders[marked].Least[goal]; rung.Set && rung.Value.HeightM <= topM {
			label := GoalLabel(m, goal) + ": " + i18n.Height(rung.Value.HeightM)
			least.Dots = append(least.Dots, chart.Dot{At: point(rung.Value), Label: label})
		}
	}
	c.Marks = append(c.Marks, least)
	if marked != antenna.RaiseBoth {
		now := antenna.Rung{HeightM: [...]float64{m.Link.A.HeightM, m.Link.B.HeightM}[marked], MarginDB: m.NowDB()}
		c.Marks = append(c.Marks, chart.Scatter{Colour: chart.Ink, Hollow: true, Dots: []chart.Dot{{At: point(now), Label: i18n.T("Now"), Side: chart.RightOf}}})
	}
	return c
}

// topM is the end of the axis of heights. It takes in the goals that a tower could reach, and the
// wanted margin in any case.
func topM(m *antenna.Masts, marked antenna.Raise) float64 {
	const leastM, towerM = 25, 200
	top := max(leastM, m.Link.A.HeightM, m.Link.B.HeightM)
	for goal, least := range m.Ladders[marked].Least {
		if least.Value.HeightM <= towerM || antenna.Goal(goal) == antenna.EnoughMargin {
			top = max(top, least.Value.HeightM)
		}
	}
	return 1.2 * top
}

// Aim draws the margins of the links against the antenna's azimuth.
func Aim(a *antenna.Aim) chart.Chart {
	const namedLines, mostLines = 6, 40
	c := chart.Chart{X: chart.Axis{Title: i18n.T("Azimuth"), Span: chart.Span{Max: 360}}, Y: marginAxis(), Marks: []chart.Mark{chart.Rule{}}}
	for deg := 0.0; deg <= 360; deg += 45 {
		c.X.Ticks = append(c.X.Ticks, chart.Tick{At: deg, Label: i18n.T("%.0f°", deg)})
	}
	for i := min(len(a.Links), mostLines) - 1; i >= 0; i-- {
		line := chart.Line{Colour: chart.Grey, Width: 1}
		if i < namedLines {
			line = chart.Line{Name: a.Links[i].B.Node.Label(), Colour: chart.Palette(i)}
		}
		for deg := range 361 {
			line.Points = append(line.Points, chart.Point{X: float64(deg), Y: a.MarginAtDB(i, float64(deg))})
		}
		c.Marks = append(c.Marks, line)
	}
	c.Marks = append(c.Marks, chart.Rule{At: a.AzimuthDeg, Upright: true, Dashed: true, Colour: chart.Ink, Label: i18n.T("%.0f°", a.AzimuthDeg)})
	return c
}

// Gains draws the share of the area that is covered as each site is added, with a label for each step.
func Gains(cover *covering.Plan, labels []string) chart.Chart {
	c := chart.Chart{
		X: chart.Axis{Title: i18n.T("New sites"), Whole: true, Span: chart.Span{Min: -0.3, Max: float64(len(cover.Steps)) + 0.5}},
		Y: chart.Axis{Title: i18n.T("Covered, %%"), Span: chart.Span{Max: 105}},
	}
	before := chart.Point{Y: 100 * cover.Before}
	line, dots := chart.Line{Points: []chart.Point{before}}, chart.Scatter{Dots: []chart.Dot{{At: before}}}
	for i, step := range cover.Steps {
		at := chart.Point{X: float64(i + 1), Y: 100 * step.Share}
		line.Points = append(line.Points, at)
		dots.Dots = append(dots.Dots, chart.Dot{At: at, Label: labels[i], Side: chart.Below})
	}
	c.Marks = []chart.Mark{chart.Rule{At: 100 * cover.Request.Share, Dashed: true}, line, dots}
	return c
}

package covered

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/canvas/coverageplot"
	"meshplan/model/coverage"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/elevation"
	"meshplan/storage/rasterout"
)

func (q *asking) describer(p *coverageplot.Plot, face answer.Face) question.Describe {
	return func() *answer.Answer {
		a := &answer.Answer{
			Summary:  []string{headline(p.Map), meaning(p.Request.Quantity)},
			Warnings: warnings(p.Map), Assumptions: []string{conditions(p.Map)},
			Sections: []answer.Section{{Table: areas(p, face)}},
			Explain:  func(int) answer.Evidence { return evidence(p, q.opacityPct/100) },
			JSON:     func(outcome answer.Outcome) any { return list(p, outcome.Written) },
		}
		a.Files = map[string]answer.WriteFile{"out": func(_ context.Context, path string, _ work.Progress) ([]string, error) {
			return rasterout.Write(path, sheet(p, a))
		}}
		return a
	}
}

func headline(m *coverage.Map) string {
	if m.Cells == 0 {
		return i18n.T("Coverage is unknown, because there is no terrain here.")
	}
	return i18n.T("%s covered, with an even chance or better. On %s the chance is %s or more.",
		i18n.Area(m.CoveredKm2), i18n.Area(m.SolidKm2), i18n.Chance(link.ChanceOf(link.SolidDB)))
}

func meaning(q coverage.Quantity) string {
	return map[coverage.Quantity]i18n.Msg{
		coverage.Chance:     i18n.Msg("The chance that a handheld there hears its best node at all."),
		coverage.Signal:     i18n.Msg("The strongest signal that a handheld receives."),
		coverage.Margin:     i18n.Msg("How far the best signal is above the least that can be decoded."),
		coverage.BestServer: i18n.Msg("The node that a handheld hears best."),
		coverage.NodesHeard: i18n.Msg("How many nodes a handheld hears. Where it hears two or more, losing one leaves no gap."),
		coverage.TwoWay:     i18n.Msg("Where a handheld can also answer: the margin of the weaker direction."),
	}[q].String()
}

func conditions(m *coverage.Map) string {
	r := m.Request
	return i18n.T("Calculated within %s of %s, in cells of %s, for a %s dBi antenna at %s (%s).", i18n.Distance(r.RadiusM), whose(m),
		i18n.Distance(m.CellM()), i18n.Number(m.Handheld().Beam.PeakDBi, 1),
		i18n.Height(r.Receiver.HeightM), strings.ToLower(r.Placement.Label().String()))
}

func whose(m *coverage.Map) string {
	if len(m.Sites) == 1 {
		return m.Sites[0].Node.Label()
	}
	return i18n.Nodes(len(m.Sites))
}

// warnings lists what the map leaves out, or why it may mislead.
func warnings(m *coverage.Map) (all []string) {
	if m.UnknownKm2 > 0 && m.Cells > 0 {
		all = append(all, unknownWarning(m))
	}
	if m.Limited {
		all = append(all, i18n.T("The cells are larger than the terrain's, to keep within %d cells.", coverage.MaxCells))
	}
	first := m.Sites[0]
	if i := slices.IndexFunc(m.Sites, func(s *link.Site) bool { return !s.Tuning.Hears(first.Tuning) }); i >= 0 {
		all = append(all, i18n.T("%s and %s have different radio settings, so one handheld cannot use both.",
			first.Node.Label(), m.Sites[i].Node.Label()))
	}
	if slices.ContainsFunc(m.Sites, (*link.Site).Uncertain) {
		all = append(all, i18n.T("Some positions are coarse or in doubt, so their coverage is uncertain."))
	}
	return all
}

func unknownWarning(m *coverage.Map) string {
	return i18n.T("Coverage of %s is unknown, because terrain is missing there or on the way there.", i18n.Area(m.UnknownKm2))
}

// areas lists the classes. The shell names every colour, for a picture that has no legend of its own.
// The window leaves out what cannot occur, and puts the largest servers first.
func areas(p *coverageplot.Plot, face answer.Face) answer.Table {
	t := answer.Table{Columns: []answer.Column{{Title: p.Request.Quantity.Label().String()}, {Title: i18n.T("Area")}}}
	if face == answer.InShell {
		t.Columns = slices.Insert(t.Columns, 0, answer.Column{Title: i18n.T("Colour")})
	}
	for i, class := range p.Legend {
		areaKm2 := p.Classes[i].AreaKm2
		label, area := answer.Words(class.Label()), answer.Figure(areaKm2, i18n.Area(areaKm2))
		if face == answer.InShell {
			t.Add(answer.Words(rasterout.Hex(class.Colour)), label, area)
		} else if p.Possible(i) {
			t.Add(label.SortedAs(float64(-i)), area)
		}
	}
	if face == answer.InWindow && p.Request.Quantity == coverage.BestServer {
		slices.SortStableFunc(t.Rows, func(a, b []answer.Cell) int { return cmp.Compare(b[1].Value.Value, a[1].Value.Value) })
	}
	return t
}

func evidence(p *coverageplot.Plot, opacity float64) answer.Evidence {
	e := answer.Evidence{Overlay: p.Overlay(opacity)}
	e.Overlay.At = func(at orb.Point) string { return valueAt(p, at) }
	if len(p.Sites) == 1 {
		e.Extent = sited.Positions(p.Sites...) // one point keeps the zoom
	}
	if p.UnknownKm2 > 0 {
		var region terrain.Region
		for _, site := range p.Sites {
			region = append(region, terrain.Around([]orb.Point{site.At}, p.Request.RadiusM)...)
		}
		e.Actions = []answer.Action{{Label: i18n.T("Download the missing terrain…"), Fetch: region}}
	}
	e.Actions = append(e.Actions, tryHandheld(p.Map))
	return e
}

// valueAt says what the map shows at a point. It is empty beyond the radius.
func valueAt(p *coverageplot.Plot, at orb.Point) string {
	cell, inside := p.Cell(at)
	if !inside {
		return ""
	}
	index := p.Index(cell)
	class, quantity := p.Class(index), p.Request.Quantity
	value, known := p.Value(index)
	switch {
	case class != coverage.NoClass && p.Classes[class].Unknown:
		return p.Legend[class].Label()
	case !known:
		return ""
	case quantity == coverage.Signal:
		return i18n.T("%.1f dBm", link.Tenths(float64(value)))
	case quantity == coverage.NodesHeard:
		return i18n.Nodes(int(value))
	}
	marginDB := p.MarginDB(index)
	text := i18n.T("chance %s, margin %.1f dB", i18n.Chance(link.ChanceOf(marginDB)), link.Tenths(marginDB))
	if quantity == coverage.BestServer && class != coverage.NoClass {
		text = p.Legend[class].Label() + ": " + text
	}
	return text
}

// sheet is the map with the words that every kind of file carries.
func sheet(p *coverageplot.Plot, a *answer.Answer) *rasterout.Sheet {
	s := &rasterout.Sheet{
		Map: p.Map, Image: p.Image, Title: p.Request.Quantity.Label().String() + ": " + whose(p.Map),
		Notes: slices.Concat(a.Summary, a.Assumptions, a.Warnings),
	}
	s.Notes = append(s.Notes, elevation.Notices(p.Sites[0].Ground().Credits(p.Bound()))...)
	for _, class := range p.Legend {
		s.Legend = append(s.Legend, rasterout.Entry{Label: class.Label(), Colour: class.Colour})
	}
	return s
}

type listing struct {
	Cells      int           `json:"cells"`
	CoveredKm2 float64       `json:"covered_km2"`
	SolidKm2   float64       `json:"solid_km2"`
	UnknownKm2 float64       `json:"unknown_km2"`
	Quantity   string        `json:"quantity"`
	RadiusM    float64       `json:"radius_m"`
	CellM      float64       `json:"cell_m"`
	Width      int           `json:"width"`
	Height     int           `json:"height"`
	Legend     []listedClass `json:"legend"`
	Files      []string      `json:"files"`
}

type listedClass struct {
	Label   string  `json:"label"`
	Colour  string  `json:"colour"`
	AreaKm2 float64 `json:"area_km2"`
}

func list(p *coverageplot.Plot, files []string) listing {
	listed := listing{
		Cells: p.Cells, CoveredKm2: answer.FourPlaces(p.CoveredKm2), SolidKm2: answer.FourPlaces(p.SolidKm2),
		UnknownKm2: answer.FourPlaces(p.UnknownKm2), Quantity: p.Request.Quantity.String(), RadiusM: p.Request.RadiusM,
		CellM: answer.FourPlaces(p.CellM()), Width: p.Rect.Dx(), Height: p.Rect.Dy(), Files: files,
	}
	for i, class := range p.Legend {
		listed.Legend = append(listed.Legend, listedClass{
			Label: class.Label(), Colour: rasterout.Hex(class.Colour), AreaKm2: answer.FourPlaces(p.Classes[i].AreaKm2),
		})
	}
	return listed
}

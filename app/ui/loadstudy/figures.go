package loadstudy

import (
	"cmp"
	"math"
	"strings"

	"meshplan/app/ui/kit"
	"meshplan/canvas/studyplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

// figureTable lists the figures of the whole mesh: what came of the traffic first, and then its amounts.
func (r *results) figureTable() *kit.Table[study.Figure] {
	table := kit.NewTable(
		kit.TableColumn[study.Figure]{Title: i18n.T("Choose a figure to see how it is counted"), Text: func(f study.Figure) string { return study.Figures[f].Label.String() }},
		kit.TableColumn[study.Figure]{Title: i18n.T("Mean (95 %% interval)"), Width: 170, Right: true, Text: func(f study.Figure) string {
			return study.Figures[f].Format(r.outcome.Estimates[f])
		}})
	table.OnSelected = func(f study.Figure) {
		r.meaning.SetText(r.outcome.Explain(f) + " " + i18n.T("Basis: %v", link.Model.Label()) + ".")
	}
	return table
}

func figureOrder() (figures []study.Figure) {
	for i := range study.Figures {
		figures = append(figures, study.Figure((i+int(study.Reach))%len(study.Figures)))
	}
	return figures
}

func nodeTable() *kit.Table[study.NodeReport] {
	widths := map[study.NodeFigure]float32{
		study.NodeUtilisation: 116, study.NodeAirtime: 100, study.NodeHears: 124, study.NodeReach: 92,
		study.NodeFrames: 80, study.NodeNeedlessRelays: 146, study.NodeCollisions: 84, study.NodeDrops: 100,
	}
	columns := []kit.TableColumn[study.NodeReport]{{
		Title: i18n.T("Node"), Text: func(n study.NodeReport) string { return n.Node.Label() },
		Compare: func(a, b study.NodeReport) int { return strings.Compare(a.Node.Label(), b.Node.Label()) },
	}}
	for f, measure := range study.NodeFigures {
		mean := func(n study.NodeReport) float64 {
			if !n.Estimates[f].Set {
				return math.Inf(-1)
			}
			return n.Estimates[f].Value.Mean
		}
		columns = append(columns, kit.TableColumn[study.NodeReport]{
			Title: measure.Label.String(), Help: measure.Label.String() + "\n" + measure.Meaning.String(), Right: true, Width: widths[study.NodeFigure(f)],
			Text:    func(n study.NodeReport) string { return brief(measure, n.Estimates[f]) },
			Compare: func(a, b study.NodeReport) int { return cmp.Compare(mean(b), mean(a)) },
		})
	}
	return kit.NewTable(columns...)
}

// brief writes an estimate for a narrow column: "12.3 ± 0.8 %".
func brief(m study.Measure, value model.Opt[stats.Estimate]) string {
	if !value.Set {
		return m.Format(value)
	}
	e, decimals := studyplot.Shown(m, value.Value), 1
	if e.Mean >= 100 {
		decimals = 0
	} else if e.Mean < 1 && e.Mean > 0 {
		decimals = 2
	}
	text := i18n.Fixed(e.Mean, decimals)
	if spread := studyplot.Spread(e); spread > 0 {
		text += " ± " + i18n.Fixed(spread, decimals)
	}
	return strings.TrimSpace(text + " " + studyplot.Unit(m))
}

package loadstudy

import (
	"cmp"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"meshplan/app/ui/kit"
	"meshplan/canvas/studyplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

// meanings says how the figures that are not plain counts come about, by their keys.
var meanings = map[string]i18n.Msg{
	"reach":           i18n.Msg("Nodes that received a message, as a share of those that it was for."),
	"hears":           i18n.Msg("Broadcasts of other nodes that it received, as a share of all of them."),
	"mean_latency_s":  i18n.Msg("From the creation of a message to each delivery."),
	"collisions":      i18n.Msg("Receptions that another frame destroyed."),
	"needless_relays": i18n.Msg("Relays that gave no node its first copy, as a share of all relays."),
	"utilisation":     i18n.Msg("The share of the time that the node transmits or receives, with the background load (F-38)."),
	"airtime":         i18n.Msg("The share of the time that the node transmits."),
	"frames":          i18n.Msg("Transmissions, with relays, retries and answers."),
	"drops":           i18n.Msg("Refused by the duty cycle, or lost to a full queue."),
}

func help(m study.Measure) string {
	if meaning, found := meanings[m.Key]; found {
		return m.Label.String() + "\n" + meaning.String()
	}
	return m.Label.String()
}

// figureRows lists the figures of the whole mesh: what came of the traffic first, and then its amounts.
func figureRows(r *study.Report) (rows []fyne.CanvasObject) {
	for i := range study.Figures {
		f := (i + int(study.Reach)) % len(study.Figures)
		measure := study.Figures[f]
		value := kit.NewText(measure.Format(r.Estimates[f]))
		value.Whole = true
		rows = append(rows, container.NewBorder(nil, nil, nil, value, kit.WithTip(kit.NewText(measure.Label.String()), help(measure))))
	}
	return rows
}

func nodeTable() *kit.Table[study.NodeReport] {
	widths := map[study.NodeFigure]float32{study.NodeFrames: 80, study.NodeCollisions: 80, study.NodeAirtime: 92, study.NodeUtilisation: 96}
	columns := []kit.TableColumn[study.NodeReport]{{
		Title: i18n.T("Node"), Width: 120, Text: func(n study.NodeReport) string { return n.Node.Label() },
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
			Title: measure.Label.String(), Help: help(measure), Right: true, Width: widths[study.NodeFigure(f)],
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

package simulate

import (
	"slices"

	"meshplan/app/answer"
	"meshplan/app/messagewords"
	"meshplan/app/question/city"
	"meshplan/canvas"
	"meshplan/canvas/studyplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

// order lists the figures for people: what came of the traffic first, and then its amounts.
var order = []study.Figure{
	study.TextReach, study.DirectDelivery, study.Reach, study.PeakUtilisation, study.PeakAirtime, study.MedianLatency,
	study.NeedlessRelays, study.Collisions, study.MeanUtilisation, study.MeanLatency, study.SlowLatency, study.MeanHops,
	study.DutyCycleDrops, study.QueueDrops, study.Messages, study.Texts, study.Frames, study.Receptions,
}

func describe(r *study.Report, perNode bool) *answer.Answer {
	a := &answer.Answer{
		Summary: Summary(r), Assumptions: []string{Conditions(r)}, InFull: Summary(r), Sections: printed(r, perNode),
		Rows: answer.Table{
			Name: i18n.T("Whole mesh"), Only: answer.InWindow,
			Columns: []answer.Column{{Title: i18n.T("Figure")}, {Title: i18n.T("Mean")}},
		},
		Explain: func(row int) answer.Evidence { return explain(r, order[row]) },
		Files:   map[string]answer.WriteFile{"csv": saving(r, writeFigures), "nodes-csv": saving(r, writeNodes)},
	}
	for _, f := range order {
		mean := cell(study.Figures[f], r.Estimates[f]) // the figures have no scale in common, so they get no bars
		a.Rows.Add(answer.Words(study.Figures[f].Label.String()), answer.Figure(mean.Value.Value, mean.Brief()))
	}
	if r.ChannelUse.Set {
		a.Summary = append(a.Summary, city.Comparison(r.ChannelUse.Value))
		a.InFull = a.Summary
	}
	if r.ChannelUse.Set && !r.ChannelUse.Value.Median.Agrees() {
		a.InFull = append(slices.Clone(a.Summary), i18n.T("The command city finds the traffic at which they agree."))
		a.Sections = append(a.Sections, answer.Section{Actions: []answer.Action{city.Button()}, Only: answer.InWindow})
	}
	if r.Unsent > 0 {
		a.Warnings = []string{i18n.T("messages of the traffic file that come after the end, and were not sent: %d", r.Unsent)}
	}
	return a
}

func cell(m study.Measure, e model.Opt[stats.Estimate]) answer.Cell {
	return answer.Interval(e, m.Format(e))
}

// Summary says how the mesh coped. It keeps apart the delivery of texts and the reach of all packets.
func Summary(r *study.Report) []string {
	mean := func(f study.Figure) string { return cell(study.Figures[f], r.Estimates[f]).Brief() }
	busiest := i18n.T("The channel is in use %s of the time at the busiest node.", mean(study.PeakUtilisation))
	texts, all := r.Estimates[study.TextReach], r.Estimates[study.Reach]
	switch {
	case !all.Set:
		return []string{i18n.T("No message was sent in this time; simulate for longer, or add chat.")}
	case !texts.Set:
		return []string{i18n.T("No text was sent. The reach of all packets is %s.", mean(study.Reach)), busiest}
	}
	headline := i18n.T("Delivery is %s: a text reaches that share of its audience.", mean(study.TextReach))
	if all == texts {
		return []string{headline, busiest}
	}
	return []string{headline, busiest, i18n.T("With NodeInfo, position and telemetry, the reach of all packets is %s.", mean(study.Reach))}
}

// Conditions says what was simulated, and what the intervals cover.
func Conditions(r *study.Report) string {
	o := r.Options
	text := i18n.T("Simulated, not measured. Runs: %d, of %s min each.", o.Runs, i18n.Number(o.Duration.Seconds()/60, 1))
	if o.Traffic == nil {
		text += " " + i18n.T("Texts an hour in the whole mesh: %s.", i18n.Number(o.ChatPerHour, 1))
	}
	if o.Runs > 1 && o.LinkErrorDB == 0 {
		text += " " + i18n.T("Each mean has its 95 %% interval, which does not include the error of the path losses.")
	}
	return text
}

func explain(r *study.Report, f study.Figure) answer.Evidence {
	mapped := byNode(f)
	colours, legend := studyplot.Colours(r, mapped)
	return answer.Evidence{
		Lines: append(counting(r, f), i18n.T("On the map: %v. %v", study.NodeFigures[mapped].Label, nodeMeanings[mapped])),
		Pictures: []answer.Picture{
			{Name: i18n.T("By node"), Picture: studyplot.Nodes(r, mapped)},
			{Name: i18n.T("Hops"), Picture: studyplot.Hops(r)},
			{Name: i18n.T("Latency"), Picture: studyplot.Latency(r)},
		},
		Tables:  []answer.Table{NodeTable(r.Nodes)},
		Overlay: canvas.Overlay{NodeColours: colours, Legend: legend, DimLinks: true},
	}
}

// counting says how a figure is counted, and what the runs gave for it.
func counting(r *study.Report, f study.Figure) []string {
	measure := study.Figures[f]
	lines := []string{measure.Label.String() + ": " + measure.Format(r.Estimates[f]) + ". " + meanings[f].String()}
	var values []float64
	for _, run := range r.Runs {
		if run[f].Set {
			values = append(values, run[f].Value)
		}
	}
	if len(values) < 2 {
		return lines
	}
	show := func(value float64) string { return measure.Format(model.Some(stats.Of(value))) }
	return append(lines, i18n.T("The runs (%d) gave from %s to %s. The interval is their mean ± t·s / √n, with Student's t for 95 %%.",
		len(values), show(slices.Min(values)), show(slices.Max(values))))
}

// FigureTable lists every figure of the mesh with its interval.
func FigureTable(r *study.Report) (t answer.Table) {
	for f, measure := range study.Figures {
		t.Add(answer.Words(measure.Label.String()), cell(measure, r.Estimates[f]))
	}
	return t
}

// NodeTable has a row for each of some nodes. Its brief form keeps the shares of time and of broadcasts.
func NodeTable(nodes []study.NodeReport) answer.Table {
	t := answer.Table{Name: i18n.T("Table of nodes"), Columns: []answer.Column{{Title: i18n.T("Node")}}}
	for f, measure := range study.NodeFigures {
		detail := study.NodeFigure(f) >= study.NodeFrames
		t.Columns = append(t.Columns, answer.Column{Title: measure.Label.String(), Help: nodeMeanings[f].String(), Detail: detail})
	}
	for _, n := range nodes {
		row := []answer.Cell{answer.Words(n.Node.Label())}
		for f, measure := range study.NodeFigures {
			row = append(row, cell(measure, n.Estimates[f]))
		}
		t.Add(row...)
		t.Nodes = append(t.Nodes, n.Node.ID)
	}
	return t
}

// printed is the tables of the shell, where there are no rows to choose among.
func printed(r *study.Report, perNode bool) []answer.Section {
	hops := answer.Table{Columns: []answer.Column{{Title: i18n.T("Delivered in")}, {Title: i18n.T("Share of deliveries")}}}
	for i, share := range r.Hops {
		hops.Add(answer.Words(messagewords.Hops(i+1)), cell(study.Measure{Unit: study.Share}, model.Some(share)))
	}
	sections := []answer.Section{{Table: FigureTable(r)}, {Table: hops}}
	if perNode {
		sections = append(sections, answer.Section{Table: NodeTable(r.Nodes)})
	}
	if len(r.Runs) == 1 {
		sections = append(sections, answer.Section{Lines: []string{i18n.T("This is one run. With --runs 20 each figure gets a 95 %% interval.")}})
	}
	for i := range sections {
		sections[i].Only = answer.InShell
	}
	return sections
}

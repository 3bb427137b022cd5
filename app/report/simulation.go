package report

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
	"meshplan/model/work"
	"meshplan/storage/paper"
)

const mostSimulatedRows = 20

// simulation is one broadcast on a quiet channel, and the mesh under its everyday load.
type simulation struct {
	broadcast *sim.Result
	load      *study.Report
}

func simulate(ctx context.Context, s *survey, progress work.Progress) (*simulation, error) {
	network, err := sim.NewNetwork(ctx, s.table)
	if err != nil {
		return nil, err
	}
	sender := network.Node(slices.Index(s.neighbours, slices.Max(s.neighbours)))
	broadcast, err := network.Send(ctx, sim.NewRequest(sender.ID, model.Broadcast), sim.Memory{})
	if err != nil {
		return nil, err
	}
	// A large mesh averages its luck out within one run, and each run costs far more.
	const nodeRuns, mostRuns = 500, 20
	options := study.DefaultOptions()
	options.Runs = max(1, min(nodeRuns/len(s.table.Sites), mostRuns))
	load, err := study.Run(ctx, network, options, progress)
	return &simulation{broadcast, load}, err
}

func (w *writer) simulationPages() {
	if w.simulation == nil {
		return
	}
	w.chapter(i18n.T("Simulation"))
	w.Y -= 3
	w.broadcast(w.simulation.broadcast)
	w.load(w.simulation.load)
	w.busiest(w.simulation.load)
}

func (w *writer) broadcast(r *sim.Result) {
	w.Section(i18n.T("One broadcast from %s, the node with the most links", r.Network.Node(r.Source).Label()))
	w.Paragraph(paper.Body, r.Summary())
	var rows []paper.Row
	for _, miss := range r.Missed[:min(len(r.Missed), mostSimulatedRows)] {
		rows = append(rows, paper.Plain(miss.Node.Label(), r.Why(miss)))
	}
	w.Table([]paper.Column{{Title: i18n.T("Not reached"), Share: 1}, {Title: i18n.T("Why"), Share: 3}}, rows)
	w.noteRest(len(rows), len(r.Missed))
}

func (w *writer) load(r *study.Report) {
	w.Section(i18n.T("An hour of everyday traffic"))
	w.Paragraph(paper.Body, r.Summary())
	var figures [][2]string
	for _, f := range []study.Figure{
		study.Messages, study.Frames, study.Collisions, study.Reach, study.TextReach, study.DirectDelivery, study.MedianLatency, study.SlowLatency,
		study.MeanHops, study.NeedlessRelays, study.PeakUtilisation, study.PeakAirtime, study.DutyCycleDrops, study.QueueDrops,
	} {
		figures = append(figures, [2]string{study.Figures[f].Label.String(), study.Figures[f].Format(r.Estimates[f])})
	}
	w.Facts(figures)
	note := i18n.T("Periodic broadcasts, and texts at %s an hour in the whole mesh. Runs: %d.", i18n.Number(r.Options.ChatPerHour, 0), r.Options.Runs)
	if r.Options.Runs > 1 {
		note += " " + i18n.T("Each mean has its 95 %% interval, which does not include the error of the path losses.")
	}
	w.Paragraph(paper.Small, note)
}

func (w *writer) busiest(r *study.Report) {
	w.Section(i18n.T("Nodes, the busiest transmitter first"))
	nodes := slices.SortedStableFunc(slices.Values(r.Nodes), func(a, b study.NodeReport) int {
		return cmp.Compare(b.Estimates[study.NodeAirtime].Value.Mean, a.Estimates[study.NodeAirtime].Value.Mean)
	})
	shown := []study.NodeFigure{study.NodeAirtime, study.NodeUtilisation, study.NodeHears, study.NodeReach}
	columns := []paper.Column{{Title: i18n.T("Node"), Share: 3}}
	for _, f := range shown {
		columns = append(columns, paper.Column{Title: study.NodeFigures[f].Label.String(), Share: 2, Align: paper.Right})
	}
	var rows []paper.Row
	for _, n := range nodes[:min(len(nodes), mostSimulatedRows)] {
		row := paper.Plain(n.Node.Label())
		for _, f := range shown {
			row = append(row, paper.Cell{Text: meanShare(n.Estimates[f])})
		}
		rows = append(rows, row)
	}
	w.Table(columns, rows)
	w.noteRest(len(rows), len(nodes))
}

func meanShare(share model.Opt[stats.Estimate]) string {
	if !share.Set {
		return "–"
	}
	return i18n.T("%s %%", i18n.Fixed(100*share.Value.Mean, 1))
}

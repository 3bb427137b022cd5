package report

import (
	"context"
	"slices"

	"meshplan/app/answer"
	"meshplan/app/messagewords"
	"meshplan/app/question/simulate"
	"meshplan/canvas/studyplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/model/work"
	"meshplan/storage/paper"
)

const mostSimulatedRows = 20

// simulation is one broadcast on a quiet channel, and the mesh under its everyday load.
type simulation struct {
	broadcast *sim.Result
	load      *study.Report
}

// runSimulation takes the load from a chapter unless that is nil, so that a report gives one figure for delivery.
func runSimulation(ctx context.Context, s *survey, load *study.Report, progress work.Progress) (*simulation, error) {
	network, err := sim.NewNetwork(ctx, s.table)
	if err != nil {
		return nil, err
	}
	sender := network.Node(slices.Index(s.neighbours, slices.Max(s.neighbours)))
	broadcast, err := network.Send(ctx, sim.NewRequest(sender.ID, model.Broadcast), sim.Memory{})
	if err != nil {
		return nil, err
	}
	if load != nil {
		return &simulation{broadcast: broadcast, load: load}, nil
	}
	// A large mesh averages its luck out within one run, and each run costs far more.
	const nodeRuns, mostRuns = 500, 20
	options := study.DefaultOptions()
	options.Runs = max(1, min(nodeRuns/len(s.table.Sites), mostRuns))
	load, err = study.Run(ctx, network, options, progress)
	return &simulation{broadcast: broadcast, load: load}, err
}

func (w *writer) simulationPages() {
	if w.simulation == nil {
		return
	}
	w.chapter(i18n.T("Simulation"))
	w.Y -= 3
	w.broadcast(messagewords.Of(w.simulation.broadcast))
	w.everyday(w.simulation.load)
}

func (w *writer) broadcast(r messagewords.Message) {
	w.Section(i18n.T("One broadcast from %s, the node with the most links", r.Network.Node(r.Source).Label()))
	w.Paragraph(paper.Body, r.Summary())
	var rows []paper.Row
	for _, miss := range r.Missed[:min(len(r.Missed), mostSimulatedRows)] {
		rows = append(rows, paper.Plain(miss.Node.Label(), r.Why(miss)))
	}
	w.Table([]paper.Column{{Title: i18n.T("Not reached")}, {Title: i18n.T("Why")}}, rows)
	w.noteRest(len(rows), len(r.Missed))
}

func (w *writer) everyday(r *study.Report) {
	w.Together(func() {
		w.Section(i18n.T("An hour of everyday traffic"))
		w.prose(paper.Body, simulate.Summary(r))
		w.Halved(paper.Facts(answer.Each(simulate.FigureTable(r).Rows, func(row []answer.Cell) [2]string {
			return [2]string{row[0].Text, row[1].Text}
		})))
		w.Paragraph(paper.Small, simulate.Conditions(r))
	})

	w.Section(i18n.T("Nodes, the busiest transmitter first"))
	w.answerTable(simulate.NodeTable(studyplot.Ranked(r, study.NodeAirtime)).Brief(), mostSimulatedRows)
}

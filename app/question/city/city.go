// Package city asks whether the simulated mesh is as busy as the real one, and scales its traffic until it is.
package city

import (
	"context"
	"slices"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/guess"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
)

// Name is the question's command.
const Name = "city"

type asking struct {
	traffic simulated.Traffic
	seenPct model.Opt[float64]
}

// New returns the question with its defaults.
func New() question.Question {
	options := study.DefaultOptions()
	options.Runs = 10
	return &asking{traffic: simulated.NewTraffic(options, 2)}
}

func (*asking) About() question.About {
	return question.About{
		Name: Name, Topic: question.Traffic,
		Title: i18n.T("Against the real mesh"),
		Asks:  i18n.T("Is the simulated mesh as busy as the real one?"),
		Short: i18n.T("Check an imported mesh against the channel use that it reports"),
		Long: i18n.T("Simulates the nodes of a feed, and sets their channel use and airtime beside what they reported. " +
			"Where the two differ, it finds the traffic scale at which the median channel use agrees."),
		Example: "meshplan city town.meshplan --apply\nmeshplan city town.meshplan --reported 14 --apply",
		Applies: i18n.T("give the scene the traffic scale that fits"),
	}
}

func (q *asking) Inputs() []question.Input {
	used := []string{"duration", "runs", "chat", "link-error"}
	inputs := slices.DeleteFunc(q.traffic.Inputs(), func(in question.Input) bool { return !slices.Contains(used, in.Key) })
	return append([]question.Input{{
		Key: "reported", Leading: true, Label: i18n.T("Real channel use"), Unit: "%", Empty: i18n.T("From the feed"),
		Help:  i18n.T("the channel utilisation in percent that a typical node shows, in place of what the feed says"),
		Value: question.Bind(&q.seenPct, model.OrEmpty(model.Number(0.1, 100))),
	}}, inputs...)
}

// finding is the study of the scene as it is, and of the traffic that fits better, if any does.
type finding struct {
	table  *link.Table
	now    study.Scaled
	fitted model.Opt[study.Scaled]
	typed  bool // the user gave one figure for all nodes
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	listed := slices.DeleteFunc(guess.Cast(w.Scene), func(n *model.Node) bool { return !n.Listed() })
	if len(listed) < study.FewestReports {
		return nil, i18n.Errorf("this needs at least %d nodes from a feed or a radio that are switched on", study.FewestReports)
	}
	if !q.seenPct.Set && !study.HasReports(w.Scene) {
		return nil, i18n.Errorf("too few of the nodes have reported their channel use; give the figure that a typical node shows (--reported)")
	}
	table, options, err := q.traffic.Prepare(ctx, w)
	if err != nil {
		return nil, err
	}
	if q.seenPct.Set {
		if table, err = link.Build(ctx, reporting(w.Scene, listed, q.seenPct), w.Ground, table, nil); err != nil {
			return nil, err
		}
	}
	return q.compare(ctx, w, table, options)
}

// reporting returns the scene as if these nodes had all reported one channel use.
func reporting(scene *model.Scene, nodes []*model.Node, usePct model.Opt[float64]) *model.Scene {
	return scene.Update(model.IDs(nodes), func(n *model.Node) {
		source := *n.Source
		source.Activity.ChannelUsePct = usePct
		n.Source = &source
	})
}

func (q *asking) compare(ctx context.Context, w *question.World, table *link.Table, options study.Options) (question.Describe, error) {
	network, err := sim.NewNetwork(ctx, table)
	if err != nil {
		return nil, err
	}
	options.Paths = new(study.Paths)
	report, err := study.Run(ctx, network, options, w.Stage(i18n.T("Simulating")))
	if err != nil {
		return nil, err
	}
	found := finding{table: table, now: study.Scaled{Scale: w.Scene.Guessing.TrafficScale, Report: report}, typed: q.seenPct.Set}
	if report.ChannelUse.Value.Median.Agrees() {
		return found.describe, nil
	}
	w.Offer(found.describe)
	fitted, err := study.FitTraffic(ctx, table, report, w.Stage(i18n.T("Scaling the traffic")))
	if err != nil {
		return nil, err
	}
	found.fitted = model.Some(fitted)
	return found.describe, nil
}

// Button asks this question from another's answer.
func Button() answer.Action { return answer.Action{Label: i18n.T("Match the traffic"), Ask: Name} }

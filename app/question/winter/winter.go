// Package winter asks whether batteries and solar panels carry the nodes through the year.
package winter

import (
	"context"
	"errors"
	"strings"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/energy"
	"meshplan/model/plan/whatif"
)

const nodesKey = "NODE"

type asking struct {
	nodes       []*model.Node
	supply      [4]string // the figures of energy.Settings, where they are given
	assumptions energy.Assumptions
	traffic     simulated.Traffic
}

// New returns the question with its defaults.
func New() question.Question {
	return &asking{assumptions: energy.DefaultAssumptions(), traffic: simulated.NewTraffic(whatif.DefaultOptions(), whatif.MinRuns)}
}

func (*asking) About() question.About {
	return question.About{
		Name: "winter", Topic: question.Advice, Plots: true,
		Title:   i18n.T("Winter"),
		Asks:    i18n.T("Will it last the winter?"),
		Applies: i18n.T("keep the currents, battery and panel that were given"),
		Short:   i18n.T("Work out battery life and the solar balance"),
		Long:    i18n.T("Takes each node's airtime from a simulation, and its currents, battery and panel from the node or its device. The terrain shades each panel. For one solar node it prints the balance month by month."),
		Example: "meshplan winter hills.meshplan --cloud 90 --frost-days 60\n" +
			"meshplan winter hills.meshplan \"East ridge\" --battery-mah 6700 --tilt 60 --plot ridge.png",
	}
}

func (q *asking) Inputs() []question.Input {
	inputs := []question.Input{{
		Key: nodesKey, Label: i18n.T("Nodes"), Argument: true, Optional: true, Empty: i18n.T("All nodes"),
		Value: question.BindAll(&q.nodes, model.AnyNode),
	}}
	for i, setting := range energy.Settings() {
		inputs = append(inputs, question.Input{
			Key: inputKey(setting), Label: setting.Label.String(), Unit: setting.Unit.String(), Leading: true,
			Help: setting.Label.String() + ", " + setting.Unit.String(), Empty: i18n.T("unchanged"),
			Relevant: func(v question.Values) bool { return v.Get(nodesKey) != "" },
			Value:    question.Bind(&q.supply[i], checkedBy(setting)),
		})
	}
	a := &q.assumptions
	inputs = append(inputs, []question.Input{{
		Key: "cloud", Label: i18n.T("Cloud"), Unit: "%",
		Help:  i18n.T("the percentage of the daylight with no sunshine: one figure, or twelve from January"),
		Value: question.Bind(&a.CloudPct, model.Plain(model.NumberKind, energy.Clouds.String, energy.ParseClouds)),
	}, {
		Key: "tilt", Label: i18n.T("Panel tilt"), Unit: "°",
		Help:  i18n.T("degrees from flat by which the panels face the equator"),
		Value: question.Bind(&a.TiltDeg, model.Number(0, 90)),
	}, {
		Key: "frost-days", Label: i18n.T("Frost or snow"), Unit: i18n.T("days"),
		Help:  i18n.T("days around midwinter on which frost or snow stops all charging"),
		Value: question.Bind(&a.FrostDays, model.Integer(0, energy.MaxFrostDays)),
	}, {
		Key: "efficiency", Label: i18n.T("Efficiency"), Unit: "%",
		Help:  i18n.T("the percentage of a panel's rated output that is stored"),
		Value: question.Bind(&a.EfficiencyPct, model.Number(1, 100)),
	}, {
		Key: "usable", Label: i18n.T("Usable battery"), Unit: "%",
		Help:  i18n.T("the percentage of a battery that can be used"),
		Value: question.Bind(&a.UsablePct, model.Number(1, 100)),
	}}...)
	return append(inputs, q.traffic.Inputs()...)
}

func inputKey(setting *model.Setting[model.Node]) string {
	return strings.ReplaceAll(setting.Key, "_", "-")
}

// checkedBy takes the texts that a node's setting takes.
func checkedBy(setting *model.Setting[model.Node]) model.Codec[string] {
	return model.Plain(setting.Kind, func(text string) string { return text }, func(text string) (string, error) {
		return text, errors.Unwrap(setting.Set(model.NewScene(), &model.Node{}, text))
	})
}

// keep is the change that gives the nodes the figures that were given, or nil if there are none.
func (q *asking) keep() model.Change {
	if q.supply == [4]string{} {
		return nil
	}
	return func(scene *model.Scene) (_ *model.Scene, err error) {
		for i, setting := range energy.Settings() {
			if q.supply[i] == "" {
				continue
			}
			if scene, err = scene.SetNodes(model.IDs(q.nodes), setting, q.supply[i]); err != nil {
				return nil, err
			}
		}
		return scene, nil
	}
}

func (q *asking) Run(ctx context.Context, w *question.World) (_ question.Describe, err error) {
	trial := *w
	if keep := q.keep(); keep != nil {
		if len(q.nodes) == 0 {
			return nil, question.Misuse{Cause: i18n.Errorf("name the nodes that these figures are for")}
		}
		if trial.Scene, err = keep(w.Scene); err != nil {
			return nil, err
		}
	}
	table, options, err := q.traffic.Prepare(ctx, &trial)
	if err != nil {
		return nil, err
	}
	report, err := energy.Assess(ctx, table, q.nodes, options, q.assumptions, w.Stage(i18n.T("Simulating")))
	if err != nil {
		return nil, err
	}
	return func() *answer.Answer { return q.describe(report) }, nil
}

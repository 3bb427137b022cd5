// Package sweep asks what another preset, hop limit, role or rate of chat would do.
package sweep

import (
	"context"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
)

// setting is what a sweep varies.
type setting uint8

const (
	preset setting = iota
	hopLimit
	role
	chat
)

const settingKey = "SETTING"

func (s setting) String() string { return [...]string{"preset", "hop-limit", "role", "chat"}[s] }

func (s setting) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Another preset"), i18n.Msg("Every hop limit"), i18n.Msg("A node's role"), i18n.Msg("More traffic")}[s]
}

var settings = model.OneOf([]setting{preset, hopLimit, role, chat})

func (s setting) chosen(v question.Values) bool {
	chosen, err := settings.Parse(nil, v.Get(settingKey))
	return err == nil && chosen == s
}

type asking struct {
	setting setting
	values  []string
	preset  model.Opt[lora.Preset] // the window's way to give one value
	node    *model.Node
	traffic simulated.Traffic
}

// New returns the question with its defaults.
func New() question.Question {
	return &asking{traffic: simulated.NewTraffic(whatif.DefaultOptions(), whatif.MinRuns)}
}

func (*asking) About() question.About {
	return question.About{
		Name: "sweep", Topic: question.Advice, Plots: true,
		Title:   i18n.T("What if?"),
		Asks:    i18n.T("What if?"),
		Applies: i18n.T("make the change that is recommended"),
		Short:   i18n.T("Try other presets, hop limits, roles or traffic"),
		Long:    i18n.T("SETTING is preset, hop-limit, role or chat. Simulates the values given, or else all the usual ones, with the same traffic. It recommends one only if further runs confirm it, also when the links differ from the calculation. It weighs delivery against channel use, handheld coverage and neighbours on the old preset."),
		Example: "meshplan sweep hills.meshplan preset MEDIUM_FAST\nmeshplan sweep hills.meshplan hop-limit --apply\n" +
			"meshplan sweep hills.meshplan role --node \"East ridge\"\nmeshplan sweep hills.meshplan chat 60 300 --plot chat.png",
		Shortcuts: []question.Shortcut{{
			Asks: func(s *model.Scene) string { return i18n.T("Should we move to %s?", whatif.UsualMove(s).String()) },
			With: func(s *model.Scene) question.Values {
				return question.Values{settingKey: {preset.String()}, "preset": {whatif.UsualMove(s).String()}}
			},
		}, {
			Asks: func(*model.Scene) string { return i18n.T("Which role suits it best?") },
			With: func(*model.Scene) question.Values { return question.Values{settingKey: {role.String()}} },
			Node: "node",
		}},
	}
}

var presets = model.Named(lora.Presets, lora.ParsePreset)

func (q *asking) Inputs() []question.Input {
	const longestValue = 40
	return append([]question.Input{{
		Key: settingKey, Label: i18n.T("What to try"), Argument: true, Initial: preset.String(),
		Value: question.Bind(&q.setting, settings),
	}, {
		Key: "VALUE", Argument: true, Optional: true, Only: answer.InShell,
		Value: question.BindAll(&q.values, model.Text(longestValue)),
	}, {
		Key: "preset", Label: i18n.T("Preset"), Empty: i18n.T("Every preset"),
		Leading: true, Only: answer.InWindow, Relevant: preset.chosen,
		Value: question.Bind(&q.preset, model.OrEmpty(presets)),
	}, {
		Key: "node", Label: i18n.T("Node"), Leading: true, Needed: true, Relevant: role.chosen,
		Help:  i18n.T("the node whose role is tried"),
		Value: question.Bind(&q.node, model.AnyNode),
	}}, q.traffic.Inputs()...)
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	if q.node != nil && q.setting != role {
		return nil, question.Misuse{Cause: i18n.Errorf("a sweep of roles needs --node, and no other sweep takes it")}
	}
	table, options, err := q.traffic.Prepare(ctx, w)
	if err != nil {
		return nil, err
	}
	variants, err := q.variants(w.Scene, options)
	if err != nil {
		return nil, err
	}
	found, err := whatif.Sweep(ctx, table, variants, options, w.Stage(i18n.T("Simulating")))
	if err != nil {
		return nil, err
	}
	return func() *answer.Answer { return describe(found) }, nil
}

func (q *asking) variants(scene *model.Scene, options study.Options) ([]whatif.Variant, error) {
	switch q.setting {
	case preset:
		chosen, err := parseEach(q.values, presets)
		if err != nil {
			return nil, err
		}
		if q.preset.Set {
			chosen = append(chosen, q.preset.Value)
		}
		return whatif.Presets(scene, chosen...)
	case hopLimit:
		limits, err := parseEach(q.values, model.Integer(0, mesh.MaxHopLimit))
		return whatif.HopLimits(scene, limits...), err
	case role:
		roles, err := parseEach(q.values, model.Named(lora.Roles, lora.ParseRole))
		if err != nil {
			return nil, err
		}
		return whatif.Roles(q.node, roles...)
	}
	rates, err := parseEach(q.values, model.Number(0, study.MaxChatPerHour))
	if err != nil {
		return nil, err
	}
	return whatif.Traffic(options, rates...)
}

func parseEach[V any](texts []string, codec model.Codec[V]) (values []V, err error) {
	values = make([]V, len(texts))
	for i, text := range texts {
		if values[i], err = codec.Parse(nil, text); err != nil {
			return nil, err
		}
	}
	return values, nil
}

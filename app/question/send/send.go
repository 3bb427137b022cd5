// Package send asks what becomes of one message, or how often it arrives.
//
// In the window its page gives the odds. A single message is played there by app/ui/messages, which
// shows the answer of Describe.
package send

import (
	"context"
	"math"
	"slices"
	"strconv"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/route"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
)

// Name is the question's command.
const Name = "send"

const maxRepeats = 100

// The flags that are only for the odds, and those that are only for single messages.
var (
	oddsKeys   = []string{"runs", "chat", "link-error"}
	singleKeys = []string{"start", "repeat", "events"}
)

type asking struct {
	from, to          *model.Node
	textBytes, repeat int
	hopLimit          model.Opt[int]
	start             sim.Start
	switchOff         []*model.Node
	traffic           simulated.Traffic

	ack, traceroute, events, odds bool
}

// New returns the question with its defaults.
func New() question.Question {
	return &asking{textBytes: sim.DefaultTextBytes, repeat: 1, traffic: simulated.NewTraffic(study.OddsOptions(), 1)}
}

// OddsOf is a button that asks how often a direct message arrives.
func OddsOf(request sim.Request) answer.Action {
	with := question.Values{
		"FROM": {request.From.String()}, "TO": {request.To.String()},
		"text-bytes": {strconv.Itoa(request.TextBytes)}, "hop-limit": route.Between(request).With["hop-limit"],
		"ack": {strconv.FormatBool(request.WantAck)}, "traceroute": {strconv.FormatBool(request.Traceroute)},
	}
	return answer.Action{Label: i18n.T("How often does it arrive?"), Ask: Name, With: with}
}

func (*asking) About() question.About {
	return question.About{
		Name: Name, Topic: question.Traffic, Plots: true,
		Title: i18n.T("One message"),
		Asks:  i18n.T("How often does a message arrive?"),
		Short: i18n.T("Send one message, and see whom it reaches and why not"),
		Long:  i18n.T("Without TO the message is a broadcast. Hops are radio transmissions: A → B → C is 2 hops. Routes that one message teaches serve the next, so --repeat 3 --switch-off RELAY shows the retries and the return to flooding."),
		Example: "meshplan send hills.meshplan School\n" +
			"meshplan send hills.meshplan School \"River farm\" --odds\n" +
			"meshplan send hills.meshplan School \"River farm\" --traceroute\n" +
			"meshplan send hills.meshplan School \"River farm\" --repeat 3 --switch-off \"East ridge\" --events",
	}
}

// destination is the codec of a node, or of * for everyone.
func destination() model.Codec[*model.Node] {
	codec := model.AnyNode
	codec.Parse = func(scene *model.Scene, text string) (*model.Node, error) {
		if text == "*" {
			return nil, nil
		}
		return scene.Find(text)
	}
	return codec
}

func (q *asking) Inputs() []question.Input {
	inputs := []question.Input{{
		Key: "FROM", Label: i18n.T("Sender"), Help: i18n.T("the sender"), Argument: true,
		Value: question.Bind(&q.from, model.AnyNode),
	}, {
		Key: "TO", Label: i18n.T("Destination"), Help: i18n.T("the destination"), Argument: true, Optional: true,
		Empty: i18n.T("everyone"), Value: question.Bind(&q.to, destination()),
	}, {
		Key: "text-bytes", Label: i18n.T("Text length"), Unit: i18n.T("bytes"),
		Help:  i18n.T("the length of the text"),
		Value: question.Bind(&q.textBytes, model.Integer(0, math.MaxInt32)),
	}, route.HopLimit(&q.hopLimit), {
		Key: "ack", Label: i18n.T("Ask for an ACK, and retry without one"), Initial: "true",
		Help:  i18n.T("ask for an ACK, and retry without one; a direct message does unless --ack=false"),
		Value: question.Bind(&q.ack, model.Switch),
	}, {
		Key: "traceroute", Label: i18n.T("Traceroute"),
		Help:  i18n.T("send a traceroute instead of a text"),
		Value: question.Bind(&q.traceroute, model.Switch),
	}, {
		Key: "start", Only: answer.InShell,
		Help:  i18n.T("the routes to start from: those of earlier repeats, the best chain (first message only), or none"),
		Value: question.Bind(&q.start, model.OneOf(sim.Starts)),
	}, {
		Key: "repeat", Only: answer.InShell,
		Help:  i18n.T("send the message this many times"),
		Value: question.Bind(&q.repeat, model.Integer(1, maxRepeats)),
	}, {
		Key: "switch-off", Label: i18n.T("Switched off"), Empty: i18n.T("No node"),
		Help:  i18n.T("switch this NODE off before the last message"),
		Value: question.BindAll(&q.switchOff, model.AnyNode),
	}, {
		Key: "events", Only: answer.InShell,
		Help:  i18n.T("list every event, with the sum behind each delay"),
		Value: question.Bind(&q.events, model.Switch),
	}, {
		Key: "odds", Only: answer.InShell, Initial: "true", Group: i18n.T("Odds"),
		Help:  i18n.T("say how often it arrives, under everyday traffic and the model's error"),
		Value: question.Bind(&q.odds, model.Switch),
	}}
	for _, in := range q.traffic.Inputs() {
		if slices.Contains(oddsKeys, in.Key) {
			in.Group = i18n.T("Odds")
			if in.Key == "link-error" {
				in.Help = i18n.T("the standard deviation of the model's error on a link, in dB")
			}
			inputs = append(inputs, in)
		}
	}
	return inputs
}

func (q *asking) request(w *question.World) (sim.Request, error) {
	for _, key := range oddsKeys {
		if w.Given(key) && !q.odds {
			return sim.Request{}, question.Misuse{Cause: i18n.Errorf("--%s needs --odds", key)}
		}
	}
	for _, key := range singleKeys {
		if w.Given(key) && q.odds {
			return sim.Request{}, question.Misuse{Cause: i18n.Errorf("--%s does not go with --odds", key)}
		}
	}
	r := sim.NewRequest(q.from.ID, model.Broadcast)
	if q.to != nil {
		r = sim.NewRequest(q.from.ID, q.to.ID)
	}
	r.TextBytes, r.Traceroute, r.HopLimit, r.Start = q.textBytes, q.traceroute, q.hopLimit, q.start
	if w.Given("ack") {
		r.WantAck = q.ack
	}
	return r, r.Check(r.From)
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	request, err := q.request(w)
	if err != nil {
		return nil, err
	}
	if q.odds {
		return q.runOdds(ctx, w, request)
	}
	table, err := w.Links(ctx)
	if err != nil {
		return nil, err
	}
	last, err := q.network(ctx, table, request, sim.NewLazyNetwork)
	if err != nil {
		return nil, err
	}
	return q.sendAll(ctx, table, last, request)
}

func (q *asking) runOdds(ctx context.Context, w *question.World, request sim.Request) (question.Describe, error) {
	table, options, err := q.traffic.Prepare(ctx, w)
	if err != nil {
		return nil, err
	}
	network, err := q.network(ctx, table, request, sim.NewNetwork)
	if err != nil {
		return nil, err
	}
	if !w.Given("runs") {
		options.Runs = study.OddsRuns(network.Table.Scene)
	}
	return findOdds(ctx, network, request, options, w.Stage(i18n.T("Simulating")))
}

// network makes the scene ready to simulate, without the nodes that are to be switched off.
func (q *asking) network(
	ctx context.Context, table *link.Table, request sim.Request, build func(context.Context, *link.Table) (*sim.Network, error),
) (network *sim.Network, err error) {
	if len(q.switchOff) > 0 {
		scene := table.Scene.Update(model.IDs(q.switchOff), func(n *model.Node) { n.Enabled = false })
		if table, err = link.Build(ctx, scene, table.Ground, table, nil); err != nil {
			return nil, err
		}
	}
	if network, err = build(ctx, table); err != nil {
		return nil, err
	}
	_, err = network.Place(request.From)
	return network, err
}

package send

import (
	"context"
	"math"

	"meshplan/app/answer"
	"meshplan/app/messagewords"
	"meshplan/app/question"
	"meshplan/app/question/route"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
	"meshplan/model/work"
)

// odds is how often a message arrives, with the best chain for comparison.
type odds struct {
	*study.Odds
	network *sim.Network
	request sim.Request
	chain   *sim.Route // nil for a broadcast
}

func findOdds(ctx context.Context, network *sim.Network, request sim.Request, options study.Options, progress work.Progress) (question.Describe, error) {
	found, err := study.FindOdds(ctx, network, request, options, progress)
	if err != nil {
		return nil, err
	}
	o := odds{Odds: found, network: network, request: request}
	if request.To != model.Broadcast {
		o.chain = network.FindRoute(network.Find(request.From), network.Find(request.To), request.HopLimit)
	}
	return o.describe, nil
}

// Percent writes odds in whole percent. Runs that all went one way show only a bound.
func Percent(odds stats.Estimate) string {
	switch {
	case odds.Mean == 1 && odds.Low < 1:
		return "> " + i18n.Chance(math.Floor(100*odds.Low)/100)
	case odds.Mean == 0 && odds.High > 0:
		return "< " + i18n.Chance(math.Ceil(100*odds.High)/100)
	}
	return i18n.Chance(odds.Mean)
}

func (o odds) describe() *answer.Answer {
	from := o.network.Find(o.request.From)
	a := &answer.Answer{
		Summary:  []string{i18n.T("A broadcast from %s reaches %s of the nodes, on average.", from.Label(), Percent(o.Delivery))},
		Warnings: messagewords.TerrainWarnings(o.network.Table),
		Assumptions: []string{
			i18n.T("Runs: %d. In each, every link that was not measured gets an error with σ = %s dB, and the mesh carries its periodic broadcasts and texts at %s an hour.",
				o.Options.Runs, i18n.Number(o.Options.LinkErrorDB, 1), i18n.Number(o.Options.ChatPerHour, 1)),
			i18n.T("No routes are known yet, so the message floods. One real mesh is one such draw: it may do much better or much worse than the mean."),
		},
		Sections: []answer.Section{{Table: o.table()}},
		JSON:     o.list,
	}
	if o.chain == nil {
		return a
	}
	a.Summary[0] = i18n.T("A message from %s reaches %s in %s of cases.", from.Label(), o.chain.To.Label(), Percent(o.Delivery))
	if o.chain.Guessed() {
		a.Summary = []string{
			i18n.T("The odds are unknown, because terrain is missing or too coarse."),
			i18n.T("If no hill is in the way:") + " " + a.Summary[0],
		}
	}
	chain := messagewords.Route{Route: o.chain}
	a.Sections = append(a.Sections, answer.Section{
		Heading: i18n.T("The best chain on a quiet channel"), Lines: append([]string{chain.Summary()}, chain.Caveats()...),
	})
	a.Explain = func(int) answer.Evidence { return answer.Evidence{Actions: []answer.Action{route.Between(o.request)}} }
	return a
}

func (o odds) table() answer.Table {
	t := answer.Table{Columns: titled(i18n.T("Outcome"), i18n.T("Mean (95 %% interval)"))}
	add := func(label string, share stats.Estimate) {
		t.Add(answer.Words(label), answer.Interval(model.Some(share), i18n.T("%s %%", share.Scale(100).Format(0))))
	}
	add(i18n.T("Delivered"), o.Delivery)
	if o.Answered.Set {
		add(i18n.T("The answer comes back"), o.Answered.Value)
		add(i18n.T("Lost, with an implicit ACK"), o.FalseAck)
	}
	if o.MedianLatency.Set {
		t.Add(answer.Words(i18n.T("Median latency")), answer.NoFigure(messagewords.Seconds(o.MedianLatency.Value)))
	}
	return t
}

type oddsListing struct {
	Delivery       stats.Estimate  `json:"delivery"`
	Answered       *stats.Estimate `json:"answered"`
	FalseAck       stats.Estimate  `json:"false_ack"`
	MedianLatencyS *float64        `json:"median_latency_s"`
	Runs           int             `json:"runs"`
	LinkErrorDB    float64         `json:"link_error_db"`
	Terrain        string          `json:"terrain"`
	Summary        []string        `json:"summary"`
	Warnings       []string        `json:"warnings"`
}

func (o odds) list(outcome answer.Outcome) any {
	listed := oddsListing{
		Delivery: o.Delivery, Answered: answer.OrNull(o.Answered), FalseAck: o.FalseAck,
		Runs: o.Options.Runs, LinkErrorDB: o.Options.LinkErrorDB, Terrain: o.network.Table.Terrain().String(),
		Summary: outcome.Summary, Warnings: outcome.Warnings,
	}
	if o.MedianLatency.Set {
		listed.MedianLatencyS = new(o.MedianLatency.Value.Seconds())
	}
	return listed
}

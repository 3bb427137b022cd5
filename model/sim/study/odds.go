package study

// The odds of one message. Each run draws how wrong the model is about every link, lets the everyday
// traffic fill the channel, sends the message once, and sees what becomes of it. It is the first
// message between the two, so it floods: routes that were learned over the calculated links would say
// nothing of the drawn ones.

import (
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/guess"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/dice"
	"meshplan/model/sim/engine"
	"meshplan/model/stats"
	"meshplan/model/work"
)

const (
	// warmUp is longer than the minute over which a node measures the channel's use (F-38).
	warmUp = 90 * mesh.Second
	// OddsPatience is how long a message has to arrive. It holds three tries at the slowest preset.
	OddsPatience = 4 * mesh.Minute
	// endErrorShare comes from the LoRa links measured in Brno, where an offset for each sender takes the
	// model's error from 11.4 to 9.8 dB. Without it, a node with many weak links would nearly always find a good one.
	endErrorShare = 0.26
)

// OddsOptions is the everyday traffic and the model's error.
func OddsOptions() Options {
	o := DefaultOptions().WithModelError()
	o.Runs = mostOddsRuns
	return o
}

// WithModelError returns the options with each run's links off by at least what the model is in the field.
func (o Options) WithModelError() Options {
	o.LinkErrorDB, o.EndErrorShare = max(o.LinkErrorDB, link.ChanceErrorDB), endErrorShare
	return o
}

const mostOddsRuns = 400

// OddsRuns is enough runs for about ±5 points. A large mesh gets fewer, since each draws every pair of
// nodes, and a guessed one fewer still, since each traces every pair too.
func OddsRuns(scene *model.Scene) int {
	const fewest, pairDraws, pairTraces = 40, 20_000_000, 2_000_000
	nodes, afforded := len(guess.Cast(scene)), pairDraws
	if guess.Drawn(scene) {
		afforded = pairTraces
	}
	return min(max(afforded/max(nodes*nodes, 1), fewest), mostOddsRuns)
}

// Odds is how one message fares over many runs.
type Odds struct {
	Options Options
	// Delivery is how often a direct message arrives, or the mean share of the nodes that a broadcast reaches.
	Delivery stats.Estimate
	// Answered is how often the destination's own ACK or reply comes back. It is absent if none is asked for.
	Answered model.Opt[stats.Estimate]
	// FalseAck is how often the sender hears a relay, and takes that for an ACK, while the message never arrives.
	FalseAck stats.Estimate
	// MedianLatency is that of the last delivery, over the runs that had one.
	MedianLatency model.Opt[mesh.Time]
}

// fate watches one message among all the traffic of a run.
type fate struct {
	expected          bool // the next packet to be created is the message
	journey           *mesh.Journey
	id                uint32
	deliveries        int
	latency           mesh.Time
	relayed, answered bool
}

func (f *fate) Frame(*engine.Frame) {}

func (f *fate) Wants() mesh.Kinds {
	return 1<<mesh.Created | 1<<mesh.Delivered | 1<<mesh.Answered | 1<<mesh.ImplicitAck
}

func (f *fate) Event(e *engine.Event) {
	switch p := &e.Packet; {
	case f.expected && e.Kind == mesh.Created:
		f.expected, f.journey, f.id = false, p.Journey, p.ID
	case f.journey == nil:
	case e.Node == f.journey.Source:
		f.relayed = f.relayed || e.Kind == mesh.ImplicitAck && p.ID == f.id
		f.answered = f.answered || e.Kind == mesh.Answered && p.Answers == f.id && e.Cause == mesh.NoCause
	case e.Kind == mesh.Delivered && p.ID == f.id && f.journey.Delivered.Add(e.Node):
		f.deliveries++
		f.latency = e.At - f.journey.CreatedAt
	}
}

// FindOdds sends a message in each of the options' runs, on all cores. Their duration plays no part.
func FindOdds(ctx context.Context, network *sim.Network, request sim.Request, options Options, progress work.Progress) (*Odds, error) {
	source, err := network.Place(request.From)
	if err != nil {
		return nil, err
	}
	if err := request.Check(request.From); err != nil {
		return nil, err
	}
	options.Duration = warmUp + OddsPatience
	s := &study{Options: options, network: network}
	if err := s.prepare(); err != nil {
		return nil, err
	}
	fates := make([]fate, s.Runs)
	err = work.Each(ctx, s.Runs, progress, func(i int) error {
		return s.follow(ctx, dice.Run(network.Table.Scene.Seed, i), source, request.Message, &fates[i])
	})
	if err != nil {
		return nil, err
	}
	return s.odds(request.Message, fates), nil
}

func (s *study) follow(ctx context.Context, run dice.Stream, from int, m mesh.Message, f *fate) error {
	s, err := s.inRun(ctx, run)
	if err != nil {
		return err
	}
	e, err := s.boot(ctx, run, f)
	if err != nil {
		return err
	}
	traffic := newSource(s, run)
	if err := traffic.play(ctx, e, warmUp); err != nil {
		return err
	}
	f.expected = true
	e.Submit(from, m)
	const step = 15 * mesh.Second
	for until := warmUp + step; until <= s.Duration && !f.answered; until += step {
		if err := traffic.play(ctx, e, until); err != nil {
			return err
		}
	}
	return nil
}

func (s *study) odds(m mesh.Message, fates []fate) *Odds {
	var answered, falseAcks int
	var shares stats.Sample
	var latencies []mesh.Time
	audience := len(guess.Cast(s.network.Table.Scene)) - 1
	for _, f := range fates {
		shares.Add(per(f.deliveries, audience).Value)
		if f.deliveries > 0 {
			latencies = append(latencies, f.latency)
		} else if f.relayed {
			falseAcks++
		}
		if f.answered {
			answered++
		}
	}
	odds := &Odds{Options: s.Options, Delivery: shares.Estimate().Within(0, 1), FalseAck: stats.Proportion(falseAcks, len(fates))}
	if m.To != model.Broadcast {
		odds.Delivery = stats.Proportion(len(latencies), len(fates))
	}
	if m.To != model.Broadcast && (m.WantAck || m.Traceroute) {
		odds.Answered = model.Some(stats.Proportion(answered, len(fates)))
	}
	if len(latencies) > 0 {
		slices.Sort(latencies)
		odds.MedianLatency = model.Some(latencies[len(latencies)/2])
	}
	return odds
}

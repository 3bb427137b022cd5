// Package study runs a mesh under load, for hours and over many seeds, and sums up how it coped.
//
// Run number i of two studies draws the same traffic, phases and link errors for every node number
// that their scenes share. Compare two plans by the differences between their Runs.
package study

import (
	"cmp"
	"context"
	"sync/atomic"

	"meshplan/model"
	"meshplan/model/guess"
	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/dice"
	"meshplan/model/sim/engine"
	"meshplan/model/work"
)

// Limits of a study.
const (
	MaxDuration    = 30 * 24 * mesh.Hour
	MaxRuns        = 10_000
	MaxChatPerHour = 100_000
	MaxLinkErrorDB = 30
)

// Options says what to simulate.
type Options struct {
	Duration mesh.Time // of the traffic; what is still under way then is followed to its end
	Runs     int

	// Traffic, unless it is nil, replaces both the chat and the periodic broadcasts.
	Traffic     []Send
	Periodic    bool    // NodeInfo, position and telemetry (F-78)
	ChatPerHour float64 // texts in the whole mesh, at random times from random nodes
	DirectShare float64 // of the chat that goes to one random node, from 0 to 1
	TextBytes   int

	// Paths, unless it is nil, speeds up further studies of a scene with guesses. Share it among them.
	Paths *Paths

	// LinkErrorDB is the standard deviation of an error drawn for each link and run.
	LinkErrorDB float64
	// EndErrorShare is the share of that error's variance that belongs to each end, and so to all its links.
	EndErrorShare float64
	// Users, unless it is nil, names the only nodes that chat and whose messages and receptions count
	// towards reach. A trial relay left out of it adds load and carries traffic, but is no audience.
	Users []model.NodeID

	// FirstRun is the number of the first run, so that a study can go on from another, or keep clear of its draws.
	FirstRun int
	// Paired keeps the luck of a run the same in every version of a mesh, as far as their packets are the same.
	Paired bool
	// KeepOwnReach fills Report.OwnReach.
	KeepOwnReach bool
	// Watch, unless it is nil, gives a further observer for each run, counted from 0. Runs go on side by side.
	// The places that it sees are those of guess.Cast.
	Watch func(run int) engine.Observer
}

// Send is one message of a traffic file. Its destination may be switched off.
type Send struct {
	At   mesh.Time
	From model.NodeID
	mesh.Message
}

// Span is the Duration that a traffic file needs: up to the end of the minute of its last message.
func Span(traffic []Send) mesh.Time {
	var last mesh.Time
	for _, send := range traffic {
		last = max(last, send.At)
	}
	return min((last/mesh.Minute+1)*mesh.Minute, MaxDuration)
}

// DefaultOptions is one run of an hour of periodic broadcasts and light chat.
func DefaultOptions() Options {
	return Options{Duration: mesh.Hour, Runs: 1, Periodic: true, ChatPerHour: 12, DirectShare: 0.2, TextBytes: sim.DefaultTextBytes}
}

// Check says what is wrong with the options, if anything. Run does too, but only once it has a network.
func (o *Options) Check() error {
	switch {
	case o.Duration < mesh.Second || o.Duration > MaxDuration:
		return i18n.Errorf("a study lasts from one second to %d days", MaxDuration/(24*mesh.Hour))
	case o.Runs < 1 || o.Runs > MaxRuns:
		return i18n.Errorf("a study has from 1 to %d runs", MaxRuns)
	}
	text := mesh.Message{To: model.Broadcast, TextBytes: o.TextBytes}
	if o.DirectShare > 0 {
		text.To = 1
	}
	return cmp.Or(
		model.CheckRange(o.ChatPerHour, 0, MaxChatPerHour), model.CheckRange(o.DirectShare, 0, 1),
		model.CheckRange(o.LinkErrorDB, 0, MaxLinkErrorDB), text.Check(0),
	)
}

// study is what the runs share.
type study struct {
	Options
	network *sim.Network
	traffic []engine.Submission // from Options.Traffic
	users   []int
	online  []int // by node, at boot
	draws   bool  // each run has a mesh of its own

	progress work.Progress
	done     atomic.Int64 // simulated time, over all runs
}

// batchRuns bounds the memory for runs that wait to be summed up in order.
const batchRuns = 64

// Run carries out a study on all cores. Its result does not depend on their number.
func Run(ctx context.Context, network *sim.Network, options Options, progress work.Progress) (*Report, error) {
	s := &study{Options: options, network: network, progress: progress}
	if err := s.prepare(); err != nil {
		return nil, err
	}
	summary := newSummary(s)
	for first := 0; first < s.Runs; first += batchRuns {
		tallies := make([]*tally, min(batchRuns, s.Runs-first))
		err := work.Each(ctx, len(tallies), nil, func(i int) (err error) {
			tallies[i], err = s.run(ctx, first+i)
			return err
		})
		if err != nil {
			return nil, err
		}
		for _, t := range tallies {
			summary.add(t)
		}
	}
	return summary.report(), nil
}

func (s *study) prepare() error {
	if err := s.Check(); err != nil {
		return err
	}
	sites := s.network.Table.Sites
	if len(sites) == 0 {
		return i18n.Errorf("no node is switched on and placed, so there is nothing to simulate")
	}
	s.findUsers()
	if s.Traffic != nil {
		s.Periodic, s.ChatPerHour = false, 0
	}
	s.draws = guess.Drawn(s.network.Table.Scene)
	if s.Periodic && !s.draws {
		s.countOnline()
	}
	return s.placeTraffic()
}

// stride is the simulated time between reports of progress, and the span of chat drawn at once.
const stride = 10 * mesh.Minute

// boot starts one run, over links with errors of its own.
func (s *study) boot(ctx context.Context, run dice.Stream, observer engine.Observer) (*engine.Engine, error) {
	field := s.network.Field
	if s.LinkErrorDB > 0 {
		var err error
		if field, err = field.WithErrors(ctx, run, s.LinkErrorDB, s.EndErrorShare); err != nil {
			return nil, err
		}
	}
	e := s.network.Boot(field, run, observer, func(place int, c *mesh.Config) { c.Periodic = s.periodic(place, run) })
	if s.Paired {
		e.PairLuck()
	}
	return e, nil
}

// play runs the traffic up to a time.
func (s *source) play(ctx context.Context, e *engine.Engine, until mesh.Time) error {
	return cmp.Or(e.Play(ctx, s.before(until)), e.RunUntil(ctx, until))
}

func (s *study) run(ctx context.Context, number int) (*tally, error) {
	run := dice.Run(s.network.Table.Scene.Seed, s.FirstRun+number)
	drawn, err := s.inRun(ctx, run)
	if err != nil {
		return nil, err
	}
	t, source := newTally(drawn), newSource(drawn, run)
	var observer engine.Observer = t
	if s.Watch != nil {
		observer = engine.Both{t, s.Watch(number)}
	}
	e, err := drawn.boot(ctx, run, observer)
	if err != nil {
		return nil, err
	}
	for from := mesh.Time(0); from < s.Duration; from += stride {
		until := min(from+stride, s.Duration)
		if err := source.play(ctx, e, until); err != nil {
			return nil, err
		}
		s.progress.Report(float64(s.done.Add(int64(until-from))) / float64(s.Duration) / float64(s.Runs))
	}
	return t, e.RunUntil(ctx, s.Duration+sim.Patience)
}

package study

import (
	"slices"
	"testing"

	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
	"meshplan/model/sim/simtest"
)

// starts keeps the sender and the start of every frame after some time.
type starts struct {
	after  mesh.Time
	frames []engine.Overlap
}

func (*starts) Wants() mesh.Kinds   { return 0 }
func (*starts) Event(*engine.Event) {}

func (s *starts) Frame(f *engine.Frame) {
	if f.Start >= s.after {
		s.frames = append(s.frames, engine.Overlap{Node: f.Node, Start: f.Start})
	}
}

func TestPairedLuckIsNotShiftedByAnEarlierMessage(t *testing.T) {
	network := newNetwork(t, simtest.Sketch(t, "A-B:-16 A-C:-17 B-C:-15 C-D:-17 B-D:-18"))
	framesFrom := func(firstMessage int) []engine.Overlap {
		options, seen := everyMinute(), &starts{after: 5 * mesh.Minute}
		options.Traffic, options.Paired = options.Traffic[firstMessage:], true
		options.Watch = func(int) engine.Observer { return seen }
		run(t, network, options)
		return seen.frames
	}
	if with, without := framesFrom(0), framesFrom(1); len(with) < 100 || !slices.Equal(with, without) {
		t.Errorf("%d frames with the first message, and %d others without it", len(with), len(without))
	}
}

func TestPairedLuckFadesEachTryAfresh(t *testing.T) {
	// At the floor of -17.5 dB half of the frames arrive. Nothing comes back, so A makes all three tries.
	network, options := newNetwork(t, simtest.Sketch(t, "A>B:-17.5")), everyMinute()
	options.Runs, options.Paired = 40, true
	near(t, "one try", run(t, network, options).Estimates[TextReach].Value.Mean, 0.5, 0.03)
	for i := range options.Traffic {
		options.Traffic[i].WantAck = true
	}
	near(t, "three tries", run(t, network, options).Estimates[TextReach].Value.Mean, 1-0.5*0.5*0.5, 0.03)
}

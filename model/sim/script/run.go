package script

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"meshplan/model"
	"meshplan/model/mesh"
	"meshplan/model/mesh/firmware"
	"meshplan/model/sim/dice"
	"meshplan/model/sim/engine"
)

// aftermath is how long a scenario runs after its last send.
const aftermath = 120 * mesh.Second

// Recording is what went on air in a scenario, and the routes at its end.
type Recording struct {
	Frames   []Frame                    `json:"frames"`    // by start, then end, then transmitter
	NextHops map[string]map[string]byte `json:"next_hops"` // by node and destination
}

// Frame is a transmission as a recording lists it.
type Frame struct {
	Start, End            mesh.Time
	Transmitter, From, To string
	Bytes                 int
	HopLimit, HopStart    uint8
	WantAck               bool
	NextHop               byte
}

// MarshalJSON writes the frame as one flat array, in the order of its fields.
func (f Frame) MarshalJSON() ([]byte, error) {
	wantAck := 0
	if f.WantAck {
		wantAck = 1
	}
	return json.Marshal([]any{f.Start, f.End, f.Transmitter, f.From, f.To, f.Bytes, f.HopLimit, f.HopStart, wantAck, f.NextHop})
}

// Run plays a scenario. The seed serves the nodes that have no fixed draw.
func Run(ctx context.Context, s *Scenario, seed uint64) (*Recording, error) {
	var frames frameList
	e, err := play(ctx, s, seed, &frames)
	if err != nil {
		return nil, err
	}
	return record(s, e, frames), nil
}

func play(ctx context.Context, s *Scenario, seed uint64, observer engine.Observer) (*engine.Engine, error) {
	p, err := compile(s)
	if err != nil {
		return nil, err
	}
	e := engine.New(engine.Setup{
		Firmware: firmware.Boot, Nodes: p.configs, Medium: &p.medium, Observer: observer,
		Dice: dice.Run(seed, 0), FixedDraws: p.draws,
	})
	if err := e.Play(ctx, p.sends); err != nil {
		return nil, err
	}
	return e, e.RunUntil(ctx, e.Now()+aftermath)
}

// frameList is an observer that keeps the frames alone.
type frameList []engine.Frame

func (l *frameList) Frame(f *engine.Frame) {
	*l = append(*l, engine.Frame{Node: f.Node, Start: f.Start, End: f.End, Packet: f.Packet})
}

func (l *frameList) Event(*engine.Event) {}
func (l *frameList) Wants() mesh.Kinds   { return 0 }

func record(s *Scenario, e *engine.Engine, frames []engine.Frame) *Recording {
	names := map[model.NodeID]string{model.Broadcast: Everyone}
	for _, n := range s.Nodes {
		names[model.NodeID(n.Number)] = n.Name
	}
	r := &Recording{Frames: make([]Frame, len(frames)), NextHops: map[string]map[string]byte{}}
	for i, f := range frames {
		p := f.Packet
		r.Frames[i] = Frame{
			Start: f.Start, End: f.End, Transmitter: s.Nodes[f.Node].Name, From: names[p.From], To: names[p.To],
			Bytes: p.FrameBytes, HopLimit: p.HopLimit, HopStart: p.HopStart, WantAck: p.WantAck, NextHop: p.NextHop,
		}
	}
	slices.SortFunc(r.Frames, func(a, b Frame) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End), cmp.Compare(a.Transmitter, b.Transmitter))
	})
	for i, n := range s.Nodes {
		for toward, via := range e.NextHops(i) {
			if r.NextHops[n.Name] == nil {
				r.NextHops[n.Name] = map[string]byte{}
			}
			r.NextHops[n.Name][names[toward]] = via
		}
	}
	return r
}

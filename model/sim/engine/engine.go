// Package engine is the simulator's clock. It runs a firmware for each node over a medium and tells
// an observer what happens.
//
// Time is in whole milliseconds. Within one, the order is fixed: the transmissions that end, their
// receptions, messages from applications, and then the timers that are due, node by node.
package engine

import (
	"context"

	"meshplan/model/mesh"
	"meshplan/model/sim/dice"
)

// MaxNodes is the most nodes that one simulation holds.
const MaxNodes = 5000

// Setup is what a simulation is made of.
type Setup struct {
	Firmware mesh.Firmware
	Nodes    []mesh.Config
	Medium   Medium
	Observer Observer
	Dice     dice.Stream
	// FixedDraws makes every U(n) of some nodes return floor(n · draw), by the node's place.
	FixedDraws map[int]float64
}

// Engine is one running simulation. It is not for concurrent use: run several side by side instead.
type Engine struct {
	medium   Medium
	observer Observer
	nodes    []mesh.Node
	hosts    []host
	now      mesh.Time
	ends     agenda // of each node's frame
	wakes    agenda
	air      air
	places   []int32 // scratch, among a frame's Receptions
	ended    []*Frame
	spare    []*Frame
	handling int32 // the number of the frame being handed to its receivers
	event    Event
	packets  uint32
	frames   int32
	lastEnd  mesh.Time
	paired   bool // see luck.go
}

// New boots every node at time 0.
func New(setup Setup) *Engine {
	count := len(setup.Nodes)
	e := &Engine{
		medium: setup.Medium, observer: setup.Observer, nodes: make([]mesh.Node, count), hosts: make([]host, count),
		ends: newAgenda(count), wakes: newAgenda(count), places: make([]int32, 0, count),
	}
	for i := range e.hosts {
		h, config := &e.hosts[i], &setup.Nodes[i]
		stream := setup.Dice.For(dice.Backoff, uint32(config.ID))
		*h = host{engine: e, index: i, config: config, luck: luck{root: stream, backoff: stream}}
		h.fixedDraw.Value, h.fixedDraw.Set = setup.FixedDraws[i]
		e.nodes[i] = setup.Firmware(config, h)
		e.reschedule(i)
	}
	return e
}

// reschedule follows every call to a node.
func (e *Engine) reschedule(node int) { e.wakes.set(node, e.nodes[node].NextWake()) }

// Now is the simulated time.
func (e *Engine) Now() mesh.Time { return e.now }

// NextHops returns what a node has learned.
func (e *Engine) NextHops(node int) mesh.NextHops { return e.nodes[node].NextHops() }

// Submit hands a message to a node now.
func (e *Engine) Submit(node int, m mesh.Message) {
	e.nodes[node].Submit(e.now, m)
	e.reschedule(node)
}

// RunUntil runs up to the point in a millisecond at which applications submit their messages.
func (e *Engine) RunUntil(ctx context.Context, until mesh.Time) error {
	for steps := 0; e.step(until); steps++ {
		if steps%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	e.now = until
	return nil
}

// RunOut runs until no node has anything left to do, or nothing has been on air for as long as patience.
func (e *Engine) RunOut(ctx context.Context, patience mesh.Time) error {
	for start := e.now; e.step(max(start, e.lastEnd) + patience); {
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// step does the next piece of work, if there is one in time.
func (e *Engine) step(until mesh.Time) bool {
	_, end := e.ends.first()
	sleeper, wake := e.wakes.first()
	switch {
	case end <= wake && end <= until:
		e.now = end
		e.endFrames()
	case wake < until:
		e.now = wake
		e.nodes[sleeper].Wake(wake)
		e.reschedule(sleeper)
	default:
		return false
	}
	return true
}

func (e *Engine) begin(h *host, p mesh.Packet) {
	if len(e.spare) == 0 {
		e.spare = append(e.spare, new(Frame))
	}
	f := e.spare[len(e.spare)-1]
	e.spare = e.spare[:len(e.spare)-1]
	e.frames++
	*f = Frame{
		Node: h.index, Start: e.now, End: e.now + mesh.Time(max(h.config.Tuning.AirtimeMS(p.FrameBytes), 1)),
		Packet: p, Follows: p.Frame, Receptions: f.Receptions[:0], Overlaps: f.Overlaps[:0],
	}
	f.Packet.Frame = e.frames
	f.Packet.Hop++
	f.Luck = h.frameLuck(f)
	e.air.begin(f)
	h.frame = f
	e.lastEnd = max(e.lastEnd, f.End)
	e.ends.set(f.Node, f.End)
	e.medium.Begin(f)
}

// endFrames ends every frame that is due now. All are settled before any node reacts, since a
// reaction may be a new frame.
func (e *Engine) endFrames() {
	e.ended = e.ended[:0]
	for node, at := e.ends.first(); at == e.now; node, at = e.ends.first() {
		e.ends.set(node, mesh.Never)
		e.ended = append(e.ended, e.hosts[node].frame)
	}
	e.air.end(e.now)
	for _, f := range e.ended {
		e.medium.End(f)
		heard := &f.Packet.Journey.Heard
		for _, i := range f.Places(Received, e.places) {
			r := &f.Receptions[i]
			r.First = heard.Add(int(r.Node))
		}
		e.observer.Frame(f)
	}
	for _, f := range e.ended {
		e.nodes[f.Node].Transmitted(e.now, f.End-f.Start)
		e.reschedule(f.Node)
	}
	for _, f := range e.ended {
		e.handOver(f)
	}
	e.spare = append(e.spare, e.ended...)
}

func (e *Engine) handOver(f *Frame) {
	e.handling = f.Packet.Frame
	for _, i := range f.Places(Garbled, e.places) {
		r := &f.Receptions[i]
		if r.Outcome == Received {
			e.nodes[r.Node].Received(e.now, f.End-f.Start, &f.Packet, float64(r.SNRDB))
		} else {
			e.nodes[r.Node].Garbled(e.now, f.End-f.Start)
		}
		e.reschedule(int(r.Node))
	}
	e.handling = 0
}

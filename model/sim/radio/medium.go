package radio

import (
	"math"
	"slices"

	"meshplan/model/mesh"
	"meshplan/model/sim/dice"
	"meshplan/model/sim/engine"
)

// Medium is the air during one run. It is an engine.Medium.
type Medium struct {
	field      *Field
	ideal      bool
	background dice.Stream
	busyShare  float64
	radios     []transceiver

	// For the frame in hand.
	places      []int32 // among its listeners, or among its Receptions
	interferers []interferer
	followers   []follower
	warmed      uint32 // keeps the compiler from dropping the sweep
}

// transceiver is the state of one node's radio.
type transceiver struct {
	fading   dice.Stream
	sendEnds mesh.Time
	hold     hold
	carrier  carrier
}

// carrier is when carrier sense finds a frame: in the latest unbroken stretch of them, which may not
// have begun yet, and until the end of the one before.
type carrier struct{ from, until, earlierUntil mesh.Time }

// add takes frames in the order of their starts.
func (c *carrier) add(from, until mesh.Time) {
	next := carrier{from: c.from, until: max(c.until, until), earlierUntil: c.earlierUntil}
	if from > c.until {
		next.from, next.earlierUntil = from, c.until
	}
	*c = next
}

func (c *carrier) covers(now mesh.Time) bool {
	return now < c.earlierUntil || c.from <= now && now < c.until
}

// hold is the frame that a receiver is following. It means nothing once that frame has ended.
type hold struct {
	start, locks, end mesh.Time
	frame             *engine.Frame
	place             int32 // in the frame's Receptions
	level             float32
}

// NewMedium returns a quiet medium that draws from a run's streams.
func NewMedium(field *Field, run dice.Stream) *Medium {
	scene := field.table.Scene
	m := &Medium{
		field: field, ideal: scene.IdealChannel, radios: make([]transceiver, len(field.levels)), places: make([]int32, len(field.levels)),
		background: run.For(dice.Background, 0), busyShare: scene.BackgroundLoadPct / 100,
	}
	for i, site := range field.table.Sites {
		m.radios[i] = transceiver{fading: run.For(dice.Fading, uint32(site.Node.ID))}
	}
	return m
}

// Begin draws who notices a frame, and which of them are free to follow it.
func (m *Medium) Begin(f *engine.Frame) {
	sender, signal := &m.radios[f.Node], m.field.signals.of(f.Node)
	sender.sendEnds, sender.hold = f.End, hold{}
	listeners := m.field.listeners[f.Node]
	m.warm(m.field.levels[f.Node])
	noticing := m.drawNoticing(listeners, sender.fading.Fork(f.Luck))
	f.Receptions = slices.Grow(f.Receptions, len(noticing))[:len(noticing)]
	for i, place := range noticing {
		l, r := &listeners[place], &f.Receptions[i]
		r.Node, r.SNRDB, r.Outcome, r.Culprit, r.First = l.Node, l.SNRDB, engine.Received, 0, false
		m.offer(f, i, l.level, signal)
	}
}

// warm brings a transmitter's levels into the processor's cache in one sweep. Every frame that it
// overlaps will want a few of them, and one by one they come far more slowly.
func (m *Medium) warm(levels []float32) {
	const perCacheLine = 16
	var bits uint32
	for i := 0; i < len(levels); i += perCacheLine {
		bits |= math.Float32bits(levels[i])
	}
	m.warmed = bits
}

// drawNoticing returns the places of the listeners at which a frame with this luck is strong enough.
func (m *Medium) drawNoticing(listeners []Listener, luck dice.Stream) []int32 {
	places, count := m.places, 0
	for i := range listeners {
		// Writing first and keeping afterwards avoids a branch that is a toss of a coin.
		places[count] = int32(i)
		if uint32(luck.Fork(uint64(listeners[i].id))) <= listeners[i].odds {
			count++
		}
	}
	return places[:count]
}

// offer lets a receiver take up a frame. It can if it is free while enough preamble is left. A stronger
// frame draws it away from another only until it has locked on.
func (m *Medium) offer(f *engine.Frame, place int, level float32, signal *signal) {
	r := &f.Receptions[place]
	receiver := &m.radios[r.Node]
	receiver.carrier.add(f.Start+signal.sense, f.End)
	h, lastChance := &receiver.hold, f.Start+signal.spare
	free := max(f.Start, receiver.sendEnds)
	switch {
	case receiver.sendEnds > lastChance:
		r.Outcome = engine.Transmitting
		return
	case m.ideal:
	case h.end <= lastChance:
		free = max(free, h.end)
	case f.Start < h.locks && level > h.level:
		abandoned := &h.frame.Receptions[h.place]
		abandoned.Outcome, abandoned.Culprit = engine.Masked, int32(f.Node)
	default:
		r.Outcome, r.Culprit = engine.Masked, int32(h.frame.Node)
		return
	}
	h.start, h.locks, h.end, h.frame, h.place, h.level = f.Start, free+signal.lock, f.End, f, int32(place), level
}

// Receiving reports whether a node is following a frame.
func (m *Medium) Receiving(node int, now mesh.Time, _ []*engine.Frame) bool {
	h := &m.radios[node].hold
	return h.end > now && now >= h.start+m.field.signals.of(node).sense
}

// Busy finds the frames that the node could receive, once they have been on air long enough to be
// noticed, and the bursts of background load. Carrier sense is no more sensitive than reception.
func (m *Medium) Busy(node int, now mesh.Time, _ []*engine.Frame) bool {
	if m.radios[node].carrier.covers(now) {
		return true
	}
	burst := m.background.Fork(uint64(now / m.field.signals.of(node).burst))
	return burst.Float() < m.busyShare
}

package radio

import (
	"meshplan/model/mesh"
	"meshplan/model/sim/dice"
	"meshplan/model/sim/engine"
)

// Medium is the air during one run. It is an engine.Medium.
type Medium struct {
	field       *Field
	ideal       bool
	background  dice.Stream
	busyShare   float64
	radios      []transceiver
	interferers []interferer // of the frame being judged
}

// transceiver is the state of one node's radio.
type transceiver struct {
	id       uint64
	fading   dice.Stream
	luck     dice.Stream // of its latest frame
	sendEnds mesh.Time
	hold     hold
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
		field: field, ideal: scene.IdealChannel, radios: make([]transceiver, len(field.levels)),
		background: run.For(dice.Background, 0), busyShare: scene.BackgroundLoadPct / 100,
	}
	for i, site := range field.table.Sites {
		m.radios[i] = transceiver{id: uint64(site.Node.ID), fading: run.For(dice.Fading, uint32(site.Node.ID))}
	}
	return m
}

// Begin draws who notices a frame, and which of them are free to follow it.
func (m *Medium) Begin(f *engine.Frame) {
	sender, signal := &m.radios[f.Node], m.field.signals.of(f.Node)
	if h := &sender.hold; h.end > f.Start {
		h.frame.Receptions[h.place].Outcome = engine.Transmitting
	}
	sender.sendEnds, sender.hold, sender.luck = f.End, hold{}, dice.Stream(sender.fading.Uint64())
	for _, l := range m.field.listeners[f.Node] {
		if m.strongEnough(sender, l) {
			f.Receptions = append(f.Receptions, m.offer(f, l, signal))
		}
	}
}

// strongEnough is the reception draw for a sender's latest frame. It gives the same answer each time.
func (m *Medium) strongEnough(sender *transceiver, l Listener) bool {
	return uint32(sender.luck.Fork(m.radios[l.Node].id)) <= l.odds
}

// offer lets a receiver take up a frame. It can if it is free while enough preamble is left. A stronger
// frame draws it away from another only until it has locked on.
func (m *Medium) offer(f *engine.Frame, l Listener, signal *signal) engine.Reception {
	r := engine.Reception{Node: l.Node, SNRDB: l.SNRDB}
	receiver, level := &m.radios[l.Node], m.field.levels[f.Node][l.Node]
	h, lastChance := &receiver.hold, f.Start+signal.spare
	free := max(f.Start, receiver.sendEnds)
	switch {
	case receiver.sendEnds > lastChance:
		r.Outcome = engine.Transmitting
		return r
	case m.ideal:
	case h.end <= lastChance:
		free = max(free, h.end)
	case f.Start < h.locks && level > h.level:
		abandoned := &h.frame.Receptions[h.place]
		abandoned.Outcome, abandoned.Culprit = engine.Masked, int32(f.Node)
	default:
		r.Outcome, r.Culprit = engine.Masked, int32(h.frame.Node)
		return r
	}
	*h = hold{f.Start, free + signal.lock, f.End, f, int32(len(f.Receptions)), level}
	return r
}

// Receiving reports whether a node is following a frame.
func (m *Medium) Receiving(node int, now mesh.Time, _ []*engine.Frame) bool {
	h := &m.radios[node].hold
	return h.end > now && now >= h.start+m.field.signals.of(node).sense
}

// Busy finds the frames that the node could receive, once they have been on air long enough to be
// noticed, and the bursts of background load. Carrier sense is no more sensitive than reception.
func (m *Medium) Busy(node int, now mesh.Time, onAir []*engine.Frame) bool {
	signal := m.field.signals.of(node)
	for _, f := range onAir {
		if now < f.Start+signal.sense {
			continue
		}
		if l, listens := m.field.Listener(f.Node, node); listens && m.strongEnough(&m.radios[f.Node], l) {
			return true
		}
	}
	burst := m.background.Fork(uint64(now / signal.burst))
	return burst.Float() < m.busyShare
}

// interferer is another frame that overlaps the part of a frame that must be clean.
type interferer struct {
	engine.Overlap
	levels []float32
	harm   float32
}

// End judges a frame against the interference at each receiver that followed it.
func (m *Medium) End(f *engine.Frame) {
	signal := m.field.signals.of(f.Node)
	m.interferers = m.interferers[:0]
	for _, other := range f.Overlaps {
		if harm := signal.harm[m.field.signals.kindOf[other.Node]]; harm > 0 && other.End > f.Start+signal.spare {
			m.interferers = append(m.interferers, interferer{other, m.field.levels[other.Node], harm})
		}
	}
	if len(m.interferers) == 0 {
		return
	}
	for i := range f.Receptions {
		if r := &f.Receptions[i]; r.Outcome == engine.Received {
			m.judge(r, m.field.levels[f.Node][r.Node], f.Start+signal.lock)
		}
	}
}

// judge loses a frame if at any moment the interferers together are too strong for it. A receiver
// that had a clean preamble has locked on, and finds out only at the end; otherwise it never locks.
func (m *Medium) judge(r *engine.Reception, level float32, locks mesh.Time) {
	var total float32
	for i := range m.interferers {
		other := &m.interferers[i]
		if other.Node == int(r.Node) {
			r.Outcome = engine.Transmitting
			return
		}
		total += other.harm * other.levels[r.Node]
	}
	if m.ideal || total <= level {
		return
	}
	// The sum rises only where an interferer starts, and they are listed in the order of their starts.
	for i := range m.interferers {
		at := m.interferers[i].Start
		if at < locks && i+1 < len(m.interferers) && m.interferers[i+1].Start < locks {
			continue
		}
		if sum, strongest := sumAt(m.interferers[:i+1], at, r.Node); sum > level {
			r.Outcome, r.Culprit = engine.Garbled, int32(strongest)
			if at < locks {
				r.Outcome = engine.Masked
			}
			return
		}
	}
}

// sumAt adds up the interferers that have started and not yet ended.
func sumAt(started []interferer, at mesh.Time, receiver int32) (sum float32, strongest int) {
	var most float32
	for i := range started {
		if other := &started[i]; other.End > at {
			harm := other.harm * other.levels[receiver]
			if sum += harm; harm > most {
				most, strongest = harm, other.Node
			}
		}
	}
	return sum, strongest
}

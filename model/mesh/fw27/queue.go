package fw27

import (
	"meshplan/model/lora"
	"meshplan/model/mesh"
)

const queueCapacity = 16 // F-35

// Priorities in the transmit queue (F-36).
const (
	backgroundPriority = 10
	defaultPriority    = 64
	reliablePriority   = 70
	responsePriority   = 80
	textPriority       = 100
	ackPriority        = 120
)

// outgoing is a copy of a packet on its way to the air.
type outgoing struct {
	mesh.Packet
	snrDB    float64   // of the copy being relayed
	lateDue  mesh.Time // 0 for an ordinary packet
	priority uint8
	own      bool
	opaque   bool // relayed without being decoded
}

func (o *outgoing) late() bool { return o.lateDue != 0 }

// before is the order of the queue (F-35).
func (o *outgoing) before(other *outgoing) bool {
	switch {
	case o.late() != other.late():
		return other.late()
	case o.priority != other.priority:
		return o.priority > other.priority
	}
	return !o.own && other.own
}

func priorityOf(p *mesh.Packet, decoded bool) uint8 {
	switch {
	case decoded && p.Port == mesh.Routing:
		return ackPriority
	case decoded && p.Port == mesh.Text:
		return textPriority
	case decoded && p.Answers != 0:
		return responsePriority
	case decoded && p.WantResponse, p.WantAck:
		return reliablePriority
	}
	return defaultPriority
}

// enqueue queues a copy, and arms the timer unless it is running (F-30).
func (n *node) enqueue(o *outgoing) {
	if len(n.queue) == queueCapacity && !n.makeRoom(o.priority) {
		n.note(mesh.Refused, mesh.QueueFull, &o.Packet)
		return
	}
	n.insert(o)
	n.note(mesh.Queued, mesh.NoCause, &o.Packet)
	if n.timer == mesh.Never {
		n.arm(mesh.NoCause)
	}
}

func (n *node) insert(o *outgoing) {
	n.queue = append(n.queue, *o)
	for at := len(n.queue) - 1; at > 0 && o.before(&n.queue[at-1]); at-- {
		n.queue[at], n.queue[at-1] = n.queue[at-1], *o
	}
}

// makeRoom drops a packet from a full queue for a newcomer, if one deserves it (F-37).
func (n *node) makeRoom(priority uint8) bool {
	last := len(n.queue) - 1
	ordinary := last
	for ordinary >= 0 && n.queue[ordinary].late() {
		ordinary--
	}
	switch {
	case ordinary >= 0 && n.queue[ordinary].priority < priority:
		n.drop(ordinary, mesh.QueueFull)
	case n.queue[last].late() && n.queue[last].lateDue < n.now:
		n.drop(last, mesh.QueueFull)
	default:
		return false
	}
	return true
}

func (n *node) remove(index int) { n.queue = append(n.queue[:index], n.queue[index+1:]...) }

func (n *node) take(index int) outgoing {
	o := n.queue[index]
	n.remove(index)
	return o
}

func (n *node) drop(index int, cause mesh.Cause) {
	n.note(mesh.Cancelled, cause, &n.queue[index].Packet)
	n.remove(index)
}

// queued returns the place of the first queued copy of a packet that suits, or −1.
func (n *node) queued(k key, suits func(*outgoing) bool) int {
	for i := range n.queue {
		if keyOf(&n.queue[i].Packet) == k && suits(&n.queue[i]) {
			return i
		}
	}
	return -1
}

func anyCopy(*outgoing) bool { return true }

// cancel removes the first queued copy of a packet and leaves the timer running (F-30, F-55).
func (n *node) cancel(k key, cause mesh.Cause) {
	if i := n.queued(k, anyCopy); i >= 0 {
		n.drop(i, cause)
		if r := n.history.peek(k); r != nil {
			r.strike(n.lastByte)
		}
	}
}

// makeLate moves a queued copy to the late window (F-60).
func (n *node) makeLate(k key) {
	i := n.queued(k, func(o *outgoing) bool { return !o.late() })
	if i < 0 {
		return
	}
	o := n.take(i)
	o.lateDue = n.now + n.lateOffset(&o)
	n.insert(&o)
	if n.wanted.Has(mesh.MadeLate) {
		backoff := lora.Backoff{FixedSlots: lora.LateSlots(o.snrDB)}
		wait := mesh.Wait{Until: o.lateDue, Backoff: backoff, SlotMS: n.slotMS, Basis: o.snrDB, Late: true}
		n.host.Note(mesh.Event{Kind: mesh.MadeLate, Packet: o.Packet, Wait: &wait})
	}
}

// lateOffset is W (F-27).
func (n *node) lateOffset(o *outgoing) mesh.Time {
	return mesh.Time(lora.LateSlots(o.snrDB) * n.slotMS)
}

package study

import (
	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

// latencyBin is the resolution at which latencies are counted. The last bin takes all that is longer.
const (
	latencyBin  = 50 * mesh.Time(1)
	latencyBins = int(10 * mesh.Minute / latencyBin)
)

// tally reads the trace of one run and keeps only counts.
type tally struct {
	duration mesh.Time
	audience float64 // of a broadcast
	nodes    []nodeTally

	refusedDuty, refusedQueue int

	all, texts, directs delivery
	broadcasts          int
	latencySum          mesh.Time
	latencies, hops     histogram
}

// delivery is some messages and the sum of the shares of their audiences that they reached.
type delivery struct {
	sent    int
	reached float64
}

type nodeTally struct {
	user                                           bool
	busy, sending                                  mesh.Time
	outcomes                                       [engine.TooWeak]int // of the frames that were strong enough
	frames, relays, needless, dropped              int
	broadcastsSent, broadcastsHeard, ownDeliveries int
}

func (n *nodeTally) collisions() int { return n.outcomes[engine.Garbled] + n.outcomes[engine.Masked] }

// histogram counts small whole numbers.
type histogram []int

func (h *histogram) add(bin, count int) {
	if bin >= len(*h) {
		*h = append(*h, make(histogram, bin+1-len(*h))...)
	}
	(*h)[bin] += count
}

func (h histogram) total() (sum int) {
	for _, count := range h {
		sum += count
	}
	return sum
}

// quantile interpolates within the bins, and returns a number of bins.
func (h histogram) quantile(share float64) float64 {
	left := share * float64(h.total())
	for bin, count := range h {
		if count > 0 && left <= float64(count) {
			return float64(bin) + left/float64(count)
		}
		left -= float64(count)
	}
	return float64(len(h))
}

func newTally(s *study) *tally {
	t := &tally{duration: s.Duration, audience: float64(len(s.users) - 1), nodes: make([]nodeTally, len(s.network.Table.Sites))}
	for _, place := range s.users {
		t.nodes[place].user = true
	}
	return t
}

// countsAsBusy is 1 for the frames that a radio has locked on to (F-38).
var countsAsBusy = [engine.TooWeak]mesh.Time{engine.Received: 1, engine.Garbled: 1}

func (t *tally) Frame(f *engine.Frame) {
	airtime := max(min(f.End, t.duration)-f.Start, 0)
	needed := false
	for i := range f.Receptions { // with no branch on the outcome, which the processor cannot foresee
		r := &f.Receptions[i]
		node := &t.nodes[r.Node]
		node.outcomes[r.Outcome]++
		node.busy += airtime * countsAsBusy[r.Outcome]
		needed = needed || r.First
	}
	sender := &t.nodes[f.Node]
	sender.frames++
	sender.busy += airtime
	sender.sending += airtime
	if f.Follows != 0 {
		sender.relays++
		if !needed {
			sender.needless++
		}
	}
}

func (t *tally) Wants() mesh.Kinds {
	return 1<<mesh.Created | 1<<mesh.Delivered | 1<<mesh.Refused | 1<<mesh.Cancelled
}

func (t *tally) Event(e *engine.Event) {
	node, p := &t.nodes[e.Node], &e.Packet
	switch {
	case e.Kind == mesh.Delivered && node.user && t.counts(p) && p.Journey.Delivered.Add(e.Node):
		t.delivered(e)
	case e.Kind == mesh.Created && t.counts(p):
		t.credit(p, 1, 0)
		if p.IsBroadcast() {
			t.broadcasts++
			node.broadcastsSent++
		}
	case e.Cause == mesh.DutyCycle:
		t.refusedDuty++
		node.dropped++
	case e.Cause == mesh.QueueFull:
		t.refusedQueue++
		node.dropped++
	}
}

// counts reports whether a packet is a message of a user's, and not an answer.
func (t *tally) counts(p *mesh.Packet) bool { return p.Answers == 0 && t.nodes[p.Journey.Source].user }

func (t *tally) delivered(e *engine.Event) {
	p, share := &e.Packet, 1.0
	if e.Node == p.Journey.Source { // back from so long a wait that its sender has forgotten it
		return
	}
	if p.IsBroadcast() {
		share = 1 / t.audience
		t.nodes[e.Node].broadcastsHeard++
		t.nodes[p.Journey.Source].ownDeliveries++
	}
	t.credit(p, 0, share)
	latency := e.At - p.Journey.CreatedAt
	t.latencySum += latency
	t.latencies.add(min(int(latency/latencyBin), latencyBins-1), 1)
	t.hops.add(int(p.Hop), 1)
}

// credit adds to each kind of delivery that a packet belongs to.
func (t *tally) credit(p *mesh.Packet, sent int, reached float64) {
	add := func(d *delivery) { d.sent, d.reached = d.sent+sent, d.reached+reached }
	add(&t.all)
	if p.Port == mesh.Text {
		add(&t.texts)
	}
	if !p.IsBroadcast() {
		add(&t.directs)
	}
}

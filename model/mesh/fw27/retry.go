package fw27

import (
	"slices"

	"meshplan/model/mesh"
)

// How often a packet is sent again (F-68, F-72).
const (
	sourceRetries = 2
	relayRetries  = 1
)

// maxRetries stands in for the device's memory. Under an endless flood of messages time-outs are
// stretched faster than they run (F-75), and the list would grow for ever.
const maxRetries = 256

// retry is a packet that waits to be heard of again.
type retry struct {
	outgoing
	due     mesh.Time
	left    int
	timeOut mesh.TimeOut
}

func (n *node) startRetries(o *outgoing, count int) {
	n.endRetries(keyOf(&o.Packet))
	if len(n.retries) == maxRetries {
		n.retries = slices.Delete(n.retries, 0, 1)
	}
	n.retries = append(n.retries, retry{outgoing: *o, left: count})
	n.setTimeOut(&n.retries[len(n.retries)-1])
}

// setTimeOut counts from queuing, not from transmission (F-28, F-72).
func (n *node) setTimeOut(r *retry) {
	r.timeOut = mesh.TimeOut{Since: n.now, FrameBytes: r.timedBytes(), UtilisationPct: n.utilisationPct()}
	r.due = n.now + mesh.Time(n.Tuning.RetransmissionMS(r.timeOut.FrameBytes, r.timeOut.UtilisationPct))
}

func (n *node) retryIndex(k key) int {
	for i := range n.retries {
		if keyOf(&n.retries[i].Packet) == k {
			return i
		}
	}
	return -1
}

// endRetries stops waiting for a packet, and may take a queued retry with it (F-71).
func (n *node) endRetries(k key) {
	i := n.retryIndex(k)
	if i < 0 {
		return
	}
	if r := &n.retries[i]; r.left < sourceRetries && (r.own || n.cancelsDuplicate(&r.Packet)) {
		n.cancel(k, mesh.RetriesEnded)
	}
	n.retries = slices.Delete(n.retries, i, i+1)
}

// postponeRetries allows for time in which no answer could have been heard (F-75).
func (n *node) postponeRetries(airtime mesh.Time) {
	for i := range n.retries {
		n.retries[i].due += airtime
	}
}

// answerLocally ends a packet's retries with an ACK or NAK to the node's own application.
func (n *node) answerLocally(k key) {
	n.endRetries(k)
	n.localAnswers++
}

// bookLocalAnswers counts each local ACK or NAK as a frame received after the work in hand (F-75).
func (n *node) bookLocalAnswers() {
	if n.localAnswers > 0 {
		n.postponeRetries(mesh.Time(n.localAnswers) * n.airtimeOf(localAnswerBytes))
		n.localAnswers = 0
	}
}

// dueRetry returns the place of the first retry whose time has come, or −1.
func (n *node) dueRetry() int {
	for i := range n.retries {
		if n.retries[i].due <= n.now {
			return i
		}
	}
	return -1
}

func (n *node) serveRetries() {
	for {
		i := n.dueRetry()
		if i < 0 {
			break
		}
		r := &n.retries[i]
		if expired := *r; expired.left == 0 {
			n.giveUp(&expired)
		} else {
			r.left--
			n.setTimeOut(r)
			n.sendAgain(&expired)
		}
	}
	n.bookLocalAnswers()
}

// sendAgain queues a retry. The last one of a unicast forgets the route and floods (F-69).
func (n *node) sendAgain(r *retry) {
	switch {
	case r.IsBroadcast():
		n.noteTimeOut(mesh.Retried, mesh.NoCause, r)
		n.flood(&r.outgoing)
	case r.left == 1:
		n.noteTimeOut(mesh.Retried, mesh.FallBack, r)
		n.setNextHop(r.To, 0, &r.Packet)
		n.flood(&r.outgoing)
	default:
		n.noteTimeOut(mesh.Retried, mesh.NoCause, r)
		n.route(&r.outgoing)
	}
}

// giveUp tells the application, if the packet is the node's own; a relay tells nobody (F-69, F-72).
func (n *node) giveUp(r *retry) {
	n.noteTimeOut(mesh.GaveUp, mesh.NoCause, r)
	if r.own {
		n.answerLocally(keyOf(&r.Packet))
	} else {
		n.endRetries(keyOf(&r.Packet))
	}
}

func (n *node) noteTimeOut(kind mesh.Kind, cause mesh.Cause, r *retry) {
	if n.wanted.Has(kind) {
		n.host.Note(mesh.Event{Kind: kind, Cause: cause, Packet: r.Packet, TimeOut: new(r.timeOut)})
	}
}

package fw27

import (
	"meshplan/model/lora"
	"meshplan/model/mesh"
)

// frameEnded books a frame, sent or received, and starts the wait afresh (F-31, F-38).
func (n *node) frameEnded(airtime mesh.Time) {
	n.channel.add(n.now, airtime)
	n.timer = mesh.Never
	if len(n.queue) > 0 {
		n.arm(mesh.FrameEnded)
	}
}

// arm draws a delay for the packet at the head of the queue (F-24 to F-26, F-29).
func (n *node) arm(cause mesh.Cause) {
	head := &n.queue[0]
	basis, backoff := head.snrDB, lora.RelayBackoff(n.Role, head.snrDB)
	if head.own {
		basis = n.utilisationPct()
		backoff = lora.OwnBackoff(basis)
	}
	slots := n.host.Draw(backoff.Choices)
	delay := mesh.Time((backoff.FixedSlots + slots) * n.slotMS)
	n.timer = n.now + delay
	if head.late() { // F-34
		head.lateDue = min(max(head.lateDue, n.now)+delay, n.now+2*n.lateOffset(head))
		n.timer = head.lateDue
	}
	if n.wanted.Has(mesh.Armed) {
		n.noteTimer(cause, mesh.Wait{Backoff: backoff, DrawnSlots: slots, SlotMS: n.slotMS, Basis: basis})
	}
}

func (n *node) noteTimer(cause mesh.Cause, wait mesh.Wait) {
	head := &n.queue[0]
	wait.Until, wait.Late = n.timer, head.late()
	n.host.Note(mesh.Event{Kind: mesh.Armed, Cause: cause, Packet: head.Packet, Wait: &wait})
}

// timerFired serves whichever packet is now at the head of the queue (F-32).
func (n *node) timerFired() {
	n.timer = mesh.Never
	switch {
	case len(n.queue) == 0:
	case n.sending || n.host.Receiving():
		n.armAgain()
	case n.queue[0].lateDue > n.now:
		n.timer = n.queue[0].lateDue
		if n.wanted.Has(mesh.Armed) {
			n.noteTimer(mesh.NotYetDue, mesh.Wait{})
		}
	case n.host.ChannelBusy():
		n.armAgain()
	default:
		head := n.take(0)
		n.sending = true
		n.note(mesh.Sent, mesh.NoCause, &head.Packet)
		n.host.Transmit(head.Packet)
	}
}

// armAgain backs off from a busy channel. After a draw of zero slots the node looks again in the
// next millisecond, as nothing can change within this one.
func (n *node) armAgain() {
	n.arm(mesh.ChannelBusy)
	n.timer = max(n.timer, n.now+1)
}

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
	wait := mesh.Wait{SlotMS: n.slotMS, Late: head.late()}
	if head.own {
		wait.Basis = n.utilisationPct()
		wait.Backoff = lora.OwnBackoff(wait.Basis)
	} else {
		wait.Basis = head.snrDB
		wait.Backoff = lora.RelayBackoff(n.Role, wait.Basis)
	}
	wait.DrawnSlots = n.host.Draw(wait.Choices)
	wait.Until = n.now + wait.Drawn()
	if head.late() { // F-34
		head.lateDue = min(max(head.lateDue, n.now)+wait.Drawn(), n.now+2*n.lateOffset(head))
		wait.Until = head.lateDue
	}
	n.setTimer(cause, &wait)
}

func (n *node) setTimer(cause mesh.Cause, wait *mesh.Wait) {
	n.timer = wait.Until
	if n.wanted.Has(mesh.Armed) {
		n.host.Note(mesh.Event{Kind: mesh.Armed, Cause: cause, Packet: n.queue[0].Packet, Wait: *wait})
	}
}

// timerFired serves whichever packet is now at the head of the queue (F-32).
func (n *node) timerFired() {
	n.timer = mesh.Never
	switch {
	case len(n.queue) == 0:
	case n.sending || n.host.Receiving():
		n.armAgain()
	case n.queue[0].lateDue > n.now:
		n.setTimer(mesh.NotYetDue, &mesh.Wait{Until: n.queue[0].lateDue, Late: true})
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

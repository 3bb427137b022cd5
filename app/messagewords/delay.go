package messagewords

// A node has one transmit timer, which starts afresh whenever the channel stirs, and a copy may be
// cancelled before the timer runs out. A delay is therefore seldom the product that the timer was set
// to. The two are always stated apart, so that every equation here is true.

import (
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim/chronicle"
	"meshplan/model/sim/engine"
)

// Sum gives a delay in one line: "1,344 ms = (16 + 32) × 28 ms: …".
func (r Message) Sum(d chronicle.Delay) string {
	last := len(d.Timers) - 1
	timer, total, spent := d.Timers[last], d.Left-d.Queued, d.Spent(last)
	setting := r.settingText(d, last)
	ranOut := !timer.Wait.Late && !inherited(d, timer) && spent == timer.Wait.Drawn()
	switch {
	case d.Cancelled:
		return i18n.T("cancelled after %d ms; the timer was set to %s", total, setting)
	case !ranOut:
		return i18n.T("%d ms in all; the timer was last set to %s", total, setting)
	case spent < total:
		return i18n.T("%d ms = %d ms lost as the timer started again (×%d) + %d ms; the timer was last set to %s",
			total, total-spent, last, spent, setting)
	}
	return setting
}

// inherited reports whether a timer was set for another packet than the one that waits on it.
func inherited(d chronicle.Delay, timer *engine.Event) bool {
	return timer.At < d.Queued || timer.Packet.ID != d.Packet.ID
}

// settingText is what one of a delay's timers was set to.
func (r Message) settingText(d chronicle.Delay, timer int) string {
	text := r.timerText(d.Timers[timer], d.Late)
	if inherited(d, d.Timers[timer]) {
		return i18n.T("%s, for an earlier packet", text)
	}
	return text
}

// runText tells of one run of the timer, and of what ended it.
func (r Message) runText(d chronicle.Delay, timer int) string {
	text := i18n.T("the timer was set to %s", r.settingText(d, timer))
	switch {
	case timer+1 < len(d.Timers):
		return i18n.T("%s; then %s", text, r.restartText(d.Timers[timer+1]))
	case d.Cancelled:
		return i18n.T("%s; then %s", text, i18n.T("the copy was cancelled"))
	}
	return text
}

// timerText is the formula behind one setting of the timer.
func (r Message) timerText(timer, late *engine.Event) string {
	w := timer.Wait
	length := w.Until - timer.At
	switch {
	case timer.Cause == mesh.NotYetDue && late != nil:
		return i18n.T("%d ms, until %s", length, lateText(late.Wait))
	case timer.Cause == mesh.NotYetDue:
		return i18n.T("%d ms, until %s", length, i18n.T("the late window"))
	case w.Late:
		return i18n.T("%d ms, until the late window, which a fresh draw of %d ms puts off to at most twice its offset",
			length, w.Drawn())
	case timer.Packet.From == r.Network.Node(timer.Node).ID:
		return i18n.T("%d ms = %d × %d ms, drawn from 0 to %d slots at a channel utilisation of %s %%",
			length, w.DrawnSlots, w.SlotMS, w.Choices-1, i18n.Number(w.Basis, 0))
	case w.FixedSlots == 0:
		return i18n.T("%d ms = %d × %d ms, drawn from 0 to %d slots for a ROUTER at an SNR of %s dB",
			length, w.DrawnSlots, w.SlotMS, w.Choices-1, i18n.Number(w.Basis, 2))
	}
	return i18n.T("%d ms = (%d + %d) × %d ms: the routers' head start, and a draw from 0 to %d slots at an SNR of %s dB",
		length, w.FixedSlots, w.DrawnSlots, w.SlotMS, w.Choices-1, i18n.Number(w.Basis, 2))
}

func lateText(w *mesh.Wait) string {
	return i18n.T("the late window, %d ms = (%d + %d) × %d ms after the duplicate, at an SNR of %s dB",
		w.Drawn(), lora.RouterSlots, w.FixedSlots-lora.RouterSlots, w.SlotMS, i18n.Number(w.Basis, 2))
}

// restartText says why the timer was set anew.
func (r Message) restartText(timer *engine.Event) string {
	switch {
	case timer.Cause == mesh.FrameEnded && timer.Heard != 0:
		return i18n.T("a frame from %s ended", r.Transmitter(timer.Heard).Label())
	case timer.Cause == mesh.FrameEnded:
		return i18n.T("its own frame ended")
	case timer.Cause == mesh.ChannelBusy:
		return i18n.T("the channel was busy")
	case timer.Cause == mesh.NotYetDue:
		return i18n.T("the late window had not come")
	}
	return i18n.T("a packet was queued")
}

package messages

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"meshplan/app/messagewords"
	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim"
)

// options is what a message is, besides its ends. A broadcast and a direct message each keep their own ACK.
type options struct {
	traceroute              bool
	textBytes               int
	broadcastAck, directAck bool
	hopLimit                model.Opt[int]
	start                   sim.Start
}

var usualOptions = options{textBytes: sim.DefaultTextBytes, directAck: true}

func (o options) request(from, to model.NodeID) sim.Request {
	r := sim.Request{From: from, Message: mesh.Message{To: to, TextBytes: o.textBytes, WantAck: o.broadcastAck, HopLimit: o.hopLimit}}
	if to != model.Broadcast {
		r.Traceroute, r.WantAck, r.Start = o.traceroute, o.directAck, o.start
	}
	return r
}

// showOptions edits the options in place. Those that need a destination wait for one.
func (c *composer) showOptions() {
	o, direct := &c.options, c.to.ID() != 0
	ack, longest, advice := &o.directAck, mesh.MaxDirectTextBytes, ""
	var length *kit.Field
	kind := kit.Choice(&o.traceroute, []bool{false, true}, kindLabel, func() {
		kit.EnableIf(length.Entry, !o.traceroute) // a traceroute carries no text
		c.update()
	})
	start := kit.Choice(&o.start, sim.Starts, func(s sim.Start) string { return s.Label().String() }, c.update)
	if !direct {
		ack, longest, advice = &o.broadcastAck, mesh.MaxBroadcastTextBytes, i18n.T("Choose a destination in the toolbar for a traceroute, or to use routes.")
		kind.Selected = kindLabel(false)
		kind.Disable()
		start.Disable()
	}
	length = kit.NumberField(&o.textBytes, 0, longest, i18n.T("bytes"), c.update)
	kit.EnableIf(length.Entry, !direct || !o.traceroute)
	form := container.NewVBox(
		kit.Row(i18n.T("Kind of message"), i18n.T("A traceroute comes back with the relays and the SNR of each hop."), kind),
		kit.Row(i18n.T("Text length"), i18n.T("A Latin letter takes one byte, a Cyrillic one two."), length),
		kit.Row(i18n.T("Hop limit"), i18n.T("The first transmission is not counted, so a limit of 3 allows 4 hops."),
			kit.Choice(&o.hopLimit, hopLimits(), hopLimitLabel, c.update)),
		kit.Row(i18n.T("Start from"), i18n.T("The routes that the nodes hold when a direct message leaves."), start),
		kit.Check(i18n.T("Ask for an ACK, and retry without one"), ack, c.update),
		kit.NewNote(advice, kit.Muted))
	var dialog *kit.Dialog
	closing := func(then func()) func() {
		return func() {
			if length.Commit() {
				dialog.Close()
				then()
			}
		}
	}
	send := kit.MainButton(c.send.Text, nil, closing(c.send.OnTapped))
	kit.EnableIf(send, c.ready())
	dialog = kit.ShowDialog(c.Window, i18n.T("Message options"), fyne.NewSize(460, 0), form,
		kit.NewButton(i18n.T("Close"), nil, "", closing(c.update)), send)
}

func kindLabel(traceroute bool) string {
	if traceroute {
		return i18n.T("Traceroute")
	}
	return i18n.T("Text message")
}

func hopLimits() []model.Opt[int] {
	limits := []model.Opt[int]{{}}
	for limit := range mesh.MaxHopLimit + 1 {
		limits = append(limits, model.Some(limit))
	}
	return limits
}

func hopLimitLabel(limit model.Opt[int]) string {
	if !limit.Set {
		return i18n.T("The sender's own")
	}
	return i18n.T("%s (up to %s)", strconv.Itoa(limit.Value), messagewords.Hops(limit.Value+1))
}

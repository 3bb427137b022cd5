package chronicle

import (
	"cmp"
	"slices"

	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/engine"
)

// Topic sorts the entries of a log, for filtering.
type Topic uint8

// The topics.
const (
	Transmissions Topic = iota
	Receptions
	Losses
	Relaying
	Timers
	Delivery
	Routing
)

// Topics lists every topic.
var Topics = []Topic{Transmissions, Receptions, Losses, Relaying, Timers, Delivery, Routing}

func (t Topic) String() string {
	return [...]string{"transmission", "reception", "loss", "relaying", "timer", "delivery", "routing"}[t]
}

// Label is the topic for people.
func (t Topic) Label() i18n.Msg {
	return [...]i18n.Msg{
		i18n.Msg("Transmissions"), i18n.Msg("Receptions"), i18n.Msg("Lost frames"), i18n.Msg("Relay decisions"),
		i18n.Msg("Timers"), i18n.Msg("Delivery and ACKs"), i18n.Msg("Routes"),
	}[t]
}

var topics = [...]Topic{
	mesh.Created: Delivery, mesh.Queued: Relaying, mesh.Armed: Timers, mesh.MadeLate: Relaying, mesh.Sent: Transmissions,
	mesh.Cancelled: Relaying, mesh.Refused: Relaying, mesh.Duplicate: Receptions, mesh.Undecodable: Delivery,
	mesh.Filtered: Relaying, mesh.NotRelayed: Relaying, mesh.Delivered: Delivery, mesh.ImplicitAck: Delivery,
	mesh.Answered: Delivery, mesh.Retried: Delivery, mesh.GaveUp: Delivery, mesh.RouteChanged: Routing,
}

// Entry is one line of a message's log.
type Entry struct {
	At    mesh.Time
	Node  int
	Topic Topic
	Frame int32 // that was sent, heard or lost; else 0

	// One of these is set.
	Event     *engine.Event
	Reception *engine.Reception
}

// Log lists everything that happened, in order. It leaves out the frames that a node had little
// chance of hearing.
func Log(r *sim.Result) []Entry {
	var log []Entry
	for i := range r.Frames {
		f := &r.Frames[i]
		for j := range f.Receptions {
			if entry, notable := receptionEntry(r, f, &f.Receptions[j]); notable {
				log = append(log, entry)
			}
		}
	}
	var frames int32
	for i := range r.Events {
		e := &r.Events[i]
		entry := Entry{At: e.At, Node: e.Node, Topic: topics[e.Kind], Frame: e.Heard, Event: e}
		if e.Kind == mesh.Sent {
			frames++
			entry.Frame = frames
		}
		if e.Kind != mesh.Duplicate { // the reception says so
			log = append(log, entry)
		}
	}
	slices.SortStableFunc(log, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Node, b.Node)) })
	return log
}

func receptionEntry(r *sim.Result, f *engine.Frame, reception *engine.Reception) (entry Entry, notable bool) {
	entry = Entry{At: f.End, Node: int(reception.Node), Topic: Losses, Frame: f.Packet.Frame, Reception: reception}
	if reception.Outcome == engine.Received {
		entry.Topic = Receptions
	}
	const nearMissDB = -3
	return entry, reception.Outcome != engine.TooWeak || r.Network.Table.MarginDB(f.Node, int(reception.Node)) >= nearMissDB
}

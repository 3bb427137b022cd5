// Package messagewords says what became of a message: its story, why a node was missed, every event, and the
// formula behind each figure. The window, the command line and the report all take their sentences from here.
package messagewords

import (
	"slices"
	"strings"

	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/guess"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/sim"
)

// Message words a result, in the language of the moment.
type Message struct{ *sim.Result }

// Of returns the words for a result.
func Of(r *sim.Result) Message { return Message{Result: r} }

// TerrainWarnings says, where it is so, that a simulation ran over links with no terrain.
func TerrainWarnings(table *link.Table) []string {
	if warning := linkwords.TerrainWarning(table.Terrain(), table.Scene.Model); warning != "" {
		return []string{warning}
	}
	return nil
}

// GuessedLow explains a message that fails in a feed's mesh although its odds may be good. It is empty in any other scene.
func GuessedLow(scene *model.Scene) []string {
	atAWindow := func(n *model.Node) bool { return n.Active() && n.HeightGuessed() && n.Placement == model.AtWindow }
	if !guess.Drawn(scene) || scene.Guessing.RoofSharePct == 0 || !slices.ContainsFunc(scene.Nodes, atAWindow) {
		return nil
	}
	return []string{i18n.T("One message or chain takes every client of unknown height to be at a window, so the real mesh may do better. The odds allow for some being on roofs.")}
}

// Title names both ends: "A → everyone".
func (r Message) Title() string {
	to := i18n.T("everyone")
	if r.Destination != nil {
		to = r.Destination.Label()
	}
	return r.Network.Node(r.Source).Label() + " → " + to
}

// Seconds formats a time for people: "1.93 s".
func Seconds(t mesh.Time) string { return i18n.T("%s s", i18n.Number(t.Seconds(), 2)) }

// Hops formats a number of transmissions: "1 hop", "3 hops".
func Hops(count int) string { return i18n.T("%d hops", count) }

// Allows says what a hop limit means (F-51).
func Allows(hopLimit int) string {
	return i18n.T("A hop limit of %d allows %s: the first transmission, and then the relays.", hopLimit, Hops(hopLimit+1))
}

// Summary says in one sentence whom the message reached.
func (r Message) Summary() string {
	frames := i18n.T("%d frames", len(r.Frames))
	switch {
	case r.Destination == nil && len(r.Reached) == 0:
		return i18n.T("The broadcast reached nobody (%s).", frames)
	case r.Destination == nil:
		return i18n.T("Nodes reached: %d of %d, the last after %s (%s).",
			len(r.Reached), len(r.Reached)+len(r.Missed), Seconds(r.Reached[len(r.Reached)-1].At), frames)
	case len(r.Reached) == 0:
		return i18n.T("The message did not reach %s (%s).", r.Destination.Label(), frames)
	}
	return i18n.T("The message reached %s after %s, in %s (%s).", r.Destination.Label(), Seconds(r.Reached[0].At), Hops(r.Reached[0].Hops), frames)
}

// Account gives the sentences that tell the whole story: whom the message reached, the retries, and what the sender saw.
func (r Message) Account() []string {
	switch tries := r.tries(); {
	case len(tries) < 2:
		return []string{r.Summary(), r.SenderSaw()}
	case tries[0].NextHop != 0 && tries[len(tries)-1].NextHop == 0:
		return []string{r.Summary(), r.fallBackText(tries[0].NextHop), r.SenderSaw()}
	default:
		return []string{r.Summary(), i18n.T("The sender tried %d times.", len(tries)), r.SenderSaw()}
	}
}

func (r Message) fallBackText(nextHop byte) string {
	if silent := r.Network.NamedBy(r.Source, nextHop); silent != nil && !silent.Enabled {
		return i18n.T("The route led through %s, which is switched off, so the sender fell back to flooding.", silent.Label())
	}
	return i18n.T("The route through %s gave no answer, so the sender fell back to flooding.", r.NextHopName(r.Source, nextHop))
}

// tries lists the copies of the message that its source transmitted.
func (r Message) tries() (copies []*mesh.Packet) {
	for i := range r.Frames {
		if f := &r.Frames[i]; f.Node == r.Source && r.IsMessage(&f.Packet) {
			copies = append(copies, &f.Packet)
		}
	}
	return copies
}

// SenderSaw says in one sentence what the sender's application was told.
func (r Message) SenderSaw() string {
	switch view := &r.Sender; {
	case view.Answer.Set && view.Failure.Set:
		return i18n.T("The sender got a NAK after %s: the destination could not read the message.", Seconds(view.Answer.Value))
	case view.Answer.Set && r.Request.Traceroute:
		return i18n.T("The traceroute came back after %s.", Seconds(view.Answer.Value))
	case view.Answer.Set:
		return i18n.T("The sender got an ACK from the destination after %s.", Seconds(view.Answer.Value))
	case view.ImplicitAck.Set:
		return i18n.T("The sender heard a relay after %s and took it for an implicit ACK.", Seconds(view.ImplicitAck.Value))
	case view.Failure.Set && view.Cause != mesh.NoCause:
		return i18n.T("The sender's node refused the message: %s.", refusals[view.Cause].String())
	case view.Failure.Set:
		return i18n.T("The sender heard no answer and gave up after %s.", Seconds(view.Failure.Value))
	case r.Request.Traceroute:
		return i18n.T("The traceroute never came back.")
	}
	return i18n.T("The sender asked for no ACK and is told nothing.")
}

// Warnings lists what could mislead about this message.
func (r Message) Warnings() (warnings []string) {
	if r.FalseAck() {
		warnings = append(warnings, i18n.T("The sender saw an implicit ACK, but the message never arrived: that proves one relay, not delivery."))
	}
	if r.Sender.Failure.Set && len(r.Reached) > 0 {
		warnings = append(warnings, i18n.T("The sender was told of a failure, although the message arrived."))
	}
	if len(r.Missed) > 0 {
		warnings = append(warnings, GuessedLow(r.Network.Table.Scene)...)
	}
	if r.Chain != nil && !r.Chain.Found() {
		warnings = append(warnings, i18n.T("There was no chain to start from. %s", Route{r.Chain}.Summary()))
	}
	if asked := r.Request.HopLimit; asked.Set && asked.Value != r.HopLimit() {
		warnings = append(warnings, i18n.T("With an ACK requested, the firmware replaces a hop limit of 0 by the node's own, %d.", r.HopLimit()))
	}
	return warnings
}

// TracerouteLines gives both legs of a traceroute that returned, as the apps show them.
func (r Message) TracerouteLines() []string {
	if r.Sender.Towards == nil {
		return nil
	}
	return []string{legLine(r.Network.Node(r.Source).Label(), r.Sender.Towards), legLine(r.Destination.Label(), r.Sender.Back)}
}

func legLine(start string, stops []sim.Stop) string {
	parts := []string{start}
	for _, stop := range stops {
		part := "?"
		if stop.Node != nil {
			part = stop.Node.Label()
		}
		if stop.SNRDB.Set {
			part = i18n.T("%s (%s dB)", part, i18n.Number(stop.SNRDB.Value, 2))
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " → ")
}

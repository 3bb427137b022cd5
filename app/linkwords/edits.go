package linkwords

import (
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Consequences says what an edit did that nobody asked for: a region taken from the first nodes, and pins
// that have lapsed or now stand for another SNR.
func Consequences(before, after *model.Scene) (sentences []string) {
	if before.RegionOpen() && !after.RegionChosen && after.Region != before.Region {
		sentences = append(sentences, i18n.T("The region is now %v, which is used where the nodes stand. You can change it in the scene's settings.", after.Region))
	}
	earlier := map[model.Pin]model.PinState{}
	for _, state := range before.PinStates() {
		earlier[state.Pin] = state
	}
	var lapsed, scaled []model.PinState
	for _, state := range after.PinStates() {
		switch was, existed := earlier[state.Pin]; {
		case !existed:
		case state.Lapse != model.PinHolds && was.Lapse == model.PinHolds:
			lapsed = append(lapsed, state)
		case state.Lapse == model.PinHolds && state.NowDB != was.NowDB && state.NowDB != state.SNRDB:
			scaled = append(scaled, state)
		}
	}
	if len(lapsed) > 0 {
		sentences = append(sentences, i18n.T("Pins have lapsed, because %v: %s.", lapsed[0].Lapse.Label(), directions(lapsed)))
	}
	if len(scaled) > 0 {
		sentences = append(sentences, i18n.T("Pinned SNRs are scaled to the new bandwidth or power: %s.", directions(scaled)))
	}
	return sentences
}

// directions names the first few of some pins.
func directions(pins []model.PinState) string {
	const mostNamed = 4
	var names []string
	for _, pin := range pins[:min(len(pins), mostNamed)] {
		names = append(names, pin.Sender.Label()+" → "+pin.Receiver.Label())
	}
	if len(pins) > mostNamed {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

// Pin says what a pin between two nodes of the scene stands for now.
func Pin(p model.PinState) string {
	from, to := p.Sender.Label(), p.Receiver.Label()
	switch {
	case p.Lapse != model.PinHolds:
		return i18n.T("The pin from %s to %s has lapsed, because %v. That direction is calculated again.", from, to, p.Lapse.Label())
	case p.NowDB != p.SNRDB:
		return i18n.T("From %s to %s the measured SNR of %.1f dB counts as %.1f dB at the present bandwidth and power.",
			from, to, link.Tenths(p.SNRDB), link.Tenths(p.NowDB))
	}
	return i18n.T("From %s to %s the SNR is pinned to a measurement.", from, to)
}

// pinOf words the pin of one direction of a link, if it has one that applies or has lapsed.
func pinOf(way direction) string {
	state, found := way.from.Scene().PinState(way.from.Node.ID, way.to.Node.ID)
	if !found || !way.Pinned && state.Lapse == model.PinHolds {
		return ""
	}
	state.Sender, state.Receiver = way.from.Node, way.to.Node
	return Pin(state)
}

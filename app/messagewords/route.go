package messagewords

import (
	"slices"
	"strings"

	"meshplan/app/answer"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
)

// Route words the route finder's answer.
type Route struct{ *sim.Route }

// Summary gives the chain, or the reason that there is none, in a sentence or two.
func (r Route) Summary() string {
	o := r.Obstacle
	switch {
	case r.Found():
		return r.chainSummary()
	case o.Cause == sim.SwitchedOff:
		return i18n.T("No route: %s is switched off or has no position.", o.At.Label())
	case o.Cause == sim.OtherTuning:
		return i18n.T("No route: %s and %s use different frequencies or presets.", r.From.Label(), r.To.Label())
	case o.Cause == sim.HopLimitSpent:
		return i18n.T("No route: the shortest chain takes %s, and a hop limit of %d allows %s.", Hops(o.Hops), r.HopLimit, Hops(r.HopLimit+1))
	case o.Cause == sim.Muted:
		return i18n.T("No route: the way leads through %s, which does not relay.", o.At.Label())
	}
	return i18n.T("No route: the best link across the gap, from %s to %s, is too weak by %s dB.",
		o.At.Label(), o.Other.Label(), i18n.Number(max(-o.MarginDB, 0.1), 1))
}

// Caveats lists what could mislead about a chain that is missing or has a gap.
func (r Route) Caveats() []string {
	if r.Found() && !slices.ContainsFunc(r.Legs, func(leg link.Signal) bool { return !leg.Usable() }) {
		return nil
	}
	return GuessedLow(r.Network.Table.Scene)
}

func (r Route) chainSummary() string {
	text := i18n.T("%s: %s, and the chance that it works is %s.", r.Names(), Hops(len(r.Legs)), i18n.Chance(r.Chance))
	if r.Guessed() {
		text = i18n.T("%s: %s. The chance that it works is unknown, because terrain is missing or too coarse.", r.Names(), Hops(len(r.Legs)))
	}
	for i, leg := range r.Legs {
		if !leg.Usable() {
			text += " " + i18n.T("From %s to %s it is %s dB short.", r.Path[i].Label(), r.Path[i+1].Label(), i18n.Number(max(-leg.MarginDB, 0.1), 1))
		}
	}
	switch o := r.Obstacle; {
	case r.Obstructed && o.Cause == sim.HopLimitSpent:
		text += " " + i18n.T("A chain without a gap takes %s, which the hop limit does not allow.", Hops(o.Hops))
	case r.Obstructed && o.Cause == sim.Muted:
		text += " " + i18n.T("A chain without a gap leads through %s, which does not relay.", o.At.Label())
	}
	return text
}

// Names is the chain as "A → B → C".
func (r Route) Names() string {
	names := make([]string, len(r.Path))
	for i, node := range r.Path {
		names[i] = node.Label()
	}
	return strings.Join(names, " → ")
}

// Figures explains the chance of a chain and of each of its legs, or the link that is too weak for one.
func (r Route) Figures() (figures []answer.Formula) {
	if !r.Found() {
		return append(linkFigures(r.Network, r.Obstacle.At, r.Obstacle.Other, "snr", "margin"), limitFigure(r.HopLimit))
	}
	var chances []string
	for i, leg := range r.Legs {
		chances = append(chances, i18n.Number(leg.Chance(), 3))
		figures = append(figures, linkFigures(r.Network, r.Path[i], r.Path[i+1], "chance")...)
	}
	product := i18n.T("The product of the hops' chances: %s. If their margins are exact, %s of first tries get through on a quiet channel.",
		strings.Join(chances, " × "), i18n.Chance(r.Probability))
	whole := figure(i18n.T("The whole chain"), i18n.Chance(r.Chance), product, link.Model)
	if r.Guessed() {
		whole.Value = "?"
	}
	return slices.Insert(figures, 0, whole)
}

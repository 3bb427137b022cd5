// Package linkwords puts a link into words: its summary and warnings, and its budget with a formula for
// every line. The window, the command line and the report all take their sentences from here.
package linkwords

import (
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
)

// Mismatch says why a receiver cannot hear or read a sender. It is empty if nothing is wrong.
func Mismatch(from, to *link.Site) string {
	if err := link.Mismatch(&from.Station, &to.Station); err != nil {
		return err.Error()
	}
	return ""
}

// Chance is the odds that a direction works at all, or a question mark over unknown ground.
func Chance(s link.Signal) string {
	if s.Grade() == link.Unknown {
		return "?"
	}
	return i18n.Chance(s.Chance())
}

// PairChance is the odds that a link works both ways, or a question mark over unknown ground.
func PairChance(p *link.Pair) string {
	if p.Grade() == link.Unknown {
		return "?"
	}
	return i18n.Chance(p.Chance())
}

// Summary is the link in a sentence or two: its grade and odds, and then its margin.
func Summary(p *link.Pair) string {
	weaker, grade := p.Weaker(), p.Grade()
	label, chance, marginDB := grade.Label().String(), PairChance(p), link.Tenths(weaker.MarginDB)
	switch {
	case grade == link.Incompatible:
		return Mismatch(p.A, p.B)
	case grade == link.Unknown && p.Terrain == link.Coarse:
		return i18n.T("Unknown: the terrain is too coarse to judge by. Over it the margin would be %.1f dB.", marginDB)
	case grade == link.Unknown:
		return i18n.T("Unknown: terrain is missing. Over the ground that is assumed, the margin would be %.1f dB.", marginDB)
	case p.OneWay() && p.Forward.Usable():
		return oneWay(p, p.A, p.B, p.Forward)
	case p.OneWay():
		return oneWay(p, p.B, p.A, p.Reverse)
	case weaker.Pinned:
		return i18n.T("%s: the chance that it works is %s, with a measured margin of %.1f dB.", label, chance, marginDB)
	}
	summary := i18n.T("%s: the chance that it works is %s, with a margin of %.1f dB.", label, chance, marginDB)
	if grade == link.Marginal {
		summary += " " + i18n.T("Test it before you build.")
	}
	return summary
}

func oneWay(p *link.Pair, from, to *link.Site, there link.Signal) string {
	return i18n.T("%s: the chance that it works both ways is %s. %s hears %s with a margin of %.1f dB, but the way back is %.1f dB short.",
		p.Grade().Label().String(), PairChance(p), to.Node.Label(), from.Node.Label(), link.Tenths(there.MarginDB), link.Tenths(-p.Weaker().MarginDB))
}

// Resolution names the terrain under a link. It is empty without any.
func Resolution(l *link.Link) string {
	if l.ResolutionM == 0 {
		return ""
	}
	return i18n.T("The terrain has cells of %s.", i18n.Distance(l.ResolutionM))
}

// TableResolution names the terrain under a table's nodes. It is empty without any.
func TableResolution(t *link.Table) string {
	finestM, coarsestM := t.ResolutionM()
	if coarsestM < 1.1*finestM || coarsestM == 0 { // the cells of one set of tiles differ a little with the latitude
		return Resolution(&link.Link{ResolutionM: coarsestM})
	}
	return i18n.T("The terrain has cells of %s to %s.", i18n.Distance(finestM), i18n.Distance(coarsestM))
}

// Sight says whether the ends see each other, and where the path is tightest.
func Sight(d *link.Detail) string {
	switch {
	case d.Terrain == link.Missing && d.LineOfSight:
		return i18n.T("Line of sight is unknown without terrain.")
	case d.Terrain == link.Missing:
		return i18n.T("Line of sight is unknown without terrain; a smooth earth would block it.")
	case d.Terrain == link.Coarse:
		return i18n.T("Line of sight is unknown: the terrain has cells of %s.", i18n.Distance(d.ResolutionM))
	case !d.Sight().Set:
		return i18n.T("Line of sight is unknown: part of the terrain is missing.")
	}
	return view(d)
}

// TerrainWarning says what was assumed in place of missing or coarse terrain. It is empty for complete terrain.
func TerrainWarning(t link.Completeness, m model.PropagationModel) string {
	switch {
	case t == link.Complete:
		return ""
	case t == link.Coarse:
		return i18n.T("Some terrain has cells over %s, which hide ridges. Add finer terrain before you rely on these figures.", i18n.Distance(terrain.CoarsestKnownM))
	case t == link.Partial:
		return i18n.T("Some terrain is missing. The gaps are taken as even slopes, so hills there are not counted.")
	case !propagation.TraitsOf(m).SmoothEarth:
		return i18n.T("There is no terrain here, so no diffraction is added and hills are not counted.")
	}
	return i18n.T("There is no terrain here, so a smooth earth is assumed and hills are not counted.")
}

// Warnings lists what the figures do not show, or why they may be wrong.
func Warnings(d *link.Detail) []string {
	var all []string
	say := func(applies bool, text string) {
		if applies && text != "" {
			all = append(all, text)
		}
	}
	say(true, TerrainWarning(d.Terrain, d.Scene().Model))
	classic, isClassic := d.Terms[d.Scene().Model].(*propagation.ClassicLoss)
	say(isClassic && !d.LineOfSight && d.Terrain != link.Missing && classic.Nu < 0,
		i18n.T("The ground blocks this path between the points that the classic model examines, so its loss is too low."))
	for _, way := range []direction{{d.A, d.B, d.Forward}, {d.B, d.A, d.Reverse}} {
		n := way.from.Node
		say(way.Hears, Mismatch(way.from, way.to))
		say(true, pinOf(way))
		say(!n.Enabled, i18n.T("%s is switched off.", n.Label()))
		say(way.from.Uncertain() && n.Doubtful(), i18n.T("The position of %s is in doubt, so this link is uncertain.", n.Label()))
		say(way.from.Uncertain() && !n.Doubtful(),
			i18n.T("The position of %s is known only to within %s, so this link is uncertain.", n.Label(), i18n.Distance(n.UncertaintyM())))
		say(way.Hears && strings.HasPrefix(way.from.Device.Chip, "SX127") && way.to.Device.Chip == "LR1110",
			i18n.T("Meshtastic's documentation says that an LR1110 radio, as in %s, cannot receive the SX127x in %s. The figures do not allow for that.", way.to.Node.Label(), n.Label()))
	}
	return all
}

// Remarks names what is unusual about a link, in a word or two each.
func Remarks(l *link.Link) (labels []string) {
	for _, remark := range l.Remarks() {
		labels = append(labels, remark.Label().String())
	}
	return labels
}

// Caveats is what must go with a table's figures wherever they are taken: that they are calculated,
// and any terrain that was missing.
func Caveats(t *link.Table) []string {
	caveats := []string{i18n.T("Signal levels are calculated, not measured.")}
	if warning := TerrainWarning(t.Terrain(), t.Scene.Model); warning != "" {
		caveats = append(caveats, warning)
	}
	return caveats
}

package canvas

import (
	"meshplan/canvas/draw"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
)

// The legend explains the kinds of link and node that the map shows, and no others.
var linkSamples = []struct {
	label  i18n.Msg
	sample Link
	is     func(*Link) bool
}{
	{i18n.Msg("Solid: from 82 %%"), Link{Grade: link.Solid}, func(l *Link) bool { return l.Grade == link.Solid }},
	{i18n.Msg("Marginal: 50 to 82 %%"), Link{Grade: link.Marginal}, func(l *Link) bool { return l.Grade == link.Marginal }},
	{i18n.Msg("Unlikely: under 50 %%"), Link{Grade: link.Unlikely, MarginDB: -1}, func(l *Link) bool { return l.Grade == link.Unlikely }},
	{i18n.Msg("Unknown: terrain missing or coarse"), Link{Grade: link.Unknown}, func(l *Link) bool { return l.Grade == link.Unknown }},
	{i18n.Msg("One way"), Link{Grade: link.Marginal, OneWay: true}, func(l *Link) bool { return l.OneWay }},
	{i18n.Msg("Heard, not decrypted"), Link{Undecrypted: true}, func(l *Link) bool { return l.Undecrypted && l.MarginDB >= 0 }},
	{i18n.Msg("Pale: position uncertain"), Link{Grade: link.Solid, Guessed: true}, func(l *Link) bool { return l.Guessed }},
}

// linkKinds has a bit for each of linkSamples.
type linkKinds uint8

func kindsOf(links []Link) (kinds linkKinds) {
	for i := range links {
		for bit, kind := range linkSamples {
			if kind.is(&links[i]) {
				kinds |= 1 << bit
			}
		}
	}
	return kinds
}

func linkLegend(still *Still, kinds linkKinds) []Legend {
	if kinds == 0 || still.Dim {
		return nil
	}
	legend := Legend{Title: i18n.T("Chance that it works")}
	if set := still.linkSet(); len(set.drawn) < set.total {
		legend.Title = i18n.T("Strongest %d of %d links", len(set.drawn), set.total)
	}
	for bit, kind := range linkSamples {
		if kinds&(1<<bit) != 0 {
			legend.Entries = append(legend.Entries,
				LegendEntry{Label: kind.label.String(), Stroke: still.Theme.linkStroke(&kind.sample), Arrow: kind.sample.OneWay})
		}
	}
	return []Legend{legend}
}

func roleLegend(still *Still) []Legend {
	var entries []LegendEntry
	shapes, ghosts := map[draw.Shape]bool{}, false
	for _, n := range still.Scene.Nodes {
		if n.Active() {
			shapes[RoleShape(n.Role)] = true
		}
		ghosts = ghosts || !n.Enabled && n.Position.Set
	}
	for _, role := range lora.Roles {
		if shape, label := RoleShape(role), role.String(); shapes[shape] {
			if shapes[shape] = false; shape == draw.Hexagon {
				label = i18n.T("Other roles")
			}
			entries = append(entries, LegendEntry{Label: label, Symbol: still.Theme.NodeSymbol(role, true, 1)})
		}
	}
	if ghosts && !still.Hide.Ghosts {
		entries = append(entries, LegendEntry{Label: i18n.T("Switched off"), Symbol: still.Theme.NodeSymbol(lora.Client, false, 1.2)})
	}
	// A layer with a story of its own needs the room for its own legend.
	if len(entries) == 0 || len(still.NodeColours) > 0 || still.Dim || len(still.Under) > 0 {
		return nil
	}
	return []Legend{{Entries: entries}}
}

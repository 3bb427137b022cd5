package canvas

import (
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// The legend explains the kinds of link that the map shows, and no others.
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

func linkLegend(v *View, kinds linkKinds) []Legend {
	still := v.Still
	if kinds == 0 || still.Dim {
		return nil
	}
	legend := Legend{Title: i18n.T("Chance that it works"), Entries: linkEntries(still.Theme, kinds)}
	switch set := still.linkSet(); {
	case v.subject() != nil:
		legend.Title = i18n.T("Neighbours of %s", nameOf(v.subject()))
	case still.Hide.Spare:
		legend.Title = i18n.T("Backbone")
	case len(set.drawn) < set.total:
		legend.Title = i18n.T("Strongest %d of %d links", len(set.drawn), set.total)
	}
	return []Legend{legend}
}

func linkEntries(theme *Theme, kinds linkKinds) (entries []LegendEntry) {
	for bit, kind := range linkSamples {
		if kinds&(1<<bit) != 0 {
			entries = append(entries, LegendEntry{Label: kind.label.String(), Stroke: theme.linkStroke(&kind.sample), Arrow: kind.sample.OneWay})
		}
	}
	return entries
}

package sited

import (
	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/placewords"
	"meshplan/app/question"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Where says where a proposed site is. Every question that proposes one asks here.
func Where(w *question.World, site *link.Site) string {
	words := whereabouts(w, site)
	if words == "" {
		return geo.Format(site.At)
	}
	return words + " (" + geo.Format(site.At) + ")"
}

func whereabouts(w *question.World, site *link.Site) string {
	return placewords.Whereabouts(w.Workspace.Places(w.Scene).Locate(site.At))
}

// LookUp reads the places around a site. A question does so with its search, so that the window does not wait for
// the gazetteer when the answer is worded.
func LookUp(w *question.World, at orb.Point) { w.Workspace.Places(w.Scene).Locate(at) }

// WhereEach lists for the shell where several sites are. The window says so of the one that is chosen.
func WhereEach(w *question.World, sites []*link.Site, name func(index int) string) answer.Section {
	section := answer.Section{Only: answer.InShell}
	for i, site := range sites {
		if words := whereabouts(w, site); words != "" {
			section.Lines = append(section.Lines, i18n.T("%s: %s.", name(i), words))
		}
	}
	return section
}

// SayPlace gives a proposed site's place under a name, and says if trees are assumed there, which cost much.
func (s *Sentences) SayPlace(w *question.World, name string, site *link.Site) {
	s.Say(i18n.T("%s: %s.", name, Where(w, site)))
	s.SayIf(site.Assumed() == link.AmongTrees, i18n.T("It is taken to stand among trees."))
}

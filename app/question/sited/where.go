package sited

import (
	"meshplan/app/placewords"
	"meshplan/app/question"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Where says where a proposed site is. Every question that proposes one asks here.
func Where(w *question.World, site *link.Site) string {
	words := placewords.Whereabouts(w.Workspace.Places(w.Scene).Locate(site.At))
	if words == "" {
		return geo.Format(site.At)
	}
	return words + " (" + geo.Format(site.At) + ")"
}

// SayPlace gives a proposed site's place under a name, and says if trees are assumed there, which cost much.
func (s *Sentences) SayPlace(w *question.World, name string, site *link.Site) {
	s.Say(i18n.T("%s: %s.", name, Where(w, site)))
	s.SayIf(site.Assumed() == link.AmongTrees, i18n.T("It is taken to stand among trees."))
}

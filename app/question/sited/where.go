package sited

import (
	"meshplan/app/question"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Where says where a proposed site is. Every question that proposes one asks here.
func Where(_ *question.World, site *link.Site) string { return geo.Format(site.At) }

// SayPlace gives a proposed site's place under a name, and says if trees are assumed there, which cost much.
func (s *Sentences) SayPlace(w *question.World, name string, site *link.Site) {
	s.Say(i18n.T("%s: %s.", name, Where(w, site)))
	s.SayIf(site.Assumed() == link.AmongTrees, i18n.T("It is taken to stand among trees."))
}

package shell

import (
	"reflect"
	"slices"
)

// Kept returns the one T that outlasts a change of language, theme or units, at first the zero value.
// A feature keeps there what the user typed and what was calculated, but no widgets and no sentences.
func Kept[T any](s *Shell) *T {
	key := reflect.TypeFor[T]()
	if s.kept[key] == nil {
		s.kept[key] = new(T)
	}
	return s.kept[key].(*T)
}

// Reopen says how to open the tab with an ID again, if it was open when the shell was rebuilt.
func (s *Shell) Reopen(id string, open func()) { s.reopeners[id] = open }

// reopenTabs opens the tabs that an earlier shell had, with the same ones in front.
func (s *Shell) reopenTabs(earlier *Shell) {
	for _, dock := range earlier.docks() {
		for _, tab := range dock.tabs {
			if open := s.reopeners[tab.ID]; open != nil {
				s.guard(open)
			}
		}
	}
	for i, dock := range s.docks() {
		dock.arrangeLike(earlier.docks()[i])
	}
	s.Map.chooseOverlays()
}

func (s *Shell) docks() []*Dock { return []*Dock{s.Left, s.Right, s.Bottom} }

func (d *Dock) arrangeLike(earlier *Dock) {
	for _, was := range earlier.tabs {
		// A dock's first tab is always there, and is the only one that needs no ID.
		i := slices.IndexFunc(d.tabs, func(tab *Tab) bool { return tab.ID == was.ID })
		if i < 0 || was.ID == "" && was != earlier.tabs[0] {
			continue
		}
		if was == earlier.front {
			d.bring(d.tabs[i])
		}
		d.tabs[i].raised = was.raised
	}
	d.SetHidden(earlier.hidden)
	d.resized()
}

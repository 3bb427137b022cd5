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

// Reopen says how to open the page with an ID again, if it was open when the shell was rebuilt.
func (s *Shell) Reopen(id string, open func()) { s.reopeners[id] = open }

// reopenPages opens the pages that an earlier shell had, with the same ones in front.
func (s *Shell) reopenPages(earlier *Shell) {
	for _, page := range slices.Concat(earlier.Side.history, earlier.Drawer.pages) {
		if open := s.reopeners[page.ID]; open != nil {
			s.guard(open)
		}
	}
	if was := earlier.Drawer.front; was != nil {
		if page := findPage(s.Drawer.pages, was.ID); page != nil {
			s.Drawer.chosen[s.Drawer.owner(page)] = page
		}
	}
	for _, was := range earlier.Side.history {
		if page := findPage(s.Side.history, was.ID); page != nil {
			s.Side.raise(page)
		}
	}
	s.Side.SetHidden(earlier.Side.hidden)
	s.Drawer.SetHidden(earlier.Drawer.hidden)
}

func findPage(pages []*Page, id string) *Page {
	if i := slices.IndexFunc(pages, func(p *Page) bool { return p.ID == id }); i >= 0 {
		return pages[i]
	}
	return nil
}

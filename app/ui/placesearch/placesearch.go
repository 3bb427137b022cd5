// Package placesearch is an entry that lists nodes, places and positions as the user types.
package placesearch

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"github.com/paulmach/orb"

	"meshplan/app/jobs"
	"meshplan/app/placewords"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/places"
	"meshplan/model/work"
)

const slot = "search"

// Found is a node, or else a position.
type Found struct {
	Node *model.Node
	placewords.Position
}

// Box is the entry with its list.
type Box struct {
	Content *fyne.Container
	Entry   *kit.Entry
	List    *kit.Suggestions
	// OnChanged is called when the list or its current row has changed.
	OnChanged func()

	shell   *shell.Shell
	nodes   []*model.Node
	focus   model.Opt[orb.Point]
	most    int
	note    *kit.Note
	found   []Found
	pending func() // waits for the search of what was typed last
}

// New returns a box that finds these nodes, and places: first those near a focus. It lists at most so many.
func New(s *shell.Shell, hint string, nodes []*model.Node, focus model.Opt[orb.Point], most int) *Box {
	b := &Box{
		Entry: kit.NewEntry(hint), List: kit.NewSuggestions(most), OnChanged: func() {},
		shell: s, nodes: nodes, focus: focus, most: most, note: kit.NewNote("", kit.Muted),
	}
	b.Entry.OnChanged, b.Entry.OnKey = b.search, b.List.Key
	b.List.OnMoved = func() { b.OnChanged() }
	b.Content = container.NewVBox(b.Entry, b.List.Container, b.note)
	return b
}

// Current returns the marked row, if there is one.
func (b *Box) Current() (_ Found, listed bool) {
	if len(b.found) == 0 {
		return Found{}, false
	}
	return b.found[b.List.Current()], true
}

// WhenSettled makes a call once the list answers all that was typed, since Enter may come sooner.
func (b *Box) WhenSettled(call func()) {
	if b.shell.Jobs.Busy(slot) {
		b.pending = call
	} else {
		call()
	}
}

// Stop gives up the search, for a box that has been closed.
func (b *Box) Stop() { b.shell.Jobs.Cancel(slot) }

// outcome is a list, or why it is empty.
type outcome struct {
	found   []Found
	problem error
}

func (b *Box) search(text string) {
	b.pending = nil
	s, scene := b.shell, b.shell.Scene()
	text = strings.TrimSpace(text)
	shell.Start(s, jobs.Job[outcome]{
		Slot: slot,
		Work: func(ctx context.Context, _ work.Progress) (outcome, error) {
			// The gazetteer answers at once. A map may take a second, the first time.
			finder := s.Workspace.Places(scene)
			if len(finder.Maps()) > 0 {
				if first := b.find(ctx, places.NewFinder(), text); len(first.found) > 0 {
					s.Jobs.Post(ctx, func() { b.show(first) })
				}
			}
			return b.find(ctx, finder, text), ctx.Err()
		},
		Done: func(o outcome) {
			b.show(o)
			if call := b.pending; call != nil {
				b.pending = nil
				call()
			}
		},
	})
}

// find runs in the background, and reads only what New has set.
func (b *Box) find(ctx context.Context, finder *places.Finder, text string) (o outcome) {
	if text == "" {
		return o
	}
	for _, n := range matchingNodes(b.nodes, text) {
		o.found = append(o.found, Found{Node: n})
	}
	var others []Found
	at, err := geo.Parse(text)
	if err == nil {
		others = append(others, Found{Position: placewords.Position{At: at}})
	} else {
		matches, _ := finder.Search(ctx, places.Query{Text: text, Focus: b.focus, Most: b.most}) // fails only if cancelled
		for _, m := range matches {
			others = append(others, Found{Position: placewords.Position{At: m.At, Place: model.Some(m.Place)}})
		}
	}
	const keptForOthers = 3 // rows, however many nodes match
	o.found = append(o.found[:min(len(o.found), b.most-min(len(others), keptForOthers))], others...)
	o.found = o.found[:min(len(o.found), b.most)]
	switch {
	case len(o.found) > 0:
	case placewords.IsName(text):
		o.problem = placewords.NotFound(text)
	default:
		o.problem = err
	}
	return o
}

// matchingNodes lists the nodes that are called exactly so, then those with a word that starts so, then the rest.
func matchingNodes(nodes []*model.Node, text string) []*model.Node {
	var exact, starting, rest []*model.Node
	folded, lower := places.Fold(text), strings.ToLower(text)
	for _, n := range nodes {
		name := places.Fold(n.Name)
		switch {
		case folded != "" && name == folded, strings.EqualFold(n.ShortName, text), n.ID.String() == lower:
			exact = append(exact, n)
		case folded != "" && strings.Contains(" "+name, " "+folded):
			starting = append(starting, n)
		case kit.MatchesNode(n, lower):
			rest = append(rest, n)
		}
	}
	return slices.Concat(exact, starting, rest)
}

func (b *Box) show(o outcome) {
	b.found = o.found
	rows := make([]kit.Suggestion, len(o.found))
	for i, found := range o.found {
		rows[i] = b.describe(found)
	}
	b.List.Set(rows)
	switch {
	case o.problem != nil:
		b.note.SetText(kit.Problem(o.problem))
	case slices.ContainsFunc(o.found, func(f Found) bool { return f.Place.Set }):
		b.note.SetText(placewords.Credits(b.shell.Map.Ground().Vector))
	default:
		b.note.SetText("")
	}
	b.Content.Refresh()
	b.OnChanged()
}

func (b *Box) describe(f Found) (row kit.Suggestion) {
	switch {
	case f.Node != nil:
		return kit.Suggestion{Title: f.Node.Label(), Detail: i18n.T("node, %v", f.Node.Role)}
	case f.Place.Set:
		row = kit.Suggestion{Title: placewords.Name(f.Place.Value), Detail: placewords.Kind(f.Place.Value)}
		if region := placewords.Region(f.Place.Value); region != "" {
			row.Detail += " · " + region
		}
	default:
		row = kit.Suggestion{Title: geo.Format(f.At), Detail: i18n.T("a position")}
	}
	if b.focus.Set {
		row.Aside = placewords.About(geo.DistanceM(b.focus.Value, f.At))
	}
	return row
}

// Resolve finds the position that a name stands for, in the background, or tells the user why there is none.
func Resolve(s *shell.Shell, name string, use func(orb.Point)) {
	scene := s.Scene()
	shell.Start(s, jobs.Job[placewords.Position]{
		Slot: "resolve a place",
		Work: func(ctx context.Context, _ work.Progress) (placewords.Position, error) {
			return placewords.Parse(ctx, s.Workspace.Places(scene), name, places.Focus(scene))
		},
		Done: func(position placewords.Position) {
			s.Notify(placewords.Taken(position.Place.Value))
			use(position.At)
		},
		Failed: func(err error) { s.Fail(i18n.T("The position was not changed"), err) },
	})
}

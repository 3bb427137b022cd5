package canvas

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/link"
	"meshplan/model/work"
)

// maxDrawnLinks is about as many lines as a map can show and still be read.
const maxDrawnLinks = 3200

// maxFocusedLinks is how many of its strongest links a selection shows.
const maxFocusedLinks = 150

// Link is a line on the map. A one-way link works from From to To.
type Link struct {
	From, To            *model.Node
	MarginDB            float64    // of the weaker direction, or of the only one that works
	Grade               link.Grade // of that direction
	OneWay, Undecrypted bool
	Guessed             bool // a position is not known

	from, to draw.Point // on the unit square
}

func (l *Link) pixels(view projection) (from, to draw.Point) {
	from = view.place(l.from)
	return from, view.beside(view.place(l.to), from)
}

func weakestFirst(a, b Link) int { return cmp.Compare(a.MarginDB, b.MarginDB) }

func (l *Link) touches(id model.NodeID) bool { return l.From.ID == id || l.To.ID == id }

// Links is a table of links as the map draws it. Its parts are worked out when first drawn, which
// is away from the window's goroutine. A nil *Links has none.
type Links struct {
	table    *link.Table
	units    func() []draw.Point
	usable   func() linkSet
	unlikely func() linkSet // those within the model's error of working, too
	backbone func() linkSet // those that hold the mesh together
}

// linkSet is the links to draw, weakest first, out of a total.
type linkSet struct {
	drawn []Link
	total int
}

// NewLinks prepares a table for drawing.
func NewLinks(table *link.Table) *Links {
	l := &Links{table: table}
	l.units = sync.OnceValue(func() []draw.Point {
		units := make([]draw.Point, len(table.Sites))
		for i, site := range table.Sites {
			units[i] = mercator(site.At)
		}
		return units
	})
	l.usable = sync.OnceValue(func() linkSet { return l.collect(context.Background(), 0, nil) })
	l.unlikely = sync.OnceValue(func() linkSet { return l.collect(context.Background(), -link.ModelErrorDB, nil) })
	l.backbone = sync.OnceValue(func() linkSet { return l.span(context.Background()) })
	return l
}

// Slow reports whether choosing the links to draw could hold up a frame, so that it should be Prepared.
func (l *Links) Slow() bool { return l != nil && len(l.table.Sites) > 1000 }

// Prepared returns the same links with those to draw already chosen.
func (l *Links) Prepared(ctx context.Context, hide Hidden, progress work.Progress) (*Links, error) {
	ready := *l
	known := func(set linkSet) func() linkSet { return func() linkSet { return set } }
	switch {
	case hide.Spare:
		ready.backbone = known(l.span(ctx))
	case hide.Unlikely:
		ready.usable = known(l.collect(ctx, 0, progress))
	default:
		ready.unlikely = known(l.collect(ctx, -link.ModelErrorDB, progress))
	}
	return &ready, ctx.Err()
}

// between describes the link of two sites, if either direction has at least this margin.
func (l *Links) between(a, b int, minMarginDB float64) (Link, bool) {
	pair := l.table.Pair(a, b)
	stronger := pair.Forward
	if pair.Forward.MarginDB < pair.Reverse.MarginDB {
		a, b, stronger = b, a, pair.Reverse
	}
	if !stronger.Hears || stronger.MarginDB < minMarginDB {
		return Link{}, false
	}
	line := lineOf(pair)
	line.from, line.to = l.units()[a], l.units()[b]
	return line, true
}

// lineOf describes a pair from the sender of its stronger direction. The caller places its ends.
func lineOf(pair link.Pair) Link {
	if pair.Forward.MarginDB < pair.Reverse.MarginDB {
		pair.A, pair.B, pair.Forward, pair.Reverse = pair.B, pair.A, pair.Reverse, pair.Forward
	}
	shown, grade := pair.Weaker(), pair.Grade()
	if pair.OneWay() {
		shown, grade = pair.Forward, pair.Forward.Grade()
	}
	return Link{
		From: pair.A.Node, To: pair.B.Node, MarginDB: shown.MarginDB, Grade: grade,
		OneWay: pair.OneWay(), Undecrypted: pair.Undecrypted(), Guessed: !shown.Pinned && pair.Uncertain(),
	}
}

func (l *Links) collect(ctx context.Context, minMarginDB float64, progress work.Progress) linkSet {
	edges, total, _ := graph.Thin(ctx, l.table, minMarginDB, maxDrawnLinks, progress) // the caller knows if it cancelled
	return l.setOf(edges, total, minMarginDB)
}

func (l *Links) span(ctx context.Context) linkSet {
	edges, _ := graph.Spanning(ctx, l.table, 0) // likewise
	return l.setOf(edges, len(edges), 0)
}

func (l *Links) setOf(edges []graph.Edge, total int, minMarginDB float64) (set linkSet) {
	set.total = total
	for _, e := range edges {
		line, _ := l.between(int(e.A), int(e.B), minMarginDB)
		set.drawn = append(set.drawn, line)
	}
	slices.SortStableFunc(set.drawn, weakestFirst)
	return set
}

// fewUnlikely is how many links that fall short a node shows while the map hides such links. In a city the rest
// would bury those that work.
const fewUnlikely = 8

// of returns a node's strongest links, those that might work too, drawn from where it stands now.
func (l *Links) of(n *model.Node, most int, hide Hidden) (links []Link) {
	if l == nil || !n.Active() {
		return nil
	}
	index, found := l.table.Index(n.ID)
	for other := 0; found && other < len(l.table.Sites); other++ {
		if other == index {
			continue
		}
		if line, found := l.between(index, other, -link.ModelErrorDB); found {
			links = append(links, line)
		}
	}
	slices.SortFunc(links, weakestFirst)
	if unlikely, _ := slices.BinarySearchFunc(links, Link{}, weakestFirst); hide.Unlikely {
		links = links[max(unlikely-fewUnlikely, 0):]
	}
	return links[max(len(links)-most, 0):]
}

func (s *Still) linkSet() linkSet {
	switch {
	case s.Links == nil || s.Hide.Links:
		return linkSet{}
	case s.Hide.Spare:
		return s.Links.backbone()
	case s.Hide.Unlikely:
		return s.Links.usable()
	}
	return s.Links.unlikely()
}

// focusedLinks returns all links of the one selected node, or of those being dragged.
func (v *View) focusedLinks() (links []Link) {
	if v.Still.Hide.Links || len(v.Selected) != 1 && len(v.Still.Lifted) == 0 {
		return nil
	}
	for _, n := range v.Selected {
		if len(v.Selected) == 1 || slices.Contains(v.Still.Lifted, n.ID) {
			links = append(links, v.Links.of(n, maxFocusedLinks/len(v.Selected), v.Still.Hide)...)
		}
	}
	// The table may be a step behind the pointer.
	for i := range links {
		for _, n := range v.Selected {
			switch n.ID {
			case links[i].From.ID:
				links[i].from = mercator(n.Position.Value)
			case links[i].To.ID:
				links[i].to = mercator(n.Position.Value)
			}
		}
	}
	return links
}

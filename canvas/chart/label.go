package chart

import (
	"slices"
	"strings"
)

// Side is where a label would like to be, seen from its point.
type Side uint8

// The sides. A label takes another if its own is not free.
const (
	Above Side = iota
	Below
	RightOf
	LeftOf
)

// label is text that waits for a free place.
type label struct {
	at     Point // in pixels
	text   string
	side   Side
	colour Colour
	bold   bool // the first line only
	near   bool // it is left out rather than moved away from its point
}

func (l label) style(line int) style {
	if l.bold && line == 0 {
		return boldText
	}
	return plainText
}

// drawLabels puts each label in the nearest free place inside the plot, or leaves it out.
func (p *plot) drawLabels() {
	area := boxOf(p.frame.Plot)
	for _, l := range p.labels {
		if l.text == "" || !area.grown(1).holds(noBox().with(l.at)) {
			continue
		}
		lines, width := strings.Split(l.text, "\n"), 0.0
		for i := range lines {
			lines[i] = p.shorten(lines[i], l.style(i), max((area.right-area.left)/2-p.px(keyGap), p.px(120)))
			width = max(width, p.width(lines[i], l.style(i)))
		}
		pad := p.px(3)
		place, found := p.place(l, Point{X: width + 2*pad, Y: p.px(lineHeight * float64(len(lines)))})
		if !found {
			continue
		}
		p.taken = append(p.taken, place)
		p.fill(coat{background(p.theme), 0.8, Solid}, rounded(place, pad))
		for i, line := range lines {
			p.write(line, Point{X: place.left + pad, Y: place.top + p.px(lineHeight*(float64(i)+0.5))}, l.style(i), l.colour)
		}
	}
}

// place finds room of a size for a label. One that ends up away from its point gets a line to it.
func (p *plot) place(l label, size Point) (box, bool) {
	area, sides, gaps := boxOf(p.frame.Plot), []Side{l.side, Above, Below, RightOf, LeftOf}, []float64{7, 24, 41}
	if l.near {
		sides, gaps = sides[:1], []float64{2}
	}
	for ring, gap := range gaps {
		for _, side := range sides {
			b := side.box(l.at, size, p.px(gap), area)
			if !area.holds(b) || slices.ContainsFunc(p.taken, b.overlaps) {
				continue
			}
			if ring > 0 {
				nearest := Point{X: min(max(l.at.X, b.left), b.right), Y: min(max(l.at.Y, b.top), b.bottom)}
				p.rule(l.at, nearest, coat{l.colour, 0.5, Solid})
			}
			return b, true
		}
	}
	return box{}, false
}

// box returns a box on this side of a point, slid along that side to stay within the area.
func (side Side) box(at, size Point, gap float64, area box) box {
	left := max(min(at.X-size.X/2, area.right-size.X-1), area.left+1)
	top := max(min(at.Y-size.Y/2, area.bottom-size.Y-1), area.top+1)
	switch side {
	case Above:
		top = at.Y - gap - size.Y
	case Below:
		top = at.Y + gap
	case RightOf:
		left = at.X + gap
	case LeftOf:
		left = at.X - gap - size.X
	}
	return box{left: left, top: top, right: left + size.X, bottom: top + size.Y}
}

// Note is text beside a point. It never covers another label or a symbol.
type Note struct {
	At     Point
	Text   string // may have several lines
	Side   Side
	Colour Colour // zero is Ink
	Bold   bool   // the first line
}

func (n Note) reach(include func(Point)) { include(n.At) }
func (n Note) keys() []key               { return nil }

func (n Note) draw(p *plot) {
	if n.Colour == (Colour{}) {
		n.Colour = Ink
	}
	p.labels = append(p.labels, label{at: p.pixel(n.At), text: n.Text, side: n.Side, colour: n.Colour, bold: n.Bold})
}

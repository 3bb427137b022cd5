package canvas

import (
	"image/color"
	"slices"

	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/link"
)

// GradeColour is the colour of a link of this grade.
func (t *Theme) GradeColour(grade link.Grade) color.NRGBA {
	switch grade {
	case link.Solid:
		return t.Solid
	case link.Marginal:
		return t.Marginal
	case link.Unknown:
		return t.Muted
	default:
		return t.Unlikely
	}
}

func (t *Theme) linkStroke(l *Link) draw.Stroke {
	s := draw.Stroke{Colour: t.GradeColour(l.Grade), Width: 1.6}
	switch {
	case l.MarginDB < 0:
		s.Width, s.Dash = 1.1, 2.5
	case l.Undecrypted:
		s.Colour, s.Width, s.Dash = t.Undecrypted, 1.8, 7
	case l.Grade == link.Solid:
		s.Width = 2.1
	}
	if l.Guessed {
		s.Colour = draw.Fade(s.Colour, 0.5)
	}
	return s
}

// drawLink draws a link with its stroke scaled in width and opacity. A one-way link carries
// arrowheads, and fades on the half by the node that cannot answer.
func drawLink(p *Pen, l *Link, weight, opacity float64) {
	from, to := l.pixels(p.projection)
	if !p.List.SeesBox(from, to, p.Px(8)) {
		return
	}
	s := p.Theme.linkStroke(l)
	s.Width, s.Colour = max(s.Width*weight, 0.8), draw.Fade(s.Colour, opacity)
	s = p.Scaled(s)
	if !l.OneWay {
		p.List.Line(from, to, s)
		return
	}
	middle := from.Toward(to, 0.5)
	p.List.Line(from, middle, s)
	if along := to.Sub(from); along.Len() > p.Px(30) {
		for _, tip := range []draw.Point{middle, middle.Sub(along.Mul(p.Px(7) / along.Len()))} {
			p.List.Chevron(tip, along, p.Px(4+3*weight), s)
		}
	}
	s.Colour, s.Width = draw.Fade(s.Colour, 0.55), max(s.Width*0.6, 0.8)
	p.List.Line(middle, to, s)
}

// drawLinks draws thinner and paler as the links grow many, so that the ground still shows.
func drawLinks(p *Pen, still *Still, faded bool) {
	links := still.linkSet().drawn
	crowding := min(max(float64(len(links))-60, 0)/600, 1)
	if still.Hide.Spare { // a backbone has no more links than nodes, and few of them cross
		crowding /= 8
	}
	weight, opacity := 1-0.5*crowding, 0.92-0.42*crowding
	faded = faded || still.Dim
	if faded { // the more there are, the more their colour adds up
		weight, opacity = weight*0.7, opacity*(0.3-0.15*min(float64(len(links))/maxDrawnLinks, 1))
	}
	// While they are few, a pale edge lifts them off the roads and the woods.
	for i := 0; i < len(links) && crowding == 0 && !faded; i++ {
		s := p.Theme.linkStroke(&links[i])
		if s.Dash == 0 && !slices.ContainsFunc(still.Lifted, links[i].touches) {
			from, to := links[i].pixels(p.projection)
			p.List.Line(from, to, p.Scaled(draw.Stroke{Colour: draw.Fade(p.Casing(s).Colour, 0.65), Width: s.Width + 2}))
		}
	}
	for i := range links {
		if !slices.ContainsFunc(still.Lifted, links[i].touches) {
			drawLink(p, &links[i], weight, opacity)
		}
	}
}

// drawFocusedLinks picks out the selected node's links, and the selected or hovered link.
func drawFocusedLinks(p *Pen, v *View, links []Link) {
	for i := range links {
		if from, to := links[i].pixels(p.projection); links[i].MarginDB >= 0 && len(links) < 40 && !v.Still.Dim {
			p.List.Line(from, to, p.Scaled(p.Casing(p.Theme.linkStroke(&links[i]))))
		}
	}
	for i := 0; i < len(links) && (!v.Still.Dim || len(v.Still.Lifted) > 0); i++ {
		drawLink(p, &links[i], 1.15, 1)
	}
	if v.HoveredLink[0] != nil {
		drawPair(p, v, v.HoveredLink[0], v.HoveredLink[1], 0.3)
	}
	if len(v.Selected) == 2 && v.Selected[0].Position.Set && v.Selected[1].Position.Set {
		drawPair(p, v, v.Selected[0], v.Selected[1], 0.55)
	}
}

// drawPair highlights the path between two nodes, whether or not they hear each other.
func drawPair(p *Pen, v *View, a, b *model.Node, glow float64) {
	p.Line(draw.Stroke{Colour: draw.Fade(p.Theme.Selection, glow), Width: 10}, a.Position.Value, b.Position.Value)
	p.Line(draw.Stroke{Colour: p.Theme.Halo, Width: 5}, a.Position.Value, b.Position.Value)
	if v.Links != nil {
		first, hasFirst := v.Links.table.Index(a.ID)
		if second, hasSecond := v.Links.table.Index(b.ID); hasFirst && hasSecond {
			if line, found := v.Links.between(first, second, -link.ModelErrorDB); found {
				drawLink(p, &line, 1.3, 1)
				return
			}
		}
	}
	p.Line(draw.Stroke{Colour: p.Theme.Muted, Width: 1.5, Dash: 4}, a.Position.Value, b.Position.Value)
}

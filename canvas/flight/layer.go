package flight

import (
	"image/color"
	"math"
	"time"

	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/draw"
	"meshplan/model/mesh"
)

// crowd is the number of nodes in view above which marks shrink, and the least important are left out.
const crowd = 60

// faint is the opacity of the flood around a direct message.
const faint = 0.22

// painter draws one moment. It uses thin strokes and small symbols only, and draws like things together:
// software OpenGL pays for every pixel and for every change of texture.
type painter struct {
	*Flight
	*canvas.Pen
	nowMS   float64
	pixels  []draw.Point // by place
	onAir   []transmission
	crowded bool
}

// At returns the map's layer for a moment.
func (f *Flight) At(now time.Duration) canvas.Layer {
	return func(pen *canvas.Pen) {
		p := painter{Flight: f, Pen: pen, nowMS: float64(now) / float64(time.Millisecond)}
		p.project()
		for _, t := range f.frames {
			if _, onAir := p.during(t.Start, t.End); onAir {
				p.onAir = append(p.onAir, t)
			}
		}
		if f.direct() {
			p.drawDirect()
		} else {
			p.drawBroadcast()
		}
		p.drawNote()
	}
}

func (p *painter) drawBroadcast() {
	p.drawTrails()
	if p.crowded { // the badges stand in for the markers
		p.drawBadges()
	}
	p.drawWaits()
	p.drawTransmitters()
	p.drawOutcomes()
	p.drawMisses()
	if !p.crowded {
		p.Names()
		p.drawBadges()
	}
	p.drawPackets()
}

func (p *painter) drawDirect() {
	p.drawTrails()
	p.drawTransmitters()
	if !p.crowded {
		p.drawWaits()
		p.drawOutcomes()
		p.Names()
	}
	p.drawPackets()
	p.drawWay()
}

func (p *painter) project() {
	inView := 0
	p.pixels = make([]draw.Point, len(p.places))
	for i, at := range p.places {
		p.pixels[i] = p.Pixel(at)
		if p.List.Sees(p.pixels[i], 0) {
			inView++
		}
	}
	p.crowded = inView > crowd || p.Veiled()
}

// size converts display units to pixels, and shrinks them in a crowd.
func (p *painter) size(units float64) float64 {
	if p.crowded {
		units *= 0.68
	}
	return p.Px(units)
}

func (p *painter) stroke(c chart.Colour, opacity, width float64) draw.Stroke {
	return draw.Stroke{Colour: draw.Fade(ink(c, p.Theme), opacity), Width: p.size(width)}
}

func (p *painter) casing(s draw.Stroke) draw.Stroke {
	return draw.Stroke{Colour: draw.Fade(p.Theme.Halo, 0.8*float64(s.Colour.A)/255), Width: s.Width + p.size(2.2)}
}

func (p *painter) past(t mesh.Time) bool { return p.nowMS >= float64(t) }

// during reports whether now lies between two times, and how much of that span has gone.
func (p *painter) during(start, end mesh.Time) (share float64, inside bool) {
	return (p.nowMS - float64(start)) / float64(end-start), p.past(start) && !p.past(end)
}

// fading returns the strength that is left of a mark made at some time.
func (p *painter) fading(since mesh.Time) (strength float64, visible bool) {
	share, visible := p.during(since, since+p.afterglow())
	return 1 - share*share, visible
}

func (t transmission) colour() chart.Colour {
	if t.answer {
		return AnswerColour
	}
	return MessageColour
}

// ends returns where a leg leaves one marker and meets the other. Answers keep to the side, since they
// mostly return by the way that the message came.
func (p *painter) ends(t transmission, l leg) (from, to draw.Point) {
	aside := 0.0
	if t.answer {
		aside = p.size(8)
	}
	return between(p.pixels[t.Node], p.pixels[l.to], p.size(8), aside)
}

// between shortens a line by a gap at each end, and moves it aside to its right.
func between(a, b draw.Point, gap, aside float64) (from, to draw.Point) {
	length := b.Sub(a).Len()
	if length <= 2*gap {
		return a.Toward(b, 0.5), a.Toward(b, 0.5)
	}
	right := draw.Point{X: a.Y - b.Y, Y: b.X - a.X}.Mul(aside / length)
	return a.Toward(b, gap/length).Add(right), b.Toward(a, gap/length).Add(right)
}

// drawTrails draws each leg as far as its packet has come. Those that carried the packet stay.
func (p *painter) drawTrails() {
	for _, t := range p.frames {
		if !p.past(t.Start) {
			break
		}
		share, onAir := p.during(t.Start, t.End)
		strength, glowing := 1.0, true
		if !onAir {
			share = 1
			strength, glowing = p.fading(t.End)
		}
		for _, l := range t.legs {
			switch {
			case l.part >= carried:
				p.drawLastingTrail(t, l, share)
			case glowing && !p.crowded:
				from, to := p.ends(t, l)
				p.List.Line(from, from.Toward(to, share), p.stroke(t.colour(), 0.45*strength, 1.1))
			}
		}
	}
}

// shows leaves out of a crowd the legs that brought nothing new or, for a direct message, led nowhere.
func (p *painter) shows(l leg) bool {
	if p.crowded && p.direct() {
		return l.part == decisive
	}
	return !p.crowded || l.part >= overheard
}

func (p *painter) drawLastingTrail(t transmission, l leg, share float64) {
	s := p.stroke(t.colour(), 1, 2.2)
	switch {
	case l.part == decisive && !t.answer:
		return // drawWay has it
	case l.part == decisive:
		s = draw.Stroke{Colour: ink(t.colour(), p.Theme), Width: p.Px(2.2)}
	case t.answer || p.direct():
		s = p.stroke(t.colour(), faint, 1.3)
	case p.crowded:
		s = p.stroke(t.colour(), 0.5, 1.4)
	}
	from, to := p.ends(t, l)
	to = from.Toward(to, share)
	if s.Colour.A == math.MaxUint8 {
		p.List.Line(from, to, p.casing(s))
	}
	if t.answer {
		s.Dash = p.Px(7)
	}
	p.List.Line(from, to, s)
	if share == 1 && !p.crowded && !t.answer && !p.direct() && to.Sub(from).Len() > p.Px(40) {
		p.List.Chevron(from.Toward(to, 0.6), to.Sub(from), p.Px(4)+s.Width, s)
	}
}

// drawPackets moves a packet along each leg, to arrive as the frame ends.
func (p *painter) drawPackets() {
	for _, t := range p.onAir {
		share, _ := p.during(t.Start, t.End)
		for _, news := range []bool{false, true} {
			symbol := p.packet(t, news)
			for _, l := range t.legs {
				if (l.part >= overheard) == news && p.shows(l) {
					from, to := p.ends(t, l)
					p.List.Symbol(from.Toward(to, share), symbol)
				}
			}
		}
	}
}

func (p *painter) packet(t transmission, news bool) draw.Symbol {
	s := p.symbol(draw.Circle, 2.6, ink(t.colour(), p.Theme))
	if news {
		s.RadiusPx = p.size(5)
	}
	if t.answer {
		s.Shape = draw.Diamond
	}
	return s
}

func (p *painter) symbol(shape draw.Shape, radius float64, fill color.NRGBA) draw.Symbol {
	return draw.Symbol{Shape: shape, RadiusPx: p.size(radius), RimPx: p.size(1.4), Fill: fill, Rim: p.Theme.Halo}
}

package flight

import (
	"image"
	"math"
	"slices"
	"sort"
	"strconv"

	"meshplan/canvas/chart"
	"meshplan/canvas/draw"
)

// haloRadius is the ring round a node's marker that shows its state, in display units.
const haloRadius = 10.5

func (p *painter) casedRing(centre draw.Point, radius float64, s draw.Stroke) {
	p.List.Ring(centre, p.size(radius), p.casing(s))
	p.List.Ring(centre, p.size(radius), s)
}

// drawWaits draws a dial that runs down to each transmission, and strikes out the relays that are cancelled.
func (p *painter) drawWaits() {
	for i := range p.waits {
		d := &p.waits[i]
		centre := p.pixels[d.Node]
		if share, waiting := p.during(d.Queued, d.Left); waiting {
			p.drawDial(centre, 1-share)
		} else if strength, visible := p.fading(d.Left); visible && d.Cancelled && !p.crowded {
			s, slash := p.stroke(CancelledColour, strength, 2.4), draw.Point{X: 1, Y: -1}.Mul(p.size(haloRadius+4)/math.Sqrt2)
			p.casedRing(centre, haloRadius, s)
			p.List.Line(centre.Sub(slash), centre.Add(slash), p.casing(s))
			p.List.Line(centre.Sub(slash), centre.Add(slash), s)
		}
	}
}

// drawDial draws the share of a wait that is left. In a crowd it is a plain ring, which is one quad.
func (p *painter) drawDial(centre draw.Point, left float64) {
	s := p.stroke(WaitColour, 1, 3)
	if p.crowded {
		p.List.Symbol(centre, draw.Symbol{RadiusPx: p.Px(6), RimPx: s.Width, Rim: s.Colour})
		return
	}
	const steps = 20
	var arc [steps + 1]draw.Point
	for i := range arc {
		sin, cos := math.Sincos(2 * math.Pi * left * float64(i) / steps)
		arc[i] = centre.Add(draw.Point{X: sin, Y: -cos}.Mul(p.size(haloRadius)))
	}
	p.List.Ring(centre, p.size(haloRadius), p.casing(s))
	p.List.Path(arc[:], s)
}

// drawTransmitters sends ripples out from each node that is on air. They say who speaks, not how far:
// over terrain the range is no circle.
func (p *painter) drawTransmitters() {
	const ripples, reach = 3, 64
	for _, t := range p.onAir {
		strength := 1.0
		if p.direct() && !slices.ContainsFunc(t.legs, func(l leg) bool { return l.part == decisive }) {
			strength = faint
		}
		share, _ := p.during(t.Start, t.End)
		centre := p.pixels[t.Node]
		if p.crowded { // dozens may be on air, and a ring is dozens of quads
			p.List.Ring(centre, p.size(haloRadius+reach/2*share), p.stroke(t.colour(), strength*(1-0.7*share), 4-1.5*share))
			continue
		}
		p.casedRing(centre, haloRadius+1, p.stroke(t.colour(), 1, 3))
		for i := range ripples {
			if age := (1+0.3*(ripples-1))*share - 0.3*float64(i); age > 0 && age < 1 {
				p.List.Ring(centre, p.size(haloRadius+reach*age), p.stroke(t.colour(), strength*0.9*(1-age), 3-1.5*age))
			}
		}
	}
}

// drawOutcomes flashes where a frame has just brought news, and crosses where it collided: once for a
// node, and in a crowd only if the node still lacked the packet.
func (p *painter) drawOutcomes() {
	crosses := make([]float64, len(p.pixels))
	for _, t := range p.frames {
		strength, visible := p.fading(t.End)
		if !visible {
			continue
		}
		for _, l := range t.legs {
			if l.part == collided && (!p.crowded || !l.hadIt) {
				crosses[l.to] = max(crosses[l.to], strength)
			} else if l.part >= carried && !p.crowded {
				p.List.Ring(p.pixels[l.to], p.size(haloRadius+4+10*math.Sqrt(1-strength)), p.stroke(t.colour(), 0.8*strength*strength, 2))
			}
		}
	}
	for node, strength := range crosses {
		if strength > 0 {
			p.drawCross(p.pixels[node], strength)
		}
	}
}

func (p *painter) drawCross(centre draw.Point, strength float64) {
	arm, s := p.size(9), p.stroke(LossColour, strength, 3)
	strokes := []draw.Stroke{p.casing(s), s}
	if p.crowded {
		arm, strokes = p.size(6), strokes[1:]
	}
	for _, s := range strokes {
		for _, corner := range []draw.Point{{X: arm, Y: arm}, {X: arm, Y: -arm}} {
			p.List.Line(centre.Sub(corner), centre.Add(corner), s)
		}
	}
}

// badgeOffset puts a hop number above a marker and to its left, clear of the name.
var badgeOffset = draw.Point{X: -11, Y: -11}

// drawMisses rings the nodes that the message missed, once it is over.
func (p *painter) drawMisses() {
	if !p.past(p.result.End) {
		return
	}
	hollow := draw.Symbol{RadiusPx: p.Px(4), RimPx: p.Px(2.6), Fill: p.Theme.Halo, Rim: ink(LossColour, p.Theme)}
	for _, miss := range p.result.Missed {
		switch at := miss.Node.Position; {
		case !at.Set:
		case p.crowded:
			p.List.Symbol(p.Pixel(at.Value), hollow)
		default:
			p.casedRing(p.PickOut(miss.Node), haloRadius, p.stroke(LossColour, 1, 2.6))
			p.Badge(at.Value, badgeOffset, "?", hollow.Rim)
		}
	}
}

// drawBadges numbers the nodes that have the message, and the sender 0. Where numbers would pile up,
// the earliest stays. In a crowd they cover the markers, and the nodes in between get a plain dot.
func (p *painter) drawBadges() {
	radius, gap, offset := p.Px(7), p.Px(14), badgeOffset.Mul(p.Camera.Scale)
	had := p.badges[:sort.Search(len(p.badges), func(i int) bool { return !p.past(p.badges[i].at) })]
	if p.crowded {
		gap, offset = p.Px(24), draw.Point{}
	}
	numbered, between := p.spacedBadges(had, gap)
	if p.crowded {
		p.drawDiscs(between, offset, p.Px(5))
	}
	p.drawDiscs(numbered, offset, radius)
	slices.SortFunc(numbered, func(a, b badge) int { return a.hops - b.hops })
	style := draw.TextStyle{SizePx: radius * 1.5, Bold: true, Colour: p.Theme.Halo}
	for _, b := range numbered {
		digit := style.Texture(strconv.Itoa(b.hops))
		p.List.Sprite(digit, p.pixels[b.node].Add(offset).Round().Sub(digit.Image.Rect.Size().Div(2)), draw.White)
	}
}

// drawDiscs draws the ground of some badges: grey for a node that only relayed. A wider rim would
// make each sprite a quarter larger.
func (p *painter) drawDiscs(badges []badge, offset draw.Point, radiusPx float64) {
	disc := draw.Symbol{RadiusPx: radiusPx, RimPx: p.Px(1), Fill: ink(CancelledColour, p.Theme), Rim: p.Theme.Halo}
	for _, reached := range []bool{false, true} {
		for _, b := range badges {
			if b.reached == reached {
				p.List.Symbol(p.pixels[b.node].Add(offset), disc)
			}
		}
		disc.Fill = ink(MessageColour, p.Theme)
	}
}

// spacedBadges parts the badges in view into those that have room for a number, and the rest.
func (p *painter) spacedBadges(badges []badge, gapPx float64) (shown, between []badge) {
	taken := make(map[image.Point]draw.Point, len(badges)/2) // by cells too small to hold two
	offer := func(b badge) {
		at := p.pixels[b.node]
		cell := at.Mul(1 / gapPx).Round()
		for i := range 9 {
			if other, found := taken[cell.Add(image.Pt(i%3-1, i/3-1))]; found && max(math.Abs(other.X-at.X), math.Abs(other.Y-at.Y)) < gapPx {
				between = append(between, b)
				return
			}
		}
		taken[cell], shown = at, append(shown, b)
	}
	offer(badge{node: p.result.Source, reached: true})
	for _, b := range badges {
		if p.List.Sees(p.pixels[b.node], 2*gapPx) {
			offer(b)
		}
	}
	return shown, between
}

// drawNote writes over the sender what it knows by now.
func (p *painter) drawNote() {
	for _, n := range slices.Backward(p.notes) {
		if p.past(n.at) {
			colour := [...]chart.Colour{doubtful: chart.Ink, good: AnswerColour, bad: LossColour}[n.mood]
			p.Label(p.places[p.result.Source], noteOffset, n.text(), ink(colour, p.Theme))
			return
		}
	}
}

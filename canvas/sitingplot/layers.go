package sitingplot

import (
	"slices"
	"strconv"

	"github.com/paulmach/orb"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
)

// Legs shows links that do not exist yet, and lets the others step back.
func Legs(legs ...siting.Leg) canvas.Overlay {
	return canvas.Overlay{DimLinks: true, Under: func(p *canvas.Pen) { drawLegs(p, legs) }}
}

func drawLegs(p *canvas.Pen, legs []siting.Leg) {
	for _, leg := range legs {
		stroke := draw.Stroke{Colour: p.Theme.GradeColour(link.GradeOf(leg.MarginDB)), Width: 2.6}
		p.Line(p.Casing(stroke), leg.A.At, leg.B.At)
		p.Line(stroke, leg.A.At, leg.B.At)
	}
}

// Sites numbers some sites, and picks out those from first to last.
func Sites(sites []*link.Site, first, last int) canvas.Layer {
	return func(p *canvas.Pen) {
		for i, site := range slices.Backward(sites) {
			if i < first || i > last {
				p.Badge(site.At, draw.Point{}, strconv.Itoa(i+1), p.Theme.Muted)
			}
		}
		for i := last; i >= first; i-- {
			p.Badge(sites[i].At, draw.Point{}, strconv.Itoa(i+1), p.Theme.Warning)
		}
	}
}

// Move shows the circle in which a node may move and, if it should, where to.
func Move(from, to orb.Point, radiusM float64) canvas.Layer {
	return func(p *canvas.Pen) {
		p.Circle(from, radiusM, draw.Stroke{Colour: p.Theme.Text, Width: 1.2, Dash: 5})
		if to != from {
			p.Arrow(draw.Stroke{Colour: p.Theme.Warning, Width: 2}, from, to)
			p.Marker(to, draw.Circle, 6, p.Theme.Warning)
		}
	}
}

// Beam shows which way an antenna should point.
func Beam(from orb.Point, azimuthDeg, lengthM float64) canvas.Layer {
	return func(p *canvas.Pen) {
		p.Arrow(draw.Stroke{Colour: p.Theme.Warning, Width: 2, Dash: 6}, from, geo.Destination(from, azimuthDeg, lengthM))
	}
}

package ground

import (
	"image/color"
	"iter"
	"math"

	"meshplan/canvas/draw"
	"meshplan/canvas/paint"
	"meshplan/model/vectormap"
)

// features yields those of a class that come within reach of the sheet.
func (s *sheet) features(class vectormap.Class, reachPx float64) iter.Seq2[*placedTile, *vectormap.Feature] {
	return func(yield func(*placedTile, *vectormap.Feature) bool) {
		for i := range s.maps {
			t := &s.maps[i]
			features := t.Of(class)
			for j := range features {
				f := &features[j]
				if paint.Sees(s.Image.Rect, t.pixel(f.Min), t.pixel(f.Max), reachPx) && !yield(t, f) {
					return
				}
			}
		}
	}
}

// parts yields, in pixels, the lines or rings of a feature that come within reach of the sheet. Each is good
// until the next. Points that the eye could not tell from the one before are left out.
func (s *sheet) parts(t *placedTile, f *vectormap.Feature, reachPx float64) iter.Seq[[]paint.Point] {
	return func(yield func([]paint.Point) bool) {
		for _, part := range f.Parts {
			kept := t.pixel(part[0])
			points, sides := append(s.points[:0], kept), s.sidesOf(kept, reachPx)
			for i, p := range part[1:] {
				at := t.pixel(p)
				if math.Abs(at.X-kept.X)+math.Abs(at.Y-kept.Y) > 0.6 || i == len(part)-2 {
					points, kept = append(points, at), at
					sides &= s.sidesOf(at, reachPx)
				}
			}
			s.points = points
			if sides == 0 && !yield(points) {
				return
			}
		}
	}
}

// sidesOf has a bit for each side of the sheet that a point lies beyond.
func (s *sheet) sidesOf(p paint.Point, reachPx float64) (sides uint8) {
	far := float64(s.SidePx) + reachPx
	if p.X < -reachPx {
		sides = 1
	} else if p.X > far {
		sides = 2
	}
	if p.Y < -reachPx {
		sides |= 4
	} else if p.Y > far {
		sides |= 8
	}
	return sides
}

func (s *sheet) fillAreas(class vectormap.Class, c color.NRGBA) {
	for t, f := range s.features(class, 0) {
		for ring := range s.parts(t, f, 0) {
			s.surface.Outline(ring)
		}
	}
	s.surface.Fill(c)
}

func (s *sheet) paintAreas(styles []areaStyle) {
	for _, style := range styles {
		s.fillAreas(style.class, style.colour.On(s.theme))
	}
}

// paintBuildings fades them in as they grow large enough to tell apart, and then outlines each.
func (s *sheet) paintBuildings() {
	const fromZoom, outlineZoom = 12.5, 15.8
	if s.zoom() < fromZoom {
		return
	}
	s.fillAreas(vectormap.Building, draw.Fade(building.On(s.theme), 0.6+(s.zoom()-fromZoom)/4))
	if s.zoom() < outlineZoom {
		return
	}
	for t, f := range s.features(vectormap.Building, s.Scale) {
		for ring := range s.parts(t, f, s.Scale) {
			s.surface.Stroke(append(ring, ring[0]), paint.Pen{Width: 0.7 * s.Scale})
		}
	}
	s.surface.Fill(buildingEdge.On(s.theme))
}

// paintLines paints tunnels first, and the edges of all roads before any road, so that junctions are open.
func (s *sheet) paintLines() {
	for _, tunnels := range []bool{true, false} {
		for _, style := range lineStyles {
			s.paintUnder(style, tunnels)
		}
		for _, style := range lineStyles {
			s.paintOver(style, tunnels)
		}
	}
}

// narrowRoad is the width, in display units, under which a road is one thin line with no edges.
const narrowRoad = 1.25

// paintUnder paints the edges of roads, and what roads cross over: water and paths.
func (s *sheet) paintUnder(style lineStyle, tunnels bool) {
	width := style.widthAt(s.zoom())
	switch {
	case style.cased() && width >= narrowRoad:
		pen := paint.Pen{Width: width + 1.3}
		if tunnels {
			pen.Dash, pen.Gap = 3.5, 2.5
		}
		s.strokeLines(style, tunnels, pen, style.edge.On(s.theme))
	case style.class <= vectormap.Track && !tunnels:
		pen := paint.Pen{Width: width, Dash: style.dash * width, Gap: style.gap * width}
		s.strokeLines(style, tunnels, pen, style.fill.On(s.theme))
	}
}

func (s *sheet) paintOver(style lineStyle, tunnels bool) {
	if style.class <= vectormap.Track {
		return
	}
	width := style.widthAt(s.zoom())
	pen, fill := paint.Pen{Width: width, Round: style.cased()}, style.fill.On(s.theme)
	open := style.cased() && width >= narrowRoad
	if style.cased() && !open && s.theme != paint.Dark {
		fill = draw.Fade(style.edge.On(s.theme), 0.85) // a pale line alone would not show
	}
	switch {
	case tunnels && open:
		mixed := rgbOf(fill).toward(rgbOf(paper.On(s.theme)), 0.6)
		fill = color.NRGBA{R: uint8(mixed.r), G: uint8(mixed.g), B: uint8(mixed.b), A: 255}
	case tunnels:
		pen.Dash, pen.Gap, fill = 3.5, 2.5, draw.Fade(fill, 0.5)
	}
	s.strokeLines(style, tunnels, pen, fill)
}

// strokeLines takes a pen in display units.
func (s *sheet) strokeLines(style lineStyle, tunnels bool, pen paint.Pen, c color.NRGBA) {
	if s.zoom() < style.fromZoom {
		return
	}
	pen.Width, pen.Dash, pen.Gap = pen.Width*s.Scale, pen.Dash*s.Scale, pen.Gap*s.Scale
	for t, f := range s.features(style.class, pen.Width) {
		if f.Tunnel == tunnels {
			for line := range s.parts(t, f, pen.Width) {
				s.surface.Stroke(line, pen)
			}
		}
	}
	s.surface.Fill(c)
}

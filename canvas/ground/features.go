package ground

import (
	"image/color"
	"iter"
	"math"
	"slices"

	"meshplan/canvas/draw"
	"meshplan/canvas/paint"
	"meshplan/model/vectormap"
)

// features yields those of a class that come within reach of the sheet.
func (s *sheet) features(class vectormap.Class, reachPx float64) iter.Seq2[*placedTile, *vectormap.Feature] {
	return func(yield func(*placedTile, *vectormap.Feature) bool) {
		tiles := s.maps
		if s.finest != nil && slices.Contains(borrowed, class) {
			tiles = s.finest
		}
		for i := range tiles {
			t := &tiles[i]
			features := t.Of(class)
			for j := range features {
				f := &features[j]
				if paint.Sees(s.surface.Clip, t.pixel(f.Min), t.pixel(f.Max), reachPx) && !yield(t, f) {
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
			points, sides := s.points[:0], s.sidesOf(kept, reachPx)
			points = append(points, kept)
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

// narrowRoad is the width, in display units, under which a road is one thin line with no edges.
const narrowRoad = 1.25

// paintLines paints tunnels first, and the edges of all roads before any road, so that junctions are open.
func (s *sheet) paintLines() {
	type layer struct {
		class  vectormap.Class
		tunnel bool
		pen    paint.Pen // in pixels
		colour color.NRGBA
	}
	var tunnels, under, over []layer
	for _, style := range lineStyles {
		if s.zoom() < style.fromZoom {
			continue
		}
		width := style.widthAt(s.zoom()) * s.Scale
		line := layer{class: style.class, colour: style.fill.On(s.theme)}
		line.pen = paint.Pen{Width: width, Dash: style.dash * width, Gap: style.gap * width, Round: style.cased()}
		if style.class <= vectormap.Track {
			under = append(under, line)
			continue
		}
		alone := line.colour
		if style.cased() && s.theme != paint.Dark {
			alone = style.edge.On(s.theme) // a pale line with no edges would not show
		}
		dashes := paint.Pen{Width: max(0.6*width, 0.8*s.Scale), Dash: width + 3*s.Scale, Gap: 2.5 * s.Scale}
		tunnels = append(tunnels, layer{class: style.class, tunnel: true, pen: dashes, colour: draw.Fade(alone, 0.55)})
		if style.cased() && width >= narrowRoad*s.Scale {
			under = append(under, layer{
				class: style.class, tunnel: false, pen: paint.Pen{Width: width + 1.3*s.Scale}, colour: style.edge.On(s.theme),
			})
		} else {
			line.colour = draw.Fade(alone, 0.9)
		}
		over = append(over, line)
	}
	for _, l := range slices.Concat(tunnels, under, over) {
		for t, f := range s.features(l.class, l.pen.Width) {
			if f.Tunnel != l.tunnel {
				continue
			}
			for line := range s.parts(t, f, l.pen.Width) {
				s.surface.Stroke(line, l.pen)
			}
		}
		s.surface.Fill(l.colour)
	}
}

package ground

import (
	"image"
	"math"

	"meshplan/canvas/draw"
	"meshplan/canvas/paint"
)

// Label is lettering that a tile would like on the map. Its boxes are in pixels from its point.
type Label struct {
	At       paint.Point // on the unit square of Web Mercator
	Priority float64     // the greater goes first
	Mark     draw.Symbol // at the point, unless it is zero
	Lines    []Line      // at least one
	// Boxes together cover the lines. A turned line has several, which follow it.
	Boxes []image.Rectangle
	// Shifts are the places to try for the lines, the best first.
	Shifts []image.Point
	AirPx  int // that it keeps from other labels
}

// Line is one line of a label's text.
type Line struct {
	Text  string
	Style draw.TextStyle
	Box   image.Rectangle
}

// lettering is the look of a kind of label, in display units.
type lettering struct {
	fromZoom, toZoom float64
	size             float64
	bold, italic     bool
	colour           paint.Colour
	air              float64
	priority         float64
}

// mostRunes keeps one long name from hiding many short ones.
const mostRunes = 36

func (s *sheet) shows(l lettering) bool { return s.zoom() >= l.fromZoom && s.zoom() < l.toZoom }

func (s *sheet) textStyle(l lettering) draw.TextStyle {
	return draw.TextStyle{
		SizePx: l.size * s.Scale, Bold: l.bold, Italic: l.italic,
		Colour: l.colour.On(s.theme), Halo: draw.Fade(nameHalo.On(s.theme), 0.75),
	}
}

func lineOf(text string, style draw.TextStyle) Line {
	size := style.Size(text)
	return Line{text, style, image.Rectangle{Max: size}.Sub(size.Div(2))}
}

// holds reports whether a pixel is the sheet's own, so that no other tile labels it.
func (s *sheet) holds(p paint.Point) bool {
	return min(p.X, p.Y) >= 0 && max(p.X, p.Y) < float64(s.SidePx)
}

func (s *sheet) newLabel(at paint.Point, l lettering, rank float32) Label {
	return Label{
		At:       at.Add(s.corner()).Mul(1 / s.worldPx()),
		Priority: 100*l.priority + math.Log1p(float64(rank)),
		AirPx:    int(l.air * s.Scale),
	}
}

// labelSpot sets a name, with any note beneath it, on a point or beside its mark.
func (s *sheet) labelSpot(at paint.Point, l lettering, rank float32, mark draw.Symbol, name, note string) {
	if runes := []rune(name); len(runes) > mostRunes {
		name = string(runes[:mostRunes-1]) + "…"
	}
	label, style := s.newLabel(at, l, rank), s.textStyle(l)
	label.Lines = []Line{lineOf(name, style)}
	if note != "" {
		style.SizePx *= 0.9
		half := image.Pt(0, int(0.6*style.SizePx))
		label.Lines = append(label.Lines, lineOf(note, style))
		label.Lines[0].Box, label.Lines[1].Box = label.Lines[0].Box.Sub(half), label.Lines[1].Box.Add(half)
	}
	var whole image.Rectangle
	for _, line := range label.Lines {
		label.Boxes, whole = append(label.Boxes, line.Box), whole.Union(line.Box)
	}
	// The last places are far enough out to clear a node that stands on the very spot.
	near, far := whole.Dy()/2+int(2*s.Scale), whole.Dy()/2+int(11*s.Scale)
	label.Shifts = []image.Point{{}, {Y: -near}, {Y: near}, {Y: far}, {Y: -far}}
	if mark.RadiusPx > 0 {
		mark.RadiusPx, mark.RimPx = mark.RadiusPx*s.Scale, 0.8*s.Scale
		mark.Fill, mark.Rim = style.Colour, style.Halo
		label.Mark, label.Shifts = mark, label.Shifts[1:]
	}
	s.Labels = append(s.Labels, label)
}

// labelAlong sets text from one point towards another, centred between them and never upside down.
func (s *sheet) labelAlong(from, to paint.Point, l lettering, rank float32, text string) {
	label, style := s.newLabel(from.Toward(to, 0.5), l, rank), s.textStyle(l)
	style.TurnDeg = math.Round(math.Atan((to.Y-from.Y)/(to.X-from.X)) * 180 / math.Pi)
	label.Lines, label.Shifts = []Line{lineOf(text, style)}, []image.Point{{}}
	half, width := int(0.7*style.SizePx), paint.TextStyle(style).Width(text)
	steps := math.Ceil(width / style.SizePx)
	for step := 0.5; step < steps; step++ {
		middle := paint.TextStyle(style).Along().Mul(width * (step/steps - 0.5))
		label.Boxes = append(label.Boxes, image.Rect(-half, -half, half, half).Add(middle.Round()))
	}
	s.Labels = append(s.Labels, label)
}

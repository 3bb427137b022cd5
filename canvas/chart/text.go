package chart

import (
	"math"

	"meshplan/canvas/paint"
)

// style is a size of type, in display units, and its weight.
type style struct {
	size float64
	bold bool
}

var (
	plainText = style{size: 11.5}
	boldText  = style{size: 11.5, bold: true}
	titleText = style{size: 13, bold: true}
)

// lineHeight is the height of a line of text, in display units.
const lineHeight = 15

func (s *surface) font(st style, c Colour) paint.TextStyle {
	return paint.TextStyle{SizePx: s.px(st.size), Bold: st.bold, Colour: c.On(s.theme)}
}

// width is the width of a line of text in pixels.
func (s *surface) width(text string, st style) float64 { return s.font(st, Ink).Width(text) }

// shorten cuts text to a width in pixels, ending it with an ellipsis.
func (s *surface) shorten(text string, st style, room float64) string {
	return s.font(st, Ink).Shorten(text, room)
}

// write draws a line of text that starts at at.X and is centred on at.Y.
func (s *surface) write(text string, at Point, st style, c Colour) {
	s.Write(text, Point{X: math.Round(at.X), Y: math.Round(at.Y + s.px(paint.HalfCapital*st.size))}, s.font(st, c))
}

// writeCentred draws a line of text around a point.
func (s *surface) writeCentred(text string, at Point, st style, c Colour) {
	s.write(text, Point{X: at.X - s.width(text, st)/2, Y: at.Y}, st, c)
}

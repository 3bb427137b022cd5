package chart

import (
	"image"
	"math"
	"slices"
)

// Chart is marks on a pair of axes. The legend lists the marks that have a name.
type Chart struct {
	Title string
	X, Y  Axis
	Marks []Mark // drawn in order; labels come last, and earlier ones get the better places

	Empty string // shown in place of a chart that has no marks
}

// Mark is something drawn on a chart: a Line, Area, Scatter, Bars, Boxes, Rule or Note.
type Mark interface {
	// reach names the data that fitted axes must hold. A NaN coordinate asks for nothing.
	reach(include func(Point))
	draw(p *plot)
	keys() []key
}

// Distances of the layout, in display units.
const (
	margin      = 8
	tickGap     = 6
	rowHeight   = 18
	xTickPitch  = 95
	yTickPitch  = 38
	minPlotSize = 16
)

// mostRows keeps the grid of a tall chart quiet.
const mostRows = 8

// Draw draws the chart.
func (c Chart) Draw(view View) (*image.RGBA, Frame) {
	p := c.draw(view)
	return p.Image, p.frame
}

func (c Chart) draw(view View) *plot {
	p := &plot{surface: newSurface(view)}
	room := boxOf(p.Image.Rect).grown(-p.px(margin))
	if len(c.Marks) == 0 {
		middle := Point{X: (room.left + room.right) / 2, Y: (room.top + room.bottom) / 2}
		p.writeCentred(p.shorten(c.Empty, plainText, room.right-room.left), middle, plainText, Muted)
		return p
	}
	room.top = c.drawHeader(p.surface, room)
	room.bottom -= p.px(rowHeight - 2)
	if c.X.Title != "" {
		room.bottom -= p.px(lineHeight)
	}
	x, y := c.fit(p.surface, &room)
	if min(room.right-room.left, room.bottom-room.top) < p.px(minPlotSize) {
		return p
	}
	area := image.Rect(int(room.left), int(room.top), int(room.right), int(room.bottom))
	p.frame = Frame{area, x.span, y.span}
	p.drawX(c.X, x)
	p.drawY(c.Y, y)
	p.drawMarks(c.Marks)
	p.drawLabels()
	return p
}

// fit fits the axes, and takes the width of the upright one's labels out of the room.
func (c Chart) fit(s *surface, room *box) (x, y scale) {
	data, gutter := reach(c.Marks), s.px(c.Y.Gutter)
	y = c.Y.fit(Span{data.top, data.bottom}, min((room.bottom-room.top)/s.px(yTickPitch), mostRows), true)
	const mostLabelShare = 0.4 // of the width; only names ever need it
	y.ticks = slices.Clone(y.ticks)
	for i, tick := range y.ticks {
		y.ticks[i].Label = s.shorten(tick.Label, plainText, mostLabelShare*(room.right-room.left))
		gutter = max(gutter, s.width(y.ticks[i].Label, plainText))
	}
	room.left += gutter + s.px(tickGap)
	room.right -= s.px(tickGap)
	return c.X.fit(Span{data.left, data.right}, (room.right-room.left)/s.px(xTickPitch), false), y
}

// reach returns the bounds of the marks' data, with the least Y as the top.
func reach(marks []Mark) box {
	b := noBox()
	for _, m := range marks {
		m.reach(func(p Point) {
			if finite(Point{X: p.X}) {
				b.left, b.right = min(b.left, p.X), max(b.right, p.X)
			}
			if finite(Point{Y: p.Y}) {
				b.top, b.bottom = min(b.top, p.Y), max(b.bottom, p.Y)
			}
		})
	}
	return b
}

// plot is a chart while it is being drawn.
type plot struct {
	*surface
	frame  Frame
	labels []label
	taken  []box // what labels must keep off: symbols, and the labels placed so far
}

// pixel maps data to pixels, keeping what lies far outside the picture within the rasteriser's range.
func (p *plot) pixel(data Point) Point {
	const far = 1e5
	at := p.frame.ToPixel(data)
	return Point{X: min(max(at.X, -far), far), Y: min(max(at.Y, -far), far)}
}

func (p *plot) drawMarks(marks []Mark) {
	for _, m := range marks {
		p.Clip = p.frame.Plot
		m.draw(p)
	}
	p.Clip = p.Image.Rect
}

var (
	gridPaint = coat{Ink, 0.09, Solid}
	axisPaint = coat{Ink, 0.35, Solid}
)

func (p *plot) drawX(axis Axis, s scale) {
	area, page := boxOf(p.frame.Plot), boxOf(p.Image.Rect)
	y, free := area.bottom+p.px(tickGap+lineHeight/2-1), math.Inf(-1)
	for _, tick := range s.ticks {
		x := p.pixel(Point{X: tick.At}).X
		if x < area.left-1 || x > area.right+1 {
			continue
		}
		if len(axis.Categories) > 0 {
			tick.Label = p.shorten(tick.Label, plainText, max((area.right-area.left)/float64(len(s.ticks)), p.px(60))-p.px(tickGap))
		} else {
			p.rule(Point{X: x, Y: area.top}, Point{X: x, Y: area.bottom + p.px(3)}, gridPaint)
		}
		width := p.width(tick.Label, plainText)
		if left := min(x-width/2, page.right-width-p.px(2)); left >= free {
			p.write(tick.Label, Point{X: left, Y: y}, plainText, Muted)
			free = left + width + p.px(tickGap-1)
		}
	}
	below := area.bottom + p.hairline()/2
	p.rule(Point{X: area.left, Y: below}, Point{X: area.right, Y: below}, axisPaint)
	title := p.shorten(axis.Title, plainText, area.right-area.left)
	p.writeCentred(title, Point{X: (area.left + area.right) / 2, Y: y + p.px(lineHeight+1)}, plainText, Muted)
}

func (p *plot) drawY(axis Axis, s scale) {
	area, last := boxOf(p.frame.Plot), math.Inf(1)
	for _, tick := range s.ticks {
		y := p.pixel(Point{Y: tick.At}).Y
		if y < area.top-1 || y > area.bottom+1 || math.Abs(y-last) < p.px(plainText.size) {
			continue
		}
		x := area.left - p.px(tickGap) - p.width(tick.Label, plainText)
		if len(axis.Categories) == 0 {
			p.rule(Point{X: area.left, Y: y}, Point{X: area.right, Y: y}, gridPaint)
		}
		p.write(tick.Label, Point{X: x, Y: y}, plainText, Muted)
		last = y
	}
}

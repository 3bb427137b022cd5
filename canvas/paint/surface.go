package paint

// A shape is only its edges. Each edge adds to the cells that it crosses the change of coverage that it causes,
// and a running sum along a row gives every pixel's exact coverage. Outlines that turn the same way add up, and
// a hole, which turns the other way, takes away. Only the stretch of a row that edges touched is summed, so a
// long thin line costs its length; x/image/vector would pay for its whole bounding box.

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"
)

// bandCells is how many pixels are summed at a time, which bounds the memory whatever the picture's size.
const bandCells = 1 << 17

// Surface paints on an image. Outline and Stroke add to a shape; Fill paints it and starts another.
type Surface struct {
	Image *image.RGBA
	Clip  image.Rectangle // inside the image

	edges       []edge
	top, bottom float64 // of the edges
	cells       []float32
	spans       []span
}

// edge runs downwards. Its winding is 1 if its outline does too, else −1.
type edge struct {
	from, to Point
	winding  float64
}

// span is the cells of a row that edges have touched. It is empty while to is 0.
type span struct{ from, to int }

// On returns a surface that paints anywhere on an image.
func On(img *image.RGBA) *Surface { return &Surface{Image: img, Clip: img.Rect} }

// Reset turns to another image, and keeps the memory that the surface has grown.
func (s *Surface) Reset(img *image.RGBA) { s.Image, s.Clip, s.edges = img, img.Rect, s.edges[:0] }

// Outline adds a closed outline to the shape.
func (s *Surface) Outline(ring []Point) {
	for i, to := range ring {
		if i == 0 {
			i = len(ring)
		}
		s.edge(ring[i-1], to)
	}
}

func (s *Surface) edge(from, to Point) {
	e := edge{from, to, 1}
	if from.Y > to.Y {
		e = edge{to, from, -1}
	}
	finite := math.Abs(from.X+from.Y+to.X+to.Y) < math.MaxFloat32
	if !finite || from.Y == to.Y || e.to.Y <= float64(s.Clip.Min.Y) || e.from.Y >= float64(s.Clip.Max.Y) {
		return
	}
	if len(s.edges) == 0 || e.from.Y < s.top {
		s.top = e.from.Y
	}
	if len(s.edges) == 0 || e.to.Y > s.bottom {
		s.bottom = e.to.Y
	}
	s.edges = append(s.edges, e)
}

// Fill paints the shape in one colour.
func (s *Surface) Fill(c color.NRGBA) { s.FillPattern(c, nil) }

// FillPattern paints the shape with an opacity, from 0 to 1, that differs from pixel to pixel.
func (s *Surface) FillPattern(c color.NRGBA, opacity func(x, y int) float32) {
	edges, stride := s.edges, s.Clip.Dx()+2
	s.edges = s.edges[:0]
	if len(edges) == 0 || s.Clip.Empty() {
		return
	}
	top, bottom := int(max(s.top, float64(s.Clip.Min.Y))), int(math.Ceil(min(s.bottom, float64(s.Clip.Max.Y))))
	rows := max(min(bandCells/stride, bottom-top), 1)
	s.cells, s.spans = slices.Grow(s.cells[:0], rows*stride)[:rows*stride], slices.Grow(s.spans[:0], rows)[:rows]
	for ; top < bottom; top += rows {
		band := image.Rect(s.Clip.Min.X, top, s.Clip.Max.X, min(top+rows, bottom))
		for i := range edges {
			s.accumulate(&edges[i], band)
		}
		for row, touched := range s.spans[:band.Dy()] {
			cells := s.cells[row*stride:][touched.from:touched.to]
			s.sum(cells[:min(len(cells), band.Dx()-touched.from)], band.Min.X+touched.from, top+row, c, opacity)
			clear(cells)
		}
		clear(s.spans)
	}
}

// accumulate adds the part of an edge that lies beside or inside a band of pixels to its cells.
func (s *Surface) accumulate(e *edge, band image.Rectangle) {
	y, end := max(e.from.Y, float64(band.Min.Y)), min(e.to.Y, float64(band.Max.Y))
	slope, width := (e.to.X-e.from.X)/(e.to.Y-e.from.Y), float64(band.Dx())
	x := e.from.X + (y-e.from.Y)*slope - float64(band.Min.X)
	for row := int(y) - band.Min.Y; y < end; row++ {
		nextY := min(float64(band.Min.Y+row+1), end)
		nextX, change := x+(nextY-y)*slope, (nextY-y)*e.winding
		left, right := x, nextX
		if slope < 0 {
			left, right = nextX, x
		}
		x, y = nextX, nextY
		cells, from, to := s.cells[row*(band.Dx()+2):], within(left, width), within(right, width)
		first, last := int(from), int(to)
		if touched := &s.spans[row]; touched.to == 0 {
			*touched = span{first, last + 2}
		} else {
			*touched = span{min(touched.from, first), max(touched.to, last+2)}
		}
		if from == to || first == last && from == left && to == right {
			share(cells[first:], change, (from+to)/2-float64(first))
			continue
		}
		perPixel := change / (right - left)
		cells[first] += float32(perPixel * (from - left)) // what passes left of the band covers all of the row
		for cell := first; cell <= last; cell++ {
			next := within(float64(cell+1), to)
			share(cells[cell:], perPixel*(next-from), (from+next)/2-float64(cell))
			from = next
		}
	}
}

// within is min and max without their care for NaN, which is slow.
func within(x, most float64) float64 {
	switch {
	case x > most:
		return most
	case x > 0:
		return x
	}
	return 0
}

// share splits a change of coverage between a cell and the next, by how far across the cell it happens.
func share(cells []float32, change, across float64) {
	cells[1] += float32(change * across)
	cells[0] += float32(change * (1 - across))
}

// sum blends a colour into a run of pixels. It mixes two channels with each multiplication.
func (s *Surface) sum(cells []float32, x, y int, c color.NRGBA, opacity func(x, y int) float32) {
	const pair = 0x00FF00FF
	redBlue, greenAlpha := uint32(c.R)|uint32(c.B)<<16, uint32(c.G)|0xFF<<16
	pixels, full := s.Image.Pix[s.Image.PixOffset(x, y):], float32(c.A)*256/255
	var winding float32
	for i, change := range cells {
		winding += change
		cover := math.Float32frombits(math.Float32bits(winding) &^ (1 << 31))
		if cover < 1.0/512 {
			continue
		} else if cover > 1 {
			cover = 1
		}
		if opacity != nil {
			cover *= opacity(x+i, y)
		}
		alpha, old := uint32(cover*full+0.5), binary.LittleEndian.Uint32(pixels[4*i:])
		mixed := (old&pair*(256-alpha)+redBlue*alpha)>>8&pair | (old>>8&pair*(256-alpha)+greenAlpha*alpha)&^pair
		binary.LittleEndian.PutUint32(pixels[4*i:], mixed)
	}
}

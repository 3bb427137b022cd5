// Package chart draws the program's plots, for the window, for PNG files and for reports.
//
// A Chart is a plain value: axes and a list of marks. Drawing one gives an image, and a Frame that
// maps between its pixels and the data. Lengths given to this package are in display units, which
// View.Scale turns into pixels.
package chart

import (
	"image"
	"image/draw"
	"image/png"
	"io"

	"meshplan/canvas/paint"
)

// Picture is anything that can be drawn at any size. Draw may be called from any goroutine.
type Picture interface {
	Draw(view View) (*image.RGBA, Frame)
}

// View says how large and in what colours to draw.
type View struct {
	Width, Height int     // in pixels
	Scale         float64 // pixels to a display unit; zero means one
	Theme         Theme
}

// Export is the view of a picture that is saved as a file.
var Export = View{Width: 1800, Height: 900, Scale: 2, Theme: Paper}

// WritePNG draws a picture and encodes it.
func WritePNG(w io.Writer, picture Picture, view View) error {
	img, _ := picture.Draw(view)
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, img)
}

// Point is a place in the data or in pixels. A point with a NaN in it is a gap in a line or an area.
type Point = paint.Point

// Span is a range of values. The zero Span asks for the range of the data.
type Span struct {
	Min, Max float64
}

func (s Span) share(value float64) float64 { return (value - s.Min) / (s.Max - s.Min) }
func (s Span) at(share float64) float64    { return s.Min + share*(s.Max-s.Min) }

// Frame maps between the pixels of a drawn picture and its data.
type Frame struct {
	Plot image.Rectangle // the pixels inside the axes; empty if nothing was plotted
	X, Y Span            // Min is at the left and at the bottom
}

// ToPixel returns where a point of the data was drawn.
func (f Frame) ToPixel(data Point) Point {
	return Point{
		X: float64(f.Plot.Min.X) + f.X.share(data.X)*float64(f.Plot.Dx()),
		Y: float64(f.Plot.Max.Y) - f.Y.share(data.Y)*float64(f.Plot.Dy()),
	}
}

// ToData returns the data under a pixel, which may lie outside the axes.
func (f Frame) ToData(pixel Point) Point {
	return Point{
		X: f.X.at((pixel.X - float64(f.Plot.Min.X)) / float64(max(f.Plot.Dx(), 1))),
		Y: f.Y.at((float64(f.Plot.Max.Y) - pixel.Y) / float64(max(f.Plot.Dy(), 1))),
	}
}

// Contains reports whether a pixel lies inside the axes.
func (f Frame) Contains(pixel Point) bool {
	return !f.Plot.Empty() && boxOf(f.Plot).holds(box{left: pixel.X, top: pixel.Y, right: pixel.X, bottom: pixel.Y})
}

// Grid is several pictures as one, in rows of equal cells.
type Grid struct {
	Columns  int
	Pictures []Picture
}

// Draw draws every picture in its cell. The frame is empty.
func (g Grid) Draw(view View) (*image.RGBA, Frame) {
	img, columns := newSurface(view).Image, max(g.Columns, 1)
	cell := view
	cell.Width, cell.Height = view.Width/columns, view.Height/max((len(g.Pictures)+columns-1)/columns, 1)
	for i, picture := range g.Pictures {
		part, _ := picture.Draw(cell)
		corner := image.Pt(i%columns*cell.Width, i/columns*cell.Height)
		draw.Draw(img, part.Rect.Add(corner), part, image.Point{}, draw.Src)
	}
	return img, Frame{}
}

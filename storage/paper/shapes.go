package paper

import (
	"image/color"

	"codeberg.org/go-pdf/fpdf"
)

// Line draws a straight line.
func (d *Document) Line(x1, y1, x2, y2, width float64, c color.NRGBA) {
	d.stroked(width, c, func() { d.pdf.Line(x1, y1, x2, y2) })
}

// Circle outlines a circle.
func (d *Document) Circle(x, y, radius, width float64, c color.NRGBA) {
	d.stroked(width, c, func() { d.pdf.Circle(x, y, radius, "D") })
}

// Disc fills a circle.
func (d *Document) Disc(x, y, radius float64, c color.NRGBA) {
	d.filled(c, func() { d.pdf.Circle(x, y, radius, "F") })
}

// Box fills a rectangle.
func (d *Document) Box(x, y, width, height float64, c color.NRGBA) {
	d.filled(c, func() { d.pdf.Rect(x, y, width, height, "F") })
}

// Polygon fills an outline of x, y pairs.
func (d *Document) Polygon(outline [][2]float64, c color.NRGBA) {
	points := make([]fpdf.PointType, len(outline))
	for i, p := range outline {
		points[i] = fpdf.PointType{X: p[0], Y: p[1]}
	}
	d.filled(c, func() { d.pdf.Polygon(points, "F") })
}

func (d *Document) stroked(width float64, c color.NRGBA, draw func()) {
	d.inked(c.A, func() {
		d.pdf.SetLineWidth(width)
		d.pdf.SetDrawColor(int(c.R), int(c.G), int(c.B))
		draw()
	})
}

func (d *Document) filled(c color.NRGBA, draw func()) {
	d.inked(c.A, func() {
		d.pdf.SetFillColor(int(c.R), int(c.G), int(c.B))
		draw()
	})
}

// inked is the way of every mark on to the page.
func (d *Document) inked(opacity uint8, draw func()) {
	if d.measuring {
		return
	}
	if opacity < opaque {
		d.pdf.SetAlpha(float64(opacity)/opaque, "Normal")
		defer d.pdf.SetAlpha(1, "Normal")
	}
	draw()
}

const opaque = 255

package paper

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"strconv"

	"codeberg.org/go-pdf/fpdf"
)

// Picture is an image packed for a page. Packing is most of a document's work, and needs no Document,
// so any goroutine may do it.
type Picture struct {
	name   string // once a document holds it
	kind   string
	size   image.Point
	packed bytes.Buffer
	framed bool
	err    error
}

// NewPlot packs a picture of flat colours.
func NewPlot(img image.Image) *Picture {
	p := &Picture{kind: "PNG", size: img.Bounds().Size()}
	p.err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&p.packed, img)
	return p
}

// NewMap packs a shaded picture, which gets a frame. As a JPEG it takes a tenth of the room.
func NewMap(img image.Image) *Picture {
	p := &Picture{kind: "JPG", size: img.Bounds().Size(), framed: true}
	p.err = jpeg.Encode(&p.packed, img, &jpeg.Options{Quality: 78})
	return p
}

// Figure lets a picture flow, as wide as the column.
func (d *Document) Figure(p *Picture) {
	height := d.Wide * float64(p.size.Y) / float64(p.size.X)
	d.Need(height)
	d.inked(opaque, func() { d.place(p, d.Left, d.Y, d.Wide, height) })
	if p.framed {
		d.stroked(0.2, Rule, func() { d.pdf.Rect(d.Left, d.Y, d.Wide, height, "D") })
	}
	d.Y += height
}

// place stores a picture once, however often it shows.
func (d *Document) place(p *Picture, x, y, width, height float64) {
	options := fpdf.ImageOptions{ImageType: p.kind}
	if p.name == "" {
		d.pictures++
		p.name = strconv.Itoa(d.pictures)
		d.pdf.SetError(p.err)
		d.pdf.RegisterImageOptionsReader(p.name, options, &p.packed)
		p.packed = bytes.Buffer{}
	}
	d.pdf.ImageOptions(p.name, x, y, width, height, false, options, 0, "")
}

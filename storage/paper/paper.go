// Package paper sets text, tables and pictures on A4 pages and writes them as PDF. Lengths are in
// millimetres and type sizes in points. Content flows down a column and on to new pages.
package paper

import (
	"bytes"
	"image/color"
	"io"
	"strconv"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"

	"meshplan/canvas/paint" //nolint:depguard // only for the palette
)

// The page.
const (
	Margin = 16.0
	Width  = 210 - 2*Margin // between the margins
	Gutter = 7.0            // between the columns of Beside
	bottom = 279.0
	footer = 286.0
)

// The colours. They stay apart on a monochrome printer.
var (
	Ink    = paint.Ink.On(paint.Paper)
	Muted  = paint.Muted.On(paint.Paper)
	Accent = paint.Accent.On(paint.Paper)
	Rule   = paint.Rule.On(paint.Paper)
	Tint   = paint.Tint.On(paint.Paper)
)

const family = "sans"

// Document is a PDF in the making. The first failure is kept for Write.
type Document struct {
	Left, Wide  float64 // the column that content flows down
	Y           float64 // the top of what comes next
	RunningHead string  // tops a page that content has flowed on to

	pdf      *fpdf.Fpdf
	font     *sfnt.Font
	foreign  Foreign
	standIns map[string]rune // by character
	glyphs   []*Picture      // by stand-in, from firstStandIn
	pictures int
}

// New returns a document with no pages.
func New(title, language string, foreign Foreign) *Document {
	d := &Document{Left: Margin, Wide: Width, pdf: fpdf.New("P", "mm", "A4", ""), foreign: foreign, standIns: map[string]rune{}}
	var err error
	d.font, err = sfnt.Parse(liberationsansregular.TTF)
	d.pdf.SetError(err)
	d.pdf.AddUTF8FontFromBytes(family, "", bytes.Clone(liberationsansregular.TTF)) // subsetting writes into it
	d.pdf.AddUTF8FontFromBytes(family, "B", bytes.Clone(liberationsansbold.TTF))
	d.pdf.SetFont(family, "", Body.SizePt)
	d.pdf.SetAutoPageBreak(false, 0)
	d.pdf.SetTitle(forViewer(title), true)
	d.pdf.SetCreator("Meshplan", true)
	d.pdf.SetLang(language)
	return d
}

// NewPage starts a page.
func (d *Document) NewPage() {
	d.pdf.AddPage()
	d.Y = Margin
}

// Page is the number of the current page, from 1.
func (d *Document) Page() int { return d.pdf.PageNo() }

// Room is the height that is left on the page.
func (d *Document) Room() float64 { return bottom - d.Y }

// Need starts a new page unless this one has so much room left, and reports whether it did.
func (d *Document) Need(height float64) bool {
	full := height > d.Room()
	if full {
		d.NewPage()
		d.Block(Margin, Margin-6, Width, 1, Small.Strong(), d.RunningHead)
	}
	return full
}

// Beside fills two columns from the same height, and goes on below the longer. Both must fit the page.
func (d *Document) Beside(leftWidth float64, left, right func()) {
	x, wide, top := d.Left, d.Wide, d.Y
	d.Wide = leftWidth
	left()
	leftEnd := d.Y
	d.Left, d.Wide, d.Y = x+leftWidth+Gutter, wide-leftWidth-Gutter, top
	right()
	d.Left, d.Wide, d.Y = x, wide, max(d.Y, leftEnd)
}

// Revisit adds to an earlier page, from a height.
func (d *Document) Revisit(page int, y float64, fill func()) {
	current, currentY := d.Page(), d.Y
	d.pdf.SetPage(page)
	d.Y = y
	fill()
	d.pdf.SetPage(current)
	d.Y = currentY
}

// Footers puts words and a page number at the foot of every page so far.
func (d *Document) Footers(words string) {
	pages := d.pdf.PageCount()
	for page := 1; page <= pages; page++ {
		d.Revisit(page, footer, func() {
			d.Line(Margin, footer-1.5, Margin+Width, footer-1.5, 0.2, Rule)
			d.Block(Margin, footer, Width-20, 1, Small, words)
			d.Block(Margin, footer, Width, 1, Small.Aligned(Right), strconv.Itoa(page)+" / "+strconv.Itoa(pages))
		})
	}
}

// Bookmark adds the current place to a viewer's outline, at level 0 or below it.
func (d *Document) Bookmark(title string, level int) { d.pdf.Bookmark(forViewer(title), level, d.Y) }

// Link makes a box lead to the top of a page.
func (d *Document) Link(x, y, width, height float64, page int) {
	target := d.pdf.AddLink()
	d.pdf.SetLink(target, 0, page)
	d.pdf.Link(x, y, width, height, target)
}

// Line draws a straight line.
func (d *Document) Line(x1, y1, x2, y2, width float64, c color.NRGBA) {
	d.stroke(width, c)
	d.pdf.Line(x1, y1, x2, y2)
}

// Circle outlines a circle.
func (d *Document) Circle(x, y, radius, width float64, c color.NRGBA) {
	d.stroke(width, c)
	d.pdf.Circle(x, y, radius, "D")
}

// Disc fills a circle.
func (d *Document) Disc(x, y, radius float64, c color.NRGBA) {
	d.fill(c)
	d.pdf.Circle(x, y, radius, "F")
}

// Box fills a rectangle.
func (d *Document) Box(x, y, width, height float64, c color.NRGBA) {
	d.fill(c)
	d.pdf.Rect(x, y, width, height, "F")
}

// Polygon fills an outline of x, y pairs.
func (d *Document) Polygon(outline [][2]float64, c color.NRGBA) {
	points := make([]fpdf.PointType, len(outline))
	for i, p := range outline {
		points[i] = fpdf.PointType{X: p[0], Y: p[1]}
	}
	d.fill(c)
	d.pdf.Polygon(points, "F")
}

func (d *Document) stroke(width float64, c color.NRGBA) {
	d.pdf.SetLineWidth(width)
	d.pdf.SetDrawColor(int(c.R), int(c.G), int(c.B))
}

func (d *Document) fill(c color.NRGBA) { d.pdf.SetFillColor(int(c.R), int(c.G), int(c.B)) }

// Write ends the document.
func (d *Document) Write(w io.Writer) error { return d.pdf.Output(w) }

// Package paper sets text, tables and pictures on A4 pages and writes them as PDF. Lengths are in
// millimetres and type sizes in points. Content flows down a column and on to new pages.
package paper

import (
	"bytes"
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
	Height = 263.0          // from the top margin to the last line
	Gutter = 5.0            // between the columns of Beside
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

	pdf        *fpdf.Fpdf
	font       *sfnt.Font
	foreign    Foreign
	standIns   map[string]rune // by character
	glyphs     []*Picture      // by stand-in, from firstStandIn
	pictures   int
	printables map[string]string  // by the text that was given
	advances   map[letter]float64 // in ems
	measuring  bool
}

// New returns a document with no pages.
func New(title, language string, foreign Foreign) *Document {
	d := &Document{
		Left: Margin, Wide: Width, pdf: fpdf.New("P", "mm", "A4", ""), foreign: foreign,
		standIns: map[string]rune{}, printables: map[string]string{}, advances: map[letter]float64{},
	}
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
func (d *Document) Bookmark(title string, level int) {
	if !d.measuring {
		d.pdf.Bookmark(forViewer(title), level, d.Y)
	}
}

// Link makes a box lead to the top of a page.
func (d *Document) Link(x, y, width, height float64, page int) {
	target := d.pdf.AddLink()
	d.pdf.SetLink(target, 0, page)
	d.pdf.Link(x, y, width, height, target)
}

// Write ends the document.
func (d *Document) Write(w io.Writer) error { return d.pdf.Output(w) }

package paper

import (
	"image/color"
)

// Align is where a line stands in its box, as a share of the room to spare.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// Style is a kind of type.
type Style struct {
	SizePt float64
	Bold   bool
	Colour color.NRGBA
	Align  Align
}

// The styles.
var (
	Title      = Style{SizePt: 22, Bold: true, Colour: Ink}
	Heading    = Style{SizePt: 16, Bold: true, Colour: Ink}
	Subheading = Style{SizePt: 10, Bold: true, Colour: Accent}
	Body       = Style{SizePt: 9.5, Colour: Ink}
	Tabular    = Style{SizePt: 8.5, Colour: Ink}
	Small      = Style{SizePt: 7.5, Colour: Muted}
)

// Aligned returns the style with another alignment.
func (s Style) Aligned(align Align) Style {
	return Style{SizePt: s.SizePt, Bold: s.Bold, Colour: s.Colour, Align: align}
}

// In returns the style in another colour.
func (s Style) In(c color.NRGBA) Style {
	return Style{SizePt: s.SizePt, Bold: s.Bold, Colour: c, Align: s.Align}
}

// Strong returns the style in bold.
func (s Style) Strong() Style {
	return Style{SizePt: s.SizePt, Bold: true, Colour: s.Colour, Align: s.Align}
}

func (s Style) sizeMM() float64 { return s.SizePt * 25.4 / 72 }

// Leading is the height of a line.
func (s Style) Leading() float64 { return 1.3 * s.sizeMM() }

func (d *Document) use(s Style) {
	weight := ""
	if s.Bold {
		weight = "B"
	}
	d.pdf.SetFont(family, weight, s.SizePt)
}

func (d *Document) setLines(x, y, width float64, s Style, lines []string) {
	if len(lines) == 0 {
		return
	}
	d.filled(s.Colour, func() { // fpdf takes the text's colour from the fill while the two are the same
		d.pdf.SetTextColor(int(s.Colour.R), int(s.Colour.G), int(s.Colour.B))
		for i, line := range lines {
			left := x + float64(s.Align)*(width-d.widthOf(line, s))
			d.use(s)
			d.setLine(left, y+(float64(i)+0.76)*s.Leading(), line, s)
		}
	})
}

// Block sets text at a fixed place, in at most so many lines, and returns its height.
func (d *Document) Block(x, y, width float64, mostLines int, s Style, text string) float64 {
	lines := d.wrap(text, s, width, mostLines)
	d.setLines(x, y, width, s, lines)
	return float64(len(lines)) * s.Leading()
}

// Paragraph lets text of any length flow.
func (d *Document) Paragraph(s Style, text string) {
	for _, line := range d.wrap(text, s, d.Wide, 0) {
		d.Need(s.Leading())
		d.setLines(d.Left, d.Y, d.Wide, s, []string{line})
		d.Y += s.Leading()
	}
	d.Y += 1.5
}

// Section starts a part of a page, and keeps its title with what follows.
func (d *Document) Section(title string) {
	if !d.Need(30) {
		d.Y += 3
	}
	d.Y += d.Block(d.Left, d.Y, d.Wide, 2, Subheading, title) + 1
}

// Bullets sets a list.
func (d *Document) Bullets(items ...string) {
	const indent = 4
	for _, item := range items {
		d.Need(2 * Body.Leading())
		d.Block(d.Left, d.Y, indent, 1, Body.In(Accent), "•")
		d.Left, d.Wide = d.Left+indent, d.Wide-indent
		d.Paragraph(Body, item)
		d.Left, d.Wide, d.Y = d.Left-indent, d.Wide+indent, d.Y-0.5
	}
}

// Callout sets a few sentences on a tint, beside a coloured bar.
func (d *Document) Callout(bar color.NRGBA, text string) {
	const pad, mostLines = 2, 20
	lines := d.wrap(text, Body, d.Wide-4*pad, mostLines)
	height := float64(len(lines))*Body.Leading() + 2*pad
	d.Need(height)
	d.Box(d.Left, d.Y, d.Wide, height, Tint)
	d.Box(d.Left, d.Y, 1, height, bar)
	d.setLines(d.Left+2*pad, d.Y+pad, d.Wide-4*pad, Body, lines)
	d.Y += height + 2
}

package paper

import "cmp"

// NewPage starts a page.
func (d *Document) NewPage() {
	d.pdf.AddPage()
	d.Y = Margin
}

// Page is the number of the current page, from 1.
func (d *Document) Page() int { return d.pdf.PageNo() }

// Room is the height that is left on the page.
func (d *Document) Room() float64 { return Margin + Height - d.Y }

// Need starts a new page unless this one has so much room left, and reports whether it did.
func (d *Document) Need(height float64) bool {
	if d.measuring || height <= d.Room() {
		return false
	}
	d.NewPage()
	d.Block(Margin, Margin-6, Width, 1, Small.Strong(), d.RunningHead)
	return true
}

// Measure returns the height that some content would take on a page with no end. It draws nothing.
func (d *Document) Measure(fill func()) float64 {
	top, wasMeasuring := d.Y, d.measuring
	d.measuring = true
	fill()
	height := d.Y - top
	d.Y, d.measuring = top, wasMeasuring
	return height
}

// Together keeps some content on one page, unless no page could hold it. It calls fill twice.
func (d *Document) Together(fill func()) {
	if !d.measuring {
		if height := d.Measure(fill); height <= Height {
			d.Need(height)
		}
	}
	fill()
}

// Pane is one of several columns that stand side by side.
type Pane struct {
	Wide float64 // zero for an equal share of what the others leave
	Fill func()
}

// Beside fills columns from the same height, and goes on below the longest. Each must fit a page.
func (d *Document) Beside(panes ...Pane) {
	left, wide := d.Left, d.Wide
	spare, sharing := wide-Gutter*float64(len(panes)-1), 0
	for _, pane := range panes {
		spare -= pane.Wide
		if pane.Wide == 0 {
			sharing++
		}
	}
	d.Together(func() {
		top, end := d.Y, d.Y
		for _, pane := range panes {
			d.Y, d.Wide = top, cmp.Or(pane.Wide, spare/float64(sharing))
			pane.Fill()
			d.Left += d.Wide + Gutter
			end = max(end, d.Y)
		}
		d.Left, d.Wide, d.Y = left, wide, end
	})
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

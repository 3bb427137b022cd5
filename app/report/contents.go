package report

import (
	"strconv"

	"meshplan/storage/paper"
)

// chapter is a line of the contents.
type chapter struct {
	title string
	page  int
}

// chapter starts a part that the contents list. It goes on below the one before, unless little of the page is left.
func (w *writer) chapter(title string) { w.chapterWithRoom(title, 40) }

// chapterWithRoom starts a chapter whose title must share a page with so much below it.
func (w *writer) chapterWithRoom(title string, height float64) {
	const gap, headingHeight = 7, 12
	if w.Page() == 0 || w.Room() < gap+headingHeight+height {
		w.NewPage()
	} else {
		w.Y += gap
	}
	w.list(title)
	w.heading("", title)
}

// list puts the current page into the contents.
func (w *writer) list(title string) {
	w.chapters = append(w.chapters, chapter{title: title, page: w.Page()})
	w.Bookmark(title, 0)
}

// heading sets a title, with a few words at the right that say what kind of thing it names.
func (w *writer) heading(kind, title string) {
	w.RunningHead = title
	const kindWidth = 30
	w.Block(w.Left, w.Y+2.2, w.Wide, 1, paper.Subheading.Aligned(paper.Right), kind)
	w.Y += w.Block(w.Left, w.Y, w.Wide-kindWidth, 2, paper.Heading, title) + 1
	w.Line(w.Left, w.Y, w.Left+w.Wide, w.Y, 0.5, paper.Accent)
	w.Y += 3
}

const contentsColumns, contentsRowHeight = 3, 5.5

func contentsRows(chapters int) int { return (chapters + contentsColumns - 1) / contentsColumns }

// contents lists the chapters in columns.
func (w *writer) contents() {
	width, rows := (w.Wide+paper.Gutter)/contentsColumns-paper.Gutter, contentsRows(len(w.chapters))
	rowHeight := min(contentsRowHeight, w.Room()/float64(rows))
	for i, c := range w.chapters {
		x, y := w.Left+float64(i/rows)*(width+paper.Gutter), w.Y+float64(i%rows)*rowHeight
		w.Block(x, y, width-7, 1, paper.Body, c.title)
		w.Block(x, y, width, 1, paper.Body.Aligned(paper.Right), strconv.Itoa(c.page))
		w.Line(x, y+rowHeight-0.6, x+width, y+rowHeight-0.6, 0.15, paper.Rule)
		w.Link(x, y, width, rowHeight, c.page)
	}
}

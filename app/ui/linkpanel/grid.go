package linkpanel

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/answer"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// grid shows a table of labels, each with a figure for both directions. It changes its texts in place,
// which is quick enough to follow a drag. Labels and headings wrap, because the card is narrow.
type grid struct {
	content *fyne.Container
	header  [2]*kit.Note
	rows    []gridRow
	width   float32 // of a column of figures
	size    fyne.ThemeSizeName
	tapped  func(row int)
}

type gridRow struct {
	label   *kit.Note
	indent  fyne.CanvasObject
	figures [2]*kit.Text
}

// newGrid returns an empty grid. tapped may be nil.
func newGrid(width float32, size fyne.ThemeSizeName, tapped func(row int)) *grid {
	g := &grid{width: width, size: size, tapped: tapped}
	for c := range g.header {
		g.header[c] = kit.NewNote("", kit.Muted)
		g.header[c].Alignment = fyne.TextAlignTrailing
	}
	g.content = tight(g.newLine(nil, layout.NewSpacer(), unpadded(g.header[0]), unpadded(g.header[1])))
	return g
}

func unpadded(note *kit.Note) fyne.CanvasObject {
	return kit.Inset(-theme.InnerPadding(), -theme.InnerPadding(), note)
}

func (g *grid) newLine(indent, label, forward, reverse fyne.CanvasObject) fyne.CanvasObject {
	figures := container.NewHBox(kit.Wide(g.width, forward), kit.Wide(g.width, reverse))
	return kit.Inset(4, 1, container.NewBorder(nil, nil, indent, figures, label))
}

func (g *grid) addRow() {
	const indentWidth = 4
	row := gridRow{label: kit.Paragraph(""), indent: kit.Wide(indentWidth, layout.NewSpacer())}
	if g.size == theme.SizeNameCaptionText {
		row.label = kit.NewNote("", theme.ColorNameForeground)
	}
	for c := range row.figures {
		row.figures[c] = kit.NewText("")
		row.figures[c].SizeName, row.figures[c].Align = g.size, fyne.TextAlignTrailing
	}
	line := g.newLine(row.indent, unpadded(row.label), row.figures[0], row.figures[1])
	if index := len(g.rows); g.tapped != nil {
		line = kit.Tappable(line, "", func() { g.tapped(index) })
	}
	g.rows = append(g.rows, row)
	g.content.Add(line)
}

// show fills the grid. bold, unless it is nil, picks out some rows.
func (g *grid) show(d *link.Detail, t answer.Table, bold func(row int) bool) {
	g.header[0].SetText(i18n.T("from %s", d.A.Node.Label()))
	g.header[1].SetText(i18n.T("from %s", d.B.Node.Label()))
	for len(g.rows) < len(t.Rows) {
		g.addRow()
	}
	for r, line := range g.content.Objects[1:] {
		kit.ShowIf(line, r < len(t.Rows))
	}
	for r, cells := range t.Rows {
		g.rows[r].show(cells, bold != nil && bold(r))
	}
}

func (r gridRow) show(cells []answer.Cell, bold bool) {
	if bold != r.label.TextStyle.Bold {
		r.label.TextStyle.Bold = bold
		r.label.Refresh()
		for _, figure := range r.figures {
			figure.Bold = bold
			figure.Refresh()
		}
	}
	label := strings.TrimLeft(cells[0].Text, " ")
	kit.ShowIf(r.indent, label != cells[0].Text)
	r.label.Set(label, cmp.Or(ask.ToneColour(cells[0].Tone), theme.ColorNameForeground))
	for c, figure := range r.figures {
		figure.Set(cells[c+1].Text, ask.ToneColour(cells[c+1].Tone))
	}
}

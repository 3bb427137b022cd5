package linkpanel

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/answer"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// grid shows a table of labels, each with a figure for both directions. It changes its texts in place,
// which is quick enough to follow a drag.
type grid struct {
	content *fyne.Container
	header  [3]*kit.Text
	rows    [][3]*kit.Text
	width   float32 // of a column of figures
	size    fyne.ThemeSizeName
	tapped  func(row int)
}

// newGrid returns an empty grid. tapped may be nil.
func newGrid(width float32, size fyne.ThemeSizeName, tapped func(row int)) *grid {
	g := &grid{width: width, size: size, tapped: tapped}
	var line fyne.CanvasObject
	g.header, line = g.newLine(theme.SizeNameCaptionText)
	g.content = tight(line)
	return g
}

func (g *grid) newLine(size fyne.ThemeSizeName) (texts [3]*kit.Text, line fyne.CanvasObject) {
	for c := range texts {
		texts[c] = kit.NewText("")
		texts[c].SizeName = size
	}
	texts[1].Align, texts[2].Align = fyne.TextAlignTrailing, fyne.TextAlignTrailing
	figures := container.NewHBox(kit.Wide(g.width, texts[1]), kit.Wide(g.width, texts[2]))
	return texts, kit.Inset(4, 1, container.NewBorder(nil, nil, nil, figures, texts[0]))
}

func (g *grid) addRow() {
	texts, line := g.newLine(g.size)
	if row := len(g.rows); g.tapped != nil {
		line = kit.Tappable(line, "", func() { g.tapped(row) })
	}
	g.rows = append(g.rows, texts)
	g.content.Add(line)
}

// show fills the grid. bold, unless it is nil, picks out some rows.
func (g *grid) show(d *link.Detail, t answer.Table, bold func(row int) bool) {
	g.header[1].Set(i18n.T("from %s", d.A.Node.Label()), kit.Muted)
	g.header[2].Set(i18n.T("from %s", d.B.Node.Label()), kit.Muted)
	for len(g.rows) < len(t.Rows) {
		g.addRow()
	}
	for r, line := range g.content.Objects[1:] {
		kit.ShowIf(line, r < len(t.Rows))
	}
	for r, row := range t.Rows {
		for c, text := range g.rows[r] {
			if want := bold != nil && bold(r); want != text.Bold {
				text.Bold = want
				text.Refresh()
			}
			text.Set(row[c].Text, ask.ToneColour(row[c].Tone))
		}
	}
}

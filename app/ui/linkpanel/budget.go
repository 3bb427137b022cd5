package linkpanel

import (
	"slices"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/linkwords"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// budget is a link's budget and geometry, line by line in both directions. A click on a line opens its formula.
type budget struct {
	*shell.Shell
	content, body *fyne.Container
	header        *budgetRow
	margin        *budgetRow // kept in sight under the lines that scroll
	rows          []*budgetRow
	detail        *link.Detail
}

type budgetRow struct {
	line                    linkwords.Line
	label, forward, reverse *kit.Text
	object                  fyne.CanvasObject
}

func newBudget(s *shell.Shell) *budget {
	b := &budget{Shell: s, body: container.New(layout.NewCustomPaddedVBoxLayout(0))}
	b.header, b.margin = b.newRow(), b.newRow()
	band := container.NewStack(fynecanvas.NewRectangle(theme.Color(theme.ColorNameHeaderBackground)), kit.Inset(0, 2, b.margin.object))
	b.content = container.NewBorder(kit.Inset(0, 1, b.header.object), band, nil, nil, container.NewVScroll(b.body))
	return b
}

func (b *budget) newRow() *budgetRow {
	r := &budgetRow{label: kit.NewText(""), forward: kit.NewText(""), reverse: kit.NewText("")}
	for _, text := range []*kit.Text{r.label, r.forward, r.reverse} {
		text.SizeName = theme.SizeNameCaptionText
	}
	r.forward.Align, r.reverse.Align = fyne.TextAlignTrailing, fyne.TextAlignTrailing
	figures := container.NewHBox(kit.Wide(116, r.forward), kit.Wide(116, r.reverse))
	r.object = kit.Tappable(kit.Inset(10, 0, container.NewBorder(nil, nil, nil, figures, r.label)), "", func() {
		if r.line.Key != "" {
			explain(b.Window, b.detail, r.line)
		}
	})
	return r
}

func (r *budgetRow) show(line linkwords.Line) {
	colour, label := theme.ColorNameForeground, line.Label
	if line.Rank == linkwords.Part || line.Rank == linkwords.Aside {
		colour, label = kit.Muted, "    "+label
	}
	r.line = line
	for text, words := range map[*kit.Text]string{r.label: label, r.forward: line.Forward.Text, r.reverse: line.Reverse.Text} {
		if bold := line.Rank == linkwords.Total; bold != text.Bold {
			text.Bold = bold
			text.Refresh()
		}
		text.Set(words, colour)
	}
}

func verdictColour(signal link.Signal) fyne.ThemeColorName {
	switch signal.Grade() {
	case link.Solid:
		return theme.ColorNameSuccess
	case link.Marginal:
		return theme.ColorNameWarning
	case link.Unknown:
		return kit.Muted
	default:
		return theme.ColorNameError
	}
}

func (b *budget) show(d *link.Detail) {
	b.detail = d
	b.header.label.Set(i18n.T("Calculated. Click a line for its formula"), kit.Muted)
	b.header.forward.Set(i18n.T("from %s", d.A.Node.Label()), kit.Muted)
	b.header.reverse.Set(i18n.T("from %s", d.B.Node.Label()), kit.Muted)
	lines := slices.Concat(linkwords.Budget(d), []linkwords.Line{{}, {Label: i18n.T("The path"), Rank: linkwords.Total}}, linkwords.Geometry(d))
	for len(b.rows) < len(lines) {
		b.rows = append(b.rows, b.newRow())
		b.body.Add(b.rows[len(b.rows)-1].object)
	}
	for i, row := range b.rows {
		if kit.ShowIf(row.object, i < len(lines)); i >= len(lines) {
			continue
		}
		if row.show(lines[i]); lines[i].Key == "margin" {
			b.margin.show(lines[i])
			b.margin.forward.Set(lines[i].Forward.Text, verdictColour(d.Forward))
			b.margin.reverse.Set(lines[i].Reverse.Text, verdictColour(d.Reverse))
		}
	}
}

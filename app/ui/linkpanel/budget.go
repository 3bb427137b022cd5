package linkpanel

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/linkwords"
	"meshplan/app/question/linkdetail"
	"meshplan/app/ui/kit"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Budget is a link's budget and geometry, line by line in both directions. A click on a line opens its formula.
type Budget struct {
	Content *fyne.Container

	window       fyne.Window
	detail       *link.Detail
	budget, path *lines
	zeros        *kit.Button
	unfolded     bool // the lines of 0 dB
}

// lines is a section of lines, which are filled in only while it is open.
type lines struct {
	section *kit.Section
	grid    *grid
	shown   []linkwords.Line
}

// NewBudget returns a budget that shows nothing yet, and opens its formulas in a window.
func NewBudget(window fyne.Window) *Budget {
	b := &Budget{window: window}
	b.zeros = kit.NewButton("", nil, "", func() {
		b.unfolded = !b.unfolded
		b.Show(b.detail)
	})
	b.zeros.Importance = widget.LowImportance
	hint := kit.NewNote(i18n.T("Calculated. Click a line for its formula"), kit.Muted)
	b.budget, b.path = b.newLines(i18n.T("Budget"), true, b.zeros, hint), b.newLines(i18n.T("The path"), false)
	b.Content = container.NewVBox(b.budget.section.Container, b.path.section.Container)
	return b
}

func (b *Budget) newLines(title string, open bool, below ...fyne.CanvasObject) *lines {
	const columnWidth = 70
	l := &lines{}
	l.grid = newGrid(columnWidth, theme.SizeNameCaptionText, func(row int) { explain(b.window, b.detail, l.shown[row]) })
	l.section = kit.NewSection(title, open, append([]fyne.CanvasObject{l.grid.content}, below...)...)
	l.section.OnToggled = func(bool) { b.Show(b.detail) }
	return l
}

// Show shows a link.
func (b *Budget) Show(d *link.Detail) {
	if d == nil {
		return
	}
	b.detail = d
	all := linkwords.Budget(d)
	counting := slices.DeleteFunc(slices.Clone(all), isZero)
	shown, label := counting, i18n.T("Show the lines of 0 dB (%d)", len(all)-len(counting))
	if b.unfolded {
		shown, label = all, i18n.T("Fold the lines of 0 dB")
	}
	if label != b.zeros.Text {
		b.zeros.SetText(label)
	}
	kit.ShowIf(b.zeros, len(counting) < len(all))
	b.budget.show(d, shown)
	b.path.show(d, linkwords.Geometry(d))
}

// isZero reports whether a line adds nothing to the sum in either direction.
func isZero(line linkwords.Line) bool {
	summed := line.Rank == linkwords.Part || line.Rank == linkwords.Term && line.Key != "tx_power"
	return summed && link.Tenths(line.Forward.Value) == 0 && link.Tenths(line.Reverse.Value) == 0
}

func (l *lines) show(d *link.Detail, shown []linkwords.Line) {
	if l.section.Open() {
		l.shown = shown
		l.grid.show(d, linkdetail.Table(d, shown), func(row int) bool { return shown[row].Rank == linkwords.Total })
	}
}

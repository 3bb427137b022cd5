package linkpanel

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/linkwords"
	"meshplan/app/question/linkdetail"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// explain opens one line's formula.
func explain(w fyne.Window, d *link.Detail, line linkwords.Line) {
	content := formulas(d, line)
	content.Add(basisNote(line.Basis))
	kit.Inform(w, line.Label, fyne.NewSize(560, 0), content)
}

// explainAll opens every formula on one page, which the arrow and page keys turn.
func explainAll(w fyne.Window, d *link.Detail) {
	page := []fyne.CanvasObject{
		kit.Paragraph(linkwords.Summary(&d.Pair) + " " + i18n.T("These figures are calculated, not measured.")),
		kit.NewNote(kit.Bulleted(linkwords.Warnings(d)), theme.ColorNameWarning),
	}
	for _, line := range append(linkwords.Budget(d), linkwords.Geometry(d)...) {
		title := container.NewBorder(nil, nil, nil, kit.Caption(i18n.T("Basis: %v", line.Basis.Label())), kit.Heading(line.Label))
		page = append(page, widget.NewSeparator(), kit.Inset(4, 0, title), formulas(d, line))
	}
	page = append(page, widget.NewSeparator())
	for _, basis := range link.Bases {
		page = append(page, basisNote(basis))
	}
	kit.Inform(w, d.A.Node.Label()+" – "+d.B.Node.Label(), fyne.NewSize(720, 620), kit.Column(page...))
}

func basisNote(basis link.Basis) *kit.Note {
	return kit.NewNote(i18n.T("Basis: %v", basis.Label())+". "+linkwords.Meaning(basis).String(), kit.Muted)
}

func formulas(d *link.Detail, line linkwords.Line) *fyne.Container {
	return ask.Notes(linkdetail.Formulas(d, line))
}

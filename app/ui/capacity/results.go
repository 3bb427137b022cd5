package capacity

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
)

// summary is the table of the four rules, and the sentences that follow from it.
type summary struct {
	content fyne.CanvasObject
	stale   *kit.Button
	body    *fyne.Container
	verdict *widget.Label // stays in view while the rest scrolls
}

func newSummary(again func()) *summary {
	s := &summary{body: container.NewVBox(), stale: kit.NewButton(i18n.T("Out of date: calculate again"), theme.ViewRefreshIcon(), "", again)}
	s.stale.Importance = widget.WarningImportance
	s.stale.Hide()
	s.verdict = kit.Paragraph("")
	s.verdict.TextStyle.Bold = true
	s.content = container.NewBorder(s.stale, kit.Inset(8, 0, s.verdict), nil, nil, kit.Column(s.body))
	return s
}

func (s *summary) set(verdict string, objects ...fyne.CanvasObject) {
	s.verdict.SetText(verdict)
	s.stale.Hide()
	s.body.Objects = objects
	s.content.Refresh()
}

func (s *summary) show(study *capacity.Study) { s.set(study.Verdict(), newFindings(study)...) }

// newFindings lays out the table of the rules, what follows from it, and what its words mean.
func newFindings(study *capacity.Study) []fyne.CanvasObject {
	best := -1
	if study.Result.Reached() {
		best = int(study.Result.Best())
	}
	objects := []fyne.CanvasObject{newTable(study.RulesTable(), best), kit.NewNote(study.TerrainWarning(), theme.ColorNameWarning)}
	for _, finding := range study.Findings() {
		objects = append(objects, kit.NewNote(finding, theme.ColorNameForeground))
	}
	return append(objects, widget.NewSeparator(), kit.NewNote(study.Result.Glossary(), kit.Muted))
}

func (s *summary) showError(err error) {
	message := kit.Paragraph(kit.Sentence(err.Error()) + ".")
	message.Importance = widget.DangerImportance
	s.set("", message)
}

// newTable lays out a short table, with one row picked out unless that is −1.
func newTable(t capacity.Table, picked int) fyne.CanvasObject {
	const roomyColumns = 4 // more than this need smaller type
	columns := container.NewHBox()
	for i, title := range t.Header {
		header := kit.Caption(title)
		header.SizeName = theme.SizeNameCaptionText
		column := container.NewVBox(header)
		for r, row := range t.Rows {
			cell := kit.NewText(row[i])
			if len(t.Header) > roomyColumns {
				cell.SizeName = theme.SizeNameCaptionText
			}
			if cell.Whole = true; r == picked {
				cell.Colour = theme.ColorNamePrimary
			}
			column.Add(cell)
		}
		if i > 0 {
			columns.Add(layout.NewSpacer())
		}
		columns.Add(column)
	}
	return container.NewVBox(kit.Inset(theme.InnerPadding(), 0, container.NewVBox(kit.Heading(t.Title), columns)), kit.NewNote(t.Note, kit.Muted))
}

package capacity

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/capacityio"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

func (p *panel) newTools() fyne.CanvasObject {
	published := kit.NewButton(i18n.T("Published tables"), theme.ListIcon(),
		i18n.T("Reproduce the tables of the Loomwave study, with our figures beside them"), p.reproduce)
	read := kit.NewButton(i18n.T("Results in full…"), theme.HelpIcon(), "", p.readResults)
	export := kit.NewButton(i18n.T("Export…"), theme.DocumentSaveIcon(), i18n.T("Save the figures as CSV, or all the pictures as PNG"), p.export)
	p.needResult = []*kit.Button{read, export}
	p.enableTools()
	return container.NewHBox(read, published, export)
}

func (p *panel) enableTools() {
	for _, button := range p.needResult {
		kit.EnableIf(button, p.study != nil)
	}
}

// readResults shows the summary where it has room, and where the keys can scroll it.
func (p *panel) readResults() {
	page := append([]fyne.CanvasObject{kit.Paragraph(p.study.Verdict())}, newFindings(p.study)...)
	page = append(page, widget.NewSeparator(), newTable(p.study.LadderTable(), -1), kit.NewNote(capacity.Disclaimer.String(), kit.Muted))
	kit.Inform(p.Window, i18n.T("Capacity"), fyne.NewSize(680, 660), kit.Column(page...))
}

func (p *panel) export() {
	study := p.study
	p.Export(i18n.T("Capacity"), "capacity", []kit.FileType{shell.CSVFile(), shell.PNGFile()},
		func(ctx context.Context, path string, progress work.Progress) error {
			return capacityio.SaveWhole(ctx, path, study, progress)
		})
}

func (p *panel) reproduce() {
	in, title := p.inputs, i18n.T("Published tables")
	shell.Run(p.Shell, title, func(ctx context.Context, progress work.Progress) (*capacity.Reproduction, error) {
		return capacity.Reproduce(ctx, in.Draws, in.Runs, in.Seed, progress)
	}, func(r *capacity.Reproduction) {
		var tables []fyne.CanvasObject
		for _, t := range r.Tables() {
			tables = append(tables, kit.Inset(0, 6, newTable(t, -1)))
		}
		save := kit.Answer{Label: i18n.T("Export…"), Do: func() {
			p.Export(title, "published", []kit.FileType{shell.CSVFile()}, func(_ context.Context, path string, _ work.Progress) error {
				return capacityio.SavePublishedCSV(path, r)
			})
		}}
		kit.Present(p.Window, title, fyne.NewSize(680, 620), kit.Column(tables...), save, kit.Answer{Label: i18n.T("Close")})
	})
}

package ask

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/answer"
	"meshplan/app/report"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
)

func (p *panel) exportButton() fyne.CanvasObject {
	var button *kit.Button
	button = kit.IconButton(theme.DownloadIcon(), i18n.T("Save this answer"), func() {
		if p.result != nil {
			p.ShowMenu(kit.Below(button), p.exports()...)
		}
	})
	return button
}

// exports offers the whole answer as a PDF, and each of its files, tables and pictures.
func (p *panel) exports() []shell.Command {
	chapter := p.chapter(p.about)
	evidence := chapter.Evidence(chapter.Chosen)
	items := []shell.Command{{Label: i18n.T("Save as PDF…"), Do: func() { p.savePDF(chapter) }}}
	for _, output := range p.about.Outputs {
		write := func(ctx context.Context, path string, progress work.Progress) error {
			_, err := chapter.Files[output.Key](ctx, path, progress)
			return err
		}
		items = append(items, shell.Command{Label: output.Label + "…", Enabled: func() bool { return !p.result.Provisional }, Do: func() {
			p.ExportAs(kit.FileRequest{
				Title: output.Label, Name: p.about.Name, Types: fileTypes(output.Extensions), Files: output.Files,
			}, write)
		}})
	}
	for _, t := range chapter.Tables(evidence) {
		label := i18n.T("%s as CSV…", cmp.Or(t.Name, i18n.T("Table")))
		items = append(items, shell.Command{Group: 1, Label: label, Do: func() {
			p.ExportTo(p.about.Title, p.about.Name, shell.CSVFile(), t.WriteCSV)
		}})
	}
	for _, picture := range evidence.Pictures {
		label := i18n.T("%s as PNG…", picture.Name)
		items = append(items, shell.Command{Group: 2, Label: label, Do: func() { p.ExportPicture(p.about.Name, picture.Picture) }})
	}
	return items
}

func (v *View) save(action answer.Action) {
	extension := filepath.Ext(action.File)
	write := func(ctx context.Context, path string, progress work.Progress) error {
		_, err := action.Write(ctx, path, progress)
		return err
	}
	v.shell.Export(v.page.Title, strings.TrimSuffix(action.File, extension), fileTypes([]string{extension}), write)
}

func (p *panel) savePDF(chapter answer.Chapter) {
	result, earlier, ground := p.result, p.Links(), p.Map.Ground()
	p.Export(p.about.Title, p.about.Name, fileTypes([]string{".pdf"}), func(ctx context.Context, path string, progress work.Progress) error {
		table, err := link.Build(ctx, result.Scene, result.Ground, earlier, progress)
		if err != nil {
			return err
		}
		return report.WriteAnswer(ctx, path, table, ground, chapter)
	})
}

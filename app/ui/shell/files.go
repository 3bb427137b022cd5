package shell

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/theme"

	"fyne.io/fyne/v2"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/workspace"
	"meshplan/canvas/chart"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/safefile"
)

// ChooseFile asks for a path. Opening starts where the user last was. Saving starts in the scene's folder or
// the documents, since the last folder may be one of terrain, or a memory stick.
func (s *Shell) ChooseFile(request kit.FileRequest, chosen func(path string)) {
	var sceneFolder string
	if s.Doc.Path() != "" {
		sceneFolder = filepath.Dir(s.Doc.Path())
		request.Places = []kit.Place{{Label: i18n.T("Scene's folder"), Path: sceneFolder, Icon: theme.FolderIcon()}}
	}
	if !request.Save {
		request.Folder = cmp.Or(request.Folder, s.preferences.LastFolder)
	}
	request.Folder = cmp.Or(request.Folder, sceneFolder, kit.Documents())
	kit.ChooseFile(s.Window, request, func(path string) {
		s.UpdatePreferences(func(p *workspace.Preferences) { p.LastFolder = filepath.Dir(path) })
		chosen(path)
	})
}

// Export asks where to write, writes there in the background, and says so.
func (s *Shell) Export(title, name string, types []kit.FileType, write func(ctx context.Context, path string, progress work.Progress) error) {
	s.ExportAs(kit.FileRequest{Title: title, Name: name, Types: types}, write)
}

// ExportAs is Export with any request.
func (s *Shell) ExportAs(request kit.FileRequest, write func(ctx context.Context, path string, progress work.Progress) error) {
	request.Save = true
	s.ChooseFile(request, func(path string) {
		jobs.Start(s.Jobs, jobs.Job[string]{
			Slot: exportSlot + path, Title: request.Title,
			Work: func(ctx context.Context, progress work.Progress) (string, error) {
				return path, write(ctx, path, progress)
			},
			Done: func(path string) { s.shell.Notify(i18n.T("Saved %s", path)) },
		})
	})
}

// exportSlot, with a path after it, is the slot of an export.
const exportSlot = "export "

// Exporting lists the names of the files that are being written.
func (s *Shell) Exporting() (names []string) {
	for _, job := range s.Jobs.Running() {
		if path, found := strings.CutPrefix(job.Slot, exportSlot); found {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}

// ExportTo is Export for one type of file that is written as a stream.
func (s *Shell) ExportTo(title, name string, kind kit.FileType, write func(io.Writer) error) {
	s.Export(title, name, []kit.FileType{kind}, func(_ context.Context, path string, _ work.Progress) error {
		return safefile.Write(path, write)
	})
}

// PNGFile is a picture.
func PNGFile() kit.FileType { return kit.FileType{Name: i18n.T("Picture"), Extension: ".png"} }

// CSVFile is a table for a spreadsheet.
func CSVFile() kit.FileType { return kit.FileType{Name: i18n.T("Spreadsheet"), Extension: ".csv"} }

// ExportPicture saves a chart as a PNG.
func (s *Shell) ExportPicture(name string, picture chart.Picture) {
	s.ExportTo(i18n.T("Save the plot"), name, PNGFile(), func(w io.Writer) error { return chart.WritePNG(w, picture, chart.Export) })
}

// NewPlot returns a plot that a right click saves as a PNG, under a suggested file name.
func (s *Shell) NewPlot(name string) *kit.Plot {
	plot := kit.NewPlot()
	plot.OnMenu = func(at fyne.Position) {
		s.ShowMenu(at, Command{Label: i18n.T("Save as PNG…"), Do: func() { s.ExportPicture(name, plot.Picture()) }})
	}
	return plot
}

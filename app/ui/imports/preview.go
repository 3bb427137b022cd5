package imports

import (
	"context"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/cause"
	"meshplan/storage/importer"
	"meshplan/storage/importer/format"
	"meshplan/storage/importer/remote"
	"meshplan/storage/sheet"
)

const jobSlot = "import"

// fetch gets the sources of one import.
type fetch func(context.Context, importer.Loader) ([]importer.Source, error)

// attempt is how far an import has come. Each stage is kept, so that another choice repeats only the later ones.
type attempt struct {
	sources  []importer.Source
	encoding string
	batches  []*format.Batch
	refused  int          // the source that could not be read
	base     *model.Scene // that the preview was made for
	preview  *importer.Preview
	err      error
}

// advance runs in the background, on its own copy.
func (a attempt) advance(ctx context.Context, get fetch, options importer.Options, loader importer.Loader) attempt {
	a.preview, a.err = nil, nil
	if a.sources == nil {
		a.sources, a.err = get(ctx, loader)
	}
	if a.err == nil && a.batches == nil {
		a.read()
	}
	if a.err == nil {
		a.preview, a.err = importer.Merge(ctx, a.base, a.batches, options)
	}
	return a
}

func (a *attempt) read() {
	batches := make([]*format.Batch, len(a.sources))
	for i, source := range a.sources {
		if batches[i], a.err = source.Read(a.encoding); a.err != nil {
			a.refused = i
			return
		}
	}
	a.batches = batches
}

// previewDialog shows what an import would do, and makes it one undo step if the user agrees.
type previewDialog struct {
	*shell.Shell
	attempt
	get     fetch
	choices *choices
	columns *columnsView

	dialog              *kit.Dialog
	accept              *kit.Button
	busy                *widget.ProgressBarInfinite
	sourceLine, promise *kit.Text
	summary, detail     *kit.Note
	notes               *kit.Note
	results             *fyne.Container
	side                fyne.CanvasObject
	table               *kit.Table[importer.Entry]
}

func showPreview(s *shell.Shell, title string, get fetch) {
	d := &previewDialog{
		Shell: s, get: get, busy: widget.NewProgressBarInfinite(), sourceLine: kit.NewText(""), summary: kit.Paragraph(""),
		notes: kit.Paragraph(""), table: newEntryTable(),
	}
	d.sourceLine.Colour, d.summary.TextStyle.Bold = kit.Muted, true
	d.detail = kit.Paragraph("")
	d.table.OnSelected = d.showDetail
	d.choices = newChoices(s, d.update)
	d.columns = newColumnsView(d.readAs)
	d.results = container.NewStack()
	d.side = container.NewHBox(kit.Wide(380, kit.Column(d.choices.form, kit.Inset(0, 6, d.notes))), widget.NewSeparator())
	d.side.Hide()
	d.accept = kit.MainButton(i18n.T("Apply"), nil, d.apply)

	d.promise = kit.Caption(i18n.T("This is a preview. Nothing changes until you apply it."))
	top := container.NewVBox(kit.Inset(4, 0, container.NewBorder(nil, nil, nil, d.promise, d.sourceLine)), d.columns.Container, d.summary)
	d.promise.Hide()
	d.dialog = kit.ShowDialog(s.Window, title, fyne.NewSize(1140, 620), container.NewBorder(top, nil, d.side, nil, d.results),
		kit.NewButton(i18n.T("Cancel"), nil, "", func() { d.dialog.Close() }), d.accept)
	d.dialog.OnClosed = func() {
		d.busy.Stop()
		s.Jobs.Cancel(jobSlot)
	}
	d.update()
}

// readAs reads a table again as the user has chosen.
func (d *previewDialog) readAs(source int, choices format.Choices) {
	if d.sources == nil { // they are being fetched again
		return
	}
	d.sources = slices.Clone(d.sources) // a job may still be reading them
	d.sources[source].Choices, d.batches = choices, nil
	d.update()
}

// update works the import out again under the current choices.
func (d *previewDialog) update() {
	next, options := d.attempt, d.choices.options()
	next.base = d.Scene()
	if next.encoding != d.choices.encoding {
		next.encoding, next.batches = d.choices.encoding, nil
	}
	d.accept.Disable()
	if next.batches == nil { // else the wait is too short to show
		d.busy.Start()
		kit.Swap(d.results, container.NewCenter(container.NewVBox(container.NewCenter(kit.Caption(i18n.T("Reading…"))), kit.Wide(260, d.busy))))
	}
	shell.Start(d.Shell, jobs.Job[attempt]{
		Slot: jobSlot, Title: i18n.T("Importing"),
		Work: func(ctx context.Context, progress work.Progress) (attempt, error) {
			loader := importer.Loader{Progress: progress, Inbox: remote.Inbox(d.Workspace.InboxPath())}
			return next.advance(ctx, d.get, options, loader), nil
		},
		Done:      d.show,
		Failed:    func(err error) { d.show(attempt{err: err}) },
		Cancelled: d.dialog.Close,
	})
}

func (d *previewDialog) show(a attempt) {
	d.attempt = a
	if d.choices.offer(a) {
		d.update()
		return
	}
	d.busy.Stop()
	var names []string
	for i, source := range a.sources {
		names = append(names, source.Name)
		if a.batches != nil {
			names[i] += " – " + a.batches[i].Format
		}
	}
	d.sourceLine.SetText(strings.Join(names, ";  "))
	d.columns.show(a)
	kit.ShowIf(d.promise, a.err == nil)
	d.notes.SetText("")
	if a.err != nil {
		d.showFailure()
	} else {
		d.showResult()
	}
	kit.ShowIf(d.side, d.notes.Text() != "" || d.choices.any())
	d.Window.Canvas().Overlays().Top().Refresh()
}

func (d *previewDialog) showFailure() {
	d.summary.SetText(i18n.T("Nothing has been imported."))
	advice, buttons := cause.Text(d.err), container.NewHBox()
	switch {
	case errors.Is(d.err, sheet.ErrEncoding):
		advice = i18n.T("The text is not in this encoding. Choose another on the left; a Russian file from Windows is usually windows-1251.")
	case errors.Is(d.err, importer.ErrNeedsNodes):
		advice = i18n.T("These settings belong to a node. Choose it on the left.")
	case d.batches == nil: // the file can be mended, or the server may recover
		buttons.Add(kit.NewButton(i18n.T("Try again"), theme.ViewRefreshIcon(), "", func() {
			d.sources = nil
			d.update()
		}))
	}
	text := kit.Paragraph(advice)
	text.Alignment = fyne.TextAlignCenter
	icon := kit.Tall(34, widget.NewIcon(theme.NewWarningThemedResource(theme.WarningIcon())))
	kit.Swap(d.results, kit.Inset(60, 0, container.NewVBox(layout.NewSpacer(), icon, text, container.NewCenter(buttons), layout.NewSpacer())))
}

func (d *previewDialog) showResult() {
	p := d.preview
	d.summary.SetText(p.Summary())
	notes := p.Notes
	switch {
	case len(p.Entries) > 0:
		d.table.SetRows(slices.SortedStableFunc(slices.Values(p.Entries), func(a, b importer.Entry) int { return rank(a) - rank(b) }))
		d.detail.Hide()
		kit.Swap(d.results, container.NewBorder(nil, d.detail, nil, nil, d.table))
	case len(p.SceneChanges) > 0:
		kit.Swap(d.results, kit.Column(kit.Paragraph(strings.Join(p.SceneChanges, "\n"))))
	default:
		kit.Swap(d.results, kit.Empty(theme.InfoIcon(), i18n.T("No node changes.")))
	}
	if len(p.Entries) > 0 && len(p.SceneChanges) > 1 { // the summary names a single one
		notes = append([]string{i18n.T("The scene's settings change (%s).", strings.Join(p.SceneChanges, "; "))}, notes...)
	}
	d.notes.SetText(strings.Join(notes, "\n\n"))
	if p.Scene != d.base {
		d.accept.Enable()
		if d.Window.Canvas().Focused() == nil {
			d.Window.Canvas().Focus(d.accept)
		}
	}
}

// showDetail gives a row in full, which its column may have cut short.
func (d *previewDialog) showDetail(e importer.Entry) {
	d.detail.SetText(e.Name + ": " + e.Detail())
	kit.ShowIf(d.detail, e.Detail() != "")
	d.results.Refresh()
}

func (d *previewDialog) apply() {
	if d.Scene() != d.base { // background work has edited it meanwhile
		d.update()
		return
	}
	d.dialog.Close()
	accept(d.Shell, i18n.T("Import"), d.preview)
}

// accept makes an import one undo step, and shows what it brought.
func accept(s *shell.Shell, label string, p *importer.Preview) {
	s.Doc.Edit(label, p.Scene)
	if p.Count(importer.Added) > 0 {
		s.Map.FitNodes(p.Nodes())
	}
	s.Notify(p.Summary())
	offerWaking(s, p)
}

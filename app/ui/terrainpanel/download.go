package terrainpanel

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/paulmach/orb"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/elevation"
)

const planKey, downloadTabID = "terrain plan", "terrain download"

// choice is what the user wants downloaded, and how that went.
type choice struct {
	area    area
	zoom    int
	stopped bool  // the last download of this area did not finish
	failure error // why, unless the user stopped it
}

// downloadTab chooses an area, shows its size and its tiles, and downloads them.
type downloadTab struct {
	*feature
	*choice
	tab  *shell.Page
	plan elevation.Plan // zero until the area's is known

	kind, detail          *kit.Select
	address               *kit.Field
	redraw, start, cancel *kit.Button
	size                  *widget.Label
	source, problem       *kit.Note
	running               fyne.CanvasObject
	progress              *kit.Progress
	percent               *kit.Text
	timer                 *time.Timer
}

func (f *feature) openDownload() {
	if f.kept.choice == nil {
		f.kept.choice = &choice{area: area{marginM: elevation.DefaultMarginM}, zoom: elevation.DefaultZoom}
	}
	if f.download == nil {
		f.download = newDownloadTab(f)
	}
	f.Side.Show(f.download.tab)
}

func (f *feature) showDownload() {
	if f.openDownload(); len(model.Positions(f.Scene().Nodes)) == 0 && f.download.area.kind < inView {
		f.download.choose(inView)
	}
}

func newDownloadTab(f *feature) *downloadTab {
	d := &downloadTab{
		feature: f, choice: f.kept.choice,
		size: kit.Paragraph(""), source: kit.NewNote("", kit.Muted), problem: kit.NewNote("", theme.ColorNameError),
		progress: kit.NewProgress(), percent: kit.NewText(""), detail: kit.NewSelect(),
	}
	var areaRows fyne.CanvasObject
	areaRows, d.kind = d.area.form([]areaKind{wholeScene, alongLinks, inView, drawn}, d.areaChanged)
	d.redraw = kit.NewButton(i18n.T("Draw the area"), theme.DocumentCreateIcon(), "", d.drawArea)
	kit.ShowIf(d.redraw, d.area.kind == drawn)
	d.detail.OnChanged = func(string) {
		d.zoom = elevation.MinZoom + d.detail.SelectedIndex()
		d.choiceChanged()
	}
	d.start = kit.MainButton(i18n.T("Download"), theme.DownloadIcon(), d.begin)
	d.cancel = kit.NewButton(i18n.T("Cancel"), nil, "", func() { d.Jobs.Cancel(downloadSlot) })
	d.running = container.NewBorder(nil, nil, kit.Wide(44, kit.Inset(4, 0, d.percent)), d.cancel, kit.Inset(2, 9, d.progress.Container))
	d.timer = time.AfterFunc(time.Hour, func() { fyne.Do(d.showState) })
	d.tab = &shell.Page{
		ID: downloadTabID, Title: i18n.T("Terrain"), OnShown: d.replan, OnClose: d.close,
		Content: kit.FormColumn(areaRows, d.redraw,
			kit.Row(i18n.T("Cell size"), i18n.T("Each step finer is four times the download. Most of the world is surveyed no finer than 30 m."), d.detail),
			d.size, d.problem, d.start, d.running, d.source, widget.NewSeparator(), onlineCheck(d.Shell),
			container.NewGridWithColumns(2,
				kit.NewButton(i18n.T("Add files…"), nil, i18n.T("SRTM, GeoTIFF, MBTiles or PMTiles. You can also drop them on the window."), f.askFiles),
				kit.NewButton(i18n.T("What is stored"), nil, "", f.showManager)),
			d.serverSection()),
	}
	d.On(shell.SceneChanged|shell.TerrainChanged, d.replan)
	d.Map.OnMoved(func() {
		if d.area.kind == inView {
			d.replan()
		}
	})
	d.OnRetire(func() { d.timer.Stop() })
	return d
}

func (d *downloadTab) serverSection() fyne.CanvasObject {
	d.address = kit.NewField("", func(text string) error {
		if text = strings.TrimSpace(text); text != "" {
			if _, err := elevation.NewServer(text); err != nil {
				return err
			}
		}
		d.UpdatePreferences(func(p *workspace.Preferences) { p.TerrainURL = text })
		d.showState()
		return nil
	})
	d.address.Reset(d.Preferences().TerrainURL)
	d.address.SetPlaceholder(workspace.Preferences{}.TerrainAddress())
	help := kit.NewNote(i18n.T("Terrarium tiles, with {z}, {x} and {y}. Leave it empty for the built-in address."), kit.Muted)
	return kit.NewSection(i18n.T("Server address"), false, d.address, help).Container
}

func (d *downloadTab) choose(kind areaKind) { d.kind.SetSelectedIndex(int(kind)) }

func (d *downloadTab) areaChanged() {
	d.area.box.Set = false
	kit.ShowIf(d.redraw, d.area.kind == drawn)
	if d.Map.SetTool(nil); d.area.kind == drawn {
		d.drawArea()
	}
	d.choiceChanged()
}

func (d *downloadTab) drawArea() {
	d.Map.SetTool(boxTool(d.Shell, func(box orb.Bound) {
		d.area.box = model.Some(box)
		d.choiceChanged()
	}))
}

func (d *downloadTab) choiceChanged() {
	d.stopped, d.failure = false, nil
	d.replan()
}

func (d *downloadTab) close() {
	if d.area.kind == drawn {
		d.Map.SetTool(nil)
	}
	d.Jobs.Cancel(planKey)
	d.Map.Set(planKey, canvas.Overlay{})
}

// showState asks the runner for the progress, since the download may have begun elsewhere.
func (d *downloadTab) showState() {
	busy := false
	for _, job := range d.Jobs.Running() {
		if job.Slot == downloadSlot {
			busy = true
			d.progress.SetValue(job.Done)
			d.percent.SetText(i18n.T("%d %%", int(job.Done*100)))
			d.timer.Reset(time.Second / 5)
		}
	}
	label, wanted := i18n.T("Download"), len(d.plan.Missing) > 0
	if d.stopped {
		label = i18n.T("Resume")
	}
	if d.start.Text != label {
		d.start.SetText(label)
	}
	kit.EnableIf(d.start, wanted)
	d.showBusy(busy)
	d.problem.SetText(sentenceOf(d.failure))
	d.source.SetText(sourceNote(d.Shell))
}

// showBusy swaps Download and Cancel, and keeps the keyboard on the one that shows.
func (d *downloadTab) showBusy(busy bool) {
	from, to := d.cancel, d.start
	if busy {
		from, to = to, from
	}
	focused := d.Window.Canvas().Focused() == from
	kit.ShowIf(d.start, !busy)
	if kit.ShowIf(d.running, busy); focused {
		d.Window.Canvas().Focus(to)
	}
}

func sentenceOf(err error) string {
	if err == nil {
		return ""
	}
	return kit.Sentence(err.Error()) + "."
}

func (d *downloadTab) begin() {
	if kit.CommitFocused(d.Window.Canvas()); !d.address.Commit() || len(d.plan.Missing) == 0 {
		return // a bad address, or a new margin whose size the user has yet to see
	}
	job := downloadJob(d.Session, d.plan)
	ended := func(stopped bool, failure error) {
		d.stopped, d.failure = stopped, failure
		f := d.kept.current
		if f.download != nil {
			f.download.replan()
		}
		if failure != nil && (f.download == nil || !f.Side.Showing(f.download.tab)) {
			f.Fail(job.Title, failure)
		}
	}
	notify := job.Done
	job.Done = func(got elevation.Downloaded) {
		notify(got)
		ended(false, nil)
	}
	job.Cancelled = func() { ended(true, nil) }
	job.Failed = func(err error) { ended(true, err) }
	d.failure = nil
	jobs.Start(d.Jobs, job)
	d.showState()
}

package terrainpanel

import (
	"context"
	"math"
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
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/elevation"
)

const planKey = "terrain plan"

// downloadTab chooses an area, shows its size and its tiles, and downloads them.
type downloadTab struct {
	*shell.Shell
	tab     *shell.Tab
	area    area
	zoom    int
	plan    elevation.Plan // zero until the area's is known
	stopped bool           // the last download of this area did not finish

	kind, detail    *kit.Select
	address         *kit.Field
	redraw, start   *kit.Button
	size            *widget.Label
	source, problem *kit.Note
	running         fyne.CanvasObject
	progress        *widget.ProgressBar
	timer           *time.Timer
}

func (f *feature) showDownload() {
	if f.download == nil {
		f.download = newDownloadTab(f)
	}
	if f.Right.Show(f.download.tab); len(model.Positions(f.Scene().Nodes)) == 0 && f.download.area.kind < inView {
		f.download.choose(inView)
	}
}

func newDownloadTab(f *feature) *downloadTab {
	d := &downloadTab{
		Shell: f.Shell, area: area{marginM: elevation.DefaultMarginM}, zoom: elevation.DefaultZoom,
		size: kit.Paragraph(""), source: kit.NewNote("", kit.Muted), problem: kit.NewNote("", theme.ColorNameError),
		progress: widget.NewProgressBar(), detail: kit.NewSelect(),
	}
	var areaRows fyne.CanvasObject
	areaRows, d.kind = d.area.form([]areaKind{wholeScene, alongLinks, inView, drawn}, d.areaChanged)
	d.redraw = kit.NewButton(i18n.T("Draw the area"), theme.DocumentCreateIcon(), "", d.drawArea)
	d.redraw.Hide()
	d.detail.OnChanged = func(string) {
		d.zoom = elevation.MinZoom + d.detail.SelectedIndex()
		d.choiceChanged()
	}
	d.start = kit.MainButton(i18n.T("Download"), theme.DownloadIcon(), d.download)
	d.running = container.NewBorder(nil, nil, nil, kit.NewButton(i18n.T("Cancel"), nil, "", func() { d.Jobs.Cancel(downloadSlot) }), d.progress)
	d.timer = time.AfterFunc(time.Hour, func() { fyne.Do(d.showState) })
	d.tab = &shell.Tab{
		Title: i18n.T("Terrain"), OnShown: d.replan, OnClose: d.close,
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
	d.stopped = false
	d.problem.SetText("")
	d.replan()
}

func (d *downloadTab) close() {
	if d.area.kind == drawn {
		d.Map.SetTool(nil)
	}
	d.Jobs.Cancel(planKey)
	d.Map.Set(planKey, shell.Overlay{})
}

// replan works out the download's size, which needs no network.
func (d *downloadTab) replan() {
	if !d.Right.Has(d.tab) {
		return
	}
	if d.area.kind == inView {
		d.area.box = model.Some(d.Map.Camera().Bound())
	}
	if d.area.kind == drawn && !d.area.box.Set {
		d.Jobs.Cancel(planKey)
		d.showPlan(elevation.Plan{}, i18n.T("Drag a box on the map."))
		return
	}
	d.plan = elevation.Plan{}
	d.showState()
	area, zoom, scene := d.area, d.zoom, d.Scene()
	shell.Start(d.Shell, jobs.Job[elevation.Plan]{
		Slot: planKey,
		Work: func(ctx context.Context, _ work.Progress) (elevation.Plan, error) {
			if err := jobs.Pause(ctx, settleTime/3); err != nil {
				return elevation.Plan{}, err
			}
			return planFor(d.Workspace, area.region(scene), zoom)
		},
		Done:   func(plan elevation.Plan) { d.showPlan(plan, sizeOf(plan)) },
		Failed: func(err error) { d.showPlan(elevation.Plan{}, kit.Sentence(err.Error())+".") },
	})
}

func sizeOf(plan elevation.Plan) string {
	if len(plan.Missing) == 0 {
		return plan.Summary()
	}
	return i18n.T("About %s (tiles: %d of %d)", elevation.FormatBytes(plan.Bytes()), len(plan.Missing), plan.Tiles)
}

func (d *downloadTab) showPlan(plan elevation.Plan, summary string) {
	d.plan, d.size.TextStyle.Bold = plan, len(plan.Missing) > 0
	d.size.SetText(summary)
	var overlay shell.Overlay
	var boxes []canvas.Layer
	for _, tile := range plan.Missing {
		boxes = append(boxes, boxLayer(tile.Bound(), 0.14, 0.5))
	}
	if len(boxes) > 0 {
		overlay.Under = stacked(boxes)
		overlay.Legend = &canvas.Legend{Entries: []canvas.LegendEntry{{Label: i18n.T("Tiles to download"), Colour: draw.Fade(d.Map.Theme().Accent, 0.35)}}}
	}
	if d.area.kind == drawn && d.area.box.Set {
		overlay.Live = boxLayer(d.area.box.Value, 0, 2)
	}
	d.Map.Set(planKey, overlay)
	d.showDetail()
	d.showState()
}

// showDetail names the zoom levels by their cells, which shrink towards the poles.
func (d *downloadTab) showDetail() {
	lat := d.Map.Camera().Middle().Lat()
	if missing := d.plan.Missing; len(missing) > 0 {
		lat = missing[len(missing)/2].Center().Lat()
	}
	d.detail.Options = nil
	for zoom := elevation.MinZoom; zoom <= elevation.MaxZoom; zoom++ {
		cellM := math.Round(terrain.TileLattice(zoom, canvas.TileSize).ResolutionM(lat))
		d.detail.Options = append(d.detail.Options, i18n.T("%s (zoom %d)", i18n.Height(cellM), zoom))
	}
	d.detail.Selected = d.detail.Options[d.zoom-elevation.MinZoom]
	d.detail.Refresh()
}

// showState asks the runner for the progress, since the download may have begun elsewhere.
func (d *downloadTab) showState() {
	busy := false
	for _, job := range d.Jobs.Running() {
		if job.Slot == downloadSlot {
			busy = true
			d.progress.SetValue(job.Done)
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
	kit.ShowIf(d.start, !busy)
	kit.ShowIf(d.running, busy)
	d.source.SetText(sourceNote(d.Shell))
}

func (d *downloadTab) download() {
	if kit.CommitFocused(d.Window.Canvas()); !d.address.Commit() || len(d.plan.Missing) == 0 {
		return // a bad address, or a new margin whose size the user has yet to see
	}
	job := downloadJob(d.Session, d.plan)
	ended := func(stopped bool) {
		d.stopped = stopped
		d.replan()
	}
	notify := job.Done
	job.Done = func(got elevation.Downloaded) {
		notify(got)
		ended(false)
	}
	job.Cancelled = func() { ended(true) }
	job.Failed = func(err error) {
		d.problem.SetText(kit.Sentence(err.Error()))
		if ended(true); d.Session.Shell() != d.Shell || !d.Right.Showing(d.tab) {
			d.Session.Shell().Fail(job.Title, err)
		}
	}
	d.problem.SetText("")
	jobs.Start(d.Jobs, job)
	d.showState()
}

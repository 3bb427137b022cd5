package terrainpanel

import (
	"context"
	"errors"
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
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/cause"
	"meshplan/storage/elevation"
	"meshplan/storage/mapdata"
)

const pageID = "map data"

// choice is the area that the page is about, and how its last download went.
type choice struct {
	area    area
	zoom    int   // of terrain tiles
	stopped bool  // the download did not finish
	failure error // why, unless the user stopped it
}

// page says what an area has and lacks, and gets the rest. It uses no network until its button is pressed.
type page struct {
	*feature
	*choice
	side   *shell.Page
	region terrain.Region // nil until it is known
	shares mapdata.Shares

	kind, detail        *kit.Select
	states              map[mapdata.Kind]*kit.Text
	addresses           []*kit.Field
	redraw, get, cancel *kit.Button
	note, problem       *kit.Note
	running             fyne.CanvasObject
	progress            *kit.Progress
	percent             *kit.Text
	timer               *time.Timer
}

// OfferDownload shows what a region lacks of terrain, map and land cover, with the button that gets it.
// Nothing is sent until the user presses that.
func OfferDownload(s *shell.Shell, region terrain.Region) {
	f := shell.Kept[memory](s).current
	if f == nil { // the window was built without this feature
		return
	}
	f.openPage()
	f.page.area.given = region
	f.page.choose(given)
}

func (f *feature) openPage() {
	if f.kept.choice == nil {
		f.kept.choice = &choice{area: area{marginM: elevation.DefaultMarginM}, zoom: elevation.DefaultZoom}
	}
	if f.page == nil {
		f.page = newPage(f)
	}
	f.Side.Show(f.page.side)
}

// showPage opens the page on the scene or, while that has no nodes, on the view.
func (f *feature) showPage() {
	f.openPage()
	placed, kind := len(model.Positions(f.Scene().Nodes)) > 0, f.page.area.kind
	switch {
	case !placed && kind < inView:
		f.page.choose(inView)
	case placed && kind == given:
		f.page.choose(wholeScene)
	}
}

func newPage(f *feature) *page {
	p := &page{
		feature: f, choice: f.kept.choice, states: map[mapdata.Kind]*kit.Text{},
		note: kit.NewNote("", kit.Muted), problem: kit.NewNote("", theme.ColorNameError),
		progress: kit.NewProgress(), percent: kit.NewText(""),
	}
	var areaRows fyne.CanvasObject
	areaRows, p.kind = p.area.form([]areaKind{wholeScene, alongLinks, inView, drawn, given}, p.areaChanged)
	p.redraw = kit.NewButton(i18n.T("Draw the area"), theme.DocumentCreateIcon(), "", p.drawArea)
	kit.ShowIf(p.redraw, p.area.kind == drawn)
	p.get = kit.MainButton(i18n.T("Get what is missing…"), theme.DownloadIcon(), p.askSize)
	p.cancel = kit.NewButton(i18n.T("Cancel"), nil, "", func() { p.Jobs.Cancel(downloadSlot) })
	p.running = container.NewBorder(nil, nil, kit.Wide(44, kit.Inset(4, 0, p.percent)), p.cancel, kit.Inset(2, 9, p.progress.Container))
	p.timer = time.AfterFunc(time.Hour, func() { fyne.Do(p.showState) })
	p.side = &shell.Page{
		ID: pageID, Title: i18n.T("Map data"), OnShown: p.survey, OnClose: p.close,
		Content: kit.FormColumn(
			areaRows, p.redraw, widget.NewSeparator(), p.kindRows(),
			p.get, p.running, p.problem, p.note, widget.NewSeparator(),
			kit.NewButton(i18n.T("Add files…"), theme.FolderOpenIcon(),
				i18n.T("Terrain, maps or land cover, such as from a memory stick. You can also drop them on the window."), f.askFiles),
			kit.NewButton(i18n.T("Pack for the field…"), theme.DocumentSaveIcon(),
				i18n.T("Copies all three into the scene's file, for another computer."), f.showPack),
			kit.NewButton(i18n.T("What is stored"), theme.StorageIcon(), "", f.showManager),
			p.serverSection()),
	}
	p.On(shell.SceneChanged|shell.TerrainChanged, p.survey)
	p.Map.OnMoved(func() {
		if p.area.kind == inView {
			p.survey()
		}
	})
	p.OnRetire(func() { p.timer.Stop() })
	return p
}

func (p *page) kindRows() fyne.CanvasObject {
	uses := map[mapdata.Kind]string{
		mapdata.Terrain: i18n.T("Heights: which hills block a link."),
		mapdata.Map:     i18n.T("Roads, water, woods and names."),
		mapdata.Cover:   i18n.T("Trees and buildings that the map leaves out."),
	}
	rows := container.NewVBox()
	for _, kind := range mapdata.Kinds() {
		p.states[kind] = kit.NewText("")
		p.states[kind].Align = fyne.TextAlignTrailing
		title := container.NewGridWithColumns(2, kit.Heading(kind.Label()), p.states[kind])
		rows.Add(kit.Inset(4, 0, title))
		rows.Add(kit.NewNote(uses[kind], kit.Muted))
	}
	return rows
}

func (p *page) choose(kind areaKind) {
	p.kind.SetSelectedIndex(int(kind))
	p.choiceChanged()
}

func (p *page) areaChanged() {
	p.area.box.Set = false
	kit.ShowIf(p.redraw, p.area.kind == drawn)
	p.Map.SetTool(nil)
	if p.area.kind == drawn {
		p.drawArea()
	}
	p.choiceChanged()
}

func (p *page) drawArea() {
	p.Map.SetTool(boxTool(p.Shell, func(box orb.Bound) {
		p.area.box = model.Some(box)
		p.choiceChanged()
	}))
}

func (p *page) choiceChanged() {
	p.stopped, p.failure = false, nil
	p.survey()
}

func (p *page) close() {
	if p.area.kind == drawn {
		p.Map.SetTool(nil)
	}
	p.Jobs.Cancel(pageID)
}

// survey finds what the area has, from the files alone.
func (p *page) survey() {
	if !p.Side.Has(p.side) {
		return
	}
	if p.area.kind == inView {
		p.area.box = model.Some(p.Map.Camera().Bound())
	}
	type surveyed struct {
		region terrain.Region
		shares mapdata.Shares
	}
	area, scene := p.area, p.Scene()
	shell.Start(p.Shell, jobs.Job[surveyed]{
		Slot: pageID,
		Work: func(ctx context.Context, _ work.Progress) (surveyed, error) {
			data, err := p.Workspace.MapData()
			if err := errors.Join(err, jobs.Pause(ctx, settleTime/3)); err != nil {
				return surveyed{}, err
			}
			region := area.region(scene)
			return surveyed{region: region, shares: data.Shares(scene.Terrain, region)}, nil
		},
		Done: func(found surveyed) {
			p.region, p.shares = found.region, found.shares
			p.Map.SetFor(p.side, pageID, canvas.Overlay{Live: regionLayer(p.region)})
			p.showShares()
			p.showDetail()
			p.showState()
		},
	})
}

func (p *page) showShares() {
	for kind, state := range p.states {
		switch share := p.shares[kind]; {
		case p.region == nil:
			state.Set("", kit.Muted)
		case share == 1:
			state.Set(i18n.T("on this computer"), theme.ColorNameSuccess)
		case share == 0:
			state.Set(i18n.T("missing"), theme.ColorNameWarning)
		default:
			state.Set(i18n.T("%d %% missing", 100-int(share*100)), theme.ColorNameWarning)
		}
	}
}

// showState asks the runner for the progress, since the download may have begun before a rebuild.
func (p *page) showState() {
	busy := false
	for _, job := range p.Jobs.Running() {
		if job.Slot == downloadSlot {
			busy = true
			p.progress.SetValue(job.Done)
			p.percent.SetText(i18n.T("%d %%", int(job.Done*100)))
			p.timer.Reset(time.Second / 5)
		}
	}
	label := i18n.T("Get what is missing…")
	switch {
	case p.stopped && p.failure != nil:
		label = i18n.T("Try again")
	case p.stopped:
		label = i18n.T("Resume")
	}
	if p.get.Text != label {
		p.get.SetText(label)
	}
	wanted := p.region != nil && (len(p.shares.Lacking()) > 0 || p.stopped || p.zoom != elevation.DefaultZoom)
	kit.EnableIf(p.get, wanted)
	p.showBusy(busy)
	p.problem.SetText(sentenceOf(p.failure))
	p.note.SetText(p.advice(busy, wanted))
}

func (p *page) advice(busy, wanted bool) string {
	switch {
	case busy:
		return i18n.T("You can go on working. What arrives stays on this computer.")
	case p.region == nil && p.area.kind == drawn:
		return i18n.T("Drag a box on the map.")
	case p.region == nil:
		return i18n.T("Add a node, or choose another extent.")
	case !wanted:
		return i18n.T("Everything for this area is here, and works with no network.")
	default:
		return i18n.T("This needs the internet once. You see the size first.")
	}
}

// showBusy swaps the button and Cancel, and keeps the keyboard on the one that shows.
func (p *page) showBusy(busy bool) {
	from, to := p.cancel, p.get
	if busy {
		from, to = to, from
	}
	focused := p.Window.Canvas().Focused() == from
	kit.ShowIf(p.get, !busy)
	kit.ShowIf(p.running, busy)
	if focused {
		p.Window.Canvas().Focus(to)
	}
}

// sentenceOf makes a sentence of each line of an error.
func sentenceOf(err error) string {
	if err == nil {
		return ""
	}
	lines := strings.Split(cause.Text(err), "\n")
	for i, line := range lines {
		lines[i] = kit.Sentence(line) + "."
	}
	return strings.Join(lines, "\n")
}

package terrainpanel

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/elevation"
	"meshplan/storage/mapdata"
)

// downloadSlot holds the asking for the size and then the download. Both outlast the scene and the
// shell, since what they fetch serves any scene.
const downloadSlot = "download"

// askSize plans the download, and offers it. A resumed one, whose size the user has seen, starts at once.
func (p *page) askSize() {
	kit.CommitFocused(p.Window.Canvas())
	for _, address := range p.addresses {
		if !address.Commit() {
			return
		}
	}
	area, scene, resume := p.area, p.Scene(), p.stopped
	request := mapdata.Request{Kinds: mapdata.Kinds(), From: p.Preferences().Addresses(), Packed: scene.Terrain}
	if p.zoom != elevation.DefaultZoom {
		request.Zoom = model.Some(p.zoom)
	}
	p.failure = nil
	jobs.Start(p.Jobs, jobs.Job[mapdata.Plan]{
		Slot: downloadSlot, Title: i18n.T("Asking the servers for the size"),
		Work: func(ctx context.Context, _ work.Progress) (mapdata.Plan, error) {
			data, err := p.Workspace.MapData()
			if err != nil {
				return mapdata.Plan{}, err
			}
			request.Region = area.region(scene)
			return data.Plan(ctx, request)
		},
		Done:      func(plan mapdata.Plan) { p.kept.current.offer(plan, resume) },
		Failed:    func(err error) { p.kept.current.downloadEnded(resume, err) },
		Cancelled: func() { p.kept.current.downloadEnded(resume, nil) },
	})
	p.showState()
}

func (f *feature) offer(plan mapdata.Plan, resume bool) {
	switch {
	case !plan.Wanted():
		f.downloadEnded(resume && plan.Err() != nil, plan.Err())
		if plan.Err() == nil {
			f.Notify(oneLine(plan.Lines(mapdata.Part.Offer)))
		}
	case resume:
		f.download(plan)
	default:
		f.downloadEnded(false, nil)
		kit.Present(f.Window, i18n.T("Download this area?"), offerSize(plan), offerContent(plan),
			kit.Cancel(), kit.Answer{Label: i18n.T("Download"), Do: func() { f.kept.current.download(plan) }})
	}
}

func oneLine(lines string) string { return strings.ReplaceAll(lines, "\n", ". ") + "." }

func offerSize(plan mapdata.Plan) fyne.Size {
	if plan.Err() != nil {
		return fyne.NewSize(560, 340)
	}
	return fyne.NewSize(560, 220)
}

func offerContent(plan mapdata.Plan) fyne.CanvasObject {
	total := kit.Paragraph(plan.Summary())
	total.TextStyle.Bold = true
	rows := container.New(layout.NewFormLayout())
	for _, part := range plan.Parts {
		rows.Add(widget.NewLabel(part.Kind.Label()))
		rows.Add(kit.Paragraph(part.Offer()))
	}
	return kit.Column(total, rows, kit.NewNote(sentenceOf(plan.Err()), theme.ColorNameError))
}

func (f *feature) download(plan mapdata.Plan) {
	jobs.Start(f.Jobs, jobs.Job[mapdata.Plan]{
		Slot: downloadSlot, Title: i18n.T("Downloading"),
		Work: func(ctx context.Context, progress work.Progress) (mapdata.Plan, error) {
			defer f.Later(f.ReloadTerrain) // what arrived before a failure or Cancel is kept
			return plan.Run(ctx, progress), ctx.Err()
		},
		Done: func(outcome mapdata.Plan) {
			f := f.kept.current
			f.downloadEnded(outcome.Err() != nil, outcome.Err())
			f.Notify(oneLine(outcome.Lines(mapdata.Part.Outcome)))
			f.relist()
		},
		Failed:    func(err error) { f.kept.current.downloadEnded(true, err) },
		Cancelled: func() { f.kept.current.downloadEnded(true, nil) },
	})
	if f.page != nil {
		f.page.showState()
	}
}

func (f *feature) downloadEnded(stopped bool, failure error) {
	f.kept.choice.stopped, f.kept.choice.failure = stopped, failure
	if f.page != nil {
		f.page.showState()
		f.page.survey()
	}
	if failure != nil && (f.page == nil || !f.Side.Showing(f.page.side)) {
		f.Fail(i18n.T("Downloading"), failure)
	}
}

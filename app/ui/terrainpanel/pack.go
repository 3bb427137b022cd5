package terrainpanel

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/elevation"
	"meshplan/storage/mapdata"
)

const packSlot = "pack terrain"

// packDialog packs ahead of being asked, so that it can tell the true size.
type packDialog struct {
	*shell.Shell
	area           area
	packed         mapdata.Packed
	size           *kit.Note
	warning        *kit.Note
	pack, download *kit.Button
}

// showPack starts from the area of the page, if that is one that can be packed.
func (f *feature) showPack() {
	s, start := f.Shell, area{marginM: elevation.DefaultMarginM}
	if f.page != nil && f.page.area.kind <= alongLinks {
		start = f.page.area
	}
	var dialog *kit.Dialog
	title := i18n.T("Pack for the field")
	p := &packDialog{Shell: s, area: start, size: kit.Paragraph(""), warning: kit.NewNote("", theme.ColorNameWarning)}
	p.size.TextStyle.Bold = true
	p.pack = kit.MainButton(i18n.T("Pack"), nil, func() {
		kit.CommitFocused(s.Window.Canvas())
		if p.pack.Disabled() {
			return // a margin was still being typed, and the size is out of date
		}
		dialog.Close()
		s.Doc.Edit(title, p.packed.Into(s.Scene()))
		s.Notify(p.packed.Summary() + " " + i18n.T("Save the scene to keep it."))
	})
	p.download = kit.NewButton(i18n.T("Get what is missing…"), theme.DownloadIcon(), "", func() {
		dialog.Close()
		OfferDownload(s, p.area.region(s.Scene()))
		f.page.askSize()
	})
	rows, _ := p.area.form([]areaKind{wholeScene, alongLinks}, p.measure)
	content := container.NewVBox(
		kit.Paragraph(i18n.T("The terrain, the map and the land cover are copied into the scene's file. It then looks and calculates the same on any computer, with no network.")),
		rows, p.size, p.warning, container.NewHBox(p.download))
	dialog = kit.ShowDialog(s.Window, title, fyne.NewSize(540, 330), content, kit.NewButton(i18n.T("Cancel"), nil, "", func() { dialog.Close() }), p.pack)
	dialog.OnClosed = func() { s.Jobs.Cancel(packSlot) }
	p.measure()
}

func (p *packDialog) measure() {
	p.show(i18n.T("Working out the size…"), "")
	p.pack.Disable()
	p.download.Hide()
	area, scene := p.area, p.Scene()
	shell.Start(p.Shell, jobs.Job[mapdata.Packed]{
		Slot: packSlot, Title: i18n.T("Pack for the field"),
		Work: func(ctx context.Context, progress work.Progress) (mapdata.Packed, error) {
			data, err := p.Workspace.MapData()
			if err != nil {
				return mapdata.Packed{}, err
			}
			return data.Pack(ctx, scene.Terrain, area.region(scene), progress)
		},
		Done: p.offer,
		Failed: func(err error) {
			p.show(i18n.T("Nothing can be packed."), sentenceOf(err))
			kit.ShowIf(p.download, errors.Is(err, mapdata.ErrNothingToPack))
		},
	})
}

func (p *packDialog) offer(packed mapdata.Packed) {
	size := i18n.T("The scene will hold %s: %s.", elevation.FormatBytes(packed.AllBytes()), packed.Contents())
	if len(p.Scene().Terrain) > 0 {
		size += " " + i18n.T("It replaces what was packed before.")
	}
	p.packed = packed
	kit.ShowIf(p.download, len(packed.Shares.Lacking()) > 0)
	p.show(size, packed.Shares.Gaps())
	p.pack.Enable()
}

func (p *packDialog) show(size, warning string) {
	p.size.SetText(size)
	p.warning.SetText(warning)
}

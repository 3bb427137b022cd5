package terrainpanel

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/elevation"
)

const packSlot = "pack terrain"

// packDialog packs ahead of being asked, so that it can tell the true size.
type packDialog struct {
	*shell.Shell
	area           area
	packed         elevation.Packed
	size           *widget.Label
	warning        *kit.Note
	pack, download *kit.Button
}

func showPack(s *shell.Shell) {
	var dialog *kit.Dialog
	title := i18n.T("Pack for the field")
	p := &packDialog{Shell: s, area: area{marginM: elevation.DefaultMarginM}, size: kit.Paragraph(""), warning: kit.NewNote("", theme.ColorNameWarning)}
	p.size.TextStyle.Bold = true
	p.pack = kit.MainButton(i18n.T("Pack"), nil, func() {
		if kit.CommitFocused(s.Window.Canvas()); p.pack.Disabled() {
			return // a margin was still being typed, and the size is out of date
		}
		dialog.Close()
		s.Doc.Edit(title, p.packed.Into(s.Scene()))
		s.Notify(p.packed.Summary() + " " + i18n.T("Save the scene to keep it."))
	})
	p.download = kit.NewButton(i18n.T("Download the missing terrain…"), theme.DownloadIcon(), "", func() {
		dialog.Close()
		OfferDownload(s, p.area.region(s.Scene()))
	})
	rows, _ := p.area.form([]areaKind{wholeScene, alongLinks}, p.measure)
	content := container.NewVBox(
		kit.Paragraph(i18n.T("The terrain is copied into the scene's file, which then gives the same results on any computer, with no network. Basemaps are not packed.")),
		rows, p.size, p.warning, container.NewHBox(p.download))
	dialog = kit.ShowDialog(s.Window, title, fyne.NewSize(520, 310), content, kit.NewButton(i18n.T("Cancel"), nil, "", func() { dialog.Close() }), p.pack)
	dialog.OnClosed = func() { s.Jobs.Cancel(packSlot) }
	p.measure()
}

func (p *packDialog) measure() {
	p.show(i18n.T("Working out the size…"), "")
	p.pack.Disable()
	p.download.Hide()
	area, scene := p.area, p.Scene()
	shell.Start(p.Shell, jobs.Job[elevation.Packed]{
		Slot: packSlot, Title: i18n.T("Pack for the field"),
		Work: func(ctx context.Context, progress work.Progress) (elevation.Packed, error) {
			ground, err := p.Workspace.Terrain(scene)
			if err != nil {
				return elevation.Packed{}, err
			}
			return elevation.Pack(ctx, ground, area.region(scene), progress)
		},
		Done: p.offer,
		Failed: func(err error) {
			p.show(i18n.T("Nothing can be packed."), sentenceOf(err))
			kit.ShowIf(p.download, errors.Is(err, elevation.ErrNothingToPack))
		},
	})
}

func (p *packDialog) offer(packed elevation.Packed) {
	size, warning := i18n.T("The scene will hold %s of terrain.", elevation.FormatBytes(packed.Bytes)), ""
	if len(p.Scene().Terrain) > 0 {
		size += " " + i18n.T("It replaces what was packed before.")
	}
	if packed.KnownShare < 1 {
		warning = i18n.T("It covers about %d %% of the area; the rest has no terrain yet.", int(packed.KnownShare*100))
	}
	p.packed = packed
	kit.ShowIf(p.download, packed.KnownShare < 1)
	p.show(size, warning)
	p.pack.Enable()
}

func (p *packDialog) show(size, warning string) {
	p.size.SetText(size)
	p.warning.SetText(warning)
}

package imports

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/importer"
)

const (
	saintPetersburgSlot = "saint petersburg"
	shortfallBanner     = "part of the list"
)

func (f feature) saintPetersburgFeed() fetch {
	address := f.Preferences().SaintPetersburgAddress()
	return func(ctx context.Context, loader importer.Loader) ([]importer.Source, error) {
		return loader.LoadSaintPetersburg(ctx, address)
	}
}

// loadSaintPetersburg needs no preview: the nodes arrive switched off, the user's edits stay, and one
// undo takes it all back.
func (f feature) loadSaintPetersburg() { f.takeSaintPetersburg(attempt{}) }

func (f feature) takeSaintPetersburg(a attempt) {
	a.base = f.Scene()
	get, options := f.saintPetersburgFeed(), importer.Options{AdoptRegion: len(a.base.Nodes) == 0} // which has nothing to retune
	title := i18n.T("Saint Petersburg nodes")
	shell.Start(f.Shell, jobs.Job[attempt]{
		Slot: saintPetersburgSlot, Title: title,
		Work: func(ctx context.Context, progress work.Progress) (attempt, error) {
			a := a.advance(ctx, get, options, importer.Loader{Progress: progress})
			return a, a.err
		},
		Done: func(a attempt) {
			if f.Scene() != a.base { // the user has edited it during the download
				f.takeSaintPetersburg(a)
				return
			}
			accept(f.Shell, title, a.preview)
			f.offerRegion(a.preview)
			f.Banner(shortfallBanner, a.batches[0].Paging.Shortfall()) // which no preview has said
		},
		Failed: func(err error) {
			kit.Ask(f.Window, title, i18n.T("Nothing has been imported.")+"\n\n"+kit.Problem(err), kit.Cancel(),
				kit.Answer{Label: i18n.T("Change the address…"), Do: f.askAddress}, kit.Answer{Label: i18n.T("Try again"), Do: f.loadSaintPetersburg})
		},
	})
}

// offerRegion leaves a change of region to the user, since it retunes their own nodes too.
func (f feature) offerRegion(p *importer.Preview) {
	region := p.OtherRegion
	if !region.Set || region.Value == f.Scene().Region {
		return
	}
	label := i18n.T("Change the scene's region to %v", region.Value)
	f.Banner(saintPetersburgSlot, p.RegionWarning(), kit.Answer{Label: label, Do: func() {
		f.Banner(saintPetersburgSlot, "")
		f.Doc.Edit(label, f.Scene().With(func(s *model.Scene) { s.Region = region.Value }))
	}})
}

// saintPetersburgRow holds the feed's address, and the way in with a preview and its choices.
func (f feature) saintPetersburgRow(leave func()) fyne.CanvasObject {
	feed := kit.NewField("", func(text string) error {
		text = strings.TrimSpace(text)
		if text != "" && !strings.HasPrefix(text, "https://") && !strings.HasPrefix(text, "http://") {
			return i18n.Errorf("an address begins with https:// or http://")
		}
		f.UpdatePreferences(func(p *workspace.Preferences) { p.EtoHostURL = text })
		return nil
	})
	feed.Reset(f.Preferences().EtoHostURL)
	feed.SetPlaceholder(importer.SaintPetersburgFeed)
	preview := kit.NewButton(i18n.T("Preview…"), nil, i18n.T("Download the list, and choose what to take from it."), func() {
		if feed.Commit() {
			leave()
			showPreview(f.Shell, i18n.T("Saint Petersburg nodes"), f.saintPetersburgFeed())
		}
	})
	return kit.Row(i18n.T("Saint Petersburg feed"), i18n.T("Leave it empty for the built-in address."),
		container.NewBorder(nil, nil, nil, container.NewVBox(preview), feed))
}

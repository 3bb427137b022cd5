// Package terrainpanel is the ground in the window: getting, managing and packing terrain, maps and
// land cover, the basemaps, and the user's consent to go online.
package terrainpanel

import (
	"context"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"meshplan/app/jobs"
	"meshplan/app/linkwords"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
)

// settleTime is how long the map must rest before work that depends on the view begins.
const settleTime = 350 * time.Millisecond

type feature struct {
	*shell.Shell
	kept     *memory
	basemaps *basemaps
	page     *page    // nil until it is first opened
	manager  *manager // likewise

	lack      string // what is assumed for want of terrain; empty if none is missing
	lackTimer *time.Timer
	passing   bool // files are being handed on to the other features
}

// memory is what outlasts a change of language, theme or units.
type memory struct {
	// current is the feature of the shell as it is built now. Work on the data folder serves any
	// scene, so it goes on through a rebuild, and reports there.
	current *feature
	cover   bool    // the layer of land cover is on
	choice  *choice // nil until the page is first opened
}

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	f := &feature{Shell: s, kept: shell.Kept[memory](s)}
	f.kept.current = f
	s.Reopen(pageID, f.openPage)
	s.Reopen(storedKey, f.showManager)
	f.basemaps = newBasemaps(f)
	followView(s)
	s.Add(shell.SceneMenu,
		shell.Command{Group: 3, Label: i18n.T("Get terrain and maps…"), Do: f.showPage},
		shell.Command{Group: 3, Label: i18n.T("Add terrain or map files…"), Do: f.askFiles},
		shell.Command{Group: 3, Label: i18n.T("Stored terrain and maps"), Do: f.showManager},
		shell.Command{Group: 3, Label: i18n.T("Pack for the field…"), Do: f.showPack},
		shell.Command{
			Group: 3, Label: onlineLabel.String(),
			Checked: func() bool { return s.Preferences().Online }, Do: func() { setOnline(s, !s.Preferences().Online) },
		})
	s.OnDrop(f.takeDropped)
	s.On(shell.LinksChanged, f.findLack)
	s.On(shell.TerrainChanged, f.findDamage)
	s.On(shell.Opened, func() { f.setLack("") })
	s.OnRetire(f.stopLackTimer)
	fyne.CurrentApp().Lifecycle().SetOnEnteredForeground(f.rescan)
}

const lackKey = "missing terrain"

func (f *feature) findLack() {
	if table := f.Links(); table != nil {
		shell.Follow(f.Shell, jobs.Job[string]{Slot: lackKey, Done: f.setLack,
			Work: func(context.Context, work.Progress) (string, error) { return lackOf(table), nil }})
	}
}

// lackOf says what is assumed where nodes or links have no terrain.
func lackOf(table *link.Table) string {
	known := func(site *link.Site) bool {
		_, ok := table.Ground.HeightM(site.At)
		return ok
	}
	state := table.Terrain()
	if state == link.Complete && slices.ContainsFunc(table.Sites, func(site *link.Site) bool { return !known(site) }) {
		state = link.Missing
		if slices.ContainsFunc(table.Sites, known) {
			state = link.Partial
		}
	}
	return linkwords.TerrainWarning(state, table.Scene.Model)
}

// setLack waits for the end of a drag, since a banner would shift the map under the pointer.
func (f *feature) setLack(text string) {
	f.stopLackTimer()
	f.lack = text
	if f.Map.Dragging() {
		f.lackTimer = time.AfterFunc(settleTime, func() { fyne.Do(func() { f.setLack(f.lack) }) })
		return
	}
	f.Banner(lackKey, text,
		kit.Answer{Label: i18n.T("Download…"), Do: f.showForScene},
		kit.Answer{Label: i18n.T("Add files…"), Do: f.askFiles})
}

func (f *feature) showForScene() {
	f.openPage()
	f.page.choose(wholeScene)
}

func (f *feature) stopLackTimer() {
	if f.lackTimer != nil {
		f.lackTimer.Stop()
	}
}

// findDamage tells of stored files that cannot be read, since coarser terrain may stand in for them unseen.
func (f *feature) findDamage() {
	const key = "damaged terrain"
	shell.Follow(f.Shell, jobs.Job[int]{
		Slot: key,
		Work: func(context.Context, work.Progress) (int, error) {
			data, err := f.Workspace.MapData()
			if err != nil {
				return 0, err
			}
			return len(data.Problems()), nil
		},
		Done: func(count int) {
			text := ""
			if count > 0 {
				text = i18n.T("Some stored map data cannot be read, and is left out.")
			}
			f.Banner(key, text, kit.Answer{Label: i18n.T("What is stored"), Do: f.showManager})
		},
	})
}

// rescan picks up what was changed by hand or by another program while the user was away, a
// withdrawn consent included.
func (f *feature) rescan() {
	if saved, err := f.Workspace.Preferences(); err == nil && !saved.Online && f.Preferences().Online {
		f.UpdatePreferences(func(p *workspace.Preferences) { p.Online = false })
	}
	shell.Follow(f.Shell, jobs.Job[bool]{
		Slot: "rescan terrain",
		Work: func(context.Context, work.Progress) (bool, error) {
			data, err := f.Workspace.MapData()
			return err == nil && data.Refresh(), nil // the session has already told of that error
		},
		Done: func(changed bool) {
			f.relist()
			if changed {
				f.ReloadTerrain()
			}
		},
	})
}

// relist brings the lists of what is stored up to date.
func (f *feature) relist() {
	f.findDamage()
	f.basemaps.list()
	if f.manager != nil {
		f.manager.list()
	}
}

package terrainpanel

import (
	"context"
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"github.com/paulmach/orb/maptile"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/cause"
	"meshplan/storage/elevation"
	"meshplan/storage/mapdata"
)

var onlineLabel = i18n.Msg("Go online as the map moves")

// setOnline withdraws the consent to go online, or asks for it.
func setOnline(s *shell.Shell, online bool) {
	set := func() { s.UpdatePreferences(func(p *workspace.Preferences) { p.Online = online }) }
	if !online {
		set()
		return
	}
	kit.Ask(s.Window, i18n.T("Go online?"),
		i18n.T("As you move the map, Meshplan will fetch the terrain in view from %s, and the tiles of any online basemap that you choose from its server.",
			hostOf(s.Preferences().TerrainAddress()))+"\n\n"+
			i18n.T("Those servers see your IP address and the places that you look at. Your scene is never sent. You can switch this off in the Scene menu."),
		kit.Answer{Label: i18n.T("Stay offline")}, kit.Answer{Label: i18n.T("Go online"), Do: set})
}

// hostOf leaves out the rest of an address, which may hold a key.
func hostOf(address string) string {
	if server, err := elevation.NewServer(address); err == nil {
		return server.Host()
	}
	return i18n.T("the terrain server")
}

// onlineCheck shows the consent, and never a tick that the user has yet to confirm.
func onlineCheck(s *shell.Shell) *kit.CheckBox {
	check := kit.NewCheckBox(onlineLabel.String(), nil)
	show := func() { kit.SetCheck(check, s.Preferences().Online, false) }
	check.OnChanged = func(online bool) {
		setOnline(s, online)
		show()
	}
	s.On(shell.PreferencesChanged, show)
	show()
	return check
}

const viewKey = "terrain in view"

// follower fetches the terrain in view while the user agrees to it.
type follower struct {
	*shell.Shell
	address string // empty while offline
	viewer  *elevation.Viewer
}

func followView(s *shell.Shell) {
	f := &follower{Shell: s}
	s.Map.OnMoved(f.moved)
	s.On(shell.Opened, f.moved)
	s.On(shell.PreferencesChanged, func() {
		address := ""
		if s.Preferences().Online {
			address = s.Preferences().TerrainAddress()
		}
		if address != f.address {
			f.connect(address)
		}
	})
}

func (f *follower) connect(address string) {
	f.Jobs.Cancel(viewKey)
	f.Banner(viewKey, "")
	f.address, f.viewer = address, nil
	if address == "" {
		return
	}
	store, storeErr := f.Workspace.Elevation()
	server, err := elevation.NewServer(address)
	if err := errors.Join(storeErr, err); err != nil {
		f.fail(err)
		return
	}
	f.viewer = store.Viewer(server)
	f.moved()
}

func (f *follower) moved() {
	if f.viewer != nil {
		shell.Start(f.Shell, jobs.Job[struct{}]{Slot: viewKey, Done: func(struct{}) { f.load() },
			Work: func(ctx context.Context, _ work.Progress) (struct{}, error) {
				return struct{}{}, jobs.Pause(ctx, settleTime)
			}})
	}
}

func (f *follower) load() {
	viewer, ground, inView := f.viewer, f.Terrain(), f.Map.Camera().Tiles(elevation.MaxViewTiles)
	shell.Start(f.Shell, jobs.Job[bool]{
		Slot: viewKey, Title: i18n.T("Loading the terrain in view"), Failed: f.fail,
		Work: func(ctx context.Context, _ work.Progress) (bool, error) {
			known := func(tile maptile.Tile) bool { return mapdata.WellKnown(ground, terrain.Region{tile.Bound()}) }
			changed, err := viewer.Load(ctx, slices.DeleteFunc(inView, known))
			if changed { // also when the view has moved on
				fyne.Do(f.ReloadTerrain)
			}
			return changed, err
		},
		Done: func(changed bool) {
			if changed {
				f.Banner(viewKey, "")
			}
		},
	})
}

func (f *follower) fail(err error) {
	f.Banner(viewKey, i18n.T("The terrain in view cannot be loaded: %v", cause.Text(err)),
		kit.Answer{Label: i18n.T("Try again"), Do: func() { f.connect(f.address) }},
		kit.Answer{Label: i18n.T("Go offline"), Do: func() { setOnline(f.Shell, false) }})
}

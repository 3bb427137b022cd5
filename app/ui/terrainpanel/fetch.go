package terrainpanel

import (
	"context"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/elevation"
	"meshplan/storage/tiles"
)

const downloadSlot = "download terrain"

func openServer(ws *workspace.Workspace, address string) (*elevation.Store, *tiles.Server, error) {
	store, err := ws.Elevation()
	if err != nil {
		return nil, nil, err
	}
	server, err := elevation.NewServer(address)
	return store, server, err
}

func planFor(ws *workspace.Workspace, region terrain.Region, zoom int) (elevation.Plan, error) {
	store, err := ws.Elevation()
	if err != nil {
		return elevation.Plan{}, err
	}
	return store.Plan(region, zoom)
}

// downloadJob fetches a plan. It outlasts the scene and the shell, since its tiles serve any scene.
func downloadJob(s *shell.Session, plan elevation.Plan) jobs.Job[elevation.Downloaded] {
	address := s.Preferences().TerrainAddress()
	return jobs.Job[elevation.Downloaded]{
		Slot: downloadSlot, Title: i18n.T("Downloading terrain"),
		Work: func(ctx context.Context, progress work.Progress) (elevation.Downloaded, error) {
			store, server, err := openServer(s.Workspace, address)
			if err != nil {
				return elevation.Downloaded{}, err
			}
			defer s.Later(s.ReloadTerrain) // what arrived before a failure or Cancel is kept
			return store.Download(ctx, server, plan, progress)
		},
		Done: func(got elevation.Downloaded) { s.Shell().Notify(got.Summary()) },
	}
}

// OfferDownload says how much terrain a region lacks, and downloads it if the user agrees.
func OfferDownload(s *shell.Shell, region terrain.Region) {
	title := i18n.T("Download terrain")
	shell.Run(s, title, func(context.Context, work.Progress) (elevation.Plan, error) {
		return planFor(s.Workspace, region, elevation.DefaultZoom)
	}, func(plan elevation.Plan) {
		if len(plan.Missing) == 0 {
			s.Notify(plan.Summary())
			return
		}
		kit.Ask(s.Window, title, plan.Summary()+" "+sourceNote(s), kit.Cancel(),
			kit.Answer{Label: i18n.T("Download"), Do: func() { jobs.Follow(s.Jobs, downloadJob(s.Session, plan)) }})
	})
}

func sourceNote(s *shell.Shell) string {
	return i18n.T("The tiles come from %s, and stay on this computer.", hostOf(s.Preferences().TerrainAddress()))
}

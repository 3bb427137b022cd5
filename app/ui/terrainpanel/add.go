package terrainpanel

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/basemap"
	"meshplan/storage/cause"
	"meshplan/storage/elevation"
)

// sorted is files by what they hold.
type sorted map[elevation.Content][]string

// identify looks into files away from the window's goroutine, since one may be a large folder.
func (f *feature) identify(paths []string, done func(*feature, sorted)) {
	jobs.Start(f.Jobs, jobs.Job[sorted]{
		Slot: "identify " + paths[0], Title: i18n.T("Reading files"),
		Done: func(files sorted) { done(f.kept.current, files) },
		Work: func(context.Context, work.Progress) (sorted, error) {
			files := sorted{}
			for _, path := range paths {
				maps, onlyMaps := elevation.MapsIn(path)
				files[elevation.Basemap] = append(files[elevation.Basemap], maps...)
				if !onlyMaps {
					content := elevation.Identify(path)
					files[content] = append(files[content], path)
				}
			}
			return files, nil
		},
	})
}

func (f *feature) takeDropped(paths []string) (left []string) {
	if f.passing {
		return paths
	}
	f.identify(paths, func(f *feature, files sorted) {
		f.add(files[elevation.Terrain], files[elevation.Basemap])
		f.passing = true
		defer func() { f.passing = false }()
		f.Drop(files[elevation.Other])
	})
	return nil
}

func (f *feature) askFiles() {
	f.ChooseFile(kit.FileRequest{Title: i18n.T("Add terrain, a map or land cover: SRTM, GeoTIFF, MBTiles, PMTiles or a folder"), Folders: true}, func(path string) {
		f.identify([]string{path}, func(f *feature, files sorted) {
			// The store says what is wrong with the other files.
			f.add(append(files[elevation.Terrain], files[elevation.Other]...), files[elevation.Basemap])
		})
	})
}

// onAdded is told the names and the boxes of what a job has stored.
type onAdded func(names []string, boxes []orb.Bound)

// add stores files that came together. Each job's remark replaces the last, so it names all that has arrived.
func (f *feature) add(terrain, maps []string) {
	var arrived []string
	done := func(names []string, boxes []orb.Bound) {
		arrived = append(arrived, names...)
		f.kept.current.added(arrived, boxes)
	}
	f.addTerrain(terrain, done)
	f.addBasemaps(maps, done)
}

func (f *feature) addTerrain(paths []string, done onAdded) {
	if len(paths) == 0 {
		return
	}
	jobs.Start(f.Jobs, jobs.Job[elevation.Added]{
		Slot: "add " + paths[0], Title: i18n.T("Adding terrain"),
		Work: func(ctx context.Context, progress work.Progress) (elevation.Added, error) {
			store, err := f.Workspace.Elevation()
			if err != nil {
				return elevation.Added{}, err
			}
			return store.Add(ctx, paths, progress)
		},
		Done: func(added elevation.Added) {
			var names []string
			var boxes []orb.Bound
			for _, item := range added.Items {
				names, boxes = append(names, item.Name), append(boxes, item.Bound)
			}
			f.ReloadTerrain()
			done(names, boxes)
			skipped := slices.DeleteFunc(added.Skipped, elevation.IsMap) // those are added as maps
			if len(skipped) > 0 {
				kit.Inform(f.Window, i18n.T("Some files were skipped"), fyne.NewSize(560, 260),
					kit.Column(kit.Paragraph(kit.Bulleted(answer.Each(skipped, cause.Text)))))
			}
		},
	})
}

func (f *feature) addBasemaps(paths []string, done onAdded) {
	library := f.Workspace.Basemaps(f.Preferences())
	for _, path := range paths {
		jobs.Start(f.Jobs, jobs.Job[basemap.Entry]{
			Slot: "add " + path, Title: i18n.T("Adding a basemap"),
			Work: func(ctx context.Context, progress work.Progress) (basemap.Entry, error) {
				return library.AddFile(ctx, path, "", progress)
			},
			Done: func(entry basemap.Entry) {
				if entry.Vector {
					f.kept.current.basemaps.useRelief() // a raster map would hide it
					f.ReloadTerrain()
				} else {
					f.kept.current.basemaps.use(entry)
				}
				done([]string{entry.Name}, []orb.Bound{entry.Bound})
				if entry.Damage != nil {
					f.kept.current.Notify(entry.Warning())
				}
			},
		})
	}
}

// added says what arrived, and goes there unless the scene has a place of its own or the map is inside it already.
func (f *feature) added(names []string, boxes []orb.Bound) {
	const mostNames = 4
	if len(names) > mostNames {
		names = append(slices.Clip(names[:mostNames-1]), i18n.T("%d more", len(names)-mostNames+1))
	}
	f.Notify(i18n.T("Added to the data folder: %s", strings.Join(names, ", ")))
	f.relist()
	if f.kept.choice != nil && f.kept.choice.failure != nil {
		f.downloadEnded(false, nil) // files take the place of a download that failed
	}
	box, camera := around(boxes), f.Map.Camera()
	if box.IsZero() || len(f.Scene().Placed()) > 0 || f.Scene().Centre.Set {
		return
	}
	if !geo.Contains(box, camera.Middle()) || camera.Fitted(box).Zoom > camera.Zoom {
		f.Map.Fit(box)
	}
}

// around is the box that holds some others, or zero for none.
func around(boxes []orb.Bound) orb.Bound {
	var points []orb.Point
	for _, box := range boxes {
		if box.Right()-box.Left() >= 180 { // its corners would be joined the short way round
			return box
		}
		if !box.IsZero() {
			points = append(points, box.Min, box.Max)
		}
	}
	if len(points) == 0 {
		return orb.Bound{}
	}
	return geo.Bound(points)
}

package mappicture

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/app/workspace"
	"meshplan/canvas/ground"
	"meshplan/model"
	"meshplan/model/places"
	"meshplan/storage/basemap"
)

// Ground gathers what the map of a scene is made of, for the window, a PNG and the report alike. It opens files,
// so it may be slow. What cannot be used, now or when it is drawn, is left out and told to failed.
func Ground(w *workspace.Workspace, p workspace.Preferences, scene *model.Scene, failed func(error)) ground.Sources {
	sources := ground.Sources{Places: gazetteer{}, Failed: failed}
	// Whoever calculates the links tells of a file that these two cannot read.
	sources.Terrain, _ = w.Terrain(scene)
	sources.Vector, _ = w.Maps(scene)
	if p.Basemap == "" {
		return sources
	}
	sources.Basemap = ground.Basemap{Name: p.Basemap, Unshaded: p.BasemapUnshaded}
	shown, shownErr := w.Basemaps(p).Open(p.Basemap, p.Online)
	stored, storedErr := w.Basemaps(p).Open(p.Basemap, false)
	if err := cmp.Or(shownErr, storedErr); err != nil {
		failed(sources.Basemap.Failure(err))
		return sources
	}
	sources.Basemap.Credit = cmp.Or(shown.Attribution(), p.Basemap)
	sources.Basemap.Picture, sources.Basemap.Stored = picturesOf(shown), picturesOf(stored)
	return sources
}

func picturesOf(source basemap.Source) ground.Pictures {
	return func(ctx context.Context, id maptile.Tile, sidePx int) (*image.RGBA, error) {
		picture, err := source.Tile(ctx, id, sidePx)
		if errors.Is(err, basemap.ErrNoTile) {
			return nil, nil
		}
		return picture, err
	}
}

// gazetteer names the ground from the built-in list of towns.
type gazetteer struct{}

func (gazetteer) Credit() string { return places.Credit }

func (gazetteer) Within(box orb.Bound, most int) (towns []ground.Place) {
	for _, town := range places.Towns(box, most) {
		towns = append(towns, ground.Place{At: town.At, Names: town.Names, Population: town.Population})
	}
	return towns
}

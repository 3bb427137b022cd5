package terrainpanel

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/draw"
	"sync"

	"fyne.io/fyne/v2"
	"github.com/paulmach/orb/maptile"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/relief"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/basemap"
)

const basemapKey = "basemap"

// look is the preferences that decide the picture of the ground. The zero look is the relief alone.
type look struct {
	library        basemap.Library
	name           string
	online, shaded bool
}

func lookOf(s *shell.Shell) look {
	p := s.Preferences()
	if p.Basemap == "" {
		return look{}
	}
	return look{s.Workspace.Basemaps(p), p.Basemap, p.Online, !p.BasemapUnshaded}
}

// open gives the map the preferred basemap.
func (b *basemaps) open() {
	l := lookOf(b.Shell)
	b.look = l
	b.Banner(basemapKey, "")
	b.Map.SetBasemap(shell.Basemap{}) // at once, in case the consent was withdrawn
	if b.Jobs.Cancel(basemapKey); l.name == "" {
		return
	}
	dark := kit.Dark()
	var once sync.Once // one banner, however many tiles fail
	failed := func(err error) { once.Do(func() { fyne.Do(func() { b.fail(l, err) }) }) }
	jobs.Start(b.Jobs, jobs.Job[basemap.Source]{
		Slot: basemapKey, Failed: failed,
		Work: func(context.Context, work.Progress) (basemap.Source, error) { return l.library.Open(l.name, l.online) },
		Done: func(source basemap.Source) {
			b.Map.SetBasemap(shell.Basemap{
				Credit: cmp.Or(source.Attribution(), l.name),
				Tiles: func(under canvas.TileSource, ground *terrain.Map) canvas.TileSource {
					return painter{source, under, ground, l.shaded, dark, failed}.tile
				},
			})
		},
	})
}

func (b *basemaps) fail(l look, err error) {
	if l == b.look {
		b.Banner(basemapKey, i18n.T("The relief stands in for %s: %v", l.name, err),
			kit.Answer{Label: i18n.T("Try again"), Do: b.open}, kit.Answer{Label: i18n.T("Keep the relief"), Do: b.useRelief})
	}
}

// painter makes a basemap's tiles for the map, with the relief wherever it has none or is transparent.
type painter struct {
	source       basemap.Source
	relief       canvas.TileSource
	ground       *terrain.Map
	shaded, dark bool
	failed       func(error)
}

func (p painter) tile(ctx context.Context, tile maptile.Tile) (*image.RGBA, error) {
	picture, err := p.source.Tile(ctx, tile, canvas.TileSize) // a copy of our own, to shade
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		if !errors.Is(err, basemap.ErrNoTile) {
			p.failed(err)
		}
		return p.relief(ctx, tile)
	}
	if p.dark {
		relief.Dim(picture)
	}
	if picture.Opaque() {
		if p.shaded {
			relief.Shade(picture, p.ground, tile)
		}
		return picture, nil
	}
	under, err := p.relief(ctx, tile)
	if err == nil {
		draw.Draw(under, under.Rect, picture, image.Point{}, draw.Over)
	}
	return under, err
}

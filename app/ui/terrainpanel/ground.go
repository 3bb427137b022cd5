package terrainpanel

import (
	"context"
	"errors"
	"slices"

	"meshplan/app/jobs"
	"meshplan/app/mappicture"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas/ground"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/basemap"
)

const basemapKey = "basemap"

// look is the preferences that decide the basemap. The zero look is none.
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
	return look{library: s.Workspace.Basemaps(p), name: p.Basemap, online: p.Online, shaded: !p.BasemapUnshaded}
}

// open gives the map the preferred basemap.
func (b *basemaps) open() {
	b.look = lookOf(b.Shell)
	b.Banner(basemapKey, "")
	if shown := b.Map.Ground(); shown.Basemap.Name != "" {
		shown.Basemap = ground.Basemap{} // at once, in case the consent was withdrawn
		b.Map.SetGround(shown)
	}
	b.gather()
}

// gather gives the map its ground as the files now have it, unless that is what it shows.
func (b *basemaps) gather() {
	l, preferences, scene := b.look, b.Preferences(), b.Scene()
	failed := func(err error) { b.Later(func() { b.fail(l, err) }) }
	shell.Start(b.Shell, jobs.Job[ground.Sources]{
		Slot: basemapKey,
		Work: func(context.Context, work.Progress) (ground.Sources, error) {
			return mappicture.Ground(b.Workspace, preferences, scene, failed), nil
		},
		Done: func(sources ground.Sources) {
			shown := b.Map.Ground()
			sources.Cover = shown.Cover
			if shown.Failed == nil || shown.Terrain != sources.Terrain || !slices.Equal(shown.Vector, sources.Vector) ||
				shown.Basemap.Name != sources.Basemap.Name {
				b.Map.SetGround(sources)
			}
		},
	})
}

func (b *basemaps) fail(l look, err error) {
	switch {
	case !errors.As(err, new(ground.BasemapError)):
		b.Warn(err)
	case l == b.look:
		b.Banner(basemapKey, sentenceOf(err),
			kit.Answer{Label: i18n.T("Try again"), Do: b.open}, kit.Answer{Label: i18n.T("Keep the relief"), Do: b.useRelief})
	}
}

// coverCheck switches the layer of land cover.
func (b *basemaps) coverCheck(kept *memory) *kit.CheckBox {
	show := func(on bool) {
		sources := b.Map.Ground()
		sources.Cover, kept.cover = on, on
		b.Map.SetGround(sources)
	}
	check := kit.NewCheckBox(i18n.T("Land cover"), show)
	if kept.cover {
		kit.SetCheck(check, true, false)
		show(true)
	}
	return check
}

package mapdata

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/vectormap"
	"meshplan/model/work"
	"meshplan/storage/basemap"
	"meshplan/storage/elevation"
	"meshplan/storage/fetch"
	"meshplan/storage/landcover"
	"meshplan/storage/tiles"
)

// Protomaps' map of the planet: a mirror with a steady address, and the list of its daily builds.
const (
	mirrorAddress = "https://data.source.coop/protomaps/openstreetmap/v4.pmtiles"
	buildsAddress = "https://build-metadata.protomaps.dev/builds.json"
	buildsFolder  = "https://build.protomaps.com/"
)

// MapAddresses returns the user's address alone or, given none, the built-in ones.
func MapAddresses(own string) []string {
	if own != "" {
		return []string{own}
	}
	return []string{mirrorAddress, buildsAddress}
}

// maxMapTiles bounds one download or packed map at zoom 14. It is about 500 km square at 45°.
const maxMapTiles = 100_000

func mapTiles(region terrain.Region, zoom int) (maptile.Set, error) {
	set, ok := tiles.Covering(region, zoom, maxMapTiles<<(2*min(max(zoom-landcover.MapZoom, 0), 1)))
	if !ok {
		return nil, i18n.Errorf("the area is too large, at more than %d map tiles; choose a smaller one, or only the links", maxMapTiles)
	}
	return set, nil
}

func (f *Folder) planMap(ctx context.Context, r Request, part *Part) error {
	missing, err := mapTiles(r.Region, landcover.MapZoom)
	if err != nil {
		return err
	}
	stored, _ := f.Maps(r.Packed) // what cannot be used is fetched
	for _, tile := range tiles.InFileOrder(missing) {
		if ctx.Err() == nil && anyHas(stored, tile) {
			delete(missing, tile)
		}
	}
	part.Stored = len(missing) == 0
	if part.Stored {
		return nil
	}
	var firstFailure error
	for _, address := range r.From.Maps {
		cut := mapCut{folder: f, stored: stored}
		err := cut.open(ctx, r, address)
		if err == nil {
			err = cut.locate(missing)
		}
		if err == nil {
			cut.describe(part)
			return nil
		}
		firstFailure = cmp.Or(firstFailure, err)
	}
	return firstFailure
}

// mapCut is the tiles that are to be cut from a map on a server.
type mapCut struct {
	folder  *Folder
	stored  []*basemap.Vector
	file    *fetch.File
	archive *tiles.Archive
	spans   map[maptile.Tile]fetch.Span
	parts   *fetch.Parts
}

func (c *mapCut) open(ctx context.Context, r Request, address string) (err error) {
	if list, _, _ := strings.Cut(address, "?"); strings.HasSuffix(list, ".json") {
		if address, err = latestBuild(ctx, r, address); err != nil {
			return err
		}
	}
	server, err := r.server(address)
	if err != nil {
		return err
	}
	c.file, err = server.Open(ctx, address, tiles.ArchiveHeadBytes)
	if errors.Is(err, fetch.ErrNotFound) {
		return i18n.Errorf("the server %s has no map at this address (HTTP 404)", server.Host())
	}
	if err != nil {
		return err
	}
	c.archive, err = tiles.OpenArchive(c.file.At(ctx), c.file.Bytes())
	if err == nil && !c.archive.Info().Vector {
		err = i18n.Errorf("it is not a vector map")
	}
	return blame(server, err)
}

// blame leaves a failure of the connection as it is.
func blame(server fetch.Server, err error) error {
	if _, lost := errors.AsType[fetch.Unreachable](err); lost || err == nil || errors.Is(err, fetch.ErrChanged) {
		return err
	}
	return server.Blame(err)
}

// latestBuild returns the address of the newest map of version 4 in a list. The files of a list other
// than Protomaps' own lie beside it.
func latestBuild(ctx context.Context, r Request, address string) (string, error) {
	server, err := r.server(address)
	if err != nil {
		return "", err
	}
	text, err := server.Get(ctx, address, nil)
	if err != nil {
		return "", err
	}
	var builds []struct{ Key, Version string }
	_ = json.Unmarshal(text, &builds) // anything else lists no builds
	latest := ""
	for _, build := range builds {
		if strings.HasPrefix(build.Version, "4.") && !strings.ContainsAny(build.Key, `/\`) {
			latest = max(latest, build.Key)
		}
	}
	if latest == "" {
		return "", server.Blame(i18n.Errorf("it lists no Protomaps map of version 4"))
	}
	if address == buildsAddress {
		address = buildsFolder
	}
	list, _ := url.Parse(address) // the server has checked it
	return list.ResolveReference(&url.URL{Path: latest}).String(), nil
}

// locate finds the missing tiles that the server has, and all above them, so that the new map is whole by itself.
func (c *mapCut) locate(missing maptile.Set) error {
	lastZoom, finest := maptile.Zoom(c.archive.Info().MaxZoom), maptile.Set{}
	for tile := range missing {
		for tile.Z > lastZoom {
			tile = tile.Parent()
		}
		finest[tile] = true
	}
	if lastZoom < landcover.MapZoom {
		maps.DeleteFunc(finest, func(tile maptile.Tile, _ bool) bool { return anyHas(c.stored, tile) })
	}
	c.spans = map[maptile.Tile]fetch.Span{}
	if err := c.find(finest); err != nil {
		return err
	}
	maps.DeleteFunc(finest, func(tile maptile.Tile, _ bool) bool { return c.spans[tile].Length == 0 })
	return c.find(tiles.WithAncestors(finest))
}

func (c *mapCut) find(wanted maptile.Set) error {
	for _, tile := range tiles.InFileOrder(wanted) {
		if _, found := c.spans[tile]; found {
			continue
		}
		span, err := c.archive.Locate(tile)
		if err != nil && !errors.Is(err, tiles.ErrNoTile) {
			return blame(c.file.Server, err)
		}
		if span.Length > 0 {
			c.spans[tile] = span
		}
	}
	return nil
}

func (c *mapCut) describe(part *Part) {
	part.Host = c.file.Host()
	if len(c.spans) > 0 {
		c.parts = c.file.Parts(c.folder.unfinished(), slices.Collect(maps.Values(c.spans)))
		part.Bytes, part.fetch = c.parts.MissingBytes(), c.fetch
	}
}

func (c *mapCut) fetch(ctx context.Context, progress work.Progress) (got elevation.Downloaded, err error) {
	got.Bytes, err = c.parts.Fetch(ctx, progress.Part(0, 0.95))
	if errors.Is(err, fetch.ErrChanged) {
		c.parts.Discard()
	}
	if err != nil {
		return got, err
	}
	sound, damage := c.check(ctx, progress.Part(0.95, 1))
	if ctx.Err() != nil {
		return got, ctx.Err()
	}
	if len(sound) > 0 {
		extract := tiles.Extract{Of: c.archive.Info(), Tiles: sound, From: c.parts}
		middle := extract.Bound().Center()
		name := fmt.Sprintf("area %.2f %.2f", middle.Lat(), geo.WrapLon(middle.Lon()))
		if _, err := c.folder.library.Keep(name, extract); err != nil {
			return got, err
		}
	}
	c.parts.Discard()
	return got, damage
}

// check decodes every tile, and returns those that are worth keeping and the first fault. With no sound
// tile at the last zoom, that is none.
func (c *mapCut) check(ctx context.Context, progress work.Progress) (sound map[maptile.Tile]fetch.Span, damage error) {
	all := maptile.Set{}
	for tile := range c.spans {
		all[tile] = true
	}
	ids := tiles.InFileOrder(all)
	faults := make([]error, len(ids))
	err := work.Each(ctx, len(ids), progress, func(i int) error {
		data, err := c.archive.TileIn(c.parts, c.spans[ids[i]])
		if err == nil {
			_, err = vectormap.Decode(ids[i], data)
		}
		faults[i] = err
		return nil
	})
	if err != nil {
		return nil, err
	}
	sound, lastZoom, anyFine := maps.Clone(c.spans), ids[len(ids)-1].Z, false
	for i, id := range ids {
		if faults[i] == nil {
			anyFine = anyFine || id.Z == lastZoom
			continue
		}
		delete(sound, id)
		damage = cmp.Or(damage, c.file.Blame(i18n.Errorf("tile %s: %v", tiles.Name(id), faults[i])))
	}
	if !anyFine {
		return nil, damage
	}
	return sound, damage
}

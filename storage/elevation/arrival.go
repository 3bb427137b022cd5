package elevation

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
	"meshplan/storage/tiles"
)

// arrival is one item on its way into the store.
type arrival struct {
	origin string // what the user gave
	name   string
	// One of these is set: a file to copy, a GeoTIFF to rearrange, or some tiles of a folder.
	open     func() (io.ReadCloser, error)
	unwieldy *geoTIFF
	tiles    []maptile.Tile

	staged, home string
}

// gather works out the items that some paths stand for, and refuses what is plainly not elevation.
func gather(paths []string) ([]arrival, error) {
	var arrivals []arrival
	for _, path := range paths {
		found, err := arrivalsAt(path)
		if err != nil {
			return nil, cannotAdd(context.Background(), path, err)
		}
		for _, a := range found {
			// Single tiles of one folder make one item.
			if at := slices.IndexFunc(arrivals, func(b arrival) bool { return b.tiles != nil && b.origin == a.origin }); at >= 0 {
				arrivals[at].tiles = append(arrivals[at].tiles, a.tiles...)
			} else {
				arrivals = append(arrivals, a)
			}
		}
	}
	return arrivals, nil
}

func arrivalsAt(path string) ([]arrival, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return fileArrivals(path)
	}
	var arrivals []arrival
	for _, inside := range findElevation(path) {
		found, err := fileArrivals(inside)
		if err != nil && inside != path {
			err = i18n.Errorf("%s: %v", filepath.Base(inside), err)
		}
		if err != nil {
			return nil, err
		}
		arrivals = append(arrivals, found...)
	}
	if len(arrivals) == 0 {
		return nil, i18n.Errorf("the folder holds no elevation files and no Z/X/Y tiles")
	}
	return arrivals, nil
}

// fileArrivals takes a file, or a folder of tiles.
func fileArrivals(path string) ([]arrival, error) {
	full, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if folder, tile, ok := tiles.ParsePath(full); ok {
		return []arrival{{origin: string(folder), name: visibleName(filepath.Base(string(folder)), TerrariumFolder), tiles: []maptile.Tile{tile}}}, nil
	}
	kind, err := identify(path)
	if err != nil {
		return nil, err
	}
	a := arrival{origin: path, name: visibleName(filepath.Base(full), kind)}
	switch kind {
	case SRTM:
		return srtmArrivals(path)
	case TerrariumFolder:
		for tile, err := range tiles.Dir(path).All() {
			if a.tiles = append(a.tiles, tile); err != nil {
				return nil, err
			}
		}
		return []arrival{a}, nil
	case GeoTIFF:
		g, err := readGeoTIFF(path) // a refusal need not wait for gigabytes to be copied
		if err != nil {
			return nil, err
		}
		if g.unwieldy() {
			a.unwieldy = g
			return []arrival{a}, nil
		}
	}
	a.open = func() (io.ReadCloser, error) { return os.Open(path) }
	return []arrival{a}, nil
}

// srtmArrivals unpacks tiles, which can then be read a few rows at a time.
func srtmArrivals(path string) ([]arrival, error) {
	hgts, err := findHGTs(path)
	var arrivals []arrival
	for _, h := range hgts {
		if _, err := h.source(); err != nil {
			return nil, err
		}
		arrivals = append(arrivals, arrival{origin: path, name: visibleName(h.name, SRTM), open: func() (io.ReadCloser, error) {
			stream, err := h.open(0)
			return readCloser{io.LimitReader(stream, h.bytes+1), stream}, err
		}})
	}
	return arrivals, err
}

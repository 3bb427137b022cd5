package elevation

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
	"meshplan/storage/geotiff"
	"meshplan/storage/landcover"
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

// gathering works out the items that some paths stand for, and refuses what is plainly not elevation.
type gathering struct {
	store    *Store
	arrivals []arrival
	skipped  []error
}

func (s *Store) gather(paths []string) (gathering, error) {
	g := gathering{store: s}
	for _, path := range paths {
		if err := g.takePath(path); err != nil {
			return g, cannotAdd(context.Background(), path, err)
		}
	}
	if len(g.arrivals) == 0 && len(g.skipped) > 0 {
		return g, i18n.Errorf("nothing was added: %v", g.skipped[0])
	}
	return g, nil
}

func (g *gathering) takePath(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return g.take(path, false)
	}
	found := findElevation(path)
	if len(found) == 0 {
		return i18n.Errorf("the folder holds no elevation files and no Z/X/Y tiles")
	}
	for _, inside := range found {
		err := g.take(inside, inside != path)
		if err != nil && inside != path {
			err = i18n.Errorf("%s: %v", filepath.Base(inside), err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// take passes over what is published beside heights, and over the pictures in a folder.
func (g *gathering) take(path string, inFolder bool) error {
	found, err := fileArrivals(path)
	if err == nil && inFolder && isOtherThanCover(g.store, path) {
		err = landcover.ErrNotCover
	}
	if isCompanion(path) {
		err = errCompanion
	}
	if errors.Is(err, errCompanion) || (inFolder && isPicture(err)) {
		g.skipped = append(g.skipped, i18n.Errorf("%s is skipped: %v", filepath.Base(path), err))
		return nil
	}
	for _, a := range found {
		// Single tiles of one folder make one item.
		at := slices.IndexFunc(g.arrivals, func(b arrival) bool { return b.tiles != nil && b.origin == a.origin })
		if at >= 0 {
			g.arrivals[at].tiles = append(g.arrivals[at].tiles, a.tiles...)
		} else {
			g.arrivals = append(g.arrivals, a)
		}
	}
	return err
}

func isOtherThanCover(s *Store, path string) bool {
	head, _ := tiles.Head(path) // a folder of tiles has none
	return geotiff.IsTIFF(head) && errors.Is(s.inspect(path).Err, landcover.ErrNotCover)
}

func isPicture(err error) bool {
	pictures := []error{geotiff.ErrPicture, landcover.ErrNotCover, errBasemap, errVectorMap}
	return slices.ContainsFunc(pictures, func(kind error) bool { return errors.Is(err, kind) })
}

var errCompanion = i18n.Errorf("by its name it holds a mask, a count, errors or slopes that come with elevation, not the heights")

// companionEndings are those of ALOS AW3D30, ASTER GDEM, Copernicus DEM, NASADEM, TanDEM-X and ArcticDEM, and the
// usual names of what is derived from heights.
const companionEndings = `msk stk num swb att edm flm hem wbm acm src amp am2 com cov lsm err
	count mad mindate maxdate datamask matchtag bitmask browse ortho hillshade slope aspect`

func isCompanion(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	stem, isTIFF := strings.TrimSuffix(name, filepath.Ext(name)), strings.HasPrefix(filepath.Ext(name), ".tif")
	at := strings.LastIndexAny(stem, "_-.")
	return isTIFF && at >= 0 && slices.Contains(strings.Fields(companionEndings), stem[at+1:])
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
			a.tiles = append(a.tiles, tile)
			if err != nil {
				return nil, err
			}
		}
		return []arrival{a}, nil
	case GeoTIFF:
		file, err := openTIFF(path) // a refusal need not wait for gigabytes to be copied
		if err != nil {
			return nil, err
		}
		if landcover.MayBe(file) {
			break
		}
		g, err := heightsOf(file)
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

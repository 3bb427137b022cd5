package mapdata

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/basemap"
	"meshplan/storage/landcover"
)

// Kind is one of the three kinds of data about a place.
type Kind uint8

// The kinds.
const (
	Terrain Kind = iota
	Map
	Cover
	kinds
)

// Kinds lists them all.
func Kinds() []Kind { return []Kind{Terrain, Map, Cover} }

// String is the kind's name in flags and JSON.
func (k Kind) String() string { return [kinds]string{"terrain", "map", "cover"}[k] }

// Label is the kind's name for people.
func (k Kind) Label() string {
	return [kinds]i18n.Msg{i18n.Msg("Terrain"), i18n.Msg("Map"), i18n.Msg("Land cover")}[k].String()
}

// Shares is how much of a region has each kind of data, from 0 to 1. Cover counts files only: a map
// gives some too, but leaves much of its own area unmapped.
type Shares [kinds]float64

// Lacking lists the kinds that are not complete.
func (s Shares) Lacking() []Kind {
	return slices.DeleteFunc(Kinds(), func(k Kind) bool { return s[k] == 1 })
}

// Shares estimates, from indexes alone, how much of a region a scene has data for.
func (f *Folder) Shares(packed []model.TerrainBlob, region terrain.Region) Shares {
	ground, _ := f.Ground(packed) // what cannot be used does not count
	maps, _ := f.Maps(packed)
	files := coverFiles(ground)
	return Shares{
		Terrain: ground.KnownShare(region),
		Map: shareOf(region, func(p orb.Point) bool {
			return anyHas(maps, maptile.At(p, landcover.MapZoom))
		}),
		Cover: shareOf(region, func(p orb.Point) bool {
			return slices.ContainsFunc(files, func(file landcover.File) bool { return file.Holds(p.Bound().Pad(1e-5)) })
		}),
	}
}

func anyHas(maps []*basemap.Vector, tile maptile.Tile) bool {
	return slices.ContainsFunc(maps, func(m *basemap.Vector) bool { return m.Has(tile) })
}

func coverFiles(ground *terrain.Map) (files []landcover.File) {
	for _, source := range ground.CoverSources(landcover.World) {
		if file, ok := landcover.FileOf(source); ok {
			files = append(files, file)
		}
	}
	return files
}

// shareOf tests about 256 points, spread evenly over a region.
func shareOf(region terrain.Region, has func(orb.Point) bool) float64 {
	const probes = 256
	side := max(1, int(math.Sqrt(probes/float64(max(len(region), 1)))))
	var found, all float64
	for i := 0; i < len(region); i += 1 + len(region)/probes {
		box := region[i]
		for j := range side * side {
			east, north := (float64(j%side)+0.5)/float64(side), (float64(j/side)+0.5)/float64(side)
			lat, lon := box.Bottom()+north*(box.Top()-box.Bottom()), box.Left()+east*(box.Right()-box.Left())
			all++
			if has(geo.At(lat, geo.WrapLon(lon))) {
				found++
			}
		}
	}
	return found / max(all, 1)
}

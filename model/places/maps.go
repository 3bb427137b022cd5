package places

// A map of a country holds millions of tiles, so it is never read whole. A search reads a square of the finest
// tiles around its focus, where nothing is thinned, and wider squares of coarser ones, which still have the
// villages. Only the names are kept, for a limited number of tiles.

import (
	"cmp"
	"context"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/vectormap"
)

const (
	finestZoom  = 14
	keptTiles   = 8192
	mostInATile = 200
)

// squares are 55, 170 and 460 km wide at 45° of latitude.
var squares = []struct {
	zoom  maptile.Zoom
	tiles int // along a side
}{{finestZoom, 32}, {12, 24}, {10, 16}}

// Finder knows the gazetteer and some maps. It is safe for concurrent use.
type Finder struct {
	maps  []vectormap.Source
	named *lru.Cache[tileKey, []Place]
	sites *lru.Cache[orb.Point, Whereabouts]
}

type tileKey struct {
	source int
	id     maptile.Tile
}

// NewFinder reads nothing until it is asked.
func NewFinder(maps ...vectormap.Source) *Finder {
	named, _ := lru.New[tileKey, []Place](keptTiles) // fails only for a size below 1
	sites, _ := lru.New[orb.Point, Whereabouts](256)
	return &Finder{maps: maps, named: named, sites: sites}
}

// Maps returns the maps that the finder was made with.
func (f *Finder) Maps() []vectormap.Source { return f.maps }

// placesIn returns what a tile names. A damaged tile names nothing: whoever draws the map reports it.
func (f *Finder) placesIn(key tileKey) []Place {
	named, kept := f.named.Get(key)
	if kept {
		return named
	}
	data, err := f.maps[key.source].Read(key.id)
	if err != nil {
		return nil
	}
	if tile, err := vectormap.DecodePlaces(key.id, data); err == nil {
		named = namedIn(tile)
	}
	f.named.Add(key, named)
	return named
}

func namedIn(tile *vectormap.Tile) (named []Place) {
	for class := vectormap.City; class >= vectormap.Peak; class-- {
		for _, feature := range tile.Of(class) {
			if feature.Names == (vectormap.Names{}) || len(named) == mostInATile {
				continue
			}
			named = append(named, Place{
				At: geo.Snap(tile.Place(feature.Min)), Names: feature.Names, Class: class, HeightM: float64(feature.HeightM),
				keys: Keys(feature.Names.Local, feature.Names.English, feature.Names.Russian), mapped: true,
			})
		}
	}
	return named
}

// eachMapped visits the places of the maps around a focus, the finest tiles first. A place may come several times.
func (f *Finder) eachMapped(ctx context.Context, focus model.Opt[orb.Point], visit func(*Place)) error {
	for source, m := range f.maps {
		for _, id := range searchedTiles(m.About(), focus) {
			if err := ctx.Err(); err != nil {
				return err
			}
			named := f.placesIn(tileKey{source, id})
			for i := range named {
				visit(&named[i])
			}
		}
	}
	return nil
}

// searchedTiles slides each square inside the map's bounds, so that a small map is searched whole from anywhere.
func searchedTiles(about vectormap.About, focus model.Opt[orb.Point]) (ids []maptile.Tile) {
	box := about.Bound
	if box.Left() >= box.Right() || box.Right() > 180 { // not stated, or across the 180th meridian
		box = orb.Bound{Min: geo.At(-90, -180), Max: geo.At(90, 180)}
	}
	for _, square := range squares {
		zoom := min(square.zoom, about.LastZoom)
		if len(ids) > 0 && ids[len(ids)-1].Z == zoom {
			continue
		}
		first, last := tileAt(box.LeftTop(), zoom), tileAt(box.RightBottom(), zoom)
		middle := tileAt(focus.Or(box.Center()), zoom)
		west, east := span(first.X, middle.X, last.X, square.tiles)
		north, south := span(first.Y, middle.Y, last.Y, square.tiles)
		for y := north; y <= south; y++ {
			for x := west; x <= east; x++ {
				ids = append(ids, maptile.New(x, y, zoom))
			}
		}
		if west == first.X && east == last.X && north == first.Y && south == last.Y {
			break
		}
	}
	return ids
}

// span is at most count numbers around a middle one, between first and last.
func span(first, middle, last uint32, count int) (from, to uint32) {
	start := max(int(first), min(int(middle)-count/2, int(last)-count+1))
	return uint32(start), min(uint32(start+count-1), last)
}

func tileAt(at orb.Point, zoom maptile.Zoom) maptile.Tile {
	x, y := geo.Mercator(at)
	side := float64(uint32(1) << zoom)
	return maptile.New(uint32(max(0, min(x*side, side-1))), uint32(max(0, min(y*side, side-1))), zoom)
}

// nearTile is a tile with the distance from a point to its edge.
type nearTile struct {
	tileKey
	distanceM float64
}

// tilesAround lists the finest tiles of the detailed maps within a distance of a point, the nearest first.
func (f *Finder) tilesAround(at orb.Point, reachM float64) (tiles []nearTile) {
	const coarsestZoom, mostEachWay = 12, 4 // coarser tiles lack tracks and hamlets
	for source, m := range f.maps {
		zoom := min(m.About().LastZoom, finestZoom)
		if zoom < coarsestZoom {
			continue
		}
		middle, last := tileAt(at, zoom), uint32(1)<<zoom-1
		west, east := span(0, middle.X, last, 2*mostEachWay+1)
		north, south := span(0, middle.Y, last, 2*mostEachWay+1)
		for y := north; y <= south; y++ {
			for x := west; x <= east; x++ {
				id := maptile.New(x, y, zoom)
				box := id.Bound()
				edge := geo.At(max(box.Bottom(), min(at.Lat(), box.Top())), max(box.Left(), min(at.Lon(), box.Right())))
				if distanceM := geo.DistanceM(at, edge); distanceM <= reachM {
					tiles = append(tiles, nearTile{tileKey{source, id}, distanceM})
				}
			}
		}
	}
	slices.SortStableFunc(tiles, func(a, b nearTile) int { return cmp.Compare(a.distanceM, b.distanceM) })
	return tiles
}

package landcover

// A vector map's areas are painted onto the points of a graticule, one tile at a time. An edge of a ring
// that crosses a row adds its direction, up or down, to the first point east of the crossing. Summed
// along the row, that gives each point's winding number, which is not zero inside the area.

import (
	"cmp"
	"iter"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/model/vectormap"
)

// MapZoom is the first zoom level at which every schema has all its woods and buildings.
const MapZoom = 14

// coverOf leaves out parks and cemeteries, which may be lawn or trees.
var coverOf = [vectormap.Classes]terrain.Cover{
	vectormap.Farmland: terrain.Bare, vectormap.Grass: terrain.Bare, vectormap.Scrub: terrain.Bare,
	vectormap.Wetland: terrain.Bare, vectormap.Rock: terrain.Bare, vectormap.Sand: terrain.Bare,
	vectormap.Ice:         terrain.Bare,
	vectormap.Residential: terrain.Built, vectormap.Industrial: terrain.Built, vectormap.Building: terrain.Built,
	vectormap.Forest: terrain.Trees,
	vectormap.Sea:    terrain.Water, vectormap.Lake: terrain.Water,
}

// FromMap returns the cover of a vector map, unless it ends before MapZoom. The version must change
// whenever its tiles do.
func FromMap(source vectormap.Source, version string, cache Cache) (_ terrain.CoverSource, ok bool) {
	about := source.About()
	bound := about.Bound
	if bound.Left() >= bound.Right() { // not stated, or across the antimeridian
		bound = World
	}
	m := &mapSampler{source: source}
	m.recent, _ = lru.New[maptile.Tile, *vectormap.Tile](2) // fails only for a size below one
	return terrain.CoverSource{
		Name: about.Name, Credit: about.Credit, Bound: bound,
		Reader: &reader{sampler: m, bound: bound, version: version, cache: cache},
	}, about.LastZoom >= MapZoom
}

type mapSampler struct {
	source vectormap.Source
	recent *lru.Cache[maptile.Tile, *vectormap.Tile] // for a pointer that moves over the map
}

func (m *mapSampler) sample(g graticule) (failure error) {
	const side = 1 << MapZoom
	xs, ys := make([]float64, len(g.lons)), make([]float64, len(g.lats))
	for i, lon := range g.lons {
		xs[i] = (lon/360 + 0.5) * side
	}
	for i, lat := range g.lats {
		ys[i] = (0.5 - geo.NorthingDeg(lat)/360) * side
	}
	for rows := range runsOf(ys) {
		for columns := range runsOf(xs) {
			tile, err := m.tile(maptile.New(columns.tile, rows.tile, MapZoom))
			failure = cmp.Or(failure, err)
			if tile != nil {
				g.paint(tile, columns, rows)
			}
		}
	}
	return failure
}

func (m *mapSampler) tile(id maptile.Tile) (*vectormap.Tile, error) {
	if tile, found := m.recent.Get(id); found {
		return tile, nil
	}
	tile, err := vectormap.Read(m.source, id)
	if err == nil {
		m.recent.Add(id, tile)
	}
	return tile, err
}

// run is the columns, or the rows, of a graticule that lie in one tile.
type run struct {
	tile   uint32
	first  int
	places []float32 // in the tile, from 0 to 1
}

// runsOf splits rising positions, in tiles, at the tiles' edges.
func runsOf(positions []float64) iter.Seq[run] {
	return func(yield func(run) bool) {
		for i := 0; i < len(positions); {
			r := run{tile: uint32(int(positions[i])), first: i}
			for ; i < len(positions) && uint32(int(positions[i])) == r.tile; i++ {
				r.places = append(r.places, float32(positions[i]-float64(r.tile)))
			}
			if !yield(r) {
				return
			}
		}
	}
}

// from returns the index of the first place at or past a position.
func (r run) from(position float32) int {
	index, _ := slices.BinarySearch(r.places, position)
	return index
}

func (g graticule) paint(tile *vectormap.Tile, columns, rows run) {
	stride := len(columns.places) + 1
	turns := make([]int32, stride*len(rows.places))
	for _, f := range tile.Features { // in the order in which they cover each other
		cover := coverOf[f.Class]
		if cover == terrain.UnknownCover {
			continue
		}
		left, right := columns.from(f.Min.X), columns.from(f.Max.X)
		top, bottom := rows.from(f.Min.Y), rows.from(f.Max.Y)
		if left == right || top == bottom {
			continue
		}
		for _, ring := range f.Parts {
			crossRows(ring, rows, func(row int, x float32, turn int32) {
				turns[row*stride+max(left, min(columns.from(x), right))] += turn
			})
		}
		for row := top; row < bottom; row++ {
			cells, winding := g.cells[(rows.first+row)*len(g.lons)+columns.first:], int32(0)
			for column := left; column < right; column++ {
				winding += turns[row*stride+column]
				if winding != 0 {
					cells[column] = cover
				}
			}
			clear(turns[row*stride+left : row*stride+right+1])
		}
	}
}

// crossRows reports where a ring's edges cross rows, and whether downwards (1) or upwards (−1).
func crossRows(ring []vectormap.Point, rows run, cross func(row int, x float32, turn int32)) {
	a := ring[len(ring)-1]
	rowA := rows.from(a.Y)
	for _, b := range ring {
		rowB, turn := rows.from(b.Y), int32(1)
		if rowB < rowA {
			turn = -1
		}
		for row := min(rowA, rowB); row < max(rowA, rowB); row++ {
			cross(row, a.X+(b.X-a.X)*(rows.places[row]-a.Y)/(b.Y-a.Y), turn)
		}
		a, rowA = b, rowB
	}
}

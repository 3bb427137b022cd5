package terrain

import (
	"encoding/binary"
	"sync"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"

	"meshplan/assets"
)

// OutlineCredit names the source of Land and Borders.
const OutlineCredit = "Natural Earth"

// Land returns the world's land at 1:50 million, cut at the antimeridian. Do not change it.
func Land() orb.MultiPolygon { return land() }

// Borders returns the borders between countries at 1:50 million. Do not change them.
func Borders() orb.MultiLineString { return borders() }

var (
	land    = sync.OnceValue(func() orb.MultiPolygon { return cutAtAntimeridian(decodeShapes(assets.Land)) })
	borders = sync.OnceValue(func() (lines orb.MultiLineString) {
		for _, line := range decodeShapes(assets.Borders)[0] {
			lines = append(lines, orb.LineString(line))
		}
		return lines
	})
)

// detailedLand is the land at 1:10 million.
func detailedLand() orb.MultiPolygon { return cutAtAntimeridian(decodeShapes(assets.DetailedLand)) }

// decodeShapes reads nested counts and steps from point to point, all as signed varints.
func decodeShapes(data []byte) orb.MultiPolygon {
	const unitsPerDegree = 500
	next := func() int64 {
		value, size := binary.Varint(data)
		data = data[size:]
		return value
	}
	var x, y int64
	shapes := make(orb.MultiPolygon, next())
	for i := range shapes {
		shapes[i] = make(orb.Polygon, next())
		for j := range shapes[i] {
			ring := make(orb.Ring, next())
			for k := range ring {
				x, y = x+next(), y+next()
				ring[k] = orb.Point{float64(x) / unitsPerDegree, float64(y) / unitsPerDegree}
			}
			shapes[i][j] = ring
		}
	}
	return shapes
}

// cutAtAntimeridian splits the polygons that run on past longitude 180.
func cutAtAntimeridian(polygons orb.MultiPolygon) orb.MultiPolygon {
	world := orb.Bound{Min: orb.Point{-180, -90}, Max: orb.Point{180, 90}}
	var cut orb.MultiPolygon
	for _, polygon := range polygons {
		if polygon.Bound().Right() <= 180 {
			cut = append(cut, polygon)
			continue
		}
		beyond := polygon.Clone()
		for _, ring := range beyond {
			for i := range ring {
				ring[i][0] -= 360
			}
		}
		cut = append(cut, clip.MultiPolygon(world, orb.MultiPolygon{polygon, beyond})...)
	}
	return cut
}

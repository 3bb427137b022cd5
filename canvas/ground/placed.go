package ground

import (
	"math"
	"slices"

	"github.com/paulmach/orb/maptile"

	"meshplan/canvas/paint"
	"meshplan/model/vectormap"
)

// placedTile is a vector tile laid over the one that is painted.
type placedTile struct {
	*vectormap.Tile
	source int
	corner paint.Point
	sidePx float64
}

func (t *placedTile) pixel(p vectormap.Point) paint.Point {
	return paint.Point{X: t.corner.X + float64(p.X)*t.sidePx, Y: t.corner.Y + float64(p.Y)*t.sidePx}
}

// corner is the sheet's top left in the pixels of the world.
func (s *sheet) corner() paint.Point {
	return paint.Point{X: float64(s.id.X), Y: float64(s.id.Y)}.Mul(float64(s.SidePx))
}

func (s *sheet) detailed() bool { return len(s.maps) > 0 && s.maps[0].ID.Z >= detailZoom }

func (s *sheet) place(source int, id maptile.Tile) (placed placedTile, found bool) {
	tile, err := s.atlas.read(tileKey{source, id})
	if err != nil {
		s.fail(s.Vector[source].About().Name, err)
	}
	sidePx := math.Ldexp(float64(s.SidePx), int(s.id.Z)-int(id.Z))
	corner := paint.Point{X: float64(id.X), Y: float64(id.Y)}.Mul(sidePx).Sub(s.corner())
	return placedTile{Tile: tile, source: source, corner: corner, sidePx: sidePx}, tile != nil && len(tile.Features) > 0
}

// readMaps finds the finest tiles for the sheet. Several maps may share it, as an extract is blank beyond its border.
func (s *sheet) readMaps() {
	var finest maptile.Zoom
	for i, source := range s.Vector {
		for _, id := range ancestors(source.About(), s.id, s.dataZoom()) {
			if t, found := s.place(i, id); found {
				s.maps, finest = append(s.maps, t), max(finest, min(id.Z, fullZoom))
				break
			}
		}
	}
	s.maps = slices.DeleteFunc(s.maps, func(t placedTile) bool { return t.ID.Z < finest })
	for _, t := range s.maps {
		s.credit(s.Vector[t.source].About().Credit)
	}
}

// borrowed are the classes that a walker needs a zoom or two before most maps have them.
var borrowed = []vectormap.Class{vectormap.Stream, vectormap.Path, vectormap.Track}

// borrowPaths reads the finest tiles for those classes. In a city that would take long, and add little.
func (s *sheet) borrowPaths() {
	const countryBytes = 600 << 10
	if s.zoom() < pathZoom || s.dataZoom() >= fullZoom {
		return
	}
	first, last := s.id.Range(fullZoom)
	var finest []placedTile
	for _, t := range s.maps {
		if s.Vector[t.source].About().LastZoom < fullZoom || bytesOf(t.Tile) > countryBytes {
			return
		}
		for y := first.Y; y <= last.Y; y++ {
			for x := first.X; x <= last.X; x++ {
				if fine, found := s.place(t.source, maptile.New(x, y, fullZoom)); found {
					finest = append(finest, fine)
				}
			}
		}
	}
	s.finest = finest
}

// distinct leaves out a tile that an earlier map also has, as a packed map has those of its original.
func distinct(tiles []placedTile) (kept []placedTile) {
	alike := func(a, b vectormap.Feature) bool { return a.Class == b.Class && a.Min == b.Min && a.Max == b.Max }
	for _, t := range tiles {
		same := func(other placedTile) bool {
			return other.ID == t.ID && slices.EqualFunc(other.Features, t.Features, alike)
		}
		if !slices.ContainsFunc(kept, same) {
			kept = append(kept, t)
		}
	}
	return kept
}

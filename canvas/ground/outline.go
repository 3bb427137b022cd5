package ground

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/canvas/paint"
	"meshplan/model/geo"
	"meshplan/model/terrain"
)

// hatchZoom is the zoom from which land without terrain is hatched, so that it is never taken for a plain.
const hatchZoom = 8

// borderZoom is the zoom from which borders are a map's, and not the outline's.
const borderZoom = 8.5

// line is a coast or a border on the unit square of Web Mercator.
type line struct {
	points []orb.Point
	box    orb.Bound
}

func project(points []orb.Point) line {
	projected := make(orb.LineString, len(points))
	for i, p := range points {
		projected[i][0], projected[i][1] = geo.Mercator(p)
	}
	return line{projected, projected.Bound()}
}

var coasts = sync.OnceValue(func() (lines []line) {
	for _, polygon := range terrain.Land() {
		for _, ring := range polygon {
			lines = append(lines, project(ring))
		}
	}
	return lines
})

var borders = sync.OnceValue(func() (lines []line) {
	for _, border := range terrain.Borders() {
		lines = append(lines, project(border))
	}
	return lines
})

// eachLine places the lines that come near the tile.
func (s *sheet) eachLine(lines []line, visit func([]paint.Point)) {
	corner, worldPx := s.corner(), s.worldPx()
	pixel := func(p orb.Point) paint.Point { return paint.Point{X: p.X(), Y: p.Y()}.Mul(worldPx).Sub(corner) }
	for _, l := range lines {
		if paint.Sees(s.Image.Rect, pixel(l.box.Min), pixel(l.box.Max), 1) {
			s.points = s.points[:0]
			for _, p := range l.points {
				s.points = append(s.points, pixel(p))
			}
			visit(s.points)
		}
	}
}

func (s *sheet) worldPx() float64 { return math.Ldexp(float64(s.SidePx), int(s.id.Z)) }

// outline is the ground where there is no terrain: blank under a detailed map, else the world's coasts.
func (s *sheet) outline() *image.RGBA {
	img, land := image.NewRGBA(s.Image.Rect), paint.Land.On(s.theme)
	if s.mapped {
		land = paper.On(s.theme)
	}
	if s.detailed() {
		draw.Draw(img, img.Rect, image.NewUniform(land), image.Point{}, draw.Src)
		return img
	}
	s.credit(terrain.OutlineCredit)
	draw.Draw(img, img.Rect, image.NewUniform(water.On(s.theme)), image.Point{}, draw.Src)
	surface := paint.On(img)
	s.eachLine(coasts(), surface.Outline)
	surface.Fill(land)
	if s.id.Z >= hatchZoom {
		const period = 16
		phase := int(s.id.X%period+s.id.Y%period) * s.SidePx
		for y := range s.SidePx {
			for x := period - 1 - (y+phase)%period; x < s.SidePx; x += period {
				if img.RGBAAt(x, y) == color.RGBA(land) {
					img.SetRGBA(x, y, color.RGBA(hatch.On(s.theme)))
				}
			}
		}
	}
	return img
}

// paintBorders draws countries while the outline is still fine enough to be true.
func (s *sheet) paintBorders() {
	if s.zoom() < borderZoom {
		s.eachLine(borders(), func(points []paint.Point) { s.surface.Stroke(points, paint.Pen{Width: s.Scale}) })
		s.surface.Fill(border.On(s.theme))
	}
}

package relief

import (
	"image"
	"image/color"
	imagedraw "image/draw"
	"math"
	"sync"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/canvas/draw"
	"meshplan/canvas/paint"
	"meshplan/model/geo"
	"meshplan/model/terrain"
)

// hatchZoom is the zoom from which land without terrain is hatched, so that it is never taken for a plain.
const hatchZoom = 8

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

// frame is a tile's box on the unit square.
type frame orb.Bound

func frameOf(tile maptile.Tile) frame {
	side := math.Exp2(-float64(tile.Z))
	corner := orb.Point{float64(tile.X) * side, float64(tile.Y) * side}
	return frame{corner, orb.Point{corner.X() + side, corner.Y() + side}}
}

func (f frame) pixel(p orb.Point) draw.Point {
	return draw.Point{X: p.X() - f.Min.X(), Y: p.Y() - f.Min.Y()}.Mul(size / (f.Max.X() - f.Min.X()))
}

func paintOutline(img *image.RGBA, tile maptile.Tile, p *palette) {
	f, shape := frameOf(tile), paint.On(img)
	for _, coast := range coasts() {
		if !coast.box.Intersects(orb.Bound(f)) {
			continue
		}
		var ring []paint.Point
		for _, point := range coast.points {
			ring = append(ring, f.pixel(point))
		}
		shape.Outline(ring)
	}
	imagedraw.Draw(img, img.Rect, image.NewUniform(p.sea), image.Point{}, imagedraw.Src)
	shape.Fill(p.land)
	for y := 0; y < size && tile.Z >= hatchZoom; y++ {
		for x := 15 - y%16; x < size; x += 16 {
			if img.RGBAAt(x, y) == color.RGBA(p.land) {
				img.SetRGBA(x, y, color.RGBA(p.hatch))
			}
		}
	}
}

// paintBorders draws countries while the outline is still fine enough to be true.
func paintBorders(img *image.RGBA, tile maptile.Tile, p *palette) {
	if tile.Z > hatchZoom {
		return
	}
	f, list := frameOf(tile), draw.List{Clip: img.Rect}
	for _, border := range borders() {
		for i := 1; i < len(border.points) && border.box.Intersects(orb.Bound(f)); i++ {
			list.Line(f.pixel(border.points[i-1]), f.pixel(border.points[i]), draw.Stroke{Colour: p.border, Width: 1})
		}
	}
	draw.Paint(img, &list)
}

package canvas

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/paulmach/orb/maptile"

	"meshplan/canvas/draw"
	"meshplan/canvas/ground"
)

// placedTile is a tile and its corners on the screen.
type placedTile struct {
	maptile.Tile
	topLeft, bottomRight draw.Point
}

// tiles lists the tiles that touch a box of pixels.
func (p projection) tiles(box image.Rectangle) []placedTile {
	zoom := p.tileZoom
	count, sidePx := math.Exp2(zoom), p.worldPx/math.Exp2(zoom)
	from, to := draw.At(box.Min).Add(p.origin).Mul(1/sidePx), draw.At(box.Max).Add(p.origin).Mul(1/sidePx)
	corner := func(x, y float64) draw.Point {
		return draw.At(draw.Point{X: x, Y: y}.Mul(sidePx).Round()).Sub(p.origin)
	}
	var tiles []placedTile
	for y := max(math.Floor(from.Y), 0); y < min(to.Y, count); y++ {
		for x := math.Floor(from.X); x < to.X; x++ {
			tile := maptile.New(uint32(x-count*math.Floor(x/count)), uint32(y), maptile.Zoom(zoom))
			tiles = append(tiles, placedTile{tile, corner(x, y), corner(x+1, y+1)})
		}
	}
	return tiles
}

// Tiles lists the tiles in view: those that the map draws, or coarser ones if they would be more than most.
func (c Camera) Tiles(most int) []maptile.Tile {
	for up := maptile.Zoom(0); ; up++ {
		set := maptile.Set{}
		for _, tile := range c.projection().tiles(c.screen()) {
			set[maptile.New(tile.X>>up, tile.Y>>up, tile.Z-up)] = true
		}
		if len(set) <= max(most, 1) {
			return slices.Collect(maps.Keys(set))
		}
	}
}

func (c Camera) grain() ground.Grain {
	p := c.projection()
	return ground.Grain{TileZoom: maptile.Zoom(p.tileZoom), SidePx: int(p.worldPx / math.Exp2(p.tileZoom)), Scale: c.Scale}
}

func idsOf(tiles []placedTile) []maptile.Tile {
	ids := make([]maptile.Tile, len(tiles))
	for i, tile := range tiles {
		ids[i] = tile.Tile
	}
	return ids
}

// draw fills a box with the best pictures of the ground that are at hand.
func (t *Tiles) draw(p *Pen, box image.Rectangle) {
	if box.Empty() {
		return
	}
	clip := p.List.Clip
	defer func() { p.List.Clip = clip }()
	p.List.Clip = box // a list cuts images and rectangles as it takes them
	for _, tile := range p.tiles(box) {
		if t.drawPart(p, tile, 0) {
			continue
		}
		up := maptile.Zoom(1)
		for up <= tile.Z && !t.drawPart(p, tile, up) {
			up++
		}
		if up > tile.Z {
			p.List.Rect(image.Rectangle{tile.topLeft.Round(), tile.bottomRight.Round()}, p.Theme.Background)
		}
		half := tile.bottomRight.Sub(tile.topLeft).Mul(0.5)
		for _, child := range tile.Children() {
			topLeft := tile.topLeft.Add(draw.Point{X: float64(child.X%2) * half.X, Y: float64(child.Y%2) * half.Y})
			t.drawPart(p, placedTile{child, topLeft, topLeft.Add(half)}, 0)
		}
	}
}

// drawPart fills a tile's place from its ancestor some levels up, if that is painted.
func (t *Tiles) drawPart(p *Pen, tile placedTile, up maptile.Zoom) bool {
	painted, found := t.cache.Peek(maptile.New(tile.X>>up, tile.Y>>up, tile.Z-up))
	if !found || painted.texture == nil {
		return false
	}
	side, inset := float64(painted.texture.Image.Rect.Dx()), 0.5
	if tile.bottomRight.Sub(tile.topLeft) == (draw.Point{X: side, Y: side}) && up == 0 {
		inset = 0
	}
	// Smoothing must not reach past the edge, where it would find a seam.
	part := (side - 2*inset) / float64(uint32(1)<<up)
	from := draw.Point{X: inset + part*float64(tile.X%(1<<up)), Y: inset + part*float64(tile.Y%(1<<up))}
	p.List.Image(painted.texture, from, from.Add(draw.Point{X: part, Y: part}), tile.topLeft, tile.bottomRight, draw.White)
	return true
}

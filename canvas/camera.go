// Package canvas is the map: where things are on it, what they look like, and what lies under the
// pointer. It turns a View into draw lists and knows nothing of windows.
package canvas

import (
	"image"
	"math"

	"github.com/paulmach/orb"

	"meshplan/canvas/draw"
	"meshplan/model/geo"
)

// TileSize is the side of a map tile in pixels.
const TileSize = 256

const (
	maxZoom    = 19
	maxFitZoom = 13

	// fitMarginUnits is the room that a fit leaves for names on the left and on the right.
	fitMarginUnits = 80
)

// Camera is the part of the world that the map shows, in Web Mercator.
type Camera struct {
	Centre draw.Point  // 0 to 1 from the west and from the north
	Zoom   float64     // the world is 256 · 2^Zoom units wide
	Size   image.Point // in device pixels
	Scale  float64     // device pixels per unit
}

// mercator projects a point onto the unit square.
func mercator(p orb.Point) draw.Point {
	x, y := geo.Mercator(p)
	return draw.Point{X: x, Y: y}
}

func unproject(p draw.Point) orb.Point {
	return geo.At(geo.NorthingLat((0.5-p.Y)*360), geo.WrapLon((p.X-0.5)*360))
}

// tileZoom is the zoom whose tiles are nearest to the screen's own resolution.
func (c Camera) tileZoom() float64 { return max(0, math.Round(c.Zoom+math.Log2(c.Scale))) }

// worldPx is the width of the world in device pixels. A tile's side is whole, so that it can show pixel for pixel.
func (c Camera) worldPx() float64 {
	return math.Round(TileSize*math.Exp2(c.Zoom-c.tileZoom())*c.Scale) * math.Exp2(c.tileZoom())
}

// origin is the world's pixel at the top left. It is whole, so that a pan moves pixels exactly.
func (c Camera) origin() image.Point {
	return c.Centre.Mul(c.worldPx()).Round().Sub(c.Size.Div(2))
}

// wrappedOrigin is where the origin lies in a backdrop of the screen's size that wraps round.
func (c Camera) wrappedOrigin() image.Point { return c.origin().Mod(c.screen()) }

// screen is the whole map, in its own pixels.
func (c Camera) screen() image.Rectangle { return image.Rectangle{Max: c.Size} }

// projection is a camera worked out for placing many points.
type projection struct {
	worldPx, tileZoom, centreX float64
	origin                     draw.Point
}

func (c Camera) projection() projection {
	return projection{worldPx: c.worldPx(), tileZoom: c.tileZoom(), centreX: c.Centre.X, origin: draw.At(c.origin())}
}

// place puts a point of the unit square on the turn of the globe that is nearest the centre.
func (p projection) place(unit draw.Point) draw.Point {
	unit.X -= math.Floor(unit.X - p.centreX + 0.5)
	return unit.Mul(p.worldPx).Sub(p.origin)
}

// beside moves a pixel to the turn of the globe that is nearest another, so that lines go the short way.
func (p projection) beside(pixel, other draw.Point) draw.Point {
	pixel.X -= p.worldPx * math.Floor((pixel.X-other.X)/p.worldPx+0.5)
	return pixel
}

// Pixel is where a point shows.
func (c Camera) Pixel(p orb.Point) draw.Point { return c.projection().place(mercator(p)) }

// Point is what shows at a pixel. Its longitude is within ±180 however far the map was panned.
func (c Camera) Point(pixel draw.Point) orb.Point {
	return unproject(pixel.Add(draw.At(c.origin())).Mul(1 / c.worldPx()))
}

// Middle is the point at the centre of the map.
func (c Camera) Middle() orb.Point { return unproject(c.Centre) }

// Bound is the box in view. Its east edge passes 180 where it crosses the antimeridian.
func (c Camera) Bound() orb.Bound {
	northWest, southEast := c.Point(draw.Point{}), c.Point(draw.At(c.Size))
	eastDeg := northWest.Lon() + 360*float64(c.Size.X)/c.worldPx()
	return orb.Bound{Min: geo.At(southEast.Lat(), northWest.Lon()), Max: geo.At(northWest.Lat(), eastDeg)}
}

// MetresPerPixel is the size of a device pixel on the ground at a point.
func (c Camera) MetresPerPixel(at orb.Point) float64 {
	return 360 * geo.MetresPerDegree * math.Cos(min(math.Abs(at.Lat()), geo.MercatorLatDeg)*math.Pi/180) / c.worldPx()
}

// Panned returns the camera with the map moved by some pixels.
func (c Camera) Panned(by draw.Point) Camera {
	c.Centre = c.Centre.Sub(by.Mul(1 / c.worldPx()))
	return c.Limited()
}

// Zoomed returns the camera at another zoom, with the point under a pixel staying there.
func (c Camera) Zoomed(zoom float64, fixed draw.Point) Camera {
	offset, before := fixed.Sub(draw.At(c.Size.Div(2))), c.worldPx()
	c.Zoom = c.LimitZoom(zoom)
	c.Centre = c.Centre.Add(offset.Mul(1/before - 1/c.worldPx()))
	return c.Limited()
}

// LookingAt returns the camera centred on a point.
func (c Camera) LookingAt(p orb.Point) Camera {
	c.Centre = mercator(p)
	return c.Limited()
}

// Fitted returns the camera that shows a box with room for labels around it, and for a legend of one line.
func (c Camera) Fitted(box orb.Bound) Camera { return c.FittedAbove(box, 0) }

// FittedAbove is Fitted with room for a legend of a known height.
func (c Camera) FittedAbove(box orb.Bound, legendPx int) Camera {
	const edgeUnits, scaleBarRowUnits = 24, 12
	southWest, northEast := mercator(box.Min), mercator(box.Max)
	room := func(sizePx int, marginUnits, span float64) float64 {
		return max(float64(sizePx)/c.Scale-marginUnits, float64(sizePx)/c.Scale/2) / (TileSize * span)
	}
	footUnits := min(max(float64(legendPx)/c.Scale, legendRowUnits+2)+scaleBarRowUnits, float64(c.Size.Y)/c.Scale/3)
	across := room(c.Size.X, 2*fitMarginUnits, northEast.X-southWest.X)
	down := room(c.Size.Y, 2*edgeUnits+footUnits, southWest.Y-northEast.Y)
	c.Centre, c.Zoom = southWest.Toward(northEast, 0.5), min(math.Log2(min(across, down)), maxFitZoom)
	return c.Limited().Panned(draw.Point{Y: -footUnits / 2 * c.Scale})
}

// LimitZoom keeps a zoom between the one at which the world fills the map and the closest.
func (c Camera) LimitZoom(zoom float64) float64 {
	const spare = 0.005 // for the rounding in worldPx
	return max(math.Log2(float64(max(c.Size.X, c.Size.Y, 1))/c.Scale/TileSize)+spare, min(zoom, maxZoom))
}

// Limited returns the camera with the world filling the map.
func (c Camera) Limited() Camera {
	c.Zoom = c.LimitZoom(c.Zoom)
	halfHeight := float64(c.Size.Y) / 2 / c.worldPx()
	c.Centre = draw.Point{X: c.Centre.X - math.Floor(c.Centre.X), Y: max(halfHeight, min(c.Centre.Y, 1-halfHeight))}
	return c
}

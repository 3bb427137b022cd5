package canvas

import (
	"image"
	"image/color"
	"math"

	"github.com/paulmach/orb"

	"meshplan/canvas/draw"
	"meshplan/canvas/paint"
	"meshplan/model"
	"meshplan/model/geo"
)

// Layer draws something on the map. It runs on the rendering goroutine, at any time and perhaps
// several times a frame, so it may read only values that no longer change.
type Layer func(*Pen)

// Pen draws at places on the earth. Widths and sizes are in display units, and are scaled for the screen.
type Pen struct {
	Theme  *Theme
	Camera Camera
	// List takes shapes in device pixels: place them with Pixel and size them with Px.
	List *draw.List

	projection
	layout *layout
	tint   tinter // nil where nodes have their usual colours
	// nameless leaves out the layout's names, which would not line up with those of a stretched backdrop.
	nameless bool
	named    []model.NodeID // by a layer
	ringed   []*model.Node  // so far; see nameRinged
}

// newPen draws the part of the screen that a piece holds, at the piece's place in the backdrop.
func newPen(camera Camera, theme *Theme, names *layout, piece draw.Piece) *Pen {
	list := &draw.List{Clip: piece.Screen.Add(piece.Shift)}
	p := &Pen{Theme: theme, Camera: camera, List: list, projection: camera.projection(), layout: names}
	p.origin = p.origin.Sub(draw.At(piece.Shift))
	return p
}

// Pixel is where a point shows.
func (p *Pen) Pixel(at orb.Point) draw.Point { return p.place(mercator(at)) }

// Pixels places a chain of points, each on the same turn of the globe as the one before.
func (p *Pen) Pixels(points ...orb.Point) []draw.Point {
	pixels := make([]draw.Point, len(points))
	for i, at := range points {
		pixels[i] = p.Pixel(at)
		if i > 0 {
			pixels[i] = p.beside(pixels[i], pixels[i-1])
		}
	}
	return pixels
}

// Px converts display units to device pixels.
func (p *Pen) Px(units float64) float64 { return units * p.Camera.Scale }

// Scaled converts a stroke from display units to device pixels.
func (p *Pen) Scaled(s draw.Stroke) draw.Stroke {
	return draw.Stroke{Colour: s.Colour, Width: p.Px(s.Width), Dash: p.Px(s.Dash)}
}

// Casing is the pale edge that lifts a stroke off the map.
func (p *Pen) Casing(s draw.Stroke) draw.Stroke {
	return draw.Stroke{Colour: draw.Fade(p.Theme.Halo, 0.85*float64(s.Colour.A)/255), Width: s.Width + 2.5}
}

// Line joins points.
func (p *Pen) Line(s draw.Stroke, points ...orb.Point) { p.List.Path(p.Pixels(points...), p.Scaled(s)) }

// Arrow joins two points with a cased line that has a head just short of the second one's marker.
func (p *Pen) Arrow(s draw.Stroke, from, to orb.Point) {
	ends := p.Pixels(from, to)
	length := ends[1].Sub(ends[0]).Len()
	if length < p.Px(12) {
		return
	}
	tip := ends[0].Toward(ends[1], 1-p.Px(10)/length)
	for _, stroke := range []draw.Stroke{p.Scaled(p.Casing(s)), p.Scaled(s)} {
		p.List.Line(ends[0], tip, stroke)
		p.List.Chevron(tip, tip.Sub(ends[0]), p.Px(5+1.5*s.Width), stroke)
	}
}

// Polygon fills and outlines an area.
func (p *Pen) Polygon(outline []orb.Point, fill color.NRGBA, s draw.Stroke) {
	pixels := p.Pixels(outline...)
	p.List.Fill(pixels, fill)
	p.List.Loop(pixels, p.Scaled(s))
}

// Circle outlines a radius on the ground.
func (p *Pen) Circle(centre orb.Point, radiusM float64, s draw.Stroke) {
	outline := make([]orb.Point, 90)
	for i := range outline {
		outline[i] = geo.Destination(centre, float64(i)*4, radiusM)
	}
	p.List.Loop(p.Pixels(outline...), p.Scaled(s))
}

// Ring outlines a circle of a fixed size on the screen.
func (p *Pen) Ring(centre orb.Point, radius float64, s draw.Stroke) {
	p.List.Ring(p.Pixel(centre), p.Px(radius), p.Scaled(s))
}

// Marker shows a symbol with a pale rim. Each colour and size is a texture, so do not animate them.
func (p *Pen) Marker(at orb.Point, shape draw.Shape, radius float64, fill color.NRGBA) {
	p.List.Symbol(p.Pixel(at), draw.Symbol{Shape: shape, RadiusPx: p.Px(radius), RimPx: p.Px(1.6), Fill: fill, Rim: p.Theme.Halo})
}

// Badge shows a digit or two on a coloured disc, offset from a point by display units.
func (p *Pen) Badge(at orb.Point, offset draw.Point, text string, fill color.NRGBA) {
	p.badge(p.Pixel(at).Add(offset.Mul(p.Camera.Scale)), text, fill)
}

func (p *Pen) badge(centre draw.Point, text string, fill color.NRGBA) {
	if !p.List.Sees(centre, p.Px(24)) {
		return
	}
	ink := paint.Legible(fill).On(paint.Light)
	digits := draw.TextStyle{SizePx: p.Px(10), Bold: true, Colour: ink}.Texture(text)
	radius := max(p.Px(7), float64(digits.Image.Rect.Dx())/2)
	p.List.Symbol(centre, draw.Symbol{RadiusPx: radius, RimPx: p.Px(1.2), Fill: fill, Rim: p.Theme.Halo})
	p.List.Sprite(digits, centre.Round().Sub(digits.Image.Rect.Size().Div(2)), draw.White)
}

// Label shows text on a halo, centred at an offset in display units from a point.
func (p *Pen) Label(at orb.Point, offset draw.Point, text string, ink color.NRGBA) {
	p.labelAt(p.Pixel(at).Add(offset.Mul(p.Camera.Scale)), text, ink)
}

// LabelSize is the size in device pixels of a Label.
func (p *Pen) LabelSize(text string) image.Point { return p.labelStyle(color.NRGBA{}).Size(text) }

func (p *Pen) labelStyle(ink color.NRGBA) draw.TextStyle {
	return draw.TextStyle{SizePx: p.Px(11.5), Bold: true, Colour: ink, Halo: p.Theme.Halo}
}

func (p *Pen) labelAt(centre draw.Point, text string, ink color.NRGBA) {
	if p.List.Sees(centre, p.Px(8*float64(len(text)))) {
		label := p.labelStyle(ink).Texture(text)
		p.List.Sprite(label, centre.Round().Sub(label.Image.Rect.Size().Div(2)), draw.White)
	}
}

// Names draws the nodes' names, for a layer that has drawn over them.
func (p *Pen) Names() { p.layout.drawNames(p) }

// Raster lays an image with even steps of latitude and longitude, north row first, over a box.
func (p *Pen) Raster(t *draw.Texture, box orb.Bound, opacity float64) {
	widthPx := (box.Max.Lon() - box.Min.Lon()) / 360 * p.worldPx
	left, size := p.Pixel(box.Center()).X-widthPx/2, draw.At(t.Image.Rect.Size())
	// Mercator stretches northwards, so the image goes on in strips that are each as good as even.
	strips := math.Ceil(min((box.Max.Lat()-box.Min.Lat())*64, 256))
	y := func(strip float64) float64 {
		return p.Pixel(geo.At(box.Max.Lat()-(box.Max.Lat()-box.Min.Lat())*strip/strips, 0)).Y
	}
	for strip := 0.0; strip < strips; strip++ {
		p.List.Image(t, draw.Point{Y: size.Y * strip / strips}, draw.Point{X: size.X, Y: size.Y * (strip + 1) / strips},
			draw.Point{X: left, Y: y(strip)}, draw.Point{X: left + widthPx, Y: y(strip + 1)}, draw.Fade(draw.White, opacity))
	}
}

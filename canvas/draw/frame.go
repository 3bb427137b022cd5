package draw

import (
	"cmp"
	"image"
	imagedraw "image/draw"
)

// Frame is one picture of the map, as changes to the one before.
//
// The still layers are kept in a backdrop of the frame's size that wraps round at its edges. A pan
// only moves Origin, and patches in the strips that came into view.
type Frame struct {
	Size    image.Point
	Origin  image.Point // the backdrop's pixel that shows at the top left
	Stretch Stretch     // of the backdrop on the screen; the zero value leaves it as it is
	Patches []*List     // drawn on the backdrop, in its own pixels
	Overlay *List       // drawn over it, for this frame only
}

// Stretch scales a picture about its top left corner, and then moves it.
type Stretch struct {
	Factor float64
	Shift  Point
}

// place returns where a box goes, in whole pixels, so that pieces meet exactly.
func (s Stretch) place(box image.Rectangle) image.Rectangle {
	corner := func(p image.Point) image.Point { return At(p).Mul(cmp.Or(s.Factor, 1)).Add(s.Shift).Round() }
	return image.Rectangle{Min: corner(box.Min), Max: corner(box.Max)}
}

// Covered is the part of the screen that the backdrop fills. The overlay must fill the rest.
func (f *Frame) Covered() image.Rectangle {
	screen := image.Rectangle{Max: f.Size}
	return f.Stretch.place(screen).Intersect(screen)
}

// Showing returns the list that puts the backdrop on the screen.
func (f *Frame) Showing(backdrop *Texture) *List {
	list := &List{Clip: image.Rectangle{Max: f.Size}}
	for _, piece := range f.Pieces(list.Clip) {
		from, to := piece.Screen.Add(piece.Shift), f.Stretch.place(piece.Screen)
		var inset Point
		if from.Size() != to.Size() { // smoothing must not reach past the edge
			inset = Point{X: 0.5, Y: 0.5}
		}
		list.Image(backdrop, At(from.Min).Add(inset), At(from.Max).Sub(inset), At(to.Min), At(to.Max), White)
	}
	return list
}

// Piece is a part of the screen that does not wrap in the backdrop.
type Piece struct {
	Screen image.Rectangle
	Shift  image.Point // from the screen to the backdrop
}

// Pieces cuts a rectangle of the screen where the backdrop wraps.
func (f *Frame) Pieces(screen image.Rectangle) []Piece {
	var pieces []Piece
	for _, wrap := range []image.Point{{}, {X: f.Size.X}, {Y: f.Size.Y}, f.Size} {
		shift := f.Origin.Sub(wrap)
		if part := screen.Intersect(image.Rectangle{Max: f.Size}.Sub(shift)); !part.Empty() {
			pieces = append(pieces, Piece{part, shift})
		}
	}
	return pieces
}

// Painter renders a run of frames on the processor. Its zero value is ready.
type Painter struct{ backdrop *image.RGBA }

// Render draws a frame into an image of the frame's size.
func (p *Painter) Render(frame *Frame, into *image.RGBA) {
	if p.backdrop == nil || p.backdrop.Rect != into.Rect {
		p.backdrop = image.NewRGBA(into.Rect)
	}
	for _, patch := range frame.Patches {
		Paint(p.backdrop, patch)
	}
	// The backdrop replaces the last frame, even where it is transparent.
	imagedraw.Draw(into, frame.Covered(), image.Transparent, image.Point{}, imagedraw.Src)
	Paint(into, frame.Showing(&Texture{Image: p.backdrop}))
	Paint(into, frame.Overlay)
}

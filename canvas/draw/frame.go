package draw

import (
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
	Patches []*List     // drawn on the backdrop, in its own pixels
	Overlay *List       // drawn over it, for this frame only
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
	for _, piece := range frame.Pieces(into.Rect) {
		imagedraw.Draw(into, piece.Screen, p.backdrop, piece.Screen.Min.Add(piece.Shift), imagedraw.Src)
	}
	Paint(into, frame.Overlay)
}

package draw

import "image"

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

// Package remote talks to the renderer, which is a process of its own because Fyne and Ebiten each
// want the main thread. Requests go to its standard input as gob; each is answered on its standard
// output by the bare RGBA pixels of one frame.
package remote

import (
	"image"
)

// Request is a draw.Frame with its textures replaced by their numbers.
type Request struct {
	Size, Origin image.Point
	Uploads      map[uint64]*image.RGBA
	Frees        []uint64
	Patches      []List
	Overlay      List
}

// List is a draw.List on the wire.
type List struct {
	Clip    image.Rectangle
	Batches []Batch
}

// Batch is a draw.Batch on the wire. Texture 0 is none.
type Batch struct {
	Texture uint64
	Smooth  bool
	Quads   []float32
}

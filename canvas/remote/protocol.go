// Package remote talks to the renderer, which is a process of its own because Fyne and Ebiten each
// want the main thread. Requests go to its standard input as gob; each is answered on its standard
// output by the bare RGBA pixels of one frame.
package remote

import (
	"image"
	"unsafe"
)

// Request is a draw.Frame with its textures replaced by their numbers.
type Request struct {
	Size     image.Point
	Uploads  map[uint64]*image.RGBA
	Frees    []uint64
	Patches  []List
	Backdrop List // its quads show the backdrop, and not a texture
	Overlay  List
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
	Quads   Floats
}

// Floats cross the pipe as they lie in memory, since both ends are on one machine. Gob would
// encode them one by one.
type Floats []float32

// GobEncode implements gob.GobEncoder.
func (f Floats) GobEncode() ([]byte, error) { return f.bytes(), nil }

// GobDecode implements gob.GobDecoder.
func (f *Floats) GobDecode(data []byte) error {
	*f = make(Floats, len(data)/4)
	copy(f.bytes(), data)
	return nil
}

func (f Floats) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(f))), 4*len(f))
}

package gpu

import (
	"errors"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"meshplan/canvas/draw"
	"meshplan/canvas/remote"
)

// strokeShader turns the distance from a stroke's middle into coverage; see draw.VertexFloats.
const strokeShader = `//kage:unit pixels
package main

func Fragment(_ vec4, uv vec2, colour vec4) vec4 {
	return colour * clamp(uv.y-abs(uv.x), 0, 1)
}
`

// blankShader draws nothing; see forgetUniforms.
const blankShader = `//kage:unit pixels
package main

func Fragment() vec4 { return vec4(0) }
`

// largestSprite is the height above which a texture stays out of Ebiten's atlas, which only ever grows.
const largestSprite = 128

// painter holds what lasts from frame to frame.
type painter struct {
	strokes, blank   *ebiten.Shader
	textures         map[uint64]*ebiten.Image
	backdrop, screen *ebiten.Image
	dot              *ebiten.Image
	frames           int
	pixels           []byte
	vertices         []ebiten.Vertex
	indices          []uint32
}

// paint returns the frame's pixels, which are good until the next call.
func (p *painter) paint(r *remote.Request) ([]byte, error) {
	if p.strokes == nil {
		strokes, strokesErr := ebiten.NewShader([]byte(strokeShader))
		blank, blankErr := ebiten.NewShader([]byte(blankShader))
		if err := errors.Join(strokesErr, blankErr); err != nil {
			return nil, err
		}
		p.strokes, p.blank, p.textures = strokes, blank, map[uint64]*ebiten.Image{}
		p.dot = ebiten.NewImageWithOptions(image.Rect(0, 0, 1, 1), &ebiten.NewImageOptions{Unmanaged: true})
	}
	p.forgetUniforms()
	p.resize(r.Size)
	for _, id := range r.Frees {
		p.textures[id].Deallocate()
		delete(p.textures, id)
	}
	for id, img := range r.Uploads {
		p.textures[id] = ebiten.NewImageFromImageWithOptions(img, &ebiten.NewImageFromImageOptions{Unmanaged: img.Rect.Dy() > largestSprite})
	}
	for _, patch := range r.Patches {
		p.drawList(p.backdrop, patch)
	}
	for _, batch := range r.Backdrop.Batches {
		p.drawImage(p.screen, batch, p.backdrop, ebiten.BlendCopy)
	}
	p.drawList(p.screen, r.Overlay)
	p.screen.ReadPixels(p.pixels)
	p.frames++
	if p.frames%4 == 0 {
		p.swapQueues()
	}
	return p.pixels, nil
}

// forgetUniforms changes the shader, which empties Ebiten's cache of uniforms. That cache points into
// a buffer that the next frame reuses, and only a window that shows empties it between frames.
func (p *painter) forgetUniforms() { p.dot.DrawRectShader(1, 1, p.blank, nil) }

// swapQueues makes Ebiten flush once more. It has two command queues, which take turns at each flush,
// and frees a queue's uploads only when that queue ends a frame. With one ReadPixels a frame, the
// queue that holds them never would.
func (p *painter) swapQueues() {
	p.forgetUniforms() // so that there is something to flush
	p.dot.ReadPixels(make([]byte, 4))
}

func (p *painter) resize(size image.Point) {
	if p.screen != nil {
		if p.screen.Bounds().Size() == size {
			return
		}
		p.screen.Deallocate()
		p.backdrop.Deallocate()
	}
	// Unmanaged images stay out of Ebiten's atlas, which would copy them at every change.
	box, unmanaged := image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true}
	p.backdrop, p.screen = ebiten.NewImageWithOptions(box, unmanaged), ebiten.NewImageWithOptions(box, unmanaged)
	p.pixels = make([]byte, 4*size.X*size.Y)
}

func (p *painter) drawList(whole *ebiten.Image, list remote.List) {
	target := whole.RecyclableSubImage(list.Clip)
	defer target.Recycle()
	for _, batch := range list.Batches {
		// Ebiten keeps a buffer as large as the largest call for each image.
		for quads := range slices.Chunk(batch.Quads, 1024*draw.QuadFloats) {
			batch.Quads = quads
			if batch.Texture == 0 {
				p.load(quads)
				target.DrawTrianglesShader32(p.vertices, p.indices, p.strokes, nil)
			} else {
				p.drawImage(target, batch, p.textures[batch.Texture], ebiten.BlendSourceOver)
			}
		}
	}
}

func (p *painter) drawImage(target *ebiten.Image, batch remote.Batch, source *ebiten.Image, blend ebiten.Blend) {
	options := ebiten.DrawTrianglesOptions{
		ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, Blend: blend, DisableMipmaps: true,
	}
	if batch.Smooth {
		options.Filter = ebiten.FilterLinear
	}
	p.load(batch.Quads)
	target.DrawTriangles32(p.vertices, p.indices, source, &options)
}

// load turns quads into the vertices and indices of the next call.
func (p *painter) load(quads []float32) {
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
	for v := quads; len(v) > 0; v = v[draw.VertexFloats:] {
		if first := uint32(len(p.vertices)); first%4 == 0 {
			p.indices = append(p.indices, first, first+1, first+2, first, first+2, first+3)
		}
		p.vertices = append(p.vertices, ebiten.Vertex{
			DstX: v[0], DstY: v[1], SrcX: v[2], SrcY: v[3], ColorR: v[4], ColorG: v[5], ColorB: v[6], ColorA: v[7],
		})
	}
}

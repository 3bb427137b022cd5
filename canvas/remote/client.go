package remote

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"image"
	"io"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"time"

	"meshplan/canvas/draw"
	"meshplan/model/i18n"
)

const (
	// A renderer that takes this long is taken for hung. Software OpenGL on a busy laptop needs seconds to start.
	frameTimeout = 10 * time.Second
	// textureBudgetBytes is what the renderer keeps of textures that the last frame did not use.
	textureBudgetBytes = 8 << 20
)

// Client is one running renderer. After an error it is dead: close it and start another.
type Client struct {
	process  *exec.Cmd
	requests *gob.Encoder
	frames   io.Reader
	stderr   bytes.Buffer
	held     map[uint64]heldTexture
	sent     int
}

type heldTexture struct{ bytes, lastUsed int }

// Start runs the renderer's command.
func Start(process *exec.Cmd) (*Client, error) {
	c := &Client{process: process, held: map[uint64]heldTexture{}}
	process.Stderr = &c.stderr
	requests, inErr := process.StdinPipe()
	frames, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return nil, i18n.Errorf("the map renderer did not start: %v", err)
	}
	widen(frames)
	c.requests, c.frames = gob.NewEncoder(requests), frames
	return c, nil
}

// Render draws a frame into an image of the frame's size.
func (c *Client) Render(frame *draw.Frame, into *image.RGBA) error {
	watchdog := time.AfterFunc(frameTimeout, c.kill)
	defer watchdog.Stop()
	err := c.requests.Encode(c.request(frame))
	if err == nil {
		_, err = io.ReadFull(c.frames, into.Pix)
	}
	if err != nil {
		c.Close()
		said, _, _ := strings.Cut(strings.TrimSpace(c.stderr.String()), "\n")
		return i18n.Errorf("the map renderer stopped: %s", cmp.Or(said, err.Error()))
	}
	return nil
}

func (c *Client) kill() { _ = c.process.Process.Kill() } // it may have ended already

// Close ends the renderer and waits for it.
func (c *Client) Close() {
	c.kill()
	_ = c.process.Wait() // it was killed, so its status tells nothing
}

func (c *Client) request(frame *draw.Frame) *Request {
	c.sent++
	r := &Request{Size: frame.Size, Uploads: map[uint64]*image.RGBA{}}
	for _, patch := range frame.Patches {
		r.Patches = append(r.Patches, c.list(patch, r))
	}
	r.Backdrop, r.Overlay = c.list(frame.Showing(nil), r), c.list(frame.Overlay, r)
	if len(r.Uploads) > 0 {
		r.Frees = c.evict()
	}
	return r
}

// list numbers a list's textures, and adds to the request those that the renderer lacks.
func (c *Client) list(l *draw.List, r *Request) List {
	wire := List{l.Clip, make([]Batch, len(l.Batches))}
	for i, b := range l.Batches {
		wire.Batches[i] = Batch{Smooth: b.Smooth, Quads: b.Quads}
		if t := b.Texture; t != nil {
			if _, found := c.held[t.ID]; !found {
				r.Uploads[t.ID] = t.Image
			}
			c.held[t.ID], wire.Batches[i].Texture = heldTexture{len(t.Image.Pix), c.sent}, t.ID
		}
	}
	return wire
}

// evict forgets the textures that were used longest ago, down to the budget.
func (c *Client) evict() (frees []uint64) {
	newestFirst := slices.SortedFunc(maps.Keys(c.held), func(a, b uint64) int { return c.held[b].lastUsed - c.held[a].lastUsed })
	spareBytes := 0
	for _, id := range newestFirst {
		if t := c.held[id]; t.lastUsed < c.sent {
			spareBytes += t.bytes
			if spareBytes > textureBudgetBytes {
				delete(c.held, id)
				frees = append(frees, id)
			}
		}
	}
	return frees
}

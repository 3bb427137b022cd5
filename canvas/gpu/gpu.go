// Package gpu is the renderer process: a hidden Ebiten game that draws what package remote sends.
package gpu

import (
	"encoding/gob"
	"errors"
	"io"
	"runtime/debug"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"meshplan/canvas/remote"
)

// Serve answers requests until they end. It must run on the main thread.
func Serve(requests io.Reader, frames io.Writer) error {
	g := &game{requests: make(chan *remote.Request), frames: frames}
	go g.read(requests)
	debug.SetGCPercent(40) // the heap is a few large buffers, which cost little to scan

	ebiten.SetWindowVisible(false)
	ebiten.SetWindowSize(16, 16)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetRunnableOnUnfocused(true)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{InitUnfocused: true, SkipTaskbar: true, SingleThread: true})
}

type game struct {
	requests chan *remote.Request
	readErr  error // set before requests is closed
	frames   io.Writer
	painter  painter
	worked   bool // since it was last idle
}

func (g *game) read(requests io.Reader) {
	defer close(g.requests)
	for decoder := gob.NewDecoder(requests); ; {
		request := new(remote.Request)
		if g.readErr = decoder.Decode(request); g.readErr != nil {
			return
		}
		g.requests <- request
	}
}

// Update waits for work, so that an idle map costs nothing. It returns now and then all the same,
// since the system takes a window that never answers for hung.
func (g *game) Update() error {
	select {
	case <-time.After(time.Second):
		if g.worked {
			g.worked = false
			debug.FreeOSMemory() // the buffers of a burst of frames
		}
		return nil
	case request, open := <-g.requests:
		if !open {
			if errors.Is(g.readErr, io.EOF) {
				return ebiten.Termination
			}
			return g.readErr
		}
		g.worked = true
		pixels, err := g.painter.paint(request)
		if err == nil {
			_, err = g.frames.Write(pixels)
		}
		return err
	}
}

func (g *game) Draw(*ebiten.Image) {}

func (g *game) Layout(int, int) (width, height int) { return 16, 16 }

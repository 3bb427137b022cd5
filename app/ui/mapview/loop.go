package mapview

import (
	"context"
	"image"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model/work"
)

// Renderer draws frames. After an error it is closed and another is started.
type Renderer interface {
	Render(frame *draw.Frame, into *image.RGBA) error
	Close()
}

// StartRenderer starts a renderer that also ends with the context.
type StartRenderer func(context.Context) (Renderer, error)

// attempts is how many renderers may die on one frame before the user is told.
const attempts = 3

// mostAwaited is how many frames may be on their way at once.
const mostAwaited = 2

type rendered struct {
	image  *image.RGBA
	picker canvas.Picker
	err    error
}

// renderLoop composes and renders views, one at a time, away from the window's goroutine.
type renderLoop struct {
	views  chan *canvas.View
	cancel context.CancelFunc
	done   chan struct{}

	start    StartRenderer
	tiles    *canvas.Tiles
	renderer Renderer
	composer *canvas.Composer
	buffers  [mostAwaited + 1]*image.RGBA // the window shows one while the others are filled in turn
}

func newRenderLoop(start StartRenderer, tiles *canvas.Tiles, deliver func(rendered)) *renderLoop {
	ctx, cancel := context.WithCancel(context.Background())
	l := &renderLoop{views: make(chan *canvas.View, mostAwaited), cancel: cancel, done: make(chan struct{}), start: start, tiles: tiles}
	go func() {
		defer close(l.done)
		defer l.drop()
		_ = l.connect(ctx) // early, to overlap the window's own start; the first frame reports a failure
		for {
			select {
			case <-ctx.Done():
				return
			case view := <-l.views:
				if r := l.frame(ctx, view); ctx.Err() == nil {
					deliver(r)
				}
			}
		}
	}()
	return l
}

// render must not be called while mostAwaited frames are undelivered.
func (l *renderLoop) render(view *canvas.View) { l.views <- view }

func (l *renderLoop) stop() {
	l.cancel()
	<-l.done
}

func (l *renderLoop) connect(ctx context.Context) error {
	if l.renderer != nil {
		return nil
	}
	renderer, err := l.start(ctx)
	if err == nil {
		l.renderer, l.composer = renderer, canvas.NewComposer(l.tiles)
	}
	return err
}

func (l *renderLoop) drop() {
	if l.renderer != nil {
		l.renderer.Close()
		l.renderer = nil
	}
}

func (l *renderLoop) frame(ctx context.Context, view *canvas.View) (r rendered) {
	if box := (image.Rectangle{Max: view.Camera.Size}); l.buffers[0] == nil || l.buffers[0].Rect != box {
		l.buffers[0] = image.NewRGBA(box)
	}
	r.image = l.buffers[0]
	for range attempts {
		r.err = work.Guard(func() error {
			if err := l.connect(ctx); err != nil {
				return err
			}
			var frame *draw.Frame
			frame, r.picker = l.composer.Compose(view)
			return l.renderer.Render(frame, r.image)
		})
		if r.err == nil {
			copy(l.buffers[:], l.buffers[1:])
			l.buffers[mostAwaited] = r.image
			break
		}
		l.drop()
	}
	return r
}

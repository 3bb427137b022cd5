package uitest

import (
	"context"
	"image"
	"maps"
	"sync"

	"fyne.io/fyne/v2"

	"meshplan/app/ui/mapview"
	"meshplan/canvas/draw"
)

// application is Fyne's test application with a driver that behaves more like the real one.
type application struct {
	fyne.App
	driver *driver
}

func (a application) Driver() fyne.Driver { return a.driver }

// driver queues what fyne.Do is given, where Fyne's test driver would run it on the caller's
// goroutine, and keeps animations for the test to step.
type driver struct {
	fyne.Driver
	mu         sync.Mutex
	queue      []func()
	animations map[*fyne.Animation]bool
}

func (d *driver) DoFromGoroutine(f func(), _ bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.queue = append(d.queue, f)
}

func (d *driver) StartAnimation(a *fyne.Animation) {
	if a.RepeatCount == fyne.AnimationRepeatForever {
		d.animations[a] = true
	} else {
		a.Tick(1)
	}
}

func (d *driver) StopAnimation(a *fyne.Animation) { delete(d.animations, a) }

func (d *driver) tick() {
	for a := range maps.Clone(d.animations) {
		a.Tick(0)
	}
}

// drain runs what is queued, and reports whether there was anything.
func (d *driver) drain() bool {
	d.mu.Lock()
	queue := d.queue
	d.queue = nil
	d.mu.Unlock()
	for _, f := range queue {
		f()
	}
	return len(queue) > 0
}

// painter stands in for the Ebiten renderer.
type painter struct{ draw.Painter }

func startPainter(context.Context) (mapview.Renderer, error) { return &painter{}, nil }

func (p *painter) Render(frame *draw.Frame, into *image.RGBA) error {
	p.Painter.Render(frame, into)
	return nil
}

func (p *painter) Close() {}

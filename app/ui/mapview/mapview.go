// Package mapview is the widget that shows the renderer's frames and turns the pointer and the keys
// into camera moves and calls to the current Tool.
package mapview

import (
	"image"
	"math"
	"time"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"
	"github.com/paulmach/orb"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
)

// Widget is the map. Its methods belong to the window's goroutine.
type Widget struct {
	widget.BaseWidget
	// Supply says what to show. It is called once for each frame.
	Supply func(canvas.Camera) *canvas.View
	// OnPointer reports the point under the pointer, or none when it leaves.
	OnPointer func(model.Opt[orb.Point])
	// OnMenu reports a right click.
	OnMenu func(Pointer)
	// OnProblem reports a tile that failed, or that the renderer cannot run.
	OnProblem func(error)
	// OnFrame is called when a frame has arrived, after the camera may have moved.
	OnFrame func()
	Tiles   *canvas.Tiles

	camera  canvas.Camera
	fit     model.Opt[orb.Bound] // followed through resizing, until the user moves the map
	raster  *fynecanvas.Raster
	shown   *image.RGBA
	picker  canvas.Picker
	loop    *renderLoop
	waiting bool // for a frame
	stale   bool // something changed since that frame was asked for
	input
	zoomGoal  float64
	zoomFixed draw.Point
	stopZoom  func()
}

// New returns a map that shows the world, and starts its renderer.
func New(start StartRenderer) *Widget {
	w := &Widget{camera: canvas.Camera{Centre: draw.Point{X: 0.53, Y: 0.4}, Scale: 1}}
	w.Tiles = canvas.NewTiles(func(err error) {
		fyne.Do(func() {
			if w.Redraw(); err != nil {
				w.OnProblem(err)
			}
		})
	})
	w.loop = newRenderLoop(start, w.Tiles, func(r rendered) { fyne.Do(func() { w.arrive(r) }) })
	w.raster = fynecanvas.NewRaster(w.paint)
	w.raster.ScaleMode = fynecanvas.ImageScalePixels
	w.ExtendBaseWidget(w)
	return w
}

// Close stops the renderer and the tile workers.
func (w *Widget) Close() {
	w.Tiles.SetSource(nil)
	w.loop.stop()
}

// CreateRenderer implements fyne.Widget.
func (w *Widget) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(w.raster) }

// paint is where Fyne tells the size in device pixels, which also changes with the display's scale.
func (w *Widget) paint(width, height int) image.Image {
	if size := image.Pt(width, height); size != w.camera.Size && width > 0 && height > 0 {
		w.camera.Size, w.camera.Scale = size, math.Round(float64(width)/float64(w.Size().Width)*20)/20
		if w.camera = w.camera.Limited(); w.fit.Set {
			w.camera = w.camera.Fitted(w.fit.Value)
		}
		w.Redraw()
	}
	if w.shown == nil {
		return image.Transparent
	}
	return w.shown
}

// Redraw asks for a new frame. Any number of calls while one is being drawn make just one more.
func (w *Widget) Redraw() {
	if w.stale = true; !w.waiting && w.camera.Size.X > 0 {
		w.waiting = true
		fyne.Do(w.request) // after the rest of this event, so that the frame shows all of it
	}
}

func (w *Widget) request() {
	w.stale = false
	w.loop.render(w.Supply(w.camera))
}

func (w *Widget) arrive(r rendered) {
	w.waiting = false
	if r.err != nil {
		w.OnProblem(r.err)
		return
	}
	w.shown, w.picker = r.image, r.picker
	fynecanvas.Refresh(w.raster)
	if w.stale {
		w.Redraw()
	} else {
		w.reportPointer()
	}
	w.OnFrame()
}

// Frame returns the picture on the screen, which is good until the next event, or nil before the first.
func (w *Widget) Frame() *image.RGBA { return w.shown }

// Camera returns what the map looks at.
func (w *Widget) Camera() canvas.Camera { return w.camera }

// SetCamera moves the map at once.
func (w *Widget) SetCamera(c canvas.Camera) {
	w.camera, w.fit.Set = c, false
	w.Redraw()
}

// Fit shows a box whole.
func (w *Widget) Fit(box orb.Bound) {
	w.endZoom()
	w.SetCamera(w.camera.Fitted(box))
	w.fit = model.Some(box)
}

// Reveal brings a point into view, if it is not there.
func (w *Widget) Reveal(at orb.Point) {
	if !w.camera.Pixel(at).Round().In(image.Rectangle{Max: w.camera.Size}.Inset(20)) {
		w.SetCamera(w.camera.LookingAt(at))
	}
}

// ZoomBy zooms smoothly about the middle of the map.
func (w *Widget) ZoomBy(steps float64) { w.ZoomAt(steps, draw.At(w.camera.Size.Div(2))) }

// ZoomAt zooms smoothly, keeping the point under a pixel there.
func (w *Widget) ZoomAt(steps float64, fixed draw.Point) {
	const settleS = 0.045 // each of these leaves 1/e of the way to go
	if w.stopZoom == nil {
		w.zoomGoal = w.camera.Zoom
		w.stopZoom = Animate(func(elapsed time.Duration) {
			left := (w.zoomGoal - w.camera.Zoom) * math.Exp(-elapsed.Seconds()/settleS)
			if math.Abs(left) < 0.02 {
				left = 0
				w.endZoom()
			}
			w.SetCamera(w.camera.Zoomed(w.zoomGoal-left, w.zoomFixed))
		})
	}
	w.zoomGoal, w.zoomFixed = w.camera.LimitZoom(w.zoomGoal+steps), fixed
}

func (w *Widget) endZoom() {
	if w.stopZoom != nil {
		w.stopZoom()
		w.stopZoom = nil
	}
}

// Animate calls step before each of the window's frames, with the time since the last, until stopped.
func Animate(step func(elapsed time.Duration)) (stop func()) {
	last, stopped := time.Now(), false
	animation := &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		if now := time.Now(); !stopped {
			elapsed := now.Sub(last)
			last = now
			step(elapsed)
		}
	}}
	animation.Start()
	return func() {
		stopped = true
		animation.Stop()
	}
}

// Drawing reports whether a frame is on its way.
func (w *Widget) Drawing() bool { return w.waiting }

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

// legendWait is how long a fit waits for the legend of what it shows. Later, a growing legend must not move the map.
const legendWait = 2 * time.Second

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

	later   func(func())
	camera  canvas.Camera
	fit     model.Opt[orb.Bound] // followed through resizing, until the user moves the map
	fitPx   int                  // the height of the legend that the fit allows for
	fitAt   time.Time
	raster  *fynecanvas.Raster
	shown   *image.RGBA
	picker  canvas.Picker
	loop    *renderLoop
	awaited int  // frames that were asked for
	asking  bool // one is about to be
	stale   bool // something changed since that frame was asked for
	input
	animations []*animation
	unseen     bool // shown has not been painted yet
	frames     int
	zoomGoal   float64
	zoomFixed  draw.Point
	stopZoom   func()
}

// New returns a map that shows the world, and starts its renderer. later queues a call for the
// window's goroutine.
func New(start StartRenderer, later func(func())) *Widget {
	w := &Widget{later: later, camera: canvas.Camera{Centre: draw.Point{X: 0.53, Y: 0.4}, Scale: 1}}
	w.Tiles = canvas.NewTiles(func(err error) {
		later(func() {
			w.Redraw()
			if err != nil {
				w.OnProblem(err)
			}
		})
	})
	w.loop = newRenderLoop(start, w.Tiles, func(r rendered) { later(func() { w.arrive(r) }) })
	w.raster = fynecanvas.NewRaster(w.paint)
	w.raster.ScaleMode = fynecanvas.ImageScalePixels
	w.ExtendBaseWidget(w)
	return w
}

// Close stops the renderer and the tile workers.
func (w *Widget) Close() {
	w.Tiles.Stop()
	w.loop.stop()
}

// CreateRenderer implements fyne.Widget.
func (w *Widget) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(w.raster) }

// paint is where Fyne tells the size in device pixels, which also changes with the display's scale.
func (w *Widget) paint(width, height int) image.Image {
	if size := image.Pt(width, height); size != w.camera.Size && width > 0 && height > 0 {
		w.camera.Size, w.camera.Scale = size, math.Round(float64(width)/float64(w.Size().Width)*20)/20
		w.camera = w.camera.Limited()
		if w.fit.Set {
			w.camera = w.camera.FittedAbove(w.fit.Value, w.fitPx)
		}
		w.Redraw()
	}
	if w.shown == nil {
		return image.Transparent
	}
	if w.unseen {
		w.frames, w.unseen = w.frames+1, false
	}
	return w.shown
}

// Redraw asks for a new frame. Any number of calls while one is being drawn make just one more.
func (w *Widget) Redraw() {
	w.stale = true
	if !w.Drawing() {
		w.asking = true
		w.later(w.request) // after the rest of this event, so that the frame shows all of it
	}
}

func (w *Widget) request() {
	w.asking = false
	if !w.stale || w.camera.Size.X == 0 {
		return
	}
	w.stale = false
	w.awaited++
	view := w.Supply(w.camera)
	view.Zooming, view.FoldLegend = w.stopZoom != nil, !w.onLegend
	w.loop.render(view)
}

func (w *Widget) arrive(r rendered) {
	w.awaited--
	if r.err != nil {
		w.OnProblem(r.err)
		return
	}
	if w.fit.Set && r.picker.LegendPx() > w.fitPx && time.Since(w.fitAt) < legendWait && !w.Dragging() {
		w.fitAbove(w.fit.Value, r.picker.LegendPx())
	}
	w.shown, w.picker, w.unseen = r.image, r.picker, true
	fynecanvas.Refresh(w.raster)
	w.OnFrame()
	w.advance()
	if !w.Drawing() {
		w.reportPointer()
	}
}

// Frames counts the renderer's frames that have reached the screen.
func (w *Widget) Frames() int { return w.frames }

// Camera returns what the map looks at.
func (w *Widget) Camera() canvas.Camera { return w.camera }

// TakeSize gives the camera the widget's present size, which it otherwise learns only at the next paint.
func (w *Widget) TakeSize() {
	size := w.Size()
	if w.camera.Size.X > 0 && size.Width > 0 && size.Height > 0 {
		pixels := func(units float32) int { return int(math.Round(float64(units) * w.camera.Scale)) }
		w.camera.Size = image.Pt(pixels(size.Width), pixels(size.Height))
		w.Redraw()
	}
}

// SetCamera moves the map at once.
func (w *Widget) SetCamera(c canvas.Camera) {
	w.camera, w.fit.Set = c, false
	w.Redraw()
}

// Fit shows a box whole.
func (w *Widget) Fit(box orb.Bound) {
	w.endZoom()
	w.fitAbove(box, w.picker.LegendPx())
}

// Fits reports whether the map still shows this box as Fit left it.
func (w *Widget) Fits(box orb.Bound) bool { return w.fit == model.Some(box) }

func (w *Widget) fitAbove(box orb.Bound, legendPx int) {
	w.SetCamera(w.camera.FittedAbove(box, legendPx))
	w.fit, w.fitPx, w.fitAt = model.Some(box), legendPx, time.Now()
}

// Reveal brings a point into view, if it is not there.
func (w *Widget) Reveal(at orb.Point) {
	if !w.camera.Pixel(at).Round().In(image.Rectangle{Max: w.camera.Size}.Inset(20)) {
		w.SetCamera(w.camera.LookingAt(at))
	}
}

// Sharp reports whether the screen shows every tile of the ground as it will stay.
func (w *Widget) Sharp() bool { return w.Tiles.Sharp() && !w.Drawing() && !w.stale && !w.unseen }

// Drawing reports whether a frame is on its way.
func (w *Widget) Drawing() bool { return w.asking || w.awaited > 0 }

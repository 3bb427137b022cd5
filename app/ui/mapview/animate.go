package mapview

import (
	"math"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"meshplan/canvas/draw"
)

// shortestStep is a little under the time between Fyne's frames; stepping more often would be unseen.
const shortestStep = 15 * time.Millisecond

// animation is something that moves with the map's frames.
type animation struct {
	step func(elapsed time.Duration)
	last time.Time
}

// Animate calls step once for each frame of the map, with the time since the last, until stopped.
// What step changes in the window is thus painted together with a frame, and not between frames too.
func (w *Widget) Animate(step func(elapsed time.Duration)) (stop func()) {
	a := &animation{step, time.Now()}
	clock := &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) { w.advance() }}
	w.animations = append(w.animations, a)
	clock.Start()
	return func() {
		w.animations = slices.DeleteFunc(slices.Clone(w.animations), func(other *animation) bool { return other == a })
		clock.Stop()
	}
}

// advance steps the animations and asks for the frame that shows them, if there is room for one.
// While something moves, a second frame may wait its turn, so that the renderer is never idle.
func (w *Widget) advance() {
	if w.asking || w.awaited >= min(1+len(w.animations), mostAwaited) {
		return
	}
	w.asking = true // so that the steps do not each ask
	for _, a := range w.animations {
		if elapsed := time.Since(a.last); elapsed >= shortestStep {
			a.last = a.last.Add(elapsed)
			a.step(elapsed)
		}
	}
	w.request()
}

// ZoomBy zooms smoothly about the middle of the map.
func (w *Widget) ZoomBy(steps float64) { w.ZoomAt(steps, draw.At(w.camera.Size.Div(2))) }

// ZoomAt zooms smoothly, keeping the point under a pixel there.
func (w *Widget) ZoomAt(steps float64, fixed draw.Point) {
	const settleS = 0.045 // each of these leaves 1/e of the way to go
	if w.stopZoom == nil {
		w.zoomGoal = w.camera.Zoom
		w.stopZoom = w.Animate(func(elapsed time.Duration) {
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

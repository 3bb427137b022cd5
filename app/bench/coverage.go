//go:build linux

package main

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"meshplan/canvas"
)

// playCoverage asks for the coverage of the whole mesh in a window that has just opened, and times the first
// picture of it that is painted on the screen, and the last.
func (p player) playCoverage() {
	p.rest()
	var covering func() bool
	var ask func()
	fyne.DoAndWait(func() { covering, ask = p.watchGround(), p.menu("Coverage")() })
	longestStall := watchStalls()
	start := time.Now()
	fyne.Do(ask)
	waitUntil(covering)
	first := time.Since(start)
	p.settle()
	last := time.Since(start)
	time.Sleep(paintingTime)
	fmt.Printf("| %s: coverage of the whole mesh | first picture in %d ms, final in %d ms, longest stall %d ms |\n",
		p.sceneName(), first.Milliseconds(), last.Milliseconds(), longestStall().Milliseconds())
}

// watchGround returns a function that reports whether a frame with one more layer on the ground has reached the
// screen. No frame may be on its way yet, because frames are matched with their views by their order.
func (p player) watchGround() (painted func() bool) {
	layers := len(p.Map.View(p.Map.Camera()).Still.Under)
	var awaited []bool // whether each has the layer
	arrived, framesBefore := false, 0
	supply, onFrame := p.Map.Supply, p.Map.OnFrame
	p.Map.Supply = func(camera canvas.Camera) *canvas.View {
		view := supply(camera)
		awaited = append(awaited, len(view.Still.Under) > layers)
		return view
	}
	p.Map.OnFrame = func() {
		if awaited[0] && !arrived {
			arrived, framesBefore = true, p.Map.Frames()
		}
		awaited = awaited[1:]
		onFrame()
	}
	return func() bool { return arrived && p.Map.Frames() > framesBefore }
}

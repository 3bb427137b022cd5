//go:build linux

package main

import (
	"fmt"
	"image"
	"image/color"
	imagedraw "image/draw"
	"math"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"

	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
)

// rate calls step before every frame for a few seconds, and describes the frames that count has counted.
func rate(animate func(func(time.Duration)) (stop func()), count func() int, step func(seconds float64)) string {
	const span = 4 * time.Second
	var stop func()
	var frames int
	start, both := time.Now(), processes()
	before := cpuOf(both)
	fyne.DoAndWait(func() { frames, stop = count(), animate(func(time.Duration) { step(time.Since(start).Seconds()) }) })
	time.Sleep(span)
	fyne.DoAndWait(func() { stop(); frames = count() - frames })
	return fmt.Sprintf("%.0f frames/s, %.0f ms of CPU each", float64(frames)/time.Since(start).Seconds(), (cpuOf(both)-before).Seconds()*1000/float64(frames))
}

func everyTick(step func(time.Duration)) (stop func()) {
	animation := fyne.NewAnimation(time.Hour, func(float32) { step(0) })
	animation.Start()
	return animation.Stop
}

// playRaster finds the most that Fyne can do: a bare window that shows the same picture again and again.
func playRaster(application fyne.App) {
	picture, painted := image.NewRGBA(image.Rect(0, 0, int(windowSize.Width), int(windowSize.Height))), 0
	imagedraw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 200}), image.Point{}, imagedraw.Src)
	raster := fynecanvas.NewRaster(func(int, int) image.Image { painted++; return picture })
	raster.ScaleMode = fynecanvas.ImageScalePixels
	fyne.DoAndWait(func() {
		window := application.NewWindow("")
		window.SetPadded(false)
		window.SetContent(raster)
		window.Resize(windowSize)
		window.Show()
	})
	time.Sleep(time.Second)
	fmt.Printf("| Fyne showing an unchanging raster | %s |\n", rate(everyTick, func() int { return painted }, func(float64) { raster.Refresh() }))
}

func (p player) hidePanels() {
	p.settle()
	fyne.DoAndWait(func() {
		for _, dock := range []*shell.Dock{p.Left, p.Side.Dock, p.Drawer.Dock} {
			dock.SetHidden(true)
		}
	})
	time.Sleep(time.Second)
	p.settle()
}

// playFrames counts the frames that reach the screen while the map, with no panel beside it, is in motion.
func (p player) playFrames() {
	p.hidePanels()
	home, name := p.Map.Camera(), "50,000 ghosts"
	if links := p.Links(); len(links.Sites) > 0 {
		name = fmt.Sprintf("%d nodes, %d links", len(links.Sites), len(slices.Collect(links.Pairs(0))))
	}
	report := func(motion string, step func(seconds float64)) {
		fmt.Printf("| %s: %s | %s |\n", name, motion, rate(p.Map.Animate, p.Map.Frames, step))
		time.Sleep(time.Second / 2)
		fyne.DoAndWait(func() { p.Map.SetCamera(home) })
	}
	report("panning", func(s float64) {
		p.Map.SetCamera(home.Panned(draw.Point{X: math.Sin(2 * s), Y: math.Sin(3*s) / 2}.Mul(250)))
	})
	report("zooming", func(s float64) { p.Map.ZoomBy(math.Sin(2*s) / 16) })
	if hub := p.hub(); hub != nil {
		before, ids := p.Scene(), []model.NodeID{hub.ID}
		fyne.DoAndWait(func() { p.Doc.Select(hub.ID); p.Map.Lift(hub.ID) })
		report("dragging a node", func(s float64) {
			p.Doc.Gesture("drag", "", before.Update(ids, func(n *model.Node) { n.Position.Value = geo.Destination(n.Position.Value, 90*s, 3000) }))
		})
		fyne.DoAndWait(func() { p.Doc.CancelGesture(); p.Map.Lift() })
		p.settle()
		fyne.DoAndWait(func() { p.menu("Send the message")()() })
		time.Sleep(time.Second)
		fyne.DoAndWait(func() { p.Drawer.SetHidden(true) })
		report("a message in flight", func(float64) {})
	}
	fmt.Printf("| %s: both processes afterwards | %s |\n", name, memoryOf(processes()))
	fyne.DoAndWait(func() { p.UpdatePreferences(func(p *workspace.Preferences) { p.Panels = nil }) })
}

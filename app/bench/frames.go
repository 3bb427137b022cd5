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
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
)

// pace is how smoothly something moved.
type pace struct {
	framesPerS   float64
	cpuEach      time.Duration
	longestStall time.Duration
}

func (p pace) String() string {
	return fmt.Sprintf("%.0f frames/s, %.0f ms of CPU each", p.framesPerS, 1000*p.cpuEach.Seconds())
}

// animator calls step before every frame, until it is stopped.
type animator func(step func(time.Duration)) (stop func())

// paceOf animates step for a few seconds, and describes the frames that count has counted.
func paceOf(animate animator, count func() int, step func(seconds float64)) pace {
	const span = 4 * time.Second
	var stop func()
	var frames int
	longestStall := watchStalls()
	start, both := time.Now(), processes()
	before := cpuOf(both)
	fyne.DoAndWait(func() {
		frames = count()
		stop = animate(func(time.Duration) { step(time.Since(start).Seconds()) })
	})
	time.Sleep(span)
	fyne.DoAndWait(func() {
		stop()
		frames = count() - frames
	})
	return pace{
		framesPerS:   float64(frames) / time.Since(start).Seconds(),
		cpuEach:      (cpuOf(both) - before) / time.Duration(max(frames, 1)),
		longestStall: longestStall(),
	}
}

func everyTick(step func(time.Duration)) (stop func()) {
	animation := fyne.NewAnimation(time.Hour, func(float32) { step(0) })
	animation.Start()
	return animation.Stop
}

// fynesPace is the most that Fyne can do: a bare window that shows the same picture again and again.
func fynesPace() pace {
	picture, painted := image.NewRGBA(image.Rect(0, 0, int(windowSize.Width), int(windowSize.Height))), 0
	imagedraw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 200}), image.Point{}, imagedraw.Src)
	raster := fynecanvas.NewRaster(func(int, int) image.Image {
		painted++
		return picture
	})
	raster.ScaleMode = fynecanvas.ImageScalePixels
	fyne.DoAndWait(func() {
		window := fyne.CurrentApp().NewWindow("")
		window.SetPadded(false)
		window.SetContent(raster)
		window.Resize(windowSize)
		window.Show()
	})
	time.Sleep(time.Second)
	return paceOf(everyTick, func() int { return painted }, func(float64) { raster.Refresh() })
}

func playRaster() { fmt.Printf("| Fyne showing an unchanging raster | %s |\n", fynesPace()) }

func (p player) putPanelsAway() {
	for _, dock := range []*shell.Dock{p.Left, p.Side.Dock, p.Drawer.Dock} {
		dock.SetHidden(true)
	}
}

func (p player) hidePanels() {
	p.settle()
	fyne.DoAndWait(p.putPanelsAway)
	time.Sleep(time.Second)
	p.settle()
}

// forgetPanels lets the next part start with the panels as they first are.
func (p player) forgetPanels() {
	fyne.DoAndWait(func() { p.UpdatePreferences(func(p *workspace.Preferences) { p.Panels = nil }) })
}

// motion is a way in which the map moved, and how smoothly.
type motion struct {
	name string
	pace
}

// move times a motion, and then puts the camera back.
func (p player) move(name string, step func(seconds float64)) motion {
	home := p.Map.Camera()
	timed := motion{name: name, pace: paceOf(p.Map.Animate, p.Map.Frames, step)}
	time.Sleep(time.Second / 2)
	fyne.DoAndWait(func() { p.Map.SetCamera(home) })
	return timed
}

// panFar goes far enough that tiles are painted all the way.
func (p player) panFar(home canvas.Camera) func(seconds float64) {
	return func(s float64) {
		p.Map.SetCamera(home.Panned(draw.Point{X: math.Sin(1.5 * s), Y: math.Sin(s) / 2}.Mul(600)))
	}
}

func (p player) zoomInAndOut(seconds float64) { p.Map.ZoomBy(math.Sin(2*seconds) / 16) }

// moveCamera pans and zooms the view that the map has now.
func (p player) moveCamera() []motion {
	home := p.Map.Camera()
	pan := func(s float64) {
		p.Map.SetCamera(home.Panned(draw.Point{X: math.Sin(2 * s), Y: math.Sin(3*s) / 2}.Mul(250)))
	}
	return []motion{p.move("panning", pan), p.move("zooming", p.zoomInAndOut)}
}

// moveHub drags the best heard node, if any is on, and then sends a message from it.
func (p player) moveHub() []motion {
	hub := p.hub()
	if hub == nil {
		return nil
	}
	before, ids := p.Scene(), []model.NodeID{hub.ID}
	fyne.DoAndWait(func() {
		p.Doc.Select(hub.ID)
		p.Map.Lift(hub.ID)
	})
	dragging := p.move("dragging a node", func(s float64) {
		p.Doc.Gesture("drag", "", before.Update(ids, func(n *model.Node) {
			n.Position.Value = geo.Destination(n.Position.Value, 90*s, 3000)
		}))
	})
	fyne.DoAndWait(func() {
		p.Doc.CancelGesture()
		p.Map.Lift()
	})
	p.settle()
	fyne.DoAndWait(func() { p.menu("Send the message")()() })
	time.Sleep(time.Second)
	fyne.DoAndWait(p.putPanelsAway)
	return []motion{dragging, p.move("a message in flight", func(float64) {})}
}

// meshName says how large the scene is.
func (p player) meshName() string {
	links := p.Links()
	if len(links.Sites) == 0 {
		return fmt.Sprintf("%d imported nodes, switched off", len(p.Scene().Nodes))
	}
	return fmt.Sprintf("%d nodes, %d links", len(links.Sites), len(slices.Collect(links.Pairs(0))))
}

// playFrames counts the frames that reach the screen while the map, with no panel beside it, is in motion.
func (p player) playFrames() {
	p.hidePanels()
	name := p.meshName()
	for _, m := range slices.Concat(p.moveCamera(), p.moveHub()) {
		fmt.Printf("| %s: %s | %s |\n", name, m.name, m.pace)
	}
	fmt.Printf("| %s: both processes afterwards | %s |\n", name, memoryOf(processes()))
	p.forgetPanels()
}

// playStreetFrames is playFrames over the street map, from afar and close up, beside Fyne's own pace.
func (p player) playStreetFrames() {
	const closeZoom = 13.5
	p.hidePanels()
	name, whole := p.meshName()+" on the street map", p.Map.Camera()
	motions := p.moveCamera()

	near := whole.Zoomed(closeZoom, draw.Point{}).LookingAt(andorra)
	p.jump(func(canvas.Camera) canvas.Camera { return near })
	motions = append(motions, p.move("panning close up", p.panFar(near)), p.move("zooming close up", p.zoomInAndOut))
	p.jump(func(canvas.Camera) canvas.Camera { return whole })

	motions = append(motions, p.moveHub()...)
	memory := memoryOf(processes())
	fyne.DoAndWait(func() { p.menu("Clear the message")()() })
	p.settle()
	p.forgetPanels()
	most := fynesPace()
	fmt.Printf("| Fyne showing an unchanging raster, in the same process | %s |\n", most)
	for _, m := range motions {
		fmt.Printf("| %s: %s | %s; %.0f %% of Fyne's rate, longest stall %d ms |\n",
			name, m.name, m.pace, 100*m.framesPerS/most.framesPerS, m.longestStall.Milliseconds())
	}
	fmt.Printf("| %s: both processes afterwards | %s |\n", name, memory)
}

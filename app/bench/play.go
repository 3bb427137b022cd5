//go:build linux

package main

import (
	"fmt"
	"image"
	"image/color"
	imagedraw "image/draw"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"
	fynecanvas "fyne.io/fyne/v2/canvas"

	"meshplan/app"
	"meshplan/app/headroom"
	"meshplan/app/ui"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/app/xvfb"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
)

var windowSize = fyne.NewSize(1280, 800)

// player works the window from another goroutine.
type player struct {
	*shell.Shell
	scene string
}

// playWindow opens a window and plays one part of the benchmark in it.
func playWindow(part, path string) {
	fyneapp.SetMetadata(fyne.AppMetadata{ID: "org.meshplan.bench", Migrations: map[string]bool{"fyneDo": true}})
	headroom.Release()
	application := fyneapp.New()
	play, quit := func() { playRaster(application) }, application.Quit
	if part != "raster" {
		session := ui.Open(application, must(workspace.Open()), app.StartRenderer, path)
		session.Window.Resize(windowSize)
		p := player{session.Shell(), strings.TrimSuffix(filepath.Base(path), ".meshplan")}
		play = map[string]func(){"frames": p.playFrames, "actions": p.playActions}[part]
		quit = session.Quit
		defer func() { check(session.Close()) }()
	}
	go func() {
		play()
		fyne.Do(quit)
	}()
	application.Run()
}

// processes returns this process and its renderer, if it has one.
func processes() []int {
	self := must(os.FindProcess(os.Getpid()))
	return slices.DeleteFunc([]int{self.Pid, xvfb.Renderer(self)}, func(pid int) bool { return pid == 0 })
}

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

// settle waits until no work is left, and returns the longest that the window kept an event waiting.
func (p player) settle() (longest time.Duration) {
	frames := math.MaxInt - 3
	for calm := 0; calm < 3; time.Sleep(time.Millisecond) {
		start := time.Now()
		fyne.DoAndWait(func() {
			if p.Jobs.Idle() { // an animation never stops drawing, so a few frames must do
				frames = min(frames, p.Map.Frames())
			}
			if calm++; !p.Jobs.Idle() || p.Map.Drawing() && p.Map.Frames() < frames+3 {
				calm = 0
			}
		})
		longest = max(longest, time.Since(start))
	}
	return longest
}

func (p player) command(label string) {
	if !p.Do(label) {
		panic("no command " + label)
	}
}

// hub is the node that most others hear, so that its message goes far.
func (p player) hub() (hub *model.Node) {
	most := -1
	for i, site := range p.Links().Sites {
		count := 0
		for other := range p.Links().Sites {
			if other != i && p.Links().Signal(i, other).Usable() {
				count++
			}
		}
		if count > most {
			hub, most = site.Node, count
		}
	}
	return hub
}

// playFrames counts the frames that reach the screen while the map, with no panel beside it, is in motion.
func (p player) playFrames() {
	p.settle()
	fyne.DoAndWait(func() {
		for _, dock := range []*shell.Dock{p.Left, p.Right, p.Bottom} {
			dock.SetHidden(true)
		}
	})
	time.Sleep(time.Second)
	p.settle()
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
		fyne.DoAndWait(func() { p.command("Send the message") })
		time.Sleep(time.Second)
		fyne.DoAndWait(func() { p.Bottom.SetHidden(true) })
		report("a message in flight", func(float64) {})
	}
	fmt.Printf("| %s: both processes afterwards | %s |\n", name, memoryOf(processes()))
	fyne.DoAndWait(func() { p.UpdatePreferences(func(p *workspace.Preferences) { p.Panels = nil }) })
}

// playActions times what a user does, until its result shows, with the longest stall on the way.
func (p player) playActions() {
	p.settle()
	time.Sleep(time.Second)
	hub, other := p.hub().ID, p.Scene().Nodes[0].ID
	set := func(key, text string) {
		p.Doc.Edit(key, must(p.Scene().SetNodes(p.Doc.Selection(), model.NodeSettings.Find(key), text)))
	}
	for _, action := range []struct {
		name string
		do   func()
	}{
		{"select a node", func() { p.Doc.Select(hub) }},
		{"raise its mast", func() { set("height_m", "25") }},
		{"undo", p.Doc.Undo},
		{"select a link", func() { p.Doc.Select(hub, other) }},
		{"select all", func() { p.command("Select all") }},
		{"change every hop limit", func() { set("hop_limit", "5") }},
		{"add a node", func() { p.command("Add a node in the middle of the map") }},
		{"send a broadcast", func() { p.Doc.Select(hub); p.Later(func() { p.command("Send the message") }) }},
		{"clear it", func() { p.command("Clear the message") }},
		{"coverage of a node", func() { p.command("Coverage") }},
		{"capacity study", func() { p.command("Capacity") }},
	} {
		start := time.Now()
		fyne.Do(action.do)
		stall := p.settle()
		took := time.Since(start)
		for time.Since(start) < took+300*time.Millisecond { // painting the result may stall too
			stall = max(stall, p.settle())
		}
		fmt.Printf("| %s nodes: %s | %d ms, longest stall %d ms |\n", p.scene, action.name, took.Milliseconds(), stall.Milliseconds())
	}
}

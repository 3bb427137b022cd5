//go:build linux

package main

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	"meshplan/app"
	"meshplan/app/ui"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/app/xvfb"
	"meshplan/model"
)

var windowSize = fyne.NewSize(1280, 800)

// player works the window from another goroutine.
type player struct {
	*shell.Shell
	folder, scene string
}

// playWindow opens a window and plays one part of the benchmark in it.
func playWindow(part, path string, only *regexp.Regexp) {
	fyneapp.SetMetadata(fyne.AppMetadata{ID: "org.meshplan.bench", Migrations: map[string]bool{"fyneDo": true}})
	application := fyneapp.New()
	play, quit := func() { playRaster(application) }, application.Quit
	if part != "raster" {
		session := ui.Open(application, must(workspace.Open()), app.StartRenderer, image.Point{}, path)
		session.Window.Resize(windowSize)
		p := player{session.Shell(), filepath.Dir(path), strings.TrimSuffix(filepath.Base(path), ".meshplan")}
		play = map[string]func(){
			"frames": p.playFrames, "soak": p.playSoak, "actions": func() { p.playActions(p.actions, only) },
			"city":  func() { p.playCity(only) },
			"jumps": p.playJumps, "map pans": p.playMapPans,
		}[part]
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

// settle waits until no work is left.
func (p player) settle() {
	frames := math.MaxInt - 3
	for calm := 0; calm < 3; time.Sleep(time.Millisecond) {
		fyne.DoAndWait(func() {
			if p.Jobs.Idle() { // an animation never stops drawing, so a few frames must do
				frames = min(frames, p.Map.Frames())
			}
			if calm++; !p.Jobs.Idle() || p.Map.Drawing() && p.Map.Frames() < frames+3 {
				calm = 0
			}
		})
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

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
	"meshplan/app/bench/xvfb"
	"meshplan/app/ui"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/model"
)

var windowSize = fyne.NewSize(1280, 800)

// player works the window from another goroutine.
type player struct {
	*shell.Shell
	folder, scene string
	only          *regexp.Regexp // picks the actions
}

// plays is what can be played over a scene, by name.
var plays = map[string]func(player){
	"frames": player.playFrames, "street frames": player.playStreetFrames,
	"actions": player.playActions, "coverage": player.playCoverage, "city": player.playCity, "soak": player.playSoak,
	"jumps": player.playJumps, "map pans": player.playMapPans,
}

// playWindow opens a window and plays one part of the benchmark in it.
func playWindow(name, path string, only *regexp.Regexp) {
	fyneapp.SetMetadata(fyne.AppMetadata{ID: "org.meshplan.bench", Migrations: map[string]bool{"fyneDo": true}})
	application := fyneapp.New()
	play, quit := playRaster, application.Quit
	if name != "raster" {
		session := ui.Open(application, must(workspace.Open()), app.StartRenderer, image.Point{}, path)
		defer func() { check(session.Close()) }()
		session.Window.Resize(windowSize)
		scene := strings.TrimSuffix(filepath.Base(path), ".meshplan")
		p := player{Shell: session.Shell(), folder: filepath.Dir(path), scene: scene, only: only}
		play, quit = func() { plays[name](p) }, session.Quit
	}
	go func() {
		play()
		fyne.Do(quit)
	}()
	application.Run()
}

// sceneName begins the names of the scene's cases.
func (p player) sceneName() string { return sceneName(p.scene) }

func sceneName(scene string) string {
	switch scene {
	case "streets":
		return "1000 nodes on the street map"
	case "city":
		return "a city of 400 nodes"
	}
	return scene + " nodes"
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
			calm++
			if !p.Jobs.Idle() || p.Map.Drawing() && p.Map.Frames() < frames+3 {
				calm = 0
			}
		})
	}
}

// rest waits until the window has opened and all is still.
func (p player) rest() {
	p.settle()
	time.Sleep(time.Second)
	waitUntil(p.Map.Sharp)
}

// waitUntil asks on the window's goroutine, every millisecond, until something holds.
func waitUntil(holds func() bool) {
	start := time.Now()
	for held := false; !held; time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			panic("the window did not get there in a minute")
		}
		fyne.DoAndWait(func() { held = holds() })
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

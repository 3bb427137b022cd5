package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"meshplan/app/document"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model/demo"
	"meshplan/storage/scenefile"
)

// Parts of the window at its first size. The map's leaves out the legend.
var (
	mapBox    = image.Rect(230, 60, 960, 380)
	bottomBox = image.Rect(210, 450, 970, 660)
)

// awaitLinks waits for the colour of solid links, which only the renderer draws, and returns its pixels.
func (d *desktop) awaitLinks() (pixels []image.Point) {
	d.t.Helper()
	d.await("the map shows links", func() bool {
		pixels = d.find(canvas.Light.Solid, mapBox)
		return len(pixels) > 300
	})
	return pixels
}

func TestTheRealWindowAddsSelectsSendsSavesAndReopens(t *testing.T) {
	d := newDesktop(t)
	path := filepath.Join(d.dir, "hills.meshplan")
	d.start()
	links := d.awaitLinks()

	d.await("a link is picked out", func() bool {
		if len(d.find(canvas.Light.Selection, mapBox)) > 100 {
			return true
		}
		links = d.awaitLinks() // afresh, because the first frames may differ from the settled map
		d.click(links[len(links)/2])
		d.xdotool("sleep", "1")
		return false
	})
	d.await("its profile is drawn", func() bool { return len(d.find(canvas.Light.Accent, bottomBox)) > 60 })

	d.xdotool("key", "ctrl+2")
	d.click(image.Pt(700, 350))
	d.await("the new node marks the scene as changed", func() bool { return strings.HasPrefix(d.title(), "•") })

	d.xdotool("key", "Escape", "ctrl+Return")
	d.await("the links step back for the message", func() bool { return len(d.find(canvas.Light.Solid, mapBox)) < len(links)/2 })

	d.xdotool("key", "ctrl+s")
	d.await("the chooser covers the map", func() bool { return len(d.find(draw.RGB(0xF7F8FA), mapBox)) > mapBox.Dx()*mapBox.Dy()/2 })
	d.xdotool("type", path)
	d.xdotool("key", "Return")
	d.await("the scene is saved", func() bool { return strings.HasPrefix(d.title(), "hills") })
	d.xdotool("key", "ctrl+q")
	d.check(d.program.Wait())

	scene, _, err := scenefile.Open(path)
	d.check(err)
	if len(scene.Nodes) != len(demo.Scene().Nodes)+1 {
		t.Errorf("the file has %d nodes", len(scene.Nodes))
	}
	d.start(path)
	d.awaitLinks()
	if !strings.HasPrefix(d.title(), "hills") {
		t.Errorf("reopened as %q", d.title())
	}
}

func TestAKilledRendererReturnsAndAKilledProgramLeavesItsWork(t *testing.T) {
	d := newDesktop(t)
	d.start()
	d.awaitLinks()
	first := d.renderer()
	if first == 0 {
		t.Fatal("no renderer is running")
	}
	d.check(syscall.Kill(first, syscall.SIGKILL))

	d.xdotool("key", "Insert")
	d.await("another renderer draws the new node", func() bool {
		return !slices.Contains([]int{0, first}, d.renderer()) && len(d.find(canvas.Light.Selection, mapBox)) > 30
	})
	d.xdotool("key", "Escape", "Escape") // a selected node fades the links of the others
	d.awaitLinks()

	autosaves := filepath.Join(d.dir, "data", "autosave")
	d.await("the change is autosaved", func() bool {
		copies, _ := filepath.Glob(filepath.Join(autosaves, "*", "note.json"))
		return len(copies) > 0
	})
	d.check(d.program.Process.Kill())
	d.await("the work can be recovered", func() bool {
		found := document.Recoveries(autosaves)
		return len(found) == 1 && found[0].Nodes == len(demo.Scene().Nodes)+1
	})
}

func TestWithoutADisplayTheProgramSaysSo(t *testing.T) {
	d := &desktop{t: t, env: programEnv(t.TempDir())}
	for _, display := range []string{"", "not the name of a display"} {
		program := d.command(os.Args[0])
		program.Env = append(program.Env, "DISPLAY="+display, "WAYLAND_DISPLAY=")
		if out, err := program.CombinedOutput(); err == nil || !strings.Contains(string(out), "display") || strings.Contains(string(out), "goroutine") {
			t.Errorf("DISPLAY=%s: %v: %s", display, err, out)
		}
	}
}

// Where another server would restart as its last client leaves, this one ends.
func TestTheWindowOpensAsTheOnlyClientOfItsDisplay(t *testing.T) {
	d := newDesktop(t, "-terminate")
	d.launch()
	d.awaitLinks()
}

func TestAScaledWindowFitsTheScreen(t *testing.T) {
	d := newDesktop(t)
	d.env = append(d.env, "FYNE_SCALE=1.5")
	d.start()
	d.await("the window is no larger than the screen", func() bool {
		var width, height int
		_, size, _ := strings.Cut(d.xdotool("getwindowgeometry", d.window), "Geometry:")
		_, err := fmt.Sscanf(size, " %dx%d", &width, &height)
		return err == nil && width > 1300 && width <= 1366 && height <= 768
	})
}

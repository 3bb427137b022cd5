//go:build linux

package main

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"github.com/paulmach/orb"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model/geo"
)

var (
	mapSize = image.Pt(1366, 768)
	andorra = geo.At(42.54, 1.56)
)

var mapParts = []part{
	{name: "window maps jumps", play: "jumps", scene: "none"},
	{name: "window maps pans", play: "map pans", scene: "andorra"},
	{name: "window streets frames", play: "street frames", scene: "streets"},
	{name: "window streets coverage", play: "coverage", scene: "streets"},
	actionsOn("streets"),
}

// timeMaps plays the vector maps in a data folder of their own, so that their land cover changes no other figure.
func (b *bench) timeMaps() {
	parts := b.picked(mapParts)
	if len(parts) == 0 {
		return
	}
	b.makeMapScenes()
	start := time.Now()
	b.run("places llorts andorra.meshplan")
	searched := time.Since(start)
	server, env := b.display(mapSize.Add(image.Pt(100, 200)))
	defer server.Stop()
	fmt.Println("| With vector maps | Result |\n|---|---|")
	fmt.Printf("| `places`, the whole command, with both maps read for their names | %d ms |\n", searched.Milliseconds())
	b.play(parts, env)
}

func (b *bench) makeMapScenes() {
	check(os.Setenv("MESHPLAN_DATA", filepath.Join(b.dir, "maps")))
	b.exec(b.program, "terrain", "add", filepath.Join(b.data, "terrain/srtm/N42E001.hgt.zip"))
	for _, name := range []string{"andorra-openmaptiles.mbtiles", "paris-openmaptiles.mbtiles"} {
		b.exec(b.program, "basemap", "add", filepath.Join(b.data, "maps", name))
	}
	csv, random := []string{"name,lat,lon,height_m"}, rand.New(rand.NewPCG(500, 7))
	for i := range 500 {
		at := geo.Destination(andorra, 360*random.Float64(), 12_000*math.Sqrt(random.Float64()))
		csv = append(csv, fmt.Sprintf("n%d,%.6f,%.6f,%d", i, at.Lat(), at.Lon(), 2+i%9))
	}
	b.write("andorra.csv", strings.Join(csv, "\n"))
	for _, line := range []string{"new none.meshplan", "new andorra.meshplan", "import andorra.meshplan andorra.csv"} {
		b.run(line)
	}
	b.hillScene("streets", andorra, 1000, 22)
}

// sizeMap grows the window until the map alone has mapSize.
func (p player) sizeMap() {
	p.hidePanels()
	fyne.DoAndWait(func() {
		lack := mapSize.Sub(p.Map.Camera().Size)
		p.Window.Resize(p.Window.Canvas().Size().AddWidthHeight(float32(lack.X), float32(lack.Y)))
	})
	time.Sleep(time.Second)
	p.settle()
}

// jump moves the map at once, and returns the times to its first frame and to the one in which every tile is sharp.
func (p player) jump(camera func(canvas.Camera) canvas.Camera) (first, sharp time.Duration) {
	var frames int
	var start time.Time
	fyne.DoAndWait(func() {
		frames, start = p.Map.Frames(), time.Now()
		p.Map.SetCamera(camera(p.Map.Camera()))
	})
	for ; sharp == 0; time.Sleep(2 * time.Millisecond) {
		fyne.DoAndWait(func() {
			if first == 0 && p.Map.Frames() > frames {
				first = time.Since(start)
			}
			if first > 0 && p.Map.Sharp() {
				sharp = time.Since(start)
			}
		})
	}
	return first, sharp
}

// playJumps starts each jump from the far side of the world, with no tile of the map decoded or painted.
func (p player) playJumps() {
	defer p.forgetPanels()
	p.sizeMap()
	view := func(at orb.Point, zoom float64) func(canvas.Camera) canvas.Camera {
		return func(c canvas.Camera) canvas.Camera { return c.Zoomed(zoom, draw.Point{}).LookingAt(at) }
	}
	for _, to := range []struct {
		name string
		at   orb.Point
		zoom float64
	}{{"Andorra", andorra, 13}, {"Andorra", andorra, 11.5}, {"Andorra", andorra, 15}, {"Paris", geo.At(48.879, 2.34), 15}} {
		fyne.DoAndWait(func() { p.Map.SetGround(p.Map.Ground()) })
		p.jump(view(geo.At(-30, -150), 7))
		both := processes()
		before := cpuOf(both)
		first, sharp := p.jump(view(to.at, to.zoom))
		fmt.Printf("| A jump to %s at zoom %g, %v | a frame in %d ms, sharp in %d ms, for %d ms of CPU |\n", to.name, to.zoom,
			p.Map.Camera().Size, first.Milliseconds(), sharp.Milliseconds(), (cpuOf(both) - before).Milliseconds())
	}
	fmt.Printf("| Both processes afterwards | %s |\n", memoryOf(processes()))
}

// playMapPans pans the same nodes and links with the map and without.
func (p player) playMapPans() {
	defer p.forgetPanels()
	p.sizeMap()
	mapped, home := p.Map.Ground(), p.Map.Camera().Zoomed(13.5, draw.Point{}).LookingAt(andorra)
	bare := mapped
	bare.Vector = nil
	for i := range 4 {
		name, sources := "bare relief", bare
		if i%2 == 1 {
			name, sources = "the map", mapped
		}
		fyne.DoAndWait(func() { p.Map.SetGround(sources) })
		p.jump(func(canvas.Camera) canvas.Camera { return home })
		fmt.Printf("| 500 nodes: panning over %s | %s |\n", name, paceOf(p.Map.Animate, p.Map.Frames, p.panFar(home)))
	}
	fmt.Printf("| Both processes afterwards | %s |\n", memoryOf(processes()))
}

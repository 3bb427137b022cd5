package canvas

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/paulmach/orb"

	"meshplan/canvas/draw"
	"meshplan/canvas/ground"
	"meshplan/canvas/paint"
	"meshplan/model/geo"
	"meshplan/model/vectormap"
)

type towns []ground.Place

func (towns) Credit() string { return "Towns" }

func (t towns) Within(box orb.Bound, most int) []ground.Place {
	inside := slices.DeleteFunc(slices.Clone(t), func(p ground.Place) bool { return !box.Contains(p.At) })
	return inside[:min(most, len(inside))]
}

// crowdedView has nodes among far more towns than can be named. The largest town is under the first node.
func crowdedView(t *testing.T) *View {
	random := rand.New(rand.NewPCG(5, 6))
	var all towns
	var points []orb.Point
	for i := range 600 {
		at := geo.At(50+random.NormFloat64()*0.1, 10+random.NormFloat64()*0.2)
		all = append(all, ground.Place{At: at, Names: vectormap.Names{Local: fmt.Sprint("Town ", i)}, Population: 90_000 - i})
		if i%100 == 0 {
			points = append(points, at)
		}
	}
	v := viewOf(t, sceneAt(t, points...), nil)
	v.Ground = ground.New(ground.Sources{Places: all}, paint.Light)
	return v
}

func TestTheGroundsNamesGiveWayToNodesAndEachOther(t *testing.T) {
	v, c := crowdedView(t), NewComposer(NewTiles(nil))
	if err := c.tiles.load(t.Context(), v.Camera, v.Ground); err != nil {
		t.Fatal(err)
	}
	c.Compose(v)
	var taken []image.Rectangle
	view := v.Camera.projection()
	for _, m := range c.layout.markers {
		at := view.place(m.unit).Round()
		taken = append(taken, image.Rect(-7, -7, 7, 7).Add(at), m.label.Add(at))
	}
	for _, name := range c.names {
		box := name.Lines[0].Box.Add(name.shift).Add(view.place(name.At).Round())
		if slices.ContainsFunc(taken, box.Overlaps) {
			t.Errorf("%s covers something", name.Lines[0].Text)
		}
		taken = append(taken, box)
	}
	if len(c.names) < 20 || c.names[0].Lines[0].Text != "Town 0" || !slices.Contains(c.credits, "Natural Earth  ·  Towns") {
		t.Errorf("%d names, credited to %q", len(c.names), c.credits)
	}
}

func TestTilesThatArriveOneByOneLeaveNoStaleNames(t *testing.T) {
	v, ready := crowdedView(t), make(chan error, 1000)
	c := NewComposer(NewTiles(func(err error) { ready <- err }))
	var painter draw.Painter
	patched, whole := image.NewRGBA(v.Camera.screen()), image.NewRGBA(v.Camera.screen())
	for _, by := range []draw.Point{{}, {X: 300}, {Y: -200}} {
		v.Camera = v.Camera.Panned(by)
		for sharp := false; !sharp; sharp = c.tiles.Sharp() {
			frame, _ := c.Compose(v)
			painter.Render(frame, patched)
			select {
			case err := <-ready:
				if err != nil {
					t.Fatal(err)
				}
			case <-time.After(5 * time.Millisecond):
			}
		}
	}
	c.stretched = true // which makes the next frame a whole one
	frame, _ := c.Compose(v)
	painter.Render(frame, whole)
	wantSame(t, patched, whole)
}

func TestAFitLeavesTheLegendClear(t *testing.T) {
	box := geo.Pad(geo.At(50, 10).Bound(), 20_000)
	for _, legendPx := range []int{0, 18, 50, 100} {
		camera := laptop.FittedAbove(box, legendPx)
		if north, south := camera.Pixel(box.Max).Y, camera.Pixel(box.Min).Y; north < 20 || south > float64(380-legendPx) {
			t.Errorf("above a legend of %d pixels, the box runs from %.0f to %.0f", legendPx, north, south)
		}
	}
}

func TestAVillageIsNotNamedBesideANodeOfItsName(t *testing.T) {
	at := geo.At(50, 10)
	for name, want := range map[string]int{"Node 0": 0, "Ordino": 1} {
		v, c := viewOf(t, sceneAt(t, at), nil), NewComposer(NewTiles(nil))
		v.Ground = ground.New(ground.Sources{Places: towns{{At: at, Names: vectormap.Names{Local: name}}}}, paint.Light)
		if err := c.tiles.load(t.Context(), v.Camera, v.Ground); err != nil {
			t.Fatal(err)
		}
		c.Compose(v)
		if len(c.names) != want {
			t.Errorf("%s is named %d times", name, len(c.names))
		}
	}
}

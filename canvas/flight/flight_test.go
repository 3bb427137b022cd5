package flight

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/paulmach/orb"

	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/simtest"
	"meshplan/model/terrain"
)

func send(tb testing.TB, scene *model.Scene, to model.NodeID) *sim.Result {
	tb.Helper()
	table, err := link.Build(tb.Context(), scene, terrain.New(terrain.Demo()), nil, nil)
	if err != nil {
		tb.Fatal(err)
	}
	network, err := sim.NewNetwork(tb.Context(), table)
	if err != nil {
		tb.Fatal(err)
	}
	r, err := network.Send(tb.Context(), sim.NewRequest(scene.Nodes[0].ID, to), sim.Memory{})
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func viewOf(f *Flight) *canvas.View {
	camera := canvas.Camera{Size: image.Pt(1280, 800), Scale: 1}.Fitted(geo.Bound(f.places))
	return &canvas.View{Camera: camera, Still: &canvas.Still{Theme: canvas.Light, Scene: model.NewScene()}}
}

// shows reports whether the picture of a moment has a colour on a node's badge.
func shows(t *testing.T, f *Flight, moment time.Duration, colour color.NRGBA) func(orb.Point) bool {
	t.Helper()
	view := viewOf(f)
	view.Live = []canvas.Layer{f.At(moment)}
	frame, _ := canvas.NewComposer(canvas.NewTiles(nil)).Compose(view)
	img := image.NewRGBA(image.Rectangle{Max: view.Camera.Size})
	draw.Paint(img, frame.Overlay)
	return func(at orb.Point) bool {
		centre := view.Camera.Pixel(at).Add(badgeOffset).Round()
		return img.RGBAAt(centre.X-5, centre.Y) == color.RGBA(colour) && img.RGBAAt(centre.X+4, centre.Y) == color.RGBA(colour)
	}
}

func TestNodesAreMarkedAsTheMessageComesAndWhenItIsOver(t *testing.T) {
	r := send(t, demo.Scene(), model.Broadcast)
	f, middle := New(r), r.Reached[len(r.Reached)/2].At
	numbered := shows(t, f, Moment(middle), ink(MessageColour, canvas.Light))
	for _, a := range r.Reached {
		if got := numbered(a.Node.Position.Value); got != (a.At <= middle) {
			t.Errorf("%s is reached at %d ms, and at %d ms its number shows: %v", a.Node.Label(), a.At, middle, got)
		}
	}
	if len(r.Missed) == 0 {
		t.Fatal("the demo's broadcast should miss some nodes")
	}
	early, late := shows(t, f, Moment(middle), ink(LossColour, canvas.Light)), shows(t, f, f.Length(), ink(LossColour, canvas.Light))
	for _, m := range r.Missed {
		if at := m.Node.Position.Value; early(at) || !late(at) {
			t.Errorf("%s should be marked as missed at the end, and only then", m.Node.Label())
		}
	}
}

func TestTheBoldWayOfADirectMessageHasAsManyLegsAsHops(t *testing.T) {
	scene := demo.Scene()
	farm, _ := scene.Find("River farm")
	r := send(t, scene, farm.ID)
	legs := map[bool]int{}
	for _, frame := range New(r).frames {
		if slices.ContainsFunc(frame.legs, func(l leg) bool { return l.part == decisive }) {
			legs[frame.answer]++
		}
	}
	if legs[false] != r.Reached[0].Hops || (legs[true] > 0) != r.Sender.Answer.Set {
		t.Errorf("%d legs there and %d back, for %+v", legs[false], legs[true], r.Reached)
	}
}

func TestStepsMeetEveryFrameAndRetraceThemselves(t *testing.T) {
	r := send(t, demo.Scene(), model.Broadcast)
	f, stops := New(r), []time.Duration{0}
	for now := time.Duration(0); now < f.Length(); {
		next := f.Next(now)
		if back := f.Previous(next); back != now {
			t.Fatalf("a step from %v and back ends at %v", now, back)
		}
		now, stops = next, append(stops, next)
	}
	for _, frame := range r.Frames {
		if !slices.Contains(stops, Moment(frame.Start)) || !slices.Contains(stops, Moment(frame.End)) {
			t.Errorf("no step stops at both ends of frame %d", frame.Packet.Frame)
		}
	}
}

func TestTheEasyPaceIsTheSameAtAnyFrameRate(t *testing.T) {
	f := New(send(t, demo.Scene(), model.Broadcast))
	const played = 5 * time.Second
	var now time.Duration
	for range played / (20 * time.Millisecond) {
		now = f.Advance(now, 20*time.Millisecond)
	}
	if once := f.Advance(0, played); once == 0 || (once-now).Abs() > time.Millisecond {
		t.Errorf("one tick comes to %v, and many to %v", once, now)
	}
	if end := f.Advance(0, time.Hour); end != f.Length() {
		t.Errorf("playback ends at %v, not %v", end, f.Length())
	}
}

// BenchmarkFrameOf500Nodes composes frames all along a flood.
func BenchmarkFrameOf500Nodes(b *testing.B) {
	random, nodes := rand.New(rand.NewPCG(1, 1)), make([]*model.Node, 485)
	for i := range nodes {
		nodes[i] = model.NewNode(model.NodeID(1000+i), strconv.Itoa(i))
		nodes[i].Position = model.Some(geo.At(36.47+0.22*random.Float64(), -84.4+0.31*random.Float64()))
	}
	scene, err := demo.Scene().Add(nodes...)
	if err != nil {
		b.Fatal(err)
	}
	f := New(send(b, scene, model.Broadcast))
	view, composer, frames, quads, batches := viewOf(f), canvas.NewComposer(canvas.NewTiles(nil)), 0, 0, 0
	for ; b.Loop(); frames++ {
		view.Live = []canvas.Layer{f.At(f.Length() * time.Duration(frames%100) / 100)}
		frame, _ := composer.Compose(view)
		for _, batch := range frame.Overlay.Batches {
			quads, batches = quads+len(batch.Quads)/draw.QuadFloats, batches+1
		}
	}
	b.ReportMetric(float64(quads)/float64(frames), "quads/frame")
	b.ReportMetric(float64(batches)/float64(frames), "batches/frame")
}

func TestALegKnowsWhetherItsReceiverHadThePacket(t *testing.T) {
	r := send(t, demo.Scene(), model.Broadcast)
	firstHeard := map[int]mesh.Time{r.Source: 0}
	for _, frame := range r.Frames {
		for _, reception := range frame.Receptions {
			if reception.First {
				firstHeard[int(reception.Node)] = frame.End
			}
		}
	}
	for _, frame := range New(r).frames {
		for _, l := range frame.legs {
			if at, heard := firstHeard[l.to]; l.hadIt != (heard && at < frame.End) {
				t.Errorf("frame %d ends at %d ms; node %d first heard one at %d ms, but had it: %v", frame.Packet.Frame, frame.End, l.to, at, l.hadIt)
			}
		}
	}
}

func TestALostMessageIsBoldAsFarAsItCameAndBrokenBeyond(t *testing.T) {
	scene := simtest.Change(simtest.Sketch(t, "A-B B-C C-D A-F"), "C", func(n *model.Node) { n.Enabled = false })
	scene = simtest.Change(scene, "F", func(n *model.Node) { n.Position = model.Some(geo.At(10.1, 20)) })
	f := New(send(t, scene, simtest.ID("D")))
	view := viewOf(f)
	// painted counts the pixels of a colour on the middle half of the line between two nodes.
	painted := func(moment time.Duration, colour chart.Colour, a, b string) (count int) {
		view.Live = []canvas.Layer{f.At(moment)}
		frame, _ := canvas.NewComposer(canvas.NewTiles(nil)).Compose(view)
		img := image.NewRGBA(image.Rectangle{Max: view.Camera.Size})
		draw.Paint(img, frame.Overlay)
		at := func(letter string) draw.Point {
			return view.Camera.Pixel(scene.Node(simtest.ID(letter)).Position.Value)
		}
		for step := 25; step < 75; step++ {
			pixel := at(a).Toward(at(b), float64(step)/100).Round()
			if img.RGBAAt(pixel.X, pixel.Y) == color.RGBA(ink(colour, canvas.Light)) {
				count++
			}
		}
		return count
	}
	way, flood := painted(f.Length(), MessageColour, "A", "B"), painted(f.Length(), MessageColour, "A", "F")
	broken, early := painted(f.Length(), LossColour, "B", "C"), painted(0, LossColour, "B", "C")
	if way != 50 || flood != 0 || broken < 10 || early != 0 {
		t.Errorf("of 50 pixels: %d of the way, %d of the flood, %d of the broken link, and %d of it at the start", way, flood, broken, early)
	}
}

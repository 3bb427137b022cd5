package timeline

import (
	"image/color"
	"testing"

	"pgregory.net/rapid"

	"meshplan/canvas/chart"
	"meshplan/canvas/flight"
	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/terrain"
)

func broadcast(t *testing.T) *sim.Result {
	t.Helper()
	scene := demo.Scene()
	table, err := link.Build(t.Context(), scene, terrain.New(terrain.Demo()), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	network, err := sim.NewNetwork(t.Context(), table)
	if err != nil {
		t.Fatal(err)
	}
	r, err := network.Send(t.Context(), sim.NewRequest(scene.Nodes[0].ID, model.Broadcast), sim.Memory{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEveryFrameCanBeScrolledToSeenAndPointedAt(t *testing.T) {
	r := broadcast(t)
	view, plot := chart.View{Width: 700, Height: 125}, New(r).Whole() // room for a few lanes only
	_, frame := plot.Draw(view)
	for _, f := range r.Frames {
		plot = plot.ShowingNode(frame, f.Node)
		img, _ := plot.Draw(view)
		pixel, seen := frame.ToPixel(chart.Point{X: (f.Start + (f.End-f.Start)/8).Seconds()}), false
		for y := frame.Plot.Min.Y; y < frame.Plot.Max.Y; y++ {
			node, span, found := plot.SpanAt(frame, chart.Point{X: pixel.X, Y: float64(y)})
			seen = seen || found && node == f.Node && span.Frame == f.Packet.Frame &&
				img.RGBAAt(int(pixel.X), y) == color.RGBA(flight.MessageColour.On(chart.Light))
		}
		if !seen {
			t.Errorf("frame %d is not where the pointer would find it", f.Packet.Frame)
		}
	}
}

func TestZoomingAndPanningStayWithinTheMessage(t *testing.T) {
	whole := New(broadcast(t)).Whole()
	rapid.Check(t, func(t *rapid.T) {
		const slack = 1e-9
		moment := rapid.Float64Range(0, whole.Seconds.Max)
		plot := whole.Zoomed(rapid.Float64Range(0.01, 1e4).Draw(t, "factor"), moment.Draw(t, "fixed")).Panned(rapid.Float64Range(-9, 9).Draw(t, "pan"))
		wanted := moment.Draw(t, "wanted")
		span := plot.ShowingTime(wanted).Seconds
		if span.Min < 0 || span.Max > whole.Seconds.Max+slack || span.Max-span.Min < narrowestS-slack || wanted < span.Min || wanted > span.Max+slack {
			t.Fatalf("%v is in view", span)
		}
	})
}

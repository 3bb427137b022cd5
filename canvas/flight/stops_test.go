package flight

import (
	"image"
	"testing"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/sim/simtest"
)

func TestTheMapLeavesTheNamesOfBothEndsToTheMessage(t *testing.T) {
	scene := simtest.Sketch(t, "A-B B-C")
	f := New(send(t, scene, simtest.ID("C")))
	picture := func(renamed string) *image.RGBA {
		view := viewOf(f)
		view.Still.Scene = simtest.Change(scene, renamed, func(n *model.Node) { n.Name = "X" })
		view.Add(f.Backdrop(nil, canvas.Light))
		view.Live = []canvas.Layer{func(pen *canvas.Pen) { pen.Names() }}
		frame, _ := canvas.NewComposer(canvas.NewTiles(nil)).Compose(view)
		img := image.NewRGBA(image.Rectangle{Max: view.Camera.Size})
		draw.Paint(img, frame.Overlay)
		return img
	}
	sender, relay, destination := string(picture("A").Pix), string(picture("B").Pix), string(picture("C").Pix)
	if sender != destination {
		t.Error("the map names an end")
	}
	if sender == relay {
		t.Error("the map does not name the relay")
	}
}

func TestNamesOfStopsInOnePlaceDoNotOverlap(t *testing.T) {
	f := New(send(t, simtest.Sketch(t, "A-B"), simtest.ID("B")))
	n := model.NewNode(1, "")
	n.Position = model.Some(geo.Bound(f.places).Center())
	stops := []stop{{node: n, name: "From: Home"}, {node: n, name: "To: Tower"}, {node: n, name: "A relay"}}
	var boxes []image.Rectangle
	view := viewOf(f)
	view.Live = []canvas.Layer{func(pen *canvas.Pen) {
		p := painter{Flight: f, Pen: pen}
		for i, offset := range p.placeNames(stops) {
			size := pen.LabelSize(stops[i].name)
			boxes = append(boxes, image.Rectangle{Max: size}.Add(offset.Round()).Sub(size.Div(2)))
		}
	}}
	canvas.NewComposer(canvas.NewTiles(nil)).Compose(view)
	if len(boxes) != 3 || boxes[0].Overlaps(boxes[1]) || boxes[0].Overlaps(boxes[2]) || boxes[1].Overlaps(boxes[2]) {
		t.Errorf("the names take %v", boxes)
	}
}

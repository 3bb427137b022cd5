package canvas

import (
	"bytes"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
)

// twins shows two nodes on one spot, the first of which gives the marker its name, and a third far off.
func twins(t *testing.T, first, second string) *View {
	scene := sceneAt(t, geo.At(50, 10), geo.At(50, 10), geo.At(50.04, 9.9))
	scene.Nodes[0].Name, scene.Nodes[1].Name = first, second
	v := viewOf(t, scene, nil)
	v.Still.Hide.Legend, v.Still.Hide.Links = true, true
	return v
}

func TestARingedMarkerHasTheNameOfTheRingedNode(t *testing.T) {
	ring := func(v *View) Layer {
		return func(p *Pen) { p.RingNode(v.Still.Scene.Nodes[1], 9, draw.Stroke{Colour: Light.Warning, Width: 1}) }
	}
	for name, pickOut := range map[string]func(*View){
		"selected":            func(v *View) { v.Selected = v.Still.Scene.Nodes[1:2] },
		"ringed by an answer": func(v *View) { v.Add(Overlay{Over: ring(v)}) },
		"ringed by a layer":   func(v *View) { v.Add(Overlay{Live: ring(v)}) },
	} {
		picture := func(first, second string) []byte {
			v := twins(t, first, second)
			pickOut(v)
			img, _ := render(v)
			return img.Pix
		}
		// Digits are all of one width, so the names take the same room.
		if !bytes.Equal(picture("111", "222"), picture("333", "222")) {
			t.Errorf("%s: the neighbour's name shows", name)
		}
		if bytes.Equal(picture("111", "222"), picture("111", "333")) {
			t.Errorf("%s: its own name does not show", name)
		}
	}
}

func TestARingFollowsARouterThatHasSteppedAside(t *testing.T) {
	v := twins(t, "First", "Second")
	second := v.Still.Scene.Nodes[1]
	v.Still.Scene.Nodes[0].Role, second.Role = lora.Router, lora.Router
	var centre draw.Point
	v.Add(Overlay{Live: func(p *Pen) { centre = p.PickOut(second) }})
	_, picker := compose(v)
	if found := picker.Marker(centre); len(found) != 1 || found[0] != second {
		t.Errorf("the ring is around %v", model.IDs(found))
	}
}

func TestAMarkerCountsOnlyTheNodesThatAreOn(t *testing.T) {
	for _, c := range []struct {
		role          lora.Role
		on, off, want int
	}{{lora.Client, 5, 40, 5}, {lora.Client, 1, 3, 0}, {lora.Client, 0, 4, 4}, {lora.Router, 3, 7, 2}, {lora.Router, 1, 7, 0}} {
		scene := sceneAt(t, slices.Repeat([]orb.Point{geo.At(50, 10)}, c.on+c.off)...)
		scene.Nodes[0].Role = c.role
		for _, n := range scene.Nodes[c.on:] {
			n.Enabled = false
		}
		_, picker := compose(viewOf(t, scene, nil))
		if got := len(picker.layout.markers[0].counted); got != c.want {
			t.Errorf("a %v among %d on and %d off counts %d, want %d", c.role, c.on, c.off, got, c.want)
		}
	}
}

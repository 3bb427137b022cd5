package canvas

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/paulmach/orb"

	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
)

// city has nodes on a coarse grid, so that many share a spot. Every twentieth is a router, and the last is mine.
func city(t *testing.T, count int, seed uint64) *model.Scene {
	random, points := rand.New(rand.NewPCG(seed, 2)), make([]orb.Point, count)
	for i := range points {
		points[i] = geo.At(52.4+float64(random.IntN(9))*0.02, 13.2+float64(random.IntN(9))*0.04)
	}
	scene := sceneAt(t, points...)
	for i, n := range scene.Nodes {
		n.Mine = i == count-1
		if i%20 == 0 {
			n.Role = lora.Router
		}
	}
	return scene
}

func render(v *View) (*image.RGBA, *Composer) {
	c, img := NewComposer(NewTiles(nil)), image.NewRGBA(v.Camera.screen())
	frame, _ := c.Compose(v)
	new(draw.Painter).Render(frame, img)
	return img, c
}

func colourAt(img *image.RGBA, v *View, at orb.Point) color.NRGBA {
	pixel := v.Camera.Pixel(at).Round()
	return color.NRGBA(img.RGBAAt(pixel.X, pixel.Y))
}

func labelsOf(legends []Legend) (labels []string) {
	for _, legend := range legends {
		for _, e := range legend.Entries {
			labels = append(labels, e.Label)
		}
	}
	return labels
}

func TestRoutersAndMyNodeKeepTheirMarkersAndNames(t *testing.T) {
	for seed := range uint64(5) {
		scene := city(t, 400, seed)
		v := &View{Camera: laptop.Fitted(geo.Bound(model.Positions(scene.Nodes))), Still: &Still{Theme: Light, Scene: scene}}
		_, picker := compose(v)
		var names []image.Rectangle
		for _, n := range scene.Nodes {
			if !n.Mine && n.Role != lora.Router {
				continue
			}
			i := slices.IndexFunc(picker.layout.markers, func(m marker) bool { return m.nodes[0] == n })
			if i < 0 || picker.layout.markers[i].label.Empty() {
				t.Fatalf("seed %d: %s has no marker or no name", seed, n.Name)
			}
			m := picker.layout.markers[i]
			box := m.label.Add(v.Camera.projection().place(m.unit).Round())
			if slices.ContainsFunc(names, box.Overlaps) {
				t.Errorf("seed %d: the name of %s covers another", seed, n.Name)
			}
			names = append(names, box)
		}
		v.Still = &Still{Theme: Light, Scene: scene, Hide: Hidden{Names: true}}
		_, picker = compose(v)
		for _, m := range picker.layout.markers {
			if m.label.Empty() == m.nodes[0].Mine {
				t.Errorf("seed %d: with names off, %s has the name %v", seed, m.nodes[0].Name, m.label)
			}
		}
	}
}

func TestTheBackboneOfAConnectedMeshIsATree(t *testing.T) {
	v := viewOf(t, city(t, 60, 1), nil)
	all := len(v.Still.linkSet().drawn)
	v.Still.Hide.Spare = true
	if got := len(v.Still.linkSet().drawn); got != 59 || all < 200 {
		t.Errorf("the backbone has %d of %d links, want 59", got, all)
	}
}

func TestColouringsSortNodesIntoTheirLegend(t *testing.T) {
	scene := sceneAt(t, geo.At(50, 10), geo.At(50.02, 10.03), geo.At(50.04, 10))
	noon := time.Date(2020, 5, 1, 12, 0, 0, 0, time.UTC)
	a, b := scene.Nodes[0], scene.Nodes[1]
	a.Source = &model.Source{Activity: model.Activity{LastHeard: noon, ChannelUsePct: model.Some(25.0), AirtimePct: model.Some(0.9)}}
	b.Source = &model.Source{Activity: model.Activity{LastHeard: noon.Add(-24 * time.Hour), ChannelUsePct: model.Some(9.9)}}
	b.Role, b.Radio.Preset = lora.ClientBase, model.Some(lora.MediumFast)
	for colouring, want := range map[Colouring][3]string{
		ByRole:       {"CLIENT", "CLIENT_BASE", "CLIENT"},
		ByPreset:     {"LONG_FAST", "MEDIUM_FAST", "LONG_FAST"},
		ByLastHeard:  {"Within an hour", "Within a day", "Not reported"},
		ByChannelUse: {"From 25 %", "From 5 %", "Not reported"},
		ByAirtime:    {"Under 1 %", "Not reported", "Not reported"},
	} {
		v := viewOf(t, scene, nil)
		v.Still.Colouring, v.Still.Hide.Legend = colouring, true
		img, c := render(v)
		for i, n := range scene.Nodes {
			drawn := func(e LegendEntry) bool { return e.Symbol.Fill == colourAt(img, v, n.Position.Value) }
			entries := c.classLegend[0].Entries
			if found := slices.IndexFunc(entries, drawn); found < 0 || entries[found].Label != want[i] {
				t.Errorf("by %v, %s is entry %d of %q, want %s", colouring, n.Name, found, labelsOf(c.classLegend), want[i])
			}
		}
	}
}

func TestASelectedNodeColoursItsNeighboursAndFadesOtherLinks(t *testing.T) {
	scene := sceneAt(t, geo.At(50, 10), geo.At(50.02, 10.03), geo.At(50.04, 10))
	v := viewOf(t, scene.WithPin(1, 2, model.Some(5.0)).WithPin(2, 1, model.Some(5.0)).
		WithPin(1, 3, model.Some(-16.0)).WithPin(3, 1, model.Some(-16.0)).
		WithPin(2, 3, model.Some(5.0)).WithPin(3, 2, model.Some(5.0)), nil)
	v.Still.Hide.Legend, v.Still.Hide.Names = true, true
	between := geo.At(50.03, 10.015)
	before, _ := render(v)
	v.Selected = v.Still.Scene.Nodes[:1]
	after, _ := render(v)
	for i, want := range map[int]color.NRGBA{1: Light.Solid, 2: Light.Marginal} {
		if got := colourAt(after, v, scene.Nodes[i].Position.Value); got != want {
			t.Errorf("neighbour %d is %v, want %v", i, got, want)
		}
	}
	if was, is := colourAt(before, v, between), colourAt(after, v, between); int(is.R) < int(was.R)+40 {
		t.Errorf("the other link was %v and is %v", was, is)
	}
}

func TestASelectedNodeShowsOnlyTheBestFewLinksThatFallShort(t *testing.T) {
	scene := city(t, 21, 1)
	for id := model.NodeID(2); id <= 21; id++ {
		snrDB := model.Some(-17.5 + (float64(id)-19)/2) // LONG_FAST decodes down to −17.5 dB, so the last three work
		scene = scene.WithPin(1, id, snrDB).WithPin(id, 1, snrDB)
	}
	v := viewOf(t, scene, nil)
	v.Selected = scene.Nodes[:1]
	if links := v.focusedLinks(); len(links) != 3+8 || links[0].MarginDB != -4 {
		t.Errorf("%d links, from %v dB; want 11, from −4 dB", len(links), links[0].MarginDB)
	}
	v.Still.Hide.Unlikely = false
	if got := len(v.focusedLinks()); got != 20 {
		t.Errorf("with unlikely links shown there are %d, want 20", got)
	}
}

func TestAMovedNodeLeavesAGhost(t *testing.T) {
	scene, origin := sceneAt(t, geo.At(50, 10), geo.At(50.04, 10.06)), geo.At(50.03, 10)
	scene.Nodes[0].Source = &model.Source{Position: model.Some(origin)}
	v := viewOf(t, scene, nil)
	shown, c := render(v)
	v.Still.Hide.Origins = true
	hidden, plain := render(v)
	if colourAt(shown, v, origin) == colourAt(hidden, v, origin) {
		t.Error("nothing is drawn at the origin")
	}
	if !slices.Contains(labelsOf(c.markLegend), "Moved from here") || len(labelsOf(plain.markLegend)) > 0 {
		t.Errorf("the legend has %q, and %q with origins hidden", labelsOf(c.markLegend), labelsOf(plain.markLegend))
	}
}

// BenchmarkSelectedFrame composes the frames in which the pointer moves over 1,000 nodes with one selected.
func BenchmarkSelectedFrame(b *testing.B) {
	random, points := rand.New(rand.NewPCG(1, 2)), make([]orb.Point, 1000)
	for i := range points {
		points[i] = geo.At(50+random.Float64()*0.3, 10+random.Float64()*0.7)
	}
	v, c := viewOf(b, sceneAt(b, points...), nil), NewComposer(NewTiles(nil))
	v.Camera = Camera{Size: image.Pt(1000, 680), Scale: 1}.Fitted(geo.Bound(points))
	v.Selected = v.Still.Scene.Nodes[:1]
	c.Compose(v)
	for step := 0; b.Loop(); step++ {
		v.Camera = v.Camera.Panned(draw.Point{X: float64(10 - 20*(step/20%2))})
		c.Compose(v)
	}
}

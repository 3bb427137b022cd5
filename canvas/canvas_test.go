package canvas

import (
	"context"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"
	"pgregory.net/rapid"

	"meshplan/canvas/draw"
	"meshplan/canvas/ground"
	"meshplan/canvas/paint"
	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

var laptop = Camera{Size: image.Pt(640, 400), Scale: 1}

func sceneAt(t testing.TB, points ...orb.Point) *model.Scene {
	t.Helper()
	nodes := make([]*model.Node, len(points))
	for i, p := range points {
		nodes[i] = model.NewNode(model.NodeID(i+1), fmt.Sprint("Node ", i))
		nodes[i].Position, nodes[i].HeightM = model.Some(p), 30
	}
	scene, err := model.NewScene().Add(nodes...)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func viewOf(t testing.TB, scene *model.Scene, ground *terrain.Map) *View {
	t.Helper()
	table, err := link.Build(t.Context(), scene, ground, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	links := NewLinks(table)
	return &View{
		Camera: laptop.Fitted(geo.Bound(model.Positions(scene.Nodes))), Links: links,
		Still: &Still{Theme: Light, Scene: scene, Links: links, Hide: Hidden{Unlikely: true}},
	}
}

func compose(v *View) (*draw.Frame, Picker) { return NewComposer(NewTiles(nil)).Compose(v) }

func TestCameraAgreesWithTheTileScheme(t *testing.T) {
	// The north-west corner of tile 12/646/1400, by the OpenStreetMap wiki's formula.
	camera := Camera{Size: image.Pt(512, 512), Scale: 1, Zoom: 12, Centre: draw.Point{X: 647.0 / 4096, Y: 1401.0 / 4096}}
	if got := camera.Point(draw.Point{}); geo.DistanceM(got, geo.At(49.382373, -123.222656)) > 1 {
		t.Errorf("got %v", got)
	}
}

func TestZoomKeepsThePointUnderTheCursor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		camera := laptop
		camera.Zoom = rapid.Float64Range(6, 16).Draw(t, "zoom")
		camera = camera.LookingAt(geo.At(rapid.Float64Range(-70, 70).Draw(t, "lat"), rapid.Float64Range(-180, 180).Draw(t, "lon")))
		cursor := draw.Point{X: rapid.Float64Range(0, 640).Draw(t, "x"), Y: rapid.Float64Range(0, 400).Draw(t, "y")}
		zoomed := camera.Zoomed(camera.Zoom+rapid.Float64Range(-1, 1).Draw(t, "steps"), cursor)
		if off := zoomed.Pixel(camera.Point(cursor)).Sub(cursor).Len(); off > 2.2 {
			t.Errorf("it moved %.1f pixels", off)
		}
	})
}

func TestPanningWestRoundTheGlobeReachesHongKong(t *testing.T) {
	camera := laptop
	camera.Zoom = 5
	camera = camera.LookingAt(geo.At(22.3, 0)).Panned(draw.Point{X: 246.0 / 360 * 256 * 32})
	if lon := camera.Point(draw.Point{X: 320, Y: 200}).Lon(); math.Abs(lon-114) > 0.1 {
		t.Errorf("longitude %v", lon)
	}
}

func TestALinkAcrossTheAntimeridianIsShort(t *testing.T) {
	v := viewOf(t, sceneAt(t, geo.At(-16.8, 179.9), geo.At(-16.8, -179.9)), nil)
	_, picker := compose(v)
	if ends := picker.Link(v.Camera.Pixel(geo.At(-16.8, 180))); ends[0] == nil || v.Camera.Zoom < 10 {
		t.Errorf("no link over the line, at zoom %.1f", v.Camera.Zoom)
	}
}

func TestNodesOnOneSpotShareAMarker(t *testing.T) {
	points := []orb.Point{geo.At(52.5, 13.3)}
	for range 46 {
		points = append(points, geo.At(52.52, 13.4))
	}
	v := viewOf(t, sceneAt(t, points...), nil)
	v.Selected = v.Still.Scene.Nodes[7:8]
	_, picker := compose(v)
	pixel := v.Camera.Pixel(points[1])
	if all, dragged := picker.Marker(pixel), picker.Nodes(pixel); len(all) != 46 || len(dragged) != 1 || dragged[0] != v.Selected[0] {
		t.Errorf("the marker holds %d nodes, and %d would be dragged", len(all), len(dragged))
	}
}

func TestADenseMeshStaysLegibleAndInOnePiece(t *testing.T) {
	// Two towns that only their nearest nodes can join, with more links than are held at once.
	random, points := rand.New(rand.NewPCG(1, 2)), make([]orb.Point, 800)
	for i := range points {
		points[i] = geo.At(50+random.Float64()*0.1, 10+random.Float64()*0.15+float64(i%2)*0.75)
	}
	v := viewOf(t, sceneAt(t, points...), nil)
	set, bridged := v.Still.linkSet(), false
	for _, l := range set.drawn {
		bridged = bridged || l.From.ID%2 != l.To.ID%2
	}
	if set.total < 2*400*399/2 || len(set.drawn) > 2*maxDrawnLinks || !bridged {
		t.Errorf("%d of %d links drawn; towns joined: %v", len(set.drawn), set.total, bridged)
	}

	_, picker := compose(v)
	var names []image.Rectangle
	for _, m := range picker.layout.markers {
		box := m.label.Add(v.Camera.projection().place(m.unit).Round())
		for _, other := range names {
			if box.Overlaps(other) {
				t.Fatalf("names at %v and %v overlap", box, other)
			}
		}
		if !box.Empty() {
			names = append(names, box)
		}
	}
	if len(names) < 5 {
		t.Errorf("only %d names", len(names))
	}
}

func TestAPannedMapEqualsOneDrawnAfresh(t *testing.T) {
	checks := ground.New(ground.Sources{Basemap: ground.Basemap{
		Picture: func(_ context.Context, tile maptile.Tile, sidePx int) (*image.RGBA, error) {
			img := image.NewRGBA(image.Rect(0, 0, sidePx, sidePx))
			for i := range img.Pix {
				img.Pix[i] = uint8(40*(tile.X+2*tile.Y)) | uint8(255*(i%4/3))
			}
			return img, nil
		},
	}}, paint.Light)
	v, composer := viewOf(t, demo.Scene(), terrain.New(terrain.Demo())), NewComposer(NewTiles(nil))
	v.Still.Hide.Names = true // a name's side is settled for a whole run of pans, and may differ from a fresh choice
	wide := v.Camera
	wide.Size = wide.Size.Mul(2)
	if err := composer.tiles.load(t.Context(), wide, checks); err != nil {
		t.Fatal(err)
	}
	var painter draw.Painter
	panned := image.NewRGBA(v.Camera.screen())
	for _, by := range []draw.Point{{}, {X: 37, Y: -5}, {X: -120.4, Y: 60}, {Y: 19}, {X: 3}} {
		v.Camera = v.Camera.Panned(by)
		frame, _ := composer.Compose(v)
		painter.Render(frame, panned)
	}
	v.Ground = checks
	fresh, err := Picture(t.Context(), *v)
	if err != nil {
		t.Fatal(err)
	}
	wantSame(t, panned, fresh)
}

func wantSame(t *testing.T, panned, fresh *image.RGBA) {
	t.Helper()
	for i := range fresh.Pix {
		if difference := int(fresh.Pix[i]) - int(panned.Pix[i]); max(difference, -difference) > 8 {
			t.Fatalf("pixel %d, %d differs by %d", i/4%640, i/4/640, difference)
		}
	}
}

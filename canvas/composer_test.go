package canvas

import (
	"image"
	"testing"

	"meshplan/canvas/draw"
	"meshplan/model/geo"
)

func TestAZoomStretchesTheMapUntilItRests(t *testing.T) {
	scene := sceneAt(t, geo.At(50, 10), geo.At(50.02, 10.03), geo.At(50.04, 10))
	v, composer := viewOf(t, scene, nil), NewComposer(NewTiles(nil))
	v.Camera = v.Camera.Zoomed(v.Camera.Zoom-1, draw.Point{X: 320, Y: 200})
	var painter draw.Painter
	shown := image.NewRGBA(v.Camera.screen())
	show := func(steps float64, zooming bool) (redrawn bool) {
		v.Camera, v.Zooming = v.Camera.Zoomed(v.Camera.Zoom+steps, draw.Point{X: 280, Y: 170}), zooming
		frame, _ := composer.Compose(v)
		painter.Render(frame, shown)
		return len(frame.Patches) > 0
	}
	show(0, false)
	for _, step := range []struct {
		by      float64
		redrawn bool
	}{{0.3, false}, {0.4, false}, {0.3, true}, {-0.5, false}, {-0.5, true}, {0.2, false}} {
		if redrawn := show(step.by, true); redrawn != step.redrawn {
			t.Errorf("a step of %v: redrawn %v", step.by, redrawn)
		}
		for _, n := range scene.Nodes {
			if got := colourAt(shown, v, n.Position.Value); got != Light.Client {
				t.Errorf("after a step of %v, the place of %s is %v", step.by, n.Name, got)
			}
		}
		if corner := shown.RGBAAt(639, 0); corner.A != 255 {
			t.Errorf("after a step of %v, the corner is %v", step.by, corner)
		}
	}
	show(0, false)
	fresh, _ := render(v)
	wantSame(t, shown, fresh)
}

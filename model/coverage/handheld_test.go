package coverage

import (
	"math"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
)

func TestAHandheldHearsWhatTheMapShowsAtItsPlace(t *testing.T) {
	near, far := nodeAt(1, plainCentre, 10), nodeAt(2, geo.Destination(plainCentre, 90, 2500), 10)
	far.Radio.Preset = model.Some(lora.ShortFast)
	scene := sceneOf(far, near)
	m := calculate(t, sceneOf(near), plain(), 3000, func(r *Request) { r.Placement, r.Receiver.HeightM = model.InVehicle, 3 })
	cell, _ := m.Cell(geo.Destination(plainCentre, 270, 900))
	links, err := HandheldLinks(t.Context(), scene, m.Sites[0].Ground(), m.Request, m.Centre(cell), nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(links) != 2 || links[0].B.Node != near || !links[1].Reverse.Hears {
		t.Fatalf("want the near node first, and the handheld tuned to each: %+v", links)
	}
	if mapped := float64(valueAt(m, m.Centre(cell))); math.Abs(links[0].Reverse.RSSIDBm-mapped) > 0.5 {
		t.Errorf("the handheld hears %v dBm where the map shows %v", links[0].Reverse.RSSIDBm, mapped)
	}
}

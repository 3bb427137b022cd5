package model_test

import (
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
)

const planned, radio, other model.NodeID = 10, 0xdeadbeef, 30

// installed has a planned relay, the radio that a log brought in at its foot, and a node that knows both.
func installed() *model.Scene {
	at := geo.At(50, 10)
	relay, logged, home := model.NewNode(planned, "Relay 2"), model.NewNode(radio, "Meshtastic beef"), model.NewNode(other, "Home")
	relay.Position, relay.HeightM, relay.Favourites = model.Some(at), 10, []model.NodeID{radio}
	logged.Position, logged.Favourites = model.Some(geo.Destination(at, 0, 40)), []model.NodeID{other}
	logged.Source = &model.Source{Position: logged.Position, Values: map[string]string{"id": radio.String()}}
	home.Position, home.Favourites = model.Some(geo.Destination(at, 90, 3000)), []model.NodeID{planned, radio}
	s := model.NewScene()
	s.Nodes, s.Measured = []*model.Node{relay, logged, home}, []model.Measurement{{From: radio, To: other}}
	return s.WithPins(
		model.Pin{From: planned, To: other, SNRDB: 1}, model.Pin{From: radio, To: other, SNRDB: 2},
		model.Pin{From: other, To: planned, SNRDB: 3}, model.Pin{From: planned, To: radio, SNRDB: 4})
}

func TestBindingKeepsThePlanAndTakesWhatWasMeasured(t *testing.T) {
	before := installed()
	s, err := before.SetNodes([]model.NodeID{planned}, model.NodeSettings.Find("id"), "!deadbeef")
	if err != nil {
		t.Fatal(err)
	}
	n := s.Node(radio)
	if len(s.Nodes) != 2 || n.Name != "Relay 2" || n.HeightM != 10 || n.Position != before.Nodes[0].Position {
		t.Errorf("%d nodes, with %+v", len(s.Nodes), n)
	}
	if !slices.Equal(n.Favourites, []model.NodeID{other}) || !slices.Equal(s.Node(other).Favourites, []model.NodeID{radio}) {
		t.Errorf("the favourites are %v and %v", n.Favourites, s.Node(other).Favourites)
	}
	if len(s.Pins) != 2 || s.PinnedSNR(radio, other) != model.Some(2.0) || s.PinnedSNR(other, radio) != model.Some(3.0) {
		t.Errorf("the pins are %+v", s.Pins)
	}
	if len(before.Nodes) != 3 || len(before.Nodes[2].Favourites) != 2 || len(s.Twins()) > 0 {
		t.Error("the earlier scene changed, or the question stays")
	}
	if _, err := before.SetNodes([]model.NodeID{planned}, model.NodeSettings.Find("id"), other.String()); err == nil {
		t.Error("a planned node took another planned node's number")
	}
}

func TestWhichRadiosMayBePlannedNodes(t *testing.T) {
	for _, c := range []struct {
		name             string
		distanceM, cellM float64
		want             bool
	}{
		{"Meshtastic beef", 95, 0, true},
		{"Meshtastic beef", 150, 0, false},
		{"Meshtastic beef", 20, 5800, false},
		{"relay 2", 3000, 5800, true},
		{"Relay 2", 33_000, 0, false},
	} {
		for bearingDeg := 0.0; bearingDeg < 360; bearingDeg += 90 {
			s := installed().Update([]model.NodeID{radio}, func(n *model.Node) {
				n.Name, n.Position = c.name, model.Some(geo.Destination(geo.At(50, 10), bearingDeg, c.distanceM))
				n.Source = &model.Source{Position: n.Position, UncertaintyM: c.cellM, Values: n.Source.Values}
			})
			if twins := s.Twins(); (len(twins) == 1 && twins[0].Planned.ID == planned) != c.want {
				t.Errorf("%+v at %g°: %v", c, bearingDeg, twins)
			}
		}
	}
}

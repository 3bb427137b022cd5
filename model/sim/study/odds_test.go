package study

import (
	"math"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/sim"
	"meshplan/model/sim/simtest"
)

func findOdds(t *testing.T, network *sim.Network, from, to model.NodeID, change func(*Options)) *Odds {
	t.Helper()
	options := OddsOptions()
	change(&options)
	odds, err := FindOdds(t.Context(), network, sim.NewRequest(from, to), options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return odds
}

func TestTheOddsOverOneLinkAreThreeTriesAtAnUncertainMargin(t *testing.T) {
	scene := simtest.Scatter(2, 1, 1)
	for _, distanceM := range []float64{1200, 2200, 4000} {
		network := newNetwork(t, scene.Update([]model.NodeID{2}, func(n *model.Node) {
			n.Position = model.Some(geo.Destination(scene.Nodes[0].Position.Value, 90, distanceM))
		}))
		want := 0.0
		for z := -5.0; z < 5; z += 0.01 {
			lost := 1 / (1 + math.Exp((network.Table.MarginDB(0, 1)+z*11)/1.4))
			want += (1 - lost*lost*lost) * math.Exp(-z*z/2) / math.Sqrt(2*math.Pi) * 0.01
		}
		odds := findOdds(t, network, 1, 2, func(o *Options) { o.Runs = 3000 })
		if math.Abs(odds.Delivery.Mean-want) > 0.03 || odds.Answered.Value.Mean > odds.Delivery.Mean {
			t.Errorf("at %v m: %+v, want a delivery of %.3f", distanceM, odds, want)
		}
	}
}

func TestLoadLowersTheOddsAndAnImplicitAckHidesTheLoss(t *testing.T) {
	// The links are pinned, so only the load differs. X talks to C, out of the hearing of B.
	network := newNetwork(t, simtest.Sketch(t, "A-B B-C X-C:9 Y-C:9"))
	a, c := simtest.ID("A"), simtest.ID("C")
	quiet := findOdds(t, network, a, c, func(o *Options) { o.Runs, o.ChatPerHour, o.Periodic = 100, 0, false })
	busy := findOdds(t, network, a, c, func(o *Options) { o.Runs, o.ChatPerHour = 100, 1200 })
	if quiet.Delivery.Mean != 1 || quiet.Delivery.Low > 0.97 || busy.Delivery.High >= quiet.Delivery.Low || busy.FalseAck.Mean == 0 {
		t.Errorf("quiet %+v, busy %+v", quiet, busy)
	}
}

func TestAPoorSiteSpoilsAllItsLinksAtOnce(t *testing.T) {
	scene := simtest.Scatter(13, 0.2, 1) // a huddle, and one node at the edge of its range
	network := newNetwork(t, scene.Update([]model.NodeID{1}, func(n *model.Node) {
		n.Position = model.Some(geo.Destination(n.Position.Value, 90, 2500))
	}))
	shared := findOdds(t, network, 1, 2, func(*Options) {})
	apart := findOdds(t, network, 1, 2, func(o *Options) { o.EndErrorShare = 0 })
	if shared.Delivery.High >= apart.Delivery.Low {
		t.Errorf("with a common error %+v, and without %+v", shared.Delivery, apart.Delivery)
	}
}

package sim

import (
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/sim/simtest"
)

func TestRoutes(t *testing.T) {
	const long = "A-B B-C C-D D-E E-Z"
	favourites := simtest.Change(simtest.Sketch(t, long), "BC", func(n *model.Node) {
		n.Role, n.Favourites = lora.Router, []model.NodeID{id("B")}
	})
	for want, scene := range map[string]*model.Scene{
		"A → B → Z: 2 hops, and 99.9 % of first tries get through.":                      simtest.Sketch(t, "A-Z:-17 A-B B-Z"),
		"A → Z: 1 hop, and 73.1 % of first tries get through.":                           simtest.Sketch(t, "A>Z:-16.1"),
		"A → B → C → D → E → Z: 5 hops, and 99.9 % of first tries get through.":          favourites,
		"No route: the shortest chain takes 5 hops, and a hop limit of 3 allows 4 hops.": simtest.Sketch(t, long),
		"No route: the best link across the gap, from B to C, is too weak by 2.5 dB.":    simtest.Sketch(t, "A-B B-C:-20 C-Z A-Z:-25"),
		"No route: the way leads through B, which does not relay.":                       simtest.Change(simtest.Sketch(t, "A-B B-C C-Z"), "B", role(lora.ClientMute)),
		"No route: Z is switched off or has no position.":                                simtest.Change(simtest.Sketch(t, "A-Z"), "Z", switchOff),
		"No route: A and Z use different frequencies or presets.": simtest.Change(simtest.Sketch(t, "A-Z"), "Z", func(n *model.Node) {
			n.Radio.Slot = model.Some(1)
		}),
	} {
		if got := newNetwork(t, scene).FindRoute(scene.Node(id("A")), scene.Node(id("Z")), model.Opt[int]{}).Summary(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

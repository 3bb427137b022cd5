package messagewords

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
		"A → B → Z: 2 hops, and the chance that it works is > 99 %.":                                                                                                  simtest.Sketch(t, "A-Z:-17 A-B B-Z"),
		"A → Z: 1 hop, and the chance that it works is 66 %.":                                                                                                         simtest.Sketch(t, "A>Z:-16.1"),
		"A → B → C → D → E → Z: 5 hops, and the chance that it works is > 99 %.":                                                                                      favourites,
		"No route: the shortest chain takes 5 hops, and a hop limit of 3 allows 4 hops.":                                                                              simtest.Sketch(t, long),
		"No route: the best link across the gap, from B to C, is too weak by 12.5 dB.":                                                                                simtest.Sketch(t, "A-B B-C:-30 C-Z A-Z:-35"),
		"A → B → Z: 2 hops, and the chance that it works is 36 %. From B to Z it is 1.2 dB short.":                                                                    simtest.Sketch(t, "A-B B-Z:-18.7"),
		"A → Z: 1 hop, and the chance that it works is 36 %. From A to Z it is 1.2 dB short. A chain without a gap takes 5 hops, which the hop limit does not allow.": simtest.Sketch(t, long+" A-Z:-18.7"),
		"No route: the way leads through B, which does not relay.":                                                                                                    simtest.Change(simtest.Sketch(t, "A-B B-C C-Z"), "B", role(lora.ClientMute)),
		"No route: Z is switched off or has no position.":                                                                                                             simtest.Change(simtest.Sketch(t, "A-Z"), "Z", switchOff),
		"No route: A and Z use different frequencies or presets.": simtest.Change(simtest.Sketch(t, "A-Z"), "Z", func(n *model.Node) {
			n.Radio.Slot = model.Some(1)
		}),
	} {
		if got := (Route{newNetwork(t, scene).FindRoute(scene.Node(id("A")), scene.Node(id("Z")), model.Opt[int]{})}).Summary(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

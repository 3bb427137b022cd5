package sim

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim/simtest"
)

// motley is a small mesh with every kind of node in it.
func motley(count int, random *rand.Rand) *model.Scene {
	scene := simtest.Scatter(count, 2+6*random.Float64(), random.Uint64())
	scene.Seed, scene.BackgroundLoadPct = random.Uint64(), []float64{0, 0, 0, 50}[random.IntN(4)]
	return scene.Update(model.IDs(scene.Nodes), func(n *model.Node) {
		n.Role, n.Licensed = lora.Roles[random.IntN(6)], random.IntN(20) == 0
		n.Favourites = []model.NodeID{model.NodeID(1 + random.IntN(count)), model.NodeID(1 + random.IntN(count))}
		switch random.IntN(12) {
		case 0:
			n.Rebroadcast = model.Some(lora.RebroadcastModes[random.IntN(len(lora.RebroadcastModes))])
		case 1:
			n.Radio.Channels = []lora.Channel{{}}
		case 2:
			n.Radio.Preset = model.Some(lora.MediumFast)
		}
	})
}

func TestEveryTraceIsExplainedInFull(t *testing.T) {
	const nodes = 14
	random, causes := rand.New(rand.NewPCG(1, 1)), map[Cause]bool{}
	for range 150 {
		scene, memory := motley(nodes, random), Memory{}
		for _, to := range []model.NodeID{model.Broadcast, 2, 2, 2} {
			request := NewRequest(1, to)
			request.WantAck, request.Traceroute = random.IntN(3) > 0, to == 2 && random.IntN(3) == 0
			request.Start, request.HopLimit = Starts[random.IntN(3)], model.Some(random.IntN(5))
			r := send(t, scene, request, memory)
			if audience := len(r.Reached) + len(r.Missed); to == 2 && audience != 1 || to != 2 && audience != nodes-1 {
				t.Fatalf("%d reached and %d missed", len(r.Reached), len(r.Missed))
			}
			for _, miss := range r.Missed {
				causes[miss.Cause] = true
			}
			checkWords(t, r)
			checkDelays(t, r)
			memory, scene = r.Memory, scene.Update([]model.NodeID{model.NodeID(2 + random.IntN(nodes))}, switchOff)
		}
	}
	if len(causes) < 12 {
		t.Errorf("only these causes came up: %v", causes)
	}
}

func checkWords(t *testing.T, r *Result) {
	t.Helper()
	sentences := slices.Concat(reasons(r), r.Warnings(), r.Account())
	for _, entry := range r.Log() {
		sentences = append(sentences, r.Describe(entry))
	}
	for _, lane := range r.Lanes() {
		for _, span := range lane.Spans {
			sentences = append(sentences, r.DescribeSpan(lane.Node, span))
		}
	}
	for _, s := range sentences {
		if !strings.HasSuffix(s, ".") || strings.Contains(s, "%!") || strings.Contains(s, " .") || strings.Contains(s, "  ") {
			t.Fatalf("%q is no sentence", s)
		}
	}
}

func checkDelays(t *testing.T, r *Result) {
	t.Helper()
	sent := 0
	for _, d := range r.Delays() {
		var sum mesh.Time
		for _, term := range r.Terms(d) {
			sum += term.Spent
		}
		if sum != d.Left-d.Queued {
			t.Fatalf("the terms of %+v add up to %d", d, sum)
		}
		if d.Frame == 0 {
			continue
		}
		sent++
		if f := r.Frame(d.Frame); f.Node != d.Node || f.Start != d.Left || f.Packet.ID != d.Packet.ID {
			t.Fatalf("%+v does not lead to %+v", d, f)
		}
	}
	if sent != len(r.Frames) {
		t.Fatalf("%d delays lead to %d frames", sent, len(r.Frames))
	}
}

// bestByTrial tries every chain.
func bestByTrial(n *Network, chain []int, target, limit int) (best float64) {
	here := chain[len(chain)-1]
	for next, site := range n.Table.Sites {
		if slices.Contains(chain, next) || n.Table.Signal(here, next).MarginDB < -10 {
			continue
		}
		rest := 1.0
		if next != target {
			if limit == 0 || site.Node.Role == lora.ClientMute || site.Rebroadcast == lora.RebroadcastNone {
				continue
			}
			rest = bestByTrial(n, append(chain, next), target, limit-1)
		}
		best = max(best, n.Table.Signal(here, next).Chance()*rest)
	}
	return best
}

func TestTheRouteFinderAgreesWithTryingEveryChain(t *testing.T) {
	random, found := rand.New(rand.NewPCG(2, 2)), 0
	for range 300 {
		scene, limit := motley(11, random), random.IntN(4)
		scene = scene.Update(model.IDs(scene.Nodes), func(n *model.Node) { n.Favourites = nil })
		network := newNetwork(t, scene)
		route := network.FindRoute(scene.Nodes[0], scene.Nodes[1], model.Some(limit))
		if want := bestByTrial(network, []int{0}, 1, limit); math.Abs(route.Chance-want) > 0.001*float64(len(route.Legs)+1) || route.Summary() == "" {
			t.Fatalf("%s; want %v", route.Summary(), want)
		}
		if len(route.Legs) > 1 {
			found++
		}
	}
	if found < 30 {
		t.Errorf("only %d routes had a relay", found)
	}
}

package messagewords

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/chronicle"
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
	random, causes := rand.New(rand.NewPCG(1, 1)), map[sim.Cause]bool{}
	for range 150 {
		scene, memory := motley(nodes, random), sim.Memory{}
		for _, to := range []model.NodeID{model.Broadcast, 2, 2, 2} {
			request := sim.NewRequest(1, to)
			request.WantAck, request.Traceroute = random.IntN(3) > 0, to == 2 && random.IntN(3) == 0
			request.Start, request.HopLimit = sim.Starts[random.IntN(3)], model.Some(random.IntN(5))
			r := send(t, scene, request, memory)
			if audience := len(r.Reached) + len(r.Missed); to == 2 && audience != 1 || to != 2 && audience != nodes-1 {
				t.Fatalf("%d reached and %d missed", len(r.Reached), len(r.Missed))
			}
			for _, miss := range r.Missed {
				causes[miss.Cause] = true
			}
			checkWords(t, r)
			checkDelays(t, r)
			checkLanesAndWay(t, r)
			memory, scene = r.Memory, scene.Update([]model.NodeID{model.NodeID(2 + random.IntN(nodes))}, switchOff)
		}
	}
	if len(causes) < 12 {
		t.Errorf("only these causes came up: %v", causes)
	}
}

func checkWords(t *testing.T, r Message) {
	t.Helper()
	sentences := slices.Concat(reasons(r), r.Warnings(), r.Account())
	for _, entry := range chronicle.Log(r.Result) {
		sentences = append(sentences, r.Describe(entry))
	}
	for _, lane := range chronicle.Lanes(r.Result) {
		for _, span := range lane.Spans {
			sentences = append(sentences, r.DescribeSpan(lane.Node, span))
		}
	}
	for _, s := range sentences {
		if !strings.HasSuffix(s, ".") || strings.Contains(s, "%!") || strings.Contains(s, " .") || strings.Contains(s, "  ") {
			t.Fatalf("%q is no sentence", s)
		}
		checkEquations(t, s)
	}
}

var (
	product = regexp.MustCompile(`(?:(\d+) ms = )?(?:\((\d+) \+ (\d+)\)|(\d+)) × (\d+) ms`)
	sum     = regexp.MustCompile(`(\d+) ms = (\d+) ms lost .*? \+ (\d+) ms`)
)

// checkEquations requires every product to be stated with what it comes to, and every equation to be true.
func checkEquations(t *testing.T, text string) {
	t.Helper()
	text = strings.ReplaceAll(text, ",", "")
	n := func(digits string) int {
		value, _ := strconv.Atoi(digits)
		return value
	}
	for _, m := range product.FindAllStringSubmatch(text, -1) {
		if m[1] == "" || n(m[1]) != (n(m[2])+n(m[3])+n(m[4]))*n(m[5]) {
			t.Fatalf("%q is not true in %q", m[0], text)
		}
	}
	if m := sum.FindStringSubmatch(text); m != nil && n(m[1]) != n(m[2])+n(m[3]) {
		t.Fatalf("%q is not true", m[0])
	}
}

func checkLanesAndWay(t *testing.T, r Message) {
	t.Helper()
	way, at := r.Way(), r.Network.Node(r.Source)
	for _, leg := range way.Legs {
		if leg.From != at {
			t.Fatalf("the way has a gap before %s", leg.From.Name)
		}
		at = leg.To
	}
	if r.Destination != nil && at != cmp.Or(way.Broken[0], r.Destination) {
		t.Fatalf("the way ends at %s: %s", at.Name, r.Summary())
	}
	listening := false
	for _, lane := range chronicle.Lanes(r.Result)[len(way.Legs)+1:] {
		transmits := lane.Spans[len(lane.Spans)-1].Activity == chronicle.Transmitting
		if transmits && listening {
			t.Fatalf("the transmitter %d comes after a node that only listened", lane.Node)
		}
		listening = !transmits
	}
}

func checkDelays(t *testing.T, r Message) {
	t.Helper()
	sent := 0
	for _, d := range chronicle.Delays(r.Result) {
		var sum mesh.Time
		for timer := range d.Timers {
			sum += d.Spent(timer)
		}
		checkEquations(t, r.Sum(d))
		if !strings.Contains(strings.ReplaceAll(r.Sum(d), ",", ""), fmt.Sprint(d.Left-d.Queued, " ms")) {
			t.Fatalf("%q does not give the delay, %d ms", r.Sum(d), d.Left-d.Queued)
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
func bestByTrial(n *sim.Network, chain []int, target, limit int) (best float64) {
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
		route := Route{network.FindRoute(scene.Nodes[0], scene.Nodes[1], model.Some(limit))}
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

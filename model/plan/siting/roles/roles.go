// Package roles gives a proposed relay the role that it needs.
//
// A client gives up its turn to relay once it hears another node relay the same packet. So a relay that is the only
// way to some node, but stands within earshot of other relays, fails that node much of the time. ROUTER_LATE never
// gives up its turn, and takes nobody else's, but it spends airtime on every packet. A relay gets that role only
// where simulated messages show that a node which depends on it needs it.
package roles

import (
	"cmp"
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/graph"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan/siting"
	"meshplan/model/sim"
	"meshplan/model/terrain"
)

const (
	// Messages is how many broadcasts each choice of roles is tried with.
	Messages = 160
	// mostOthers is how many of the scene's other nodes take part: those that the relays and their ends hear best.
	mostOthers = 24
	// A gain counts if it is worth having, and is this many standard errors from none.
	leastGain, leastErrors = 0.05, 3
)

// Choice is the relays with their roles, and the evidence.
type Choice struct {
	Relays []*link.Site
	// End is the node that gains most from the roles or, if none was changed, the one that is served worst.
	End *link.Site
	// Delivery is the share of the messages to and from it that arrive, and Plain that with no role changed.
	Delivery, Plain float64
	Changed         bool
}

// Choose simulates the scene with some relays, which may be new or changed nodes, and gives ROUTER_LATE to those that
// need it to serve some ends. The ends need not be in the scene either.
func Choose(ctx context.Context, relays, ends []*link.Site) (Choice, error) {
	b := newBench(relays, ends)
	late := make([]bool, len(relays))
	plain, err := b.try(ctx, late)
	if err != nil {
		return Choice{}, err
	}
	worst := plain.worst()
	choice := Choice{Relays: relays, End: ends[worst], Delivery: plain.mean(worst), Plain: plain.mean(worst)}
	if choice.Delivery > 1-leastGain {
		return choice, nil
	}
	for i, relay := range relays {
		late[i] = relay.Node.Role != lora.Router && relay.Node.Role != lora.RouterLate
	}
	best, err := b.try(ctx, late)
	if err != nil {
		return Choice{}, err
	}
	if _, gains := best.gainer(plain); !gains {
		return choice, nil
	}
	chosen, err := b.spare(ctx, late, best)
	if err != nil {
		return Choice{}, err
	}
	end, _ := chosen.gainer(plain)
	choice = Choice{Relays: slices.Clone(relays), End: ends[end], Delivery: chosen.mean(end), Plain: plain.mean(end), Changed: true}
	for i, relay := range relays {
		if late[i] {
			choice.Relays[i] = siting.Changed(relay, makeLate)
		}
	}
	return choice, nil
}

func makeLate(n *model.Node) { n.Role = lora.RouterLate }

// bench is the part of a mesh that bears on some relays.
type bench struct {
	scene        *model.Scene // its nodes are the relays, then the ends, then the others
	ground       *terrain.Map
	table        *link.Table // of the last try
	relays, ends int
}

func newBench(relays, ends []*link.Site) *bench {
	scene, own := relays[0].Scene(), slices.Concat(relays, ends)
	numbers := model.NewNumberer(scene)
	var nodes []*model.Node
	for _, site := range own {
		nodes = append(nodes, site.Node.With(func(n *model.Node) {
			n.Enabled, n.Position = true, model.Some(site.At)
			if scene.Node(n.ID) == nil {
				n.ID = numbers.Next("") // not by its name, or the luck of a run would depend on the language
			}
		}))
	}
	nodes = append(nodes, others(own)...)
	return &bench{
		scene:  scene.With(func(s *model.Scene) { s.Nodes = nodes }),
		ground: relays[0].Ground(), relays: len(relays), ends: len(ends),
	}
}

// others returns the nodes of the scene that some sites hear best.
func others(own []*link.Site) []*model.Node {
	const mostTraced = 4 * mostOthers
	scene, distancesM := own[0].Scene(), map[*model.Node]float64{}
	var nodes []*model.Node
	for _, n := range scene.Active() {
		isOwn := slices.ContainsFunc(own, func(s *link.Site) bool { return s.Node.ID == n.ID })
		if isOwn || !scene.Resolve(n).Tuning.Hears(own[0].Tuning) {
			continue
		}
		nodes, distancesM[n] = append(nodes, n), math.Inf(1)
		for _, site := range own {
			distancesM[n] = min(distancesM[n], geo.DistanceM(site.At, n.Position.Value))
		}
	}
	if len(nodes) <= mostOthers {
		return nodes
	}
	slices.SortStableFunc(nodes, func(a, b *model.Node) int { return cmp.Compare(distancesM[a], distancesM[b]) })
	nodes = siting.First(mostTraced, nodes)
	var t link.Tracer
	marginsDB := map[*model.Node]float64{}
	for _, n := range nodes {
		_, marginsDB[n] = siting.Strongest(&t, link.NewSite(scene, own[0].Ground(), n), own)
	}
	slices.SortStableFunc(nodes, func(a, b *model.Node) int { return cmp.Compare(marginsDB[b], marginsDB[a]) })
	return nodes[:mostOthers]
}

// spare takes ROUTER_LATE back from each relay in turn, unless an end then does worse than at best. It returns the
// outcome of the roles that are left.
func (b *bench) spare(ctx context.Context, late []bool, best outcome) (outcome, error) {
	left := best
	for i := range late {
		if !late[i] {
			continue
		}
		late[i] = false
		if !slices.Contains(late, true) {
			late[i] = true
			break
		}
		without, err := b.try(ctx, late)
		if err != nil {
			return nil, err
		}
		_, late[i] = best.gainer(without)
		if !late[i] {
			left = without
		}
	}
	return left, nil
}

// try sends the same messages, with the same luck, whichever relays are ROUTER_LATE.
func (b *bench) try(ctx context.Context, late []bool) (o outcome, err error) {
	scene := b.scene
	for i := range late {
		if late[i] {
			scene = scene.Update([]model.NodeID{scene.Nodes[i].ID}, makeLate)
		}
	}
	if b.table, err = link.Build(ctx, scene, b.ground, b.table, nil); err != nil {
		return nil, err
	}
	network, err := sim.NewNetwork(ctx, b.table)
	if err != nil {
		return nil, err
	}
	o = make(outcome, b.ends)
	users := b.users(network.Graph())
	var memory sim.Memory
	for i := range Messages {
		source := i % len(users)
		result, err := network.Send(ctx, sim.NewRequest(users[source].ID, model.Broadcast), memory)
		if err != nil {
			return nil, err
		}
		memory = result.Memory
		o.note(result, users, source)
	}
	return o, nil
}

// users returns the nodes that send and count: the ends, and then those others that are in one group with the relays.
// What a node misses because it is cut off says nothing about a role.
func (b *bench) users(g *graph.Graph) []*model.Node {
	users := slices.Clone(b.scene.Nodes[b.relays : b.relays+b.ends])
	for _, place := range g.GroupOf(0) {
		if place >= b.relays+b.ends {
			users = append(users, g.Node(place))
		}
	}
	return users
}

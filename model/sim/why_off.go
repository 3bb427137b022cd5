package sim

// A node that is switched off is in no link table and leaves nothing in the trace, yet it is often the
// whole reason for a failure. It is found in two ways: a copy of the message names it as the next hop,
// or its links, traced here, join a node that transmitted to one that was missed.

import (
	"cmp"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/graph"
	"meshplan/model/link"
)

// An imported city has thousands of nodes that are off, so only the nearest are traced.
const (
	mostOffRelays = 12
	mostOffLinks  = 32 // on each side of one
)

// Stopover is a relay that is switched off, and the node from which it would have had the message.
// The zero value is none.
type Stopover struct {
	Relay, From *model.Node
}

func (r *Result) findSwitchedOffRelays() {
	scene := r.Network.Table.Scene
	if len(r.Missed) == 0 || len(scene.Nodes) == len(r.Network.Table.Sites) || r.Missed[0].Cause == SwitchedOff {
		return
	}
	if r.Destination != nil {
		r.Missed[0].Off = r.namedOffRelay()
	}
	unexplained := map[int]*Miss{} // by place
	var gapAt orb.Point
	for i := range r.Missed {
		miss := &r.Missed[i]
		if miss.Off.Relay == nil && (miss.Cause == TooWeak || miss.Cause == Faded) {
			place, _ := r.Network.Table.Index(miss.Node.ID)
			unexplained[place] = miss
			gapAt = geo.Between(miss.At.Position.Value, miss.Node.Position.Value, 0.5)
		}
	}
	if len(unexplained) > 0 {
		r.traceOffRelays(r.offRelaysNear(gapAt), unexplained)
	}
}

func (r *Result) namedOffRelay() Stopover {
	for i := range r.Frames {
		f := &r.Frames[i]
		if !r.IsMessage(&f.Packet) || f.Packet.NextHop == 0 {
			continue
		}
		if named := r.Network.NamedBy(f.Node, f.Packet.NextHop); named != nil && !named.Enabled {
			return Stopover{Relay: named, From: r.Network.Node(f.Node)}
		}
	}
	return Stopover{}
}

func (r *Result) offRelaysNear(at orb.Point) []*model.Node {
	scene := r.Network.Table.Scene
	relays := slices.DeleteFunc(slices.Clone(scene.Nodes), func(n *model.Node) bool {
		return n.Enabled || !n.Position.Set || !graph.Relays(new(scene.Resolve(n)))
	})
	return nearest(relays, mostOffRelays, func(n *model.Node) float64 { return geo.DistanceM(at, n.Position.Value) })
}

// traceOffRelays gives each miss the first of some relays that would have opened a way to it.
func (r *Result) traceOffRelays(relays []*model.Node, misses map[int]*Miss) {
	table := r.Network.Table
	senders, deaf := r.sendersAndDeaf()
	var tracer link.Tracer
	for _, relay := range relays {
		site := link.NewSite(table.Scene, table.Ground, relay)
		distanceM := func(place int) float64 { return geo.DistanceM(site.At, table.Sites[place].At) }
		feeders := nearest(senders, mostOffLinks, distanceM)
		fed := slices.IndexFunc(feeders, func(from int) bool { return tracer.Link(table.Sites[from], site).Forward.Usable() })
		if fed < 0 {
			continue
		}
		blame := func(place int) {
			if miss := misses[place]; miss != nil && miss.Off.Relay == nil {
				miss.Off = Stopover{Relay: relay, From: r.Network.Node(feeders[fed])}
			}
		}
		var onward []int
		for _, to := range nearest(deaf, mostOffLinks, distanceM) {
			if !tracer.Link(site, table.Sites[to]).Forward.Usable() {
				continue
			}
			blame(to)
			if graph.Relays(&table.Sites[to].Station) {
				onward = append(onward, to)
			}
		}
		// Starting from the senders too keeps the walk from going back through the part that had the message.
		beyond := map[int]bool{}
		for _, place := range onward {
			beyond[place] = true
		}
		r.Network.Graph().Spread(slices.Concat(onward, senders), func(from, to, _ int) bool {
			if beyond[from] {
				beyond[to] = true
				blame(to)
			}
			return true
		})
	}
}

// sendersAndDeaf lists the nodes that transmitted the message with a hop to spare, and those that never heard it.
func (r *Result) sendersAndDeaf() (senders, deaf []int) {
	q := newInquiry(r)
	for place, node := range q.nodes {
		if node.sent != 0 && r.Frame(node.sent).Packet.HopLimit > 0 {
			senders = append(senders, place)
		} else if node.heard == 0 && place != r.Source {
			deaf = append(deaf, place)
		}
	}
	return senders, deaf
}

// nearest returns the first few items by distance.
func nearest[T any](items []T, most int, distanceM func(T) float64) []T {
	distances, order := make([]float64, len(items)), make([]int, len(items))
	for i, item := range items {
		distances[i], order[i] = distanceM(item), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
	first := make([]T, min(len(items), most))
	for i := range first {
		first[i] = items[order[i]]
	}
	return first
}

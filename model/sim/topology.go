package sim

import (
	"cmp"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/mesh/fw27"
)

// Unreachable is the hop limit needed where no chain exists.
const Unreachable = math.MaxInt32

// nobody is the place of no node.
const nobody = -1

// Topology is the usable links of a network as a directed graph.
type Topology struct {
	*Network
	HeardBy, Hears [][]int // by node, in order
	// Groups holds every node once, the largest group first. Within a group each node can get a message to
	// every other, given enough hops.
	Groups [][]int
}

// Topology works out who can reach whom.
func (n *Network) Topology() *Topology {
	t := &Topology{Network: n, HeardBy: make([][]int, len(n.configs)), Hears: make([][]int, len(n.configs))}
	for from := range n.configs {
		for _, l := range n.Field.Listeners(from) {
			if to := int(l.Node); l.MarginDB >= 0 {
				t.HeardBy[from], t.Hears[to] = append(t.HeardBy[from], to), append(t.Hears[to], from)
			}
		}
	}
	t.Groups = distinct(t.groups(nobody), len(n.configs))
	return t
}

// Relays reports whether the node at a place passes packets on.
func (t *Topology) Relays(place int) bool { return t.relays(place) }

// Nodes returns the nodes at some places.
func (t *Topology) Nodes(places []int) []*model.Node {
	nodes := make([]*model.Node, len(places))
	for i, place := range places {
		nodes[i] = t.Node(place)
	}
	return nodes
}

// walk searches breadth first from a node, through relays that are not closed. It maps each node that it
// comes to onto the one before.
func (t *Topology) walk(links [][]int, start int, closed []bool) (parents []int) {
	parents = slices.Repeat([]int{nobody}, len(links))
	parents[start] = start
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, next := range links[queue[0]] {
			if parents[next] == nobody && !closed[next] {
				if parents[next] = queue[0]; t.relays(next) {
					queue = append(queue, next)
				}
			}
		}
	}
	return parents
}

// groups finds the strongly connected parts of the mesh with one node left out. A node that does not
// relay joins nothing together, and is listed in every group that it can talk with.
func (t *Topology) groups(without int) (groups [][]int) {
	closed := make([]bool, len(t.configs))
	if without != nobody {
		closed[without] = true
	}
	for start := range closed {
		if closed[start] {
			continue
		}
		group := []int{start}
		if t.relays(start) {
			group = t.groupOf(start, closed)
		}
		groups = append(groups, group)
	}
	return groups
}

// distinct ranks groups by size, and leaves each node in the first that has it.
func distinct(groups [][]int, nodes int) [][]int {
	largestFirst := func(a, b []int) int { return cmp.Compare(len(b), len(a)) }
	slices.SortStableFunc(groups, largestFirst)
	taken := make([]bool, nodes)
	for i := range groups {
		groups[i] = slices.DeleteFunc(groups[i], func(place int) bool { return taken[place] })
		for _, place := range groups[i] {
			taken[place] = true
		}
	}
	slices.SortStableFunc(groups, largestFirst)
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) == 0 })
}

// groupOf returns the nodes that a relay reaches and is reached by, and closes the relays among them.
func (t *Topology) groupOf(relay int, closed []bool) (group []int) {
	out, back := t.walk(t.HeardBy, relay, closed), t.walk(t.Hears, relay, closed)
	for place := range closed {
		if out[place] != nobody && back[place] != nobody {
			group, closed[place] = append(group, place), t.relays(place)
		}
	}
	return group
}

// Backbone returns the relays of a group that it may depend on. The group survives the loss of any other
// node, because two trees span it without passing through that node.
func (t *Topology) Backbone(group []int) []int {
	first := slices.IndexFunc(group, t.relays)
	if first < 0 {
		return nil
	}
	open := make([]bool, len(t.configs))
	out, back := t.walk(t.HeardBy, group[first], open), t.walk(t.Hears, group[first], open)
	var inner []int
	for _, place := range group {
		inner = append(inner, out[place], back[place])
	}
	slices.Sort(inner)
	return slices.Compact(inner)
}

// CutOffWithout returns the nodes that a group loses if one of its nodes fails: all but its largest remnant.
func (t *Topology) CutOffWithout(group []int, failed int) []int {
	var kept []int
	for _, remnant := range t.groups(failed) {
		if remnant = slices.DeleteFunc(remnant, func(place int) bool { return !holds(group, place) }); len(remnant) > len(kept) {
			kept = remnant
		}
	}
	return slices.DeleteFunc(slices.Clone(group), func(place int) bool { return place == failed || holds(kept, place) })
}

func holds(sorted []int, place int) bool {
	_, found := slices.BinarySearch(sorted, place)
	return found
}

// LimitsNeeded returns, for each node, the least hop limit with which a message from the source can
// arrive there (F-51, F-52), or Unreachable.
func (t *Topology) LimitsNeeded(source int) []int {
	needed := slices.Repeat([]int{Unreachable}, len(t.configs))
	arriving, leaving := slices.Clone(needed), slices.Clone(needed) // the least of the limit that a copy has spent
	needed[source], arriving[source], leaving[source] = 0, -1, 0
	for queue := []int{source}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		spent, lastByte := leaving[from], t.configs[from].ID.LastByte()
		for _, to := range t.HeardBy[from] {
			needed[to] = min(needed[to], arriving[from]+1) // even a free relay needs a limit above zero
			if spent >= leaving[to] || !t.relays(to) {
				continue
			}
			after := spent + 1
			if spent > 0 && fw27.KeepsHopLimit(&t.configs[to], lastByte) {
				after = spent
			}
			if spent < arriving[to] || after < leaving[to] {
				arriving[to], leaving[to], queue = min(arriving[to], spent), min(leaving[to], after), append(queue, to)
			}
		}
	}
	return needed
}

package sim

import (
	"cmp"
	"maps"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/mesh"
)

// Memory is what a mesh keeps from one message to the next. It names nodes by number, so it outlives
// edits of the scene. It never changes: a send returns a new one. The zero value has learned nothing.
type Memory struct {
	nextHops map[model.NodeID]mesh.NextHops
	sent     int // so that each message has luck of its own
}

// with returns the memory with some nodes' routes replaced.
func (m Memory) with(nextHops map[model.NodeID]mesh.NextHops) Memory {
	merged := map[model.NodeID]mesh.NextHops{}
	maps.Copy(merged, m.nextHops)
	maps.Copy(merged, nextHops)
	maps.DeleteFunc(merged, func(_ model.NodeID, routes mesh.NextHops) bool { return len(routes) == 0 })
	return Memory{merged, m.sent}
}

// along returns the memory with a chain's nodes routed toward its end.
func (m Memory) along(path []*model.Node) Memory {
	changed := map[model.NodeID]mesh.NextHops{}
	for i := 1; i < len(path); i++ {
		routes := mesh.NextHops{}
		maps.Copy(routes, m.nextHops[path[i-1].ID])
		routes[path[len(path)-1].ID] = path[i].ID.LastByte()
		changed[path[i-1].ID] = routes
	}
	return m.with(changed)
}

// NextHop is one learned route: Node sends what is for Toward through Via.
type NextHop struct {
	Node, Toward *model.Node
	Byte         byte        // all that the node stores (F-62)
	Via          *model.Node // nil if no node has that last byte any more; it may be switched off
}

// NextHops resolves the routes that the active nodes have learned, in the scene's order.
func (n *Network) NextHops(memory Memory) []NextHop {
	var all []NextHop
	for place, site := range n.Table.Sites {
		first := len(all)
		for id, via := range memory.nextHops[site.Node.ID] {
			if toward := n.Find(id); toward != nil {
				all = append(all, NextHop{Node: site.Node, Toward: toward, Byte: via, Via: n.NamedBy(place, via)})
			}
		}
		slices.SortFunc(all[first:], func(a, b NextHop) int { return cmp.Compare(a.Toward.ID, b.Toward.ID) })
	}
	return all
}

// Find returns a node of the scene, switched on or not, or nil.
func (n *Network) Find(id model.NodeID) *model.Node {
	if place, active := n.Table.Index(id); active {
		return n.Node(place)
	}
	return n.Table.Scene.Node(id)
}

// NamedBy returns the node that a transmitter means by a last byte. Of several (F-61) it is the one
// that hears it best, or if none does, the nearest.
func (n *Network) NamedBy(transmitter int, lastByte byte) (named *model.Node) {
	var bestDB float32
	for _, l := range n.Field.Listeners(transmitter) {
		if node := n.Node(int(l.Node)); node.ID.LastByte() == lastByte && (named == nil || l.MarginDB > bestDB) {
			named, bestDB = node, l.MarginDB
		}
	}
	if named != nil {
		return named
	}
	here := n.Node(transmitter)
	distanceM := func(node *model.Node) float64 { return geo.DistanceM(here.Position.Value, node.Position.Value) }
	for _, node := range n.Table.Scene.Nodes {
		if node.ID.LastByte() == lastByte && node != here && (named == nil || distanceM(node) < distanceM(named)) {
			named = node
		}
	}
	return named
}

// Empty reports whether no node holds a route.
func (m Memory) Empty() bool { return len(m.nextHops) == 0 }

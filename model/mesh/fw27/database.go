package fw27

import (
	"slices"

	"meshplan/model"
	"meshplan/model/mesh"
)

// onlineWindow is how long a node counts as online after it was last heard (F-81).
const onlineWindow = 2 * mesh.Hour

// knows reports whether the node has another's NodeInfo.
func (n *node) knows(id model.NodeID) bool {
	return id != model.Broadcast && !slices.Contains(n.strangers, id)
}

// hasKeyOf reports whether the node has another's public key, as it has of every node that it knows
// to be unlicensed (F-48).
func (n *node) hasKeyOf(id model.NodeID) bool { return n.knows(id) && !n.Directory[id].Licensed }

// meet takes in a node's NodeInfo.
func (n *node) meet(id model.NodeID) {
	n.strangers = slices.DeleteFunc(n.strangers, func(stranger model.NodeID) bool { return stranger == id })
}

// database is the senders that a node has heard, the latest last.
type database struct {
	sightings []sighting
	// tags counts the sightings by a hash of their ids. In a large mesh most senders are not among
	// them, and this says so without a search.
	tags [256]uint8
}

type sighting struct {
	id     model.NodeID
	second int32
}

func tagOf(id model.NodeID) byte { return byte(uint32(id) * 0x9e3779b1 >> 24) }

func (d *database) index(id model.NodeID) int {
	if d.tags[tagOf(id)] == 0 {
		return -1
	}
	return slices.IndexFunc(d.sightings, func(s sighting) bool { return s.id == id })
}

func (d *database) remove(i int) {
	d.tags[tagOf(d.sightings[i].id)]--
	if i == 0 { // the usual case in a large mesh, in which nothing need move
		d.sightings = d.sightings[1:]
	} else {
		d.sightings = slices.Delete(d.sightings, i, i+1)
	}
}

func (d *database) add(id model.NodeID, now mesh.Time) {
	d.tags[tagOf(id)]++
	d.sightings = append(d.sightings, sighting{id, int32(now / mesh.Second)})
}

func (n *node) databaseFull() bool { return len(n.heard.sightings) >= n.DatabaseSize }

// markHeard notes a sender in the node database. An entry that makes way takes its route along (F-62).
func (n *node) markHeard(id model.NodeID) {
	switch i := n.heard.index(id); {
	case i >= 0:
		n.heard.remove(i)
	case n.databaseFull():
		if oldest := n.heard.sightings[0].id; len(n.nextHops) > 0 && !slices.Contains(n.Favourites, oldest) {
			delete(n.nextHops, oldest)
		}
		n.heard.remove(0)
	}
	n.heard.add(id, n.now)
}

// online counts the nodes heard lately, this one included (F-81).
func (n *node) online() int {
	count := 1
	for _, s := range n.heard.sightings {
		if n.now-mesh.Time(s.second)*mesh.Second < onlineWindow {
			count++
		}
	}
	if n.Periodic != nil && n.now < onlineWindow {
		count = max(count, n.Periodic.Online)
	}
	return min(count, n.DatabaseSize)
}

// setNextHop stores a route, or erases it if via is 0. The packet is what prompted the change.
func (n *node) setNextHop(toward model.NodeID, via byte, p *mesh.Packet) {
	switch {
	case n.nextHops[toward] == via:
		return
	case via == 0:
		delete(n.nextHops, toward)
	case n.nextHops == nil:
		n.nextHops = mesh.NextHops{toward: via}
	default:
		n.nextHops[toward] = via
	}
	n.host.Note(mesh.Event{Kind: mesh.RouteChanged, Toward: toward, Via: via, Packet: *p})
}

// learnFromAnswer takes the neighbour that an answer came through as the way to its sender, if that
// neighbour is known to hear this node too. A zero-hop ACK thereby erases the route (F-64, F-65).
func (n *node) learnFromAnswer(answer *mesh.Packet) {
	r := n.history.peek(answeredKey(answer))
	if r == nil || !r.lists(n.lastByte) {
		return
	}
	if r.lists(answer.Relay) || answer.HopsAway() == 0 && r.listsOnly(n.lastByte) {
		n.setNextHop(answer.From, answer.Relay, answer)
	}
}

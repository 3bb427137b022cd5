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

// database is the senders that a node has heard, the latest last, and the routes that it has learned.
type database struct {
	sightings []sighting
	nextHops  mesh.NextHops
	// tags counts the sightings by a hash of their ids. In a large mesh most senders are not among
	// them, and this says so without a search.
	tags [256]uint8
}

// unfiled is the sightings that have yet to enter the database. A node hears far more often than it
// looks anything up, and filing a batch fetches the database into the processor's cache once for all.
type unfiled struct {
	count     int
	sightings [32]sighting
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

// file enters a sighting. An entry that makes way takes its route along (F-62).
func (d *database) file(s sighting, config *mesh.Config) {
	switch i := d.index(s.id); {
	case i >= 0:
		d.remove(i)
	case len(d.sightings) >= config.DatabaseSize:
		if oldest := d.sightings[0].id; len(d.nextHops) > 0 && !slices.Contains(config.Favourites, oldest) {
			delete(d.nextHops, oldest)
		}
		d.remove(0)
	}
	d.tags[tagOf(s.id)]++
	d.sightings = append(d.sightings, s)
}

// database returns the node database, brought up to date.
func (n *node) database() *database {
	for _, s := range n.unfiled.sightings[:n.unfiled.count] {
		n.filed.file(s, &n.Config)
	}
	n.unfiled.count = 0
	return &n.filed
}

func (n *node) databaseFull() bool { return len(n.database().sightings) >= n.DatabaseSize }

// markHeard notes a sender for the node database.
func (n *node) markHeard(id model.NodeID) {
	if n.unfiled.count == len(n.unfiled.sightings) {
		n.database()
	}
	n.unfiled.sightings[n.unfiled.count] = sighting{id: id, second: int32(n.now / mesh.Second)}
	n.unfiled.count++
}

// online counts the nodes heard lately, this one included (F-81).
func (n *node) online() int {
	count := 1
	for _, s := range n.database().sightings {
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
	d := n.database()
	switch {
	case d.nextHops[toward] == via:
		return
	case via == 0:
		delete(d.nextHops, toward)
	case d.nextHops == nil:
		d.nextHops = mesh.NextHops{toward: via}
	default:
		d.nextHops[toward] = via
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

package fw27

import (
	"slices"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/mesh"
)

// relay passes a packet on, if it is this node's to pass on (F-51, F-63).
func (n *node) relay(in *incoming) {
	if in.From == n.ID || in.To == n.ID {
		return
	}
	if cause := n.whyNotRelay(&in.Packet); cause != mesh.NoCause {
		n.note(mesh.NotRelayed, cause, &in.Packet)
		return
	}
	o := outgoing{Packet: in.Packet, snrDB: in.snrDB, priority: priorityOf(&in.Packet, in.decoded), opaque: !in.decoded}
	if in.HopsAway() == 0 || !KeepsHopLimit(&n.Config, in.Relay) {
		o.HopLimit--
	}
	if in.NextHop == 0 {
		n.flood(&o)
	} else {
		n.route(&o)
	}
}

func (n *node) whyNotRelay(p *mesh.Packet) mesh.Cause {
	switch cause := NeverRelays(&n.Config); {
	case cause != mesh.NoCause:
		return cause
	case p.HopLimit == 0:
		return mesh.HopLimitSpent
	case p.NextHop != 0 && p.NextHop != n.lastByte:
		return mesh.NotNextHop
	}
	return mesh.NoCause
}

// NeverRelays gives the reason why a node relays nothing at all, or NoCause (F-51).
func NeverRelays(c *mesh.Config) mesh.Cause {
	switch {
	case c.Role == lora.ClientMute:
		return mesh.Muted
	case c.Rebroadcast == lora.RebroadcastNone:
		return mesh.ModeForbids
	}
	return mesh.NoCause
}

// KeepsHopLimit reports whether a node relays free of charge what it hears from the relay with this
// last byte (F-52). The first hop from the source is never free.
func KeepsHopLimit(c *mesh.Config, relay byte) bool {
	return IsInfrastructure(c.Role) && slices.ContainsFunc(c.Favourites, func(id model.NodeID) bool {
		return id.LastByte() == relay && IsInfrastructure(c.Directory[id].Role) && !slices.Contains(c.Strangers, id)
	})
}

// IsInfrastructure reports whether a role can relay for a favourite without spending a hop (F-52).
func IsInfrastructure(role lora.Role) bool { return role.IsRouter() || role == lora.ClientBase }

// handleDuplicate carries out the first of F-57, F-70, F-58 and F-59 that applies (F-56).
func (n *node) handleDuplicate(in *incoming, before *record) {
	p, k := &in.Packet, keyOf(&in.Packet)
	n.note(mesh.Duplicate, mesh.NoCause, p)
	if p.HopLimit > before.highestHopLimit && n.upgrade(in) {
		return
	}
	if !p.IsBroadcast() {
		n.endRetries(k)
	}
	switch {
	case n.isFallback(p, before):
		n.relayAgain(in)
	case p.HopStart > 0 && p.HopsAway() == 0: // F-58
		n.relayAgain(in)
		if p.To == n.ID && p.WantAck {
			n.answer(in, mesh.NoCause, 0, false)
		}
	case !p.IsBroadcast() && before.firstNextHop == n.lastByte: // the exception in F-59
	case n.cancelsDuplicate(p):
		n.cancel(k, mesh.HeardDuplicate)
	case n.Role != lora.Router:
		n.makeLate(k)
	}
}

// upgrade replaces a queued relay by a copy with more hops left (F-57).
func (n *node) upgrade(in *incoming) bool {
	i := n.queued(keyOf(&in.Packet), func(o *outgoing) bool { return o.HopLimit < in.HopLimit })
	if i < 0 {
		return false
	}
	n.drop(i, mesh.Upgraded)
	n.decode(in)
	n.relay(in)
	return true
}

// relayAgain relays a duplicate unless a copy is queued. No filter applies (F-58, F-70).
func (n *node) relayAgain(in *incoming) {
	if n.queued(keyOf(&in.Packet), anyCopy) < 0 {
		n.decode(in)
		n.relay(in)
	}
}

// isFallback recognises the flood of a relay whose next hop has failed (F-70).
func (n *node) isFallback(p *mesh.Packet, before *record) bool {
	namedAnother := before.firstNextHop != 0 && before.firstNextHop != n.lastByte
	return namedAnother && p.NextHop == 0 && p.From != n.ID &&
		before.lists(p.Relay) && !before.lists(n.lastByte) && !before.lists(before.firstNextHop)
}

// cancelsDuplicate reports whether the role gives way to another node's relay (F-49).
func (n *node) cancelsDuplicate(p *mesh.Packet) bool {
	if n.Role == lora.ClientBase {
		return !slices.Contains(n.Favourites, p.From) && !slices.Contains(n.Favourites, p.To)
	}
	return !n.Role.IsRouter()
}

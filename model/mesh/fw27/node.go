// Package fw27 behaves on air like Meshtastic firmware 2.7.26. Comments cite the rules (F-n) that
// docs/firmware.md lists.
package fw27

import (
	"maps"
	"slices"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/mesh"
)

// node has first the fields that every frame needs, since a large mesh does not fit the processor's cache.
type node struct {
	now          mesh.Time
	timer        mesh.Time // the one transmit timer (F-29), or Never
	nextBeacon   mesh.Time
	queue        []outgoing
	retries      []retry
	localAnswers int32 // ACKs and NAKs made for the node's own application, and not yet booked (F-75)
	wanted       mesh.Kinds
	lastByte     byte
	sending      bool
	history      ring
	channel      meter // F-38
	// channelBuckets are that meter's, and lie beside it.
	channelBuckets [6]bucket

	host     mesh.Host
	slotMS   int
	channels []channel
	// A copy of the settings, and room for the usual one channel and short queue. Held here, they come
	// into the cache together, where through pointers each would be waited for in turn.
	firstChannel [1]channel
	shortQueue   [2]outgoing
	mesh.Config

	airtime meter // F-39
	texts   recentTexts

	strangers []model.NodeID
	unfiled   unfiled
	filed     database // read it through database()

	beacons      []beacon
	lastNodeInfo model.Opt[mesh.Time]
	lastRequests map[model.NodeID]mesh.Time // for this node's NodeInfo
}

// channel is what it takes to decode a channel's packets (F-13).
type channel struct {
	hash byte
	key  lora.Key
}

// Boot starts a node. It is a mesh.Firmware.
func Boot(config *mesh.Config, host mesh.Host) mesh.Node {
	n := &node{
		Config: *config, host: host, wanted: host.Wants(), lastByte: config.ID.LastByte(), slotMS: config.Tuning.SlotMS(),
		timer:     mesh.Never,
		airtime:   meter{length: mesh.Minute, buckets: make([]bucket, 60)},
		history:   ring{capacity: max(2*config.DatabaseSize, 100)}, // F-53
		filed:     database{nextHops: maps.Clone(config.NextHops)},
		strangers: slices.Clone(config.Strangers),
	}
	n.channels, n.queue = n.firstChannel[:0], n.shortQueue[:0]
	n.channel = meter{length: 10 * mesh.Second, buckets: n.channelBuckets[:]}
	for _, c := range config.Channels {
		n.channels = append(n.channels, channel{c.Hash(), c.Key})
	}
	n.airtime.add(0, config.AirtimeUsed)
	n.startBeacons()
	return n
}

func (n *node) Submit(now mesh.Time, m mesh.Message) {
	n.now = now
	p := mesh.Packet{To: m.To, WantAck: m.WantAck, HopLimit: uint8(m.HopLimit.Or(n.HopLimit))}
	if p.HopLimit == 0 && p.WantAck { // F-50
		p.HopLimit = uint8(n.HopLimit)
	}
	if m.Traceroute {
		p.Body = &mesh.Body{Port: mesh.Traceroute, WantResponse: true}
		p.FrameBytes = tracerouteBytes(p.Body)
	} else {
		p.Body = n.text(m.To, m.TextBytes)
	}
	n.originate(p, n.channels[0], priorityOf(&p, true))
	n.bookLocalAnswers()
}

func (n *node) Transmitted(now, airtime mesh.Time) {
	n.begin(now)
	n.sending = false
	n.airtime.add(now, airtime)
	n.frameEnded(airtime)
	n.finish()
}

func (n *node) Received(now, airtime mesh.Time, p *mesh.Packet, snrDB float64) {
	n.begin(now)
	n.frameEnded(airtime)
	n.receive(&incoming{Packet: *p, snrDB: snrDB}, airtime)
	n.finish()
}

func (n *node) Garbled(now, airtime mesh.Time) {
	n.begin(now)
	n.frameEnded(airtime)
	n.finish()
}

func (n *node) Wake(now mesh.Time) {
	n.begin(now)
	n.serveBeacons()
	n.finish()
}

func (n *node) NextWake() mesh.Time {
	next := min(n.timer, n.nextBeacon)
	for i := range n.retries {
		next = min(next, n.retries[i].due)
	}
	return next
}

func (n *node) NextHops() mesh.NextHops { return maps.Clone(n.database().nextHops) }

// begin and finish give the order within a millisecond: due retries, then the news, then the timer.
func (n *node) begin(now mesh.Time) {
	n.now = now
	if len(n.retries) > 0 {
		n.serveRetries()
	}
}

func (n *node) finish() {
	n.bookLocalAnswers()
	if n.timer <= n.now {
		n.timerFired()
	}
}

func (n *node) note(kind mesh.Kind, cause mesh.Cause, p *mesh.Packet) {
	if n.wanted.Has(kind) {
		n.host.Note(mesh.Event{Kind: kind, Cause: cause, Packet: *p})
	}
}

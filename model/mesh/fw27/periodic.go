package fw27

import (
	"slices"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/mesh"
)

// Channel utilisation from which periodic traffic holds back (F-41).
const (
	politePct = 25
	busyPct   = 40
)

// Frame sizes of periodic packets (F-15), and the length of a LOST_AND_FOUND node's text.
const (
	positionBytes    = 49
	telemetryBytes   = 50
	environmentBytes = 44
	lostTextBytes    = 45
)

// beacon is one kind of periodic broadcast.
type beacon struct {
	port       mesh.Port
	frameBytes int
	priority   uint8
	interval   mesh.Time // 0 sends none
	limitPct   float64   // channel utilisation that blocks it
	halfDuty   bool      // whether using half the duty cycle blocks it
	retry      mesh.Time // after being blocked; 0 skips to the next interval
	due        mesh.Time
}

func (n *node) startBeacons() {
	n.nextBeacon = mesh.Never
	if n.Periodic == nil {
		return
	}
	for i, b := range [len(n.Periodic.Phases)]beacon{n.nodeInfoBeacon(), n.positionBeacon(), n.telemetryBeacon(), n.environmentBeacon()} {
		if b.interval > 0 {
			b.due = mesh.Time(n.Periodic.Phases[i] * float64(n.intervalOf(&b)))
			n.beacons = append(n.beacons, b)
		}
	}
	n.scheduleBeacons()
}

func (n *node) nodeInfoBeacon() beacon {
	usual, shortest := 3*mesh.Hour, mesh.Hour
	switch {
	case n.Role == lora.ClientHidden:
		usual = 0
	case n.Licensed:
		usual, shortest = nodeInfoGap, nodeInfoGap
	case n.Role == lora.TAK || n.Role == lora.TAKTracker:
		usual = 24 * mesh.Hour
	}
	return beacon{
		port: mesh.NodeInfo, priority: backgroundPriority, interval: interval(n.Periodic.NodeInfoS, usual, shortest),
		limitPct: busyPct, halfDuty: true,
	}
}

func (n *node) positionBeacon() beacon {
	b := beacon{port: mesh.Position, frameBytes: positionBytes, priority: backgroundPriority, limitPct: politePct, retry: 5 * mesh.Second}
	usual := mesh.Hour
	switch n.Role {
	case lora.ClientHidden:
		usual = 0
	case lora.Router:
		usual = 12 * mesh.Hour
	case lora.TAK:
		usual = 24 * mesh.Hour
	case lora.LostAndFound:
		usual = 5 * mesh.Minute
	case lora.Tracker:
		b.priority, b.limitPct = reliablePriority, busyPct
	case lora.TAKTracker:
		usual, b.port, b.priority, b.limitPct = 3*mesh.Minute, mesh.ATAK, reliablePriority, busyPct
	default:
	}
	b.interval = interval(n.Periodic.PositionS, usual, n.shortestInterval(n.isPublic(n.Channels[0]), mesh.Hour))
	return b
}

// telemetryBeacon is device telemetry, which goes on air only if the user gives it an interval (F-78).
func (n *node) telemetryBeacon() beacon {
	b := beacon{port: mesh.Telemetry, frameBytes: telemetryBytes, priority: backgroundPriority, limitPct: politePct, halfDuty: true, retry: mesh.Minute}
	if n.Role == lora.Sensor || n.Role.IsRouter() {
		b.limitPct = busyPct
	}
	b.interval = interval(n.Periodic.TelemetryS, 0, n.shortestTelemetry())
	return b
}

func (n *node) environmentBeacon() beacon {
	if n.Role != lora.Sensor {
		return beacon{}
	}
	b := n.telemetryBeacon()
	b.frameBytes, b.interval = environmentBytes, max(5*mesh.Minute, n.shortestTelemetry())
	return b
}

// interval is the chosen interval or else the usual one, raised to the shortest allowed (F-79).
func interval(chosenS model.Opt[int], usual, shortest mesh.Time) mesh.Time {
	if chosenS.Set {
		usual = mesh.Time(chosenS.Value) * mesh.Second
	}
	if usual == 0 {
		return 0
	}
	return max(usual, shortest)
}

// shortestInterval protects the public channel (F-79).
func (n *node) shortestInterval(public bool, forClients mesh.Time) mesh.Time {
	switch {
	case !public:
		return 0
	case n.Role.IsRouter():
		return 12 * mesh.Hour
	}
	return forClients
}

func (n *node) shortestTelemetry() mesh.Time {
	return n.shortestInterval(n.DefaultSlot && slices.ContainsFunc(n.Channels, n.isPublic), 30*mesh.Minute)
}

func (n *node) isPublic(c lora.Channel) bool {
	return c == lora.Channel{Name: n.Tuning.ChannelName(""), Key: lora.DefaultKey}
}

func (n *node) intervalOf(b *beacon) mesh.Time {
	if b.port == mesh.NodeInfo {
		return b.interval
	}
	return n.scaled(b.interval)
}

// scaled stretches an interval in a large mesh (F-81).
func (n *node) scaled(interval mesh.Time) mesh.Time {
	const smallMesh = 40
	if n.Role.IsRouter() || n.Role == lora.Tracker || n.Role == lora.TAKTracker || n.Role == lora.Sensor {
		return interval
	}
	modem := n.Tuning.Modem
	if !n.Tuning.Custom {
		modem = n.Tuning.Preset.Modem(false)
	}
	return mesh.Time(float64(interval) * (1 + float64(max(n.online()-smallMesh, 0))*modem.SymbolMS()/100))
}

func (n *node) scheduleBeacons() {
	n.nextBeacon = mesh.Never
	for _, b := range n.beacons {
		if b.due < n.Periodic.Until {
			n.nextBeacon = min(n.nextBeacon, b.due)
		}
	}
}

func (n *node) serveBeacons() {
	if n.nextBeacon > n.now {
		return
	}
	for i := range n.beacons {
		b := &n.beacons[i]
		if b.due > n.now {
			continue
		}
		blocked := n.utilisationPct() >= b.limitPct || b.halfDuty && n.overDuty(0.5) // F-41
		if blocked && b.retry > 0 {
			b.due = n.now + b.retry
			continue
		}
		b.due = n.now + n.intervalOf(b)
		if !blocked {
			n.sendBeacon(b)
		}
	}
	n.scheduleBeacons()
}

func (n *node) sendBeacon(b *beacon) {
	switch {
	case b.port != mesh.NodeInfo:
		n.broadcast(&mesh.Body{Port: b.port, FrameBytes: b.frameBytes}, b.priority)
	case n.maySendNodeInfo(n.scaled(nodeInfoGap)):
		n.broadcast(n.nodeInfo(), b.priority)
	}
	if b.port == mesh.Position && n.Role == lora.LostAndFound {
		n.broadcast(n.text(model.Broadcast, lostTextBytes), textPriority)
	}
}

func (n *node) broadcast(body *mesh.Body, priority uint8) {
	n.originate(mesh.Packet{To: model.Broadcast, HopLimit: uint8(n.HopLimit), Body: body}, n.channels[0], priority)
}

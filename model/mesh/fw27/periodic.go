package fw27

import (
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

func (n *node) timetable() model.Timetable {
	return model.Timetable{Role: n.Role, Licensed: n.Licensed, Tuning: n.Tuning, DefaultSlot: n.DefaultSlot, Channels: n.Channels}
}

func seconds(count int) mesh.Time { return mesh.Time(count) * mesh.Second }

func (n *node) nodeInfoBeacon() beacon {
	return beacon{
		port: mesh.NodeInfo, priority: backgroundPriority, interval: seconds(n.timetable().NodeInfoS(n.Periodic.NodeInfoS)),
		limitPct: busyPct, halfDuty: true,
	}
}

func (n *node) positionBeacon() beacon {
	b := beacon{port: mesh.Position, frameBytes: positionBytes, priority: backgroundPriority, limitPct: politePct, retry: 5 * mesh.Second}
	switch n.Role {
	case lora.Tracker:
		b.priority, b.limitPct = reliablePriority, busyPct
	case lora.TAKTracker:
		b.port, b.priority, b.limitPct = mesh.ATAK, reliablePriority, busyPct
	default:
	}
	b.interval = seconds(n.timetable().PositionS(n.Periodic.PositionS))
	return b
}

// telemetryBeacon is device telemetry, which goes on air only if the user gives it an interval (F-78).
func (n *node) telemetryBeacon() beacon {
	b := beacon{port: mesh.Telemetry, frameBytes: telemetryBytes, priority: backgroundPriority, limitPct: politePct, halfDuty: true, retry: mesh.Minute}
	if n.Role == lora.Sensor || n.Role.IsRouter() {
		b.limitPct = busyPct
	}
	b.interval = seconds(n.timetable().TelemetryS(n.Periodic.TelemetryS))
	return b
}

func (n *node) environmentBeacon() beacon {
	if n.Role != lora.Sensor {
		return beacon{}
	}
	const usualS = 300
	b := n.telemetryBeacon()
	b.frameBytes, b.interval = environmentBytes, seconds(n.timetable().TelemetryS(model.Some(usualS)))
	return b
}

func (n *node) intervalOf(b *beacon) mesh.Time {
	interval := b.interval
	if b.port != mesh.NodeInfo {
		interval = n.scaled(interval)
	}
	if n.Periodic.Pace > 0 {
		interval = mesh.Time(float64(interval) / n.Periodic.Pace)
	}
	return interval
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

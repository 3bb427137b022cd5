package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

// transcript is a run in the words of routing-scenarios.md.
type transcript struct {
	Frames, Events, Routes []string
}

type transcriber struct {
	names  map[model.NodeID]string
	labels map[uint32]string // a1 is A's first packet
	nodes  []Node
}

func (s *sketch) transcribe(t *testing.T) transcript {
	t.Helper()
	var trace engine.Trace
	e, err := play(t.Context(), &s.Scenario, 1, &trace)
	if err != nil {
		t.Fatal(err)
	}
	trace.Sort()
	w := transcriber{map[model.NodeID]string{model.Broadcast: Everyone}, map[uint32]string{}, s.Nodes}
	for _, n := range s.Nodes {
		w.names[model.NodeID(n.Number)] = n.Name
	}
	var out transcript
	created := make([]int, len(s.Nodes))
	slices.SortStableFunc(trace.Events, func(a, b engine.Event) int { return cmp.Or(cmp.Compare(a.At, b.At), a.Node-b.Node) })
	for _, event := range trace.Events {
		name := s.Nodes[event.Node].Name
		if event.Kind == mesh.Created {
			created[event.Node]++
			w.labels[event.Packet.ID] = fmt.Sprint(strings.ToLower(name), created[event.Node])
		}
		if text := w.applicationEvent(event); text != "" {
			out.Events = append(out.Events, fmt.Sprintf("%d %s: %s", event.At, name, text))
		}
	}
	for _, f := range trace.Frames {
		out.Frames = append(out.Frames, w.frame(f))
	}
	for i, n := range s.Nodes {
		for toward, via := range e.NextHops(i) {
			out.Routes = append(out.Routes, fmt.Sprintf("%s→%s %02x", n.Name, w.names[toward], via))
		}
	}
	slices.Sort(out.Routes)
	return out
}

func (w transcriber) frame(f engine.Frame) string {
	var heardBy []string
	for _, r := range f.Receptions {
		if r.Outcome == engine.Received {
			heardBy = append(heardBy, w.nodes[r.Node].Name)
		}
	}
	slices.Sort(heardBy)
	p := f.Packet
	return fmt.Sprintf("%d,%d,%s,%s,%s,%s,%d,%d,%d,%d,%02x,%s", f.Start, f.End, w.nodes[f.Node].Name, w.labels[p.ID], w.kind(p),
		w.names[p.To], p.FrameBytes, p.HopLimit, p.HopStart, map[bool]int{true: 1}[p.WantAck], p.NextHop, strings.Join(heardBy, ""))
}

func (w transcriber) kind(p mesh.Packet) string {
	kind := strings.TrimSuffix(p.Port.String(), "route")
	switch {
	case p.Port == mesh.Routing:
		kind = map[mesh.Cause]string{mesh.NoCause: "ACK", mesh.NoPublicKey: "NAK35", mesh.NoChannel: "NAK6"}[p.Error]
	case p.Answers != 0:
		kind += "-reply"
	default:
		return kind
	}
	return kind + "(" + w.labels[p.Answers] + ")"
}

var errorNames = map[mesh.Cause]string{
	mesh.NoCause: "ACK", mesh.NoPublicKey: "PKI_UNKNOWN_PUBKEY", mesh.NoChannel: "NO_CHANNEL", mesh.DutyCycle: "DUTY_CYCLE_LIMIT",
}

func (w transcriber) applicationEvent(e engine.Event) string {
	p, label := e.Packet, w.labels[e.Packet.ID]
	own := w.names[p.From] == w.nodes[e.Node].Name
	switch {
	case e.Kind == mesh.Delivered && p.Port == mesh.Traceroute:
		return fmt.Sprintf("receives %s (hops away %d, route %s back %s)", label, p.HopsAway(), w.leg(p.Towards), w.leg(p.Back))
	case e.Kind == mesh.Delivered:
		return fmt.Sprintf("receives %s (hops away %d)", label, p.HopsAway())
	case e.Kind == mesh.Undecodable:
		return "cannot decode " + label
	case e.Kind == mesh.ImplicitAck:
		return "implicit ACK for " + label
	case e.Kind == mesh.Answered && p.Port == mesh.Routing:
		return fmt.Sprintf("%s from %s for %s", errorNames[e.Cause], w.names[p.From], w.labels[p.Answers])
	case e.Kind == mesh.GaveUp && own:
		return "local MAX_RETRANSMIT for " + label
	case e.Kind == mesh.Refused && own && e.Cause != mesh.QueueFull:
		return fmt.Sprintf("local %s for %s", errorNames[e.Cause], label)
	}
	return ""
}

func (w transcriber) leg(leg mesh.Leg) (names string) {
	for _, id := range leg.Relays {
		names += w.names[id]
	}
	return cmp.Or(names, "-")
}

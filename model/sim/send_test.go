package sim

import (
	"reflect"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/mesh"
	"meshplan/model/sim/simtest"
)

var id = simtest.ID

func newNetwork(t testing.TB, scene *model.Scene) *Network {
	t.Helper()
	network, err := NewNetwork(t.Context(), simtest.Links(t, scene))
	if err != nil {
		t.Fatal(err)
	}
	return network
}

func send(t testing.TB, network *Network, request Request, memory Memory) *Result {
	t.Helper()
	r, err := network.Send(t.Context(), request, memory)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func switchOff(n *model.Node) { n.Enabled = false }

func TestBadRequests(t *testing.T) {
	network := newNetwork(t, simtest.Change(simtest.Sketch(t, "A-B"), "B", switchOff))
	for want, request := range map[string]Request{
		"B is switched off":   NewRequest(id("B"), id("A")),
		"to itself":           NewRequest(id("A"), id("A")),
		"no node is called":   NewRequest(id("A"), id("Q")),
		"needs a destination": {From: id("A"), Message: mesh.Message{To: model.Broadcast, Traceroute: true}},
		"at most 232":         {From: id("A"), Message: mesh.Message{To: model.Broadcast, TextBytes: 233}},
	} {
		if _, err := network.Send(t.Context(), request, Memory{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheSameSeedGivesTheSameTrace(t *testing.T) {
	scene, request := simtest.Scatter(60, 8, 1), NewRequest(1, model.Broadcast)
	first, again := send(t, newNetwork(t, scene), request, Memory{}), send(t, newNetwork(t, scene), request, Memory{})
	next := send(t, newNetwork(t, scene), request, first.Memory)
	scene.Seed++
	other := send(t, newNetwork(t, scene), request, Memory{})
	if !reflect.DeepEqual(first.Trace, again.Trace) || reflect.DeepEqual(first.Trace, next.Trace) || reflect.DeepEqual(first.Trace, other.Trace) {
		t.Error("the trace must depend on the seed and on the number of the message, and on nothing else")
	}
}

func BenchmarkFloodOver300Nodes(b *testing.B) {
	network, request := newNetwork(b, simtest.Scatter(300, 12, 1)), NewRequest(1, model.Broadcast)
	request.HopLimit = model.Some(mesh.MaxHopLimit)
	b.ReportAllocs()
	for b.Loop() {
		r, err := network.Send(b.Context(), request, Memory{})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(r.Reached)), "reached")
	}
}

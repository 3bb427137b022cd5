package script

import (
	"slices"

	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

type pair struct{ from, to int }

type loss struct {
	pair
	frame int
}

// medium has no capture and no chance: any overlap at a receiver loses the frame without a trace.
type medium struct {
	listeners [][]engine.Reception // by transmitter
	linked    map[pair]bool
	drops     map[loss]bool
	sent      []int
}

func (m *medium) Begin(f *engine.Frame) { m.sent[f.Node]++ }

func (m *medium) End(f *engine.Frame) {
	for _, r := range m.listeners[f.Node] {
		to := int(r.Node)
		if m.drops[loss{pair{f.Node, to}, m.sent[f.Node]}] {
			r.Outcome = engine.TooWeak
		}
		for _, other := range f.Overlaps {
			if other.Node == to {
				r.Outcome = engine.Transmitting
			} else if m.linked[pair{other.Node, to}] {
				r.Outcome, r.Culprit = engine.Masked, int32(other.Node)
			}
		}
		f.Receptions = append(f.Receptions, r)
	}
}

func (m *medium) Receiving(node int, now mesh.Time, onAir []*engine.Frame) bool {
	return m.Busy(node, now, onAir)
}

func (m *medium) Busy(node int, now mesh.Time, onAir []*engine.Frame) bool {
	return slices.ContainsFunc(onAir, func(f *engine.Frame) bool { return f.Start < now && m.linked[pair{f.Node, node}] })
}

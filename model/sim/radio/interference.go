package radio

import (
	"math"
	"slices"

	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

// interferer is another frame that overlaps the part of a frame that must be clean.
type interferer struct {
	levels     []float32
	start, end mesh.Time
	node       int32
	harm       float32
}

// End judges a frame against the interference at each receiver that followed it.
func (m *Medium) End(f *engine.Frame) {
	signal, levels := m.field.signals.of(f.Node), m.field.levels[f.Node]
	early := m.findInterferers(f, signal)
	if len(m.interferers) == 0 {
		return
	}
	for i := range f.Receptions {
		switch r := &f.Receptions[i]; {
		case r.Outcome != engine.Received:
		case m.radios[r.Node].sendEnds > f.Start+signal.spare:
			r.Outcome = engine.Transmitting
		case !m.ideal:
			column := m.field.columns[r.Node]
			judge(r, column, levels[column], m.interferers, early)
		}
	}
}

// findInterferers lists them in the order of their starts, and counts the early ones: those that cover the preamble.
func (m *Medium) findInterferers(f *engine.Frame, signal *signal) (early int) {
	found, count := slices.Grow(m.interferers[:0], len(f.Overlaps))[:len(f.Overlaps)], 0
	for _, other := range f.Overlaps {
		if harm := signal.harm[m.field.signals.kindOf[other.Node]]; harm > 0 && other.End > f.Start+signal.spare {
			i := &found[count]
			i.levels, i.start, i.end, i.node, i.harm = m.field.levels[other.Node], other.Start, other.End, int32(other.Node), harm
			if count++; other.Start < f.Start+signal.lock {
				early++
			}
		}
	}
	m.interferers = found[:count]
	return early
}

// judge loses a frame if at any moment the interferers together are too strong for it. The early ones keep
// the receiver from locking on at all; later ones leave it with a corrupt frame.
func judge(r *engine.Reception, column int32, level float32, interferers []interferer, early int) {
	var total float32
	for i := range interferers {
		other := &interferers[i]
		if total += other.harm * other.levels[column]; total <= level || i+1 < early {
			continue
		}
		// The total may hold frames that have ended by now.
		sum, strongest := sumAt(interferers[:i+1], other.start, column)
		if sum > level {
			r.Outcome, r.Culprit = engine.Garbled, strongest
			if i < early {
				r.Outcome = engine.Masked
			}
			return
		}
		total = sum
	}
}

// sumAt adds up the interferers that have started and not yet ended. It compares their levels as bits,
// which keep the order of positive numbers and need no branch.
func sumAt(started []interferer, at mesh.Time, column int32) (sum float32, strongest int32) {
	var most uint32
	for i := range started {
		other := &started[i]
		bits, node := math.Float32bits(other.harm*other.levels[column]), other.node
		if other.end <= at {
			bits = 0
		}
		if bits > most {
			strongest = node
		}
		sum, most = sum+math.Float32frombits(bits), max(most, bits)
	}
	return sum, strongest
}

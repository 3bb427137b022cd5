package radio

import (
	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

// interferer is another frame that overlaps the part of a frame that must be clean.
type interferer struct {
	engine.Overlap
	levels []float32
	harm   float32
}

// End judges a frame against the interference at each receiver that followed it.
func (m *Medium) End(f *engine.Frame) {
	signal := m.field.signals.of(f.Node)
	mustBeClean, early := f.Start+signal.spare, 0
	m.interferers = m.interferers[:0]
	for _, other := range f.Overlaps {
		if harm := signal.harm[m.field.signals.kindOf[other.Node]]; harm > 0 && other.End > mustBeClean {
			m.interferers = append(m.interferers, interferer{other, m.field.levels[other.Node], harm})
			if other.Start < f.Start+signal.lock {
				early++
			}
		}
	}
	if len(m.interferers) == 0 {
		return
	}
	levels := m.field.levels[f.Node]
	for i := range f.Receptions {
		switch r := &f.Receptions[i]; {
		case r.Outcome != engine.Received:
		case m.radios[r.Node].sendEnds > mustBeClean:
			r.Outcome = engine.Transmitting
		case !m.ideal:
			judge(r, levels[r.Node], m.interferers, early)
		}
	}
}

// judge loses a frame if at any moment the interferers together are too strong for it. They come in
// the order of their starts. The early ones cover the preamble, so they keep the receiver from locking
// on at all; later ones leave it with a corrupt frame.
func judge(r *engine.Reception, level float32, interferers []interferer, early int) {
	var total float32
	for i := range interferers {
		other := &interferers[i]
		if total += other.harm * other.levels[r.Node]; total <= level || i+1 < early {
			continue
		}
		// The total may hold frames that have ended by now.
		sum, strongest := sumAt(interferers[:i+1], other.Start, r.Node)
		if sum > level {
			r.Outcome, r.Culprit = engine.Garbled, int32(strongest)
			if i < early {
				r.Outcome = engine.Masked
			}
			return
		}
		total = sum
	}
}

// sumAt adds up the interferers that have started and not yet ended.
func sumAt(started []interferer, at mesh.Time, receiver int32) (sum float32, strongest int) {
	var most float32
	for i := range started {
		if other := &started[i]; other.End > at {
			harm := other.harm * other.levels[receiver]
			if sum += harm; harm > most {
				most, strongest = harm, other.Node
			}
		}
	}
	return sum, strongest
}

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

// follower is a receiver that has followed a frame to its end.
type follower struct {
	place  int32 // in the frame's Receptions
	column int32
	level  float32
	early  float32 // the interference that covers the preamble
	worst  float32 // the interference, were it all on air at once
}

// End judges a frame against the interference at each receiver that followed it.
func (m *Medium) End(f *engine.Frame) {
	signal := m.field.signals.of(f.Node)
	early := m.findInterferers(f, signal)
	if len(m.interferers) == 0 {
		return
	}
	m.findFollowers(f, signal)
	// Most receivers survive even the worst case, and need no judging. With no branch in this first loop, the
	// processor fetches the scattered levels side by side.
	for i := range m.followers {
		receiver := &m.followers[i]
		receiver.early = addUp(0, m.interferers[:early], receiver.column)
		receiver.worst = addUp(receiver.early, m.interferers[early:], receiver.column)
	}
	for i := range m.followers {
		receiver := &m.followers[i]
		switch {
		case receiver.worst <= receiver.level:
		case m.field.lazy:
			m.judgeByTrueLevels(&f.Receptions[receiver.place], receiver.level, early)
		default:
			judge(&f.Receptions[receiver.place], receiver, m.interferers, early)
		}
	}
}

// judgeByTrueLevels is judge for a lazy field. It gives each interferer a row of levels with this receiver alone.
func (m *Medium) judgeByTrueLevels(r *engine.Reception, level float32, early int) {
	interferers, levels := slices.Clone(m.interferers), make([]float32, len(m.interferers))
	for i := range interferers {
		levels[i] = m.field.Level(int(interferers[i].node), int(r.Node))
		interferers[i].levels = levels[i:]
	}
	judge(r, &follower{level: level, early: addUp(0, interferers[:early], 0)}, interferers, early)
}

// findFollowers lists the receivers at which interference counts, and settles those that began to send.
func (m *Medium) findFollowers(f *engine.Frame, signal *signal) {
	levels, places := m.field.levels[f.Node], f.Places(engine.Received, m.places)
	found, count := slices.Grow(m.followers[:0], len(places))[:len(places)], 0
	for _, place := range places {
		r := &f.Receptions[place]
		if m.radios[r.Node].sendEnds > f.Start+signal.spare {
			r.Outcome = engine.Transmitting
		} else if !m.ideal {
			column := m.field.columns[r.Node]
			found[count] = follower{place: place, column: column, level: levels[column]}
			count++
		}
	}
	m.followers = found[:count]
}

// addUp adds to a total what some interferers do to one receiver.
func addUp(total float32, interferers []interferer, column int32) float32 {
	for i := range interferers {
		total += interferers[i].harm * interferers[i].levels[column]
	}
	return total
}

// findInterferers lists them in the order of their starts, and counts the early ones: those that cover the preamble.
func (m *Medium) findInterferers(f *engine.Frame, signal *signal) (early int) {
	found, count := slices.Grow(m.interferers[:0], len(f.Overlaps))[:len(f.Overlaps)], 0
	for _, other := range f.Overlaps {
		if harm := signal.harm[m.field.signals.kindOf[other.Node]]; harm > 0 && other.End > f.Start+signal.spare {
			i := &found[count]
			i.levels, i.start, i.end, i.node, i.harm = m.field.levels[other.Node], other.Start, other.End, int32(other.Node), harm
			count++
			if other.Start < f.Start+signal.lock {
				early++
			}
		}
	}
	m.interferers = found[:count]
	return early
}

// judge loses a frame if at any moment the interferers together are too strong for it. The early ones, which
// are all on air together, keep the receiver from locking on; later ones leave it with a corrupt frame.
func judge(r *engine.Reception, receiver *follower, interferers []interferer, early int) {
	column, level, total := receiver.column, receiver.level, receiver.early
	if total > level {
		_, strongest := sumAt(interferers[:early], interferers[early-1].start, column)
		r.Outcome, r.Culprit = engine.Masked, strongest
		return
	}
	for i := early; i < len(interferers); i++ {
		other := &interferers[i]
		total += other.harm * other.levels[column]
		if total <= level {
			continue
		}
		// The total may hold frames that have ended by now.
		sum, strongest := sumAt(interferers[:i+1], other.start, column)
		if sum > level {
			r.Outcome, r.Culprit = engine.Garbled, strongest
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

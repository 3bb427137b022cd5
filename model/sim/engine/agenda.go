package engine

import (
	"math"
	"math/bits"

	"meshplan/model/mesh"
)

const (
	slotBits = 16
	vacant   = math.MaxUint64
)

// agenda holds one appointment in each of a fixed number of slots and finds the earliest, the lower
// slot winning a tie. It is a tournament tree: moving an appointment, which nodes do far more often
// than they keep one, costs no search and leaves nothing stale behind.
type agenda []uint64

func newAgenda(slots int) agenda {
	a := make(agenda, 2<<bits.Len(uint(max(slots-1, 0))))
	for i := range a {
		a[i] = vacant
	}
	return a
}

// set moves a slot's appointment. Never clears it.
func (a agenda) set(slot int, at mesh.Time) {
	entry := uint64(at)<<slotBits | uint64(slot)
	if at == mesh.Never {
		entry = vacant
	}
	leaf := uint(len(a)/2 + slot)
	if a[leaf] == entry {
		return
	}
	for i := leaf; i > 0; i /= 2 {
		a[i] = entry
		entry = min(entry, a[i^1])
	}
}

// first returns the earliest appointment, or Never.
func (a agenda) first() (slot int, at mesh.Time) {
	if a[1] == vacant {
		return 0, mesh.Never
	}
	return int(a[1] & (1<<slotBits - 1)), mesh.Time(a[1] >> slotBits)
}

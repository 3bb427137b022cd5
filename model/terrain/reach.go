package terrain

import (
	"slices"

	"github.com/paulmach/orb"
)

// MayKnow is a quick test that is false only if the map knows no ground on a path of this length.
func (m *Map) MayKnow(a, b orb.Point, lengthM float64) bool {
	path := arc{from: wrap(a), to: wrap(b), lengthM: lengthM}
	return m != nil && slices.ContainsFunc(m.layers, func(l *layer) bool { return path.near(l.bound) })
}

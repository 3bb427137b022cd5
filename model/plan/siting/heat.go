package siting

import (
	"math"
	"slices"

	"meshplan/model/coverage"
)

// Heat is a search's map: a value for each cell.
type Heat struct {
	coverage.Grid
	Values []float32 // NaN where terrain is missing; −Inf where nothing was judged
}

// NewHeat returns a map on which nothing is judged yet.
func NewHeat(g coverage.Grid) *Heat {
	return &Heat{Grid: g, Values: slices.Repeat([]float32{float32(Unjudged)}, g.Len())}
}

// IsUnknown reports whether a cell lacks terrain.
func IsUnknown(value float32) bool { return math.IsNaN(float64(value)) }

// UnknownShare is the share of the cells that should have been judged and lack the terrain for it.
func (h *Heat) UnknownShare() float64 {
	var unknown, judged float64
	for _, value := range h.Values {
		if IsUnknown(value) {
			unknown++
		} else if value > float32(Unjudged) {
			judged++
		}
	}
	return unknown / max(unknown+judged, 1)
}

package model

import (
	"slices"
	"time"

	"github.com/paulmach/orb"
)

// Pin fixes one direction of a link at a measured SNR, in place of the prediction.
type Pin struct {
	From, To NodeID
	SNRDB    float64
}

// PinnedSNR returns the SNR that this direction is pinned to, if it is.
func (s *Scene) PinnedSNR(from, to NodeID) Opt[float64] {
	for _, p := range s.Pins {
		if p.From == from && p.To == to {
			return Some(p.SNRDB)
		}
	}
	return Opt[float64]{}
}

// WithPin returns the scene with a direction pinned, or with an absent SNR released.
func (s *Scene) WithPin(from, to NodeID, snrDB Opt[float64]) *Scene {
	return s.With(func(s *Scene) {
		s.Pins = slices.DeleteFunc(slices.Clone(s.Pins), func(p Pin) bool { return p.From == from && p.To == to })
		if snrDB.Set {
			s.Pins = append(s.Pins, Pin{from, to, snrDB.Value})
		}
	})
}

// Measurement is one reception that a real radio reported.
type Measurement struct {
	From, To     NodeID         // zero where the log does not say
	FromAt, ToAt Opt[orb.Point] // else where the node stands
	SNRDB        float64
	RSSIDBm      Opt[float64]
	HopsAway     Opt[int]  // zero proves a direct reception; absent where the log cannot tell
	Time         time.Time // zero where the log does not say
	Source       string
}

package model

import (
	"time"

	"github.com/paulmach/orb"
)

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

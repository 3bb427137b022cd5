package model

import (
	"time"

	"github.com/paulmach/orb"
)

// The SNRs that a radio can report (F-23).
const (
	LowestSNRDB  = -32
	HighestSNRDB = 31.75
)

// Measurement is one reception that a real radio reported, or one frame that it listened for in vain.
type Measurement struct {
	From, To     NodeID         // zero where the log does not say
	FromAt, ToAt Opt[orb.Point] // else where the node stands
	SNRDB        float64
	RSSIDBm      Opt[float64]
	HopsAway     Opt[int]  // zero proves a direct reception; absent where the log cannot tell
	Time         time.Time // zero where the log does not say
	Source       string
	Sequence     int  // the frame's number in a range test; zero for any other
	Missed       bool // it was not heard, and so has no SNR
}

// TrackPoint is where somebody was, and when if the track says.
type TrackPoint struct {
	At   orb.Point
	Time time.Time
}

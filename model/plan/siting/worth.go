package siting

import (
	"math"
	"sort"

	"meshplan/model/link"
)

// The least gains for which a change is advised. A search always finds something a little better, but
// the model is not exact enough to promise it.
const (
	// WorthMovingDB is half the model's error, which differs from spot to spot.
	WorthMovingDB = link.ModelErrorDB / 2
	// WorthClimbingDB is for turning or raising an antenna where it stands. It is the edge of a beam.
	WorthClimbingDB = 3
	// PlentyDB is a margin to which more adds nothing: twice the model's error.
	PlentyDB = 2 * link.ModelErrorDB
)

// Odds adds up the chances that some links work. One more decibel counts for most on a link that is in the
// balance, and for little on one that is solid or hopeless.
type Odds struct{ works, fails float64 }

// Add counts one more link.
func (o *Odds) Add(marginDB float64) {
	o.works += link.ChanceOf(marginDB)
	o.fails += link.ChanceOf(-marginDB) // and not 1 less the chance, which would round to nothing
}

// Score grows with the number of links that can be expected to work, however near none or all that is.
func (o *Odds) Score() float64 { return math.Log(o.works / o.fails) }

// GainScale turns odds into the gain that would do as much good if every link had it. It holds the score
// of the present links for each whole decibel from −scaleSpanDB up.
type GainScale [2*scaleSpanDB + 1]float64

const scaleSpanDB = 120

// NewGainScale makes the scale of some links as they are before a proposal.
func NewGainScale(links []Change) *GainScale {
	var scale GainScale
	for i := range scale {
		var all Odds
		for _, c := range links {
			all.Add(c.BeforeDB + float64(i-scaleSpanDB))
		}
		scale[i] = all.Score()
	}
	return &scale
}

// GainDB reads odds off the scale.
func (s *GainScale) GainDB(o Odds) float64 {
	if o.works == 0 { // none of the links could be judged
		return Unjudged
	}
	i := sort.SearchFloat64s(s[:], o.Score())
	if i == 0 || i == len(s) {
		return float64(i - scaleSpanDB)
	}
	return float64(i-scaleSpanDB) - (s[i]-o.Score())/(s[i]-s[i-1])
}

// OverallGainDB is the gain that, on every link alike, would do as much good as some changes.
func OverallGainDB(links []Change) float64 {
	var after Odds
	for _, c := range links {
		after.Add(c.MarginDB)
	}
	return NewGainScale(links).GainDB(after)
}

package siting

import (
	"math"
	"slices"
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

// Worth says whether the best change that was found should be made.
type Worth uint8

// A change is worth making, or else there is a reason why not.
const (
	Worthwhile Worth = iota
	TooSmall         // the gain is less than the model can promise
	Needless         // the links that gain have plenty already
	Hopeless         // they stay far out of reach
)

func (w Worth) String() string {
	return [...]string{"worthwhile", "too_small", "needless", "hopeless"}[w]
}

// judgeMove weighs a move that gains this much overall. Below WorthMovingDB it takes a link that fails now
// and would be solid. If the peers were named, the move is for the weakest of them.
func judgeMove(gainDB float64, links []Change, named bool) Worth {
	gaining := slices.DeleteFunc(slices.Clone(links), func(c Change) bool { return c.MarginDB-c.BeforeDB < WorthMovingDB })
	winsLink := slices.ContainsFunc(gaining, func(c Change) bool { return c.BeforeDB < 0 && c.MarginDB >= link.ModelErrorDB })
	if len(gaining) == 0 || gainDB < 0 || gainDB < WorthMovingDB && !winsLink {
		return TooSmall
	}
	_, weakestDB := Weakest(links)
	needy := slices.DeleteFunc(gaining, func(c Change) bool { return c.BeforeDB >= PlentyDB })
	switch {
	case len(needy) == 0:
		return Needless
	case named && weakestDB <= -link.ModelErrorDB, !slices.ContainsFunc(needy, func(c Change) bool { return c.MarginDB > -link.ModelErrorDB }):
		return Hopeless
	}
	return Worthwhile
}

// odds adds up the chances that some links work, given the model's error. One more decibel counts for
// most on a link that is in the balance, and for little on one that is solid or hopeless.
type odds struct{ works, fails float64 }

func (o *odds) add(marginDB float64) {
	const scaleDB = link.ModelErrorDB / 2.0
	against := math.Exp(-marginDB / scaleDB)
	o.works += 1 / (1 + against)
	o.fails += 1 / (1 + 1/against)
}

// score grows with the number of links that can be expected to work, however near none or all that is.
func (o *odds) score() float64 { return math.Log(o.works / o.fails) }

// gainScale turns odds into the gain that would do as much good if every link had it. It holds the score
// of the present links for each whole decibel from −scaleSpanDB up.
type gainScale [2*scaleSpanDB + 1]float64

const scaleSpanDB = 120

func newGainScale(links []Change) *gainScale {
	var scale gainScale
	for i := range scale {
		var all odds
		for _, c := range links {
			all.add(c.BeforeDB + float64(i-scaleSpanDB))
		}
		scale[i] = all.score()
	}
	return &scale
}

func (s *gainScale) gainDB(o odds) float64 {
	if o.works == 0 { // none of the links could be judged
		return unjudged
	}
	i := sort.SearchFloat64s(s[:], o.score())
	if i == 0 || i == len(s) {
		return float64(i - scaleSpanDB)
	}
	return float64(i-scaleSpanDB) - (s[i]-o.score())/(s[i]-s[i-1])
}

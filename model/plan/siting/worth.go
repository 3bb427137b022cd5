package siting

import (
	"math"
	"slices"

	"meshplan/model/link"
)

// The least gains for which a change is advised. A search always finds something a little better, but
// the model is not exact enough to promise it.
const (
	// WorthMovingDB is half the model's error, which differs from spot to spot.
	WorthMovingDB = link.ModelErrorDB / 2
	// WorthClimbingDB is for turning or raising an antenna where it stands. It is the edge of a beam.
	WorthClimbingDB = 3
	// plentyDB is a margin to which more adds nothing: twice the model's error.
	plentyDB = 2 * link.ModelErrorDB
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

// judgeMove weighs a move that gains this much overall, by the links that gain as much as is worth moving for.
func judgeMove(gainDB float64, links []Change) Worth {
	gaining := slices.DeleteFunc(slices.Clone(links), func(c Change) bool { return c.MarginDB-c.BeforeDB < WorthMovingDB })
	if gainDB < WorthMovingDB || len(gaining) == 0 {
		return TooSmall
	}
	needy := slices.DeleteFunc(gaining, func(c Change) bool { return c.BeforeDB >= plentyDB })
	switch {
	case len(needy) == 0:
		return Needless
	case !slices.ContainsFunc(needy, func(c Change) bool { return c.MarginDB > -link.ModelErrorDB }):
		return Hopeless
	}
	return Worthwhile
}

// odds adds up the chances that some links work, given the model's error. One more decibel counts for
// most on a link that is in the balance, and for little on one that is solid or hopeless.
type odds struct{ works, fails float64 }

const oddsScaleDB = link.ModelErrorDB / 2.0

func (o *odds) add(marginDB float64) {
	o.works += 1 / (1 + math.Exp(-marginDB/oddsScaleDB))
	o.fails += 1 / (1 + math.Exp(marginDB/oddsScaleDB))
}

// marginDB is the margin of a link that is as likely to work as these are on average.
func (o *odds) marginDB() float64 { return oddsScaleDB * math.Log(o.works/o.fails) }

package nearby

import (
	"meshplan/model/link"
	"meshplan/model/plan/siting"
)

// Worth says whether the best move that was found should be made.
type Worth uint8

// A move is worth making, or must be made, or else there is a reason why not.
const (
	Worthwhile Worth = iota
	Required         // the node stands in a no-go area
	TooSmall         // the gain is less than the model can promise
	Needless         // the links that gain have plenty already
	Hopeless         // they stay far out of reach
)

func (w Worth) String() string {
	return [...]string{"worthwhile", "required", "too_small", "needless", "hopeless"}[w]
}

// judgeMove weighs a move that gains this much overall. Below WorthMovingDB it takes a link that fails now
// and would be solid. If the peers were named, the move is for the weakest of them.
func judgeMove(gainDB float64, links []siting.Change, named bool) Worth {
	var gains, wins, needed, helps bool
	for _, c := range links {
		if c.MarginDB-c.BeforeDB < siting.WorthMovingDB {
			continue
		}
		gains = true
		wins = wins || c.BeforeDB < 0 && c.MarginDB >= link.SolidDB
		needed = needed || c.BeforeDB < siting.PlentyDB
		helps = helps || c.BeforeDB < siting.PlentyDB && c.MarginDB > -link.ModelErrorDB
	}
	_, weakestDB := siting.Weakest(links)
	switch {
	case !gains || gainDB < 0 || gainDB < siting.WorthMovingDB && !wins:
		return TooSmall
	case !needed:
		return Needless
	case !helps || named && weakestDB <= -link.ModelErrorDB:
		return Hopeless
	}
	return Worthwhile
}

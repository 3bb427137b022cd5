package roles

import (
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/sim"
)

// outcome holds, for each end and each message, whether the end got the message or, if it was the sender, what
// share of the other users did.
type outcome [][]float64

// note adds a broadcast from one of the users, of whom the first are the ends.
func (o outcome) note(result *sim.Result, users []*model.Node, source int) {
	got, count := make([]float64, len(users)), 0.0
	for _, arrival := range result.Reached {
		if i := slices.IndexFunc(users, func(n *model.Node) bool { return n.ID == arrival.Node.ID }); i >= 0 {
			got[i] = 1
			count++
		}
	}
	got[source] = 1
	if len(users) > 1 {
		got[source] = count / float64(len(users)-1)
	}
	for end := range o {
		o[end] = append(o[end], got[end])
	}
}

func (o outcome) mean(end int) (mean float64) {
	for _, got := range o[end] {
		mean += got
	}
	return mean / Messages
}

func (o outcome) worst() (worst int) {
	for end := range o {
		if o.mean(end) < o.mean(worst) {
			worst = end
		}
	}
	return worst
}

// gainer returns the end that gains most over another outcome, and whether any gain is beyond doubt. The two are
// compared message by message, which takes out the luck that they share.
func (o outcome) gainer(other outcome) (gainer int, sure bool) {
	most := math.Inf(-1)
	for end := range o {
		gain, squares := o.mean(end)-other.mean(end), 0.0
		for i, got := range o[end] {
			off := got - other[end][i] - gain
			squares += off * off
		}
		standardError := math.Sqrt(squares / (Messages - 1) / Messages)
		sure = sure || gain >= max(leastGain, leastErrors*standardError)
		if gain > most {
			gainer, most = end, gain
		}
	}
	return gainer, sure
}

package linkwords

import (
	"strings"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/guess"
	"meshplan/model/i18n"
)

// Guesses says how much an answer about some nodes rests on guesses, or is empty if it does not. Redrawn
// says that its runs draw them afresh.
func Guesses(nodes []*model.Node, redrawn bool) string {
	c := guess.Among(nodes)
	if !c.Any() {
		return ""
	}
	var parts []string
	say := func(applies bool, sentence string) {
		if applies {
			parts = append(parts, sentence)
		}
	}
	say(c.Heights+c.Positions > 0, i18n.T("This rests on guesses."))
	say(c.Heights > 0, i18n.T("The height is guessed for %d of the %d placed nodes.", c.Heights, c.Placed))
	say(c.Positions > 0, i18n.T("The position is rough for %d of the %d placed nodes.", c.Positions, c.Placed))
	say(c.Unplaced > 0 && !redrawn, i18n.T("Left out for want of a position: %d.", c.Unplaced))
	say(c.Unplaced > 0 && redrawn, i18n.T("Without a position, and put near the others: %d.", c.Unplaced))
	say(redrawn, i18n.T("Each run guesses afresh, and the intervals include that."))
	return strings.Join(parts, " ")
}

// GuessedHeights is Guesses for an answer about a few nodes, which it names. Their links speak of their positions.
func GuessedHeights(nodes []*model.Node) string {
	var guessed []*model.Node
	for _, n := range nodes {
		if n.IsAssumed("height_m") {
			guessed = append(guessed, n)
		}
	}
	if len(guessed) == 0 {
		return ""
	}
	return i18n.T("This rests on guessed antenna heights: %s. Set them if you know them.", answer.Names(guessed))
}

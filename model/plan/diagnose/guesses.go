package diagnose

import (
	"meshplan/model"
	"meshplan/model/link"
)

// An import has to guess heights, powers and presets, and a feed coarsens positions. A fault that a kinder
// guess would cure is no finding. Those about connections are gathered in one note, and the others dropped.

// kindHeightM is a roof, which is about the best that a guessed antenna may turn out to stand on.
const kindHeightM = 15

// restsOnGuess reports whether a gap may not be there, because its link could work for all that is known.
func restsOnGuess(gap link.Pair) bool {
	if gap.Weaker().Pinned {
		return false
	}
	ends, guessed := [2]*link.Site{gap.A, gap.B}, false
	for i, end := range ends {
		if end.Node.IsAssumed("height_m") && end.HeightM < kindHeightM {
			ends[i], guessed = end.RaisedTo(kindHeightM), true
		}
	}
	marginDB := gap.Weaker().MarginDB
	if guessed {
		marginDB = max(marginDB, link.Between(ends[0], ends[1]).Weaker().MarginDB)
	}
	if gap.Uncertain() {
		marginDB += 2 * link.ModelErrorDB
	}
	presetGuessed := gap.A.Node.IsAssumed("preset") || gap.B.Node.IsAssumed("preset")
	switch {
	case !gap.Forward.Hears:
		return presetGuessed && marginDB >= 0
	case gap.Weaker().Usable(): // so an end is known not to relay
		return false
	}
	return marginDB >= 0
}

func (c *checkup) gatherGuesses() {
	if len(c.guessed) == 0 {
		return
	}
	f := &Finding{Kind: Guessed, Severity: Note, Lesser: c.guessed}
	for _, doubt := range c.guessed {
		f.Nodes = append(f.Nodes, doubt.Nodes...)
	}
	f.weight = bothered * c.share(len(f.Nodes))
	c.add(f)
}

// powerGuessed reports whether what a node radiates is our own guess.
func powerGuessed(n *model.Node) bool { return n.IsAssumed("tx_power_dbm") || n.IsAssumed("gain_dbi") }

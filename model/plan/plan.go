// Package plan holds what the planner's questions share. Each question is answered by a package below it.
package plan

import (
	"math"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

// Change is an edit that an answer offers. It touches only its own settings, so it may be made to a
// later version of the scene than the one that was studied.
type Change func(*model.Scene) (*model.Scene, error)

// MostNamed is the most items that a sentence lists.
const MostNamed = 5

// Names lists the first few nodes and counts the rest.
func Names(nodes []*model.Node) string {
	names := make([]string, min(len(nodes), MostNamed))
	for i := range names {
		names[i] = nodes[i].Label()
	}
	list := strings.Join(names, ", ")
	if rest := len(nodes) - len(names); rest > 0 {
		return i18n.T("%s and %d more", list, rest)
	}
	return list
}

// Percent writes a share from 0 to 1.
func Percent(share float64) string { return i18n.T("%s %%", i18n.Number(100*share, 1)) }

// Step is the progress of one of a number of equal steps.
func Step(progress work.Progress, index, count int) work.Progress {
	return progress.Part(float64(index)/float64(count), float64(index+1)/float64(count))
}

// WholePercent writes a share that is known no better than to a percent. It rounds down, so that what
// falls short of a mark never reads as reaching it.
func WholePercent(share float64) string {
	if share > 0 && share < 0.01 {
		return "<" + Percent(0.01)
	}
	return Percent(math.Floor(100*share+1e-9) / 100)
}

package whatif

import (
	"meshplan/model/sim/study"
)

// Draws is a set of runs. Run number i of a set has the same luck in every version of a mesh, and no two
// sets share a run. The best of many trials owes part of its lead to luck, so what one set has picked is
// judged on another.
type Draws uint8

// The sets.
const (
	Usual     Draws = iota // the runs that the user asked for, whose figures are shown
	Screening              // on which a search ranks its candidates
	Vetting                // on which it accepts one
	Fresh                  // on which a pick from the usual runs is confirmed
	plainSets
)

// Rough is a set under the model's error. Its runs have the plain set's traffic and guesses, so the
// paths of a mesh that is drawn afresh for each run are traced once for both.
func (d Draws) Rough() Draws { return d + plainSets }

// options says what a set draws afresh for each run. Every run of a lab goes through here, and the study does the drawing.
func (d Draws) options(o study.Options) study.Options {
	o.FirstRun, o.Paired = int(d%plainSets)*study.MaxRuns, true
	if d >= plainSets {
		return o.WithModelError()
	}
	return o
}

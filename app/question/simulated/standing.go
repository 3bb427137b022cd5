package simulated

import (
	"math"
	"strings"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/whatif"
)

// DescribeRough says what a gain is under the model's error. That moves its start too, so it may be the larger.
func DescribeRough(rough whatif.Edge) string {
	return i18n.T("Real links differ from calculated ones. Allowing for that, delivery starts at %s and changes by %s points.",
		i18n.WholePercent(rough.From), Points(Gain(rough)))
}

// DescribeStanding follows a variant's gain in fresh runs. It says how the variant fared under the model's error
// and, if it is close, what would decide it.
func DescribeStanding(lab *whatif.Lab, o *whatif.Outcome) (lines []string) {
	if o.Rough.Runs > 0 {
		lines = append(lines, DescribeRough(o.Rough))
	}
	var deciders []link.Pair
	if o.Standing == whatif.Fragile {
		deciders = lab.Deciders(o)
	}
	switch {
	case len(deciders) > 0:
		links := answer.Each(deciders, func(p link.Pair) string {
			return i18n.T("%s – %s (%s dB)", p.A.Node.Label(), p.B.Node.Label(), i18n.Number(p.Weaker().MarginDB, 1))
		})
		lines = append(lines, i18n.T("To decide, measure the links that are most in doubt, and pin their SNRs: %s.", strings.Join(links, "; ")))
	case o.Standing == whatif.Fragile || o.Standing == whatif.Close:
		lines = append(lines, i18n.T("It has had %d runs. Ask for more runs to decide it.", o.Fresh.Runs))
	}
	return lines
}

// Deciding is the button that shows the link which is most worth measuring, if the variant hangs on one.
func Deciding(lab *whatif.Lab, o *whatif.Outcome) []answer.Action {
	if o.Standing != whatif.Fragile {
		return nil
	}
	deciders := lab.Deciders(o)
	return answer.Each(deciders[:min(len(deciders), 1)], func(p link.Pair) answer.Action {
		return answer.Action{Label: i18n.T("Show the link to measure"), Select: []model.NodeID{p.A.Node.ID, p.B.Node.ID}}
	})
}

// DescribeSides says what a variant does besides delivery: to headroom, handhelds and neighbours.
func DescribeSides(lab *whatif.Lab, o *whatif.Outcome) (lines []string) {
	const notable = 0.2 // as the logarithm of a ratio
	before, after := lab.Baseline.RoomFor(), o.RoomFor()
	known := before.Set && after.Set && o.Varies != whatif.Chat
	if known && o.Edge.Load.Significant() && math.Abs(math.Log(after.Value/before.Value)) > notable {
		lines = append(lines, i18n.T("The channel would have room for about %s nodes. Today it has room for about %s.", i18n.Number(after.Value, 0), i18n.Number(before.Value, 0)))
	}
	s := o.Sides
	if s.HandheldKm2After.Set {
		lines = append(lines, HandheldChange(s.HandheldKm2Before.Value, s.HandheldKm2After.Value))
	}
	if len(s.Exposed) > 0 {
		lines = append(lines, i18n.T("New single points of failure: %s.", answer.Names(s.Exposed)))
	}
	if len(s.Weakened) > 0 {
		lines = append(lines, i18n.T("Handhelds on your routes or in your areas to cover would lose messages that now go through: %s.", answer.Names(s.Weakened)))
	}
	if len(s.NeighboursLost) > 0 {
		lines = append(lines, i18n.T("Neighbours on the old preset that the mesh would lose: %s.", answer.Names(s.NeighboursLost)))
	} else if s.Retunes {
		lines = append(lines, i18n.T("Every radio must be changed, and anyone who stays on the old preset is no longer heard."))
	}
	if len(s.NeighboursWon) > 0 {
		lines = append(lines, i18n.T("Neighbours on that preset that the mesh would reach: %s.", answer.Names(s.NeighboursWon)))
	}
	return lines
}

// HandheldChange compares two areas in which a handheld reaches the mesh.
func HandheldChange(beforeKm2, afterKm2 float64) string {
	before, after := Km2(beforeKm2), Km2(afterKm2)
	if before == after {
		return i18n.T("Handheld coverage stays at %s.", before)
	}
	return i18n.T("Handheld coverage goes from %s to %s.", before, after)
}

// Km2 writes an area to three figures, which is as well as a coarse map knows it.
func Km2(km2 float64) string {
	step := math.Pow(10, math.Floor(math.Log10(max(km2, 1)))-2)
	return i18n.Area(step * math.Round(km2/step))
}

package siting

import (
	"math"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan"
)

// paint colours each cell by the first stage of the plan that covers it: the existing mesh, and then
// each step. A cell's value is minus the number of its stage.
func (c *Cover) paint(d *demand, stages []*bitset.BitSet) *Heat {
	legend := []coverage.Class{{Label: i18n.Msg("Existing nodes").String, Colour: existingColour}}
	for i, step := range c.Steps {
		legend = append(legend, coverage.Class{Label: step.Site.Node.Label, Colour: coverage.Distinct(i + 1), From: float32(-1 - i)})
	}
	h := newHeat(d.Grid, i18n.Msg("Covered by"), legend)
	for i, cell := range d.cells {
		if stage := slices.IndexFunc(stages, func(covered *bitset.BitSet) bool { return covered.Test(uint(i)) }); stage >= 0 {
			h.Values[h.Index(cell)] = float32(-stage)
		}
	}
	for _, cell := range d.unknown {
		h.Values[h.Index(cell)] = float32(math.NaN())
	}
	return h
}

// Summary implements plan.Answer.
func (c *Cover) Summary() []string {
	var s sentences
	r, area := c.Request, i18n.Area(c.AreaKm2)
	if len(c.Steps) > 0 {
		s = append(s, i18n.T("%d new sites bring the coverage of %s from %s to %s.", len(c.Steps), area, plan.WholePercent(c.Before), plan.WholePercent(c.Share())))
	} else {
		s.sayIf(r.Existing != Ignore, i18n.T("The existing mesh covers %s of %s.", plan.WholePercent(c.Before), area))
		s.sayIf(c.Enough(), i18n.T("No new site is needed."))
	}
	switch wanted := plan.WholePercent(r.Share); {
	case c.Enough():
	case c.stranded:
		s = append(s, i18n.T("No site was found with a margin of %s to an existing node. Try higher antennas or a smaller margin, or ignore the existing nodes.", decibels(r.LinkMarginDB)))
	case len(c.Steps) == r.MaxSites:
		s = append(s, i18n.T("That is short of %s. Allow more sites, or try higher antennas.", wanted))
	default:
		s = append(s, i18n.T("That is short of %s: no further site that was tried both adds coverage and joins the mesh within the number allowed. Try higher antennas or smaller margins.", wanted))
	}
	return s
}

// Assumptions implements Answer.
func (c *Cover) Assumptions() []string {
	var s sentences
	if r := c.Request; len(c.Steps) > 0 {
		s.sayIf(r.HandheldMarginDB < link.ModelErrorDB, i18n.T("At the edge of this coverage a handheld has a margin of %s, so it may not be heard there.", decibels(r.HandheldMarginDB)))
		s.sayEquipment(c.Steps[0].Site, c.Sites())
	}
	return append(s, c.land.rule()...)
}

// Warnings implements plan.Answer.
func (c *Cover) Warnings() []string {
	var s sentences
	s.sayIf(c.UnknownShare > 0, i18n.T("Terrain is missing for %.0f %% of the area. That part is left out of the plan and of its figures.", math.Ceil(100*c.UnknownShare)))
	s.sayIf(len(c.Apart) > 0, i18n.T("These nodes stay cut off from the mesh, so their coverage is not counted: %s.", Names(c.Apart)))
	s.sayIf(len(c.groundless) > 0, i18n.T("There is no terrain under these nodes, so the plan does not count on them: %s.", Names(c.groundless)))
	s.sayIf(len(c.otherTuning) > 0, i18n.T("These nodes are on another preset or frequency, so the plan does not count on them: %s.", plan.Names(c.otherTuning)))
	if len(c.Steps) > 0 {
		limit := c.Steps[0].Site.HopLimit
		s.sayIf(c.relaysAcross > limit, i18n.T("Between handhelds at the far ends of the new sites a message needs a hop limit of %d, and it is %d now.", c.relaysAcross, limit))
	}
	return s
}

// Adds writes a step's gain as the difference between the shares that are written before and after it.
func (s Step) Adds() string {
	whole := func(share float64) float64 { return math.Floor(100*share + shareSlack) }
	if points := whole(s.Share) - whole(s.Share-s.Gain); points > 0 {
		return "+" + plan.WholePercent(points/100)
	}
	return plan.WholePercent(s.Gain)
}

// Table implements plan.Answer. It has a row for each of the Steps.
func (c *Cover) Table() plan.Table {
	t := plan.Table{Header: []string{i18n.T("Site"), i18n.T("Position"), i18n.T("Ground"), i18n.T("Adds"), i18n.T("Covered"), i18n.T("Link with")}}
	for _, step := range c.Steps {
		var links []string
		for _, leg := range step.Legs {
			links = append(links, leg.B.Node.Label()+" · "+decibels(leg.MarginDB))
		}
		t.Rows = append(t.Rows, []string{
			step.Site.Node.Label(), geo.Format(step.Site.At), groundText(step.Site), step.Adds(), plan.WholePercent(step.Share), strings.Join(links, "; "),
		})
	}
	return t
}

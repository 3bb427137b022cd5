package simulated

import (
	"slices"
	"strconv"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
	"meshplan/storage/importer"
)

// Comparison is a baseline and its variants, ready to be worded.
type Comparison struct {
	*whatif.Comparison
	Before, After string // the names of two versions; empty for the usual labels
}

// Label names the baseline or a variant.
func (c Comparison) Label(o *whatif.Outcome) string {
	switch {
	case o == c.Baseline && c.Before != "":
		return c.Before
	case o != c.Baseline && c.After != "":
		return c.After
	}
	return Label(o.Variant)
}

// Answer has a row for the baseline, and then one for each variant.
func (c Comparison) Answer(headline string) *answer.Answer {
	conditions := []string{Conditions(c.Baseline.Options)}
	return &answer.Answer{
		Summary:     []string{headline},
		Assumptions: conditions,
		InFull:      slices.Compact(slices.Concat([]string{headline}, c.Describe(c.Foremost()), conditions)),
		Warnings:    c.warnings(),
		Rows:        c.table(),
		Chosen:      slices.Index(c.Outcomes(), c.Foremost()),
		Explain:     func(row int) answer.Evidence { return c.explain(c.Outcomes()[row], headline) },
		Sections:    []answer.Section{answer.Calculated()},
		JSON:        func(outcome answer.Outcome) any { return c.List(outcome) },
	}
}

func (c Comparison) explain(o *whatif.Outcome, headline string) answer.Evidence {
	e := answer.Evidence{Pictures: []answer.Picture{{Name: i18n.T("Plots"), Picture: c.Plots()}}}
	if o == c.Baseline {
		e.Lines = []string{i18n.T("Choose a variant to see who gains and who is cut off.")}
		return e
	}
	e.Lines = slices.DeleteFunc(c.Describe(o), func(line string) bool { return line == headline })
	e.Tables, e.Overlay = []answer.Table{WhoGains(o)}, Fates(c.Label(o), o)
	e.Extent = model.Positions(o.With(whatif.Fates...))
	if o.Change != nil {
		apply := Apply(o.Variant)
		apply.Quiet = !o.Confirmed()
		e.Actions = append([]answer.Action{apply}, Deciding(c.Lab, o)...)
	}
	return e
}

// DescribeDelivery says what a variant does to delivery.
func (c Comparison) DescribeDelivery(o *whatif.Outcome) string {
	label, before, after, points := c.Label(o), Mean(c.Baseline, c.Delivery), Mean(o, c.Delivery), Points(o.Gain)
	switch whatif.Judge(o.Gain) {
	case whatif.Higher:
		return i18n.T("With “%s”, delivery rises from %s to %s, a change of %s points.", label, before, after, points)
	case whatif.Lower:
		return i18n.T("With “%s”, delivery falls from %s to %s, a change of %s points.", label, before, after, points)
	}
	return i18n.T("With “%s”, delivery is %s against %s, a difference that may be only chance.", label, after, before)
}

// Describe says what a variant changes, and for whom.
func (c Comparison) Describe(o *whatif.Outcome) []string {
	lines := []string{c.DescribeDelivery(o)}
	if o.Fresh.Runs > 0 {
		lines = append(lines, i18n.T("In a second set of runs, made as a check, delivery changes by %s points.", Points(Gain(o.Fresh))))
	}
	lines = append(lines, DescribeStanding(c.Lab, o)...)
	if c.Trend(o, study.MedianLatency) != whatif.WithinNoise {
		lines = append(lines, i18n.T("The time that a message typically takes goes from %s to %s.",
			Mean(c.Baseline, study.MedianLatency), Mean(o, study.MedianLatency)))
	}
	if c.Trend(o, study.PeakUtilisation) != whatif.WithinNoise {
		lines = append(lines, i18n.T("Channel use at the busiest node goes from %s to %s.",
			Mean(c.Baseline, study.PeakUtilisation), Mean(o, study.PeakUtilisation)))
	}
	return slices.Concat(lines, DescribeSides(c.Lab, o), DescribeFates(o))
}

// DescribeFates names the nodes that gain and lose by a variant.
func DescribeFates(o *whatif.Outcome) (lines []string) {
	sentences := [...]i18n.Msg{
		whatif.CutOff: i18n.Msg("Cut off: %s."), whatif.Loses: i18n.Msg("Nodes that receive fewer messages: %s."),
		whatif.Gains: i18n.Msg("Nodes that receive more messages: %s."), whatif.Joins: i18n.Msg("Nodes that join the mesh: %s."),
	}
	for fate, sentence := range sentences {
		if nodes := o.With(whatif.Fate(fate)); sentence != "" && len(nodes) > 0 {
			lines = append(lines, sentence.Format(answer.Names(nodes)))
		}
	}
	return lines
}

func (c Comparison) warnings() []string {
	warnings, scene := Doubts(c.Outcomes()...), c.Baseline.Links().Scene
	if presets := importer.PresetsInUse(scene, scene.Active()); presets != "" {
		warnings = append(warnings, presets)
	}
	if c.Unshared > 0 {
		warnings = append(warnings, i18n.T("Delivery counts only the nodes that are in both versions (%d). The others only pass messages on.",
			len(c.Baseline.Options.Users)))
	}
	if astray := c.Foremost().Astray(); len(astray) > 0 {
		warnings = append(warnings, i18n.T("With %s these nodes end up on another frequency than the rest, so retune them too: %s.",
			c.Label(c.Foremost()), answer.Names(astray)))
	}
	return warnings
}

func (c Comparison) table() answer.Table {
	delivery, latency, utilisation := Columns()
	utilisation.Detail = true
	t := answer.Table{Name: i18n.T("Variants"), Columns: []answer.Column{
		{Title: i18n.T("Variant")}, delivery,
		{Title: i18n.T("Change, points"), Detail: true, Help: i18n.T("The change in delivery, in percentage points. If its range includes zero, it may be only chance.")},
		{Title: i18n.T("Verdict")}, latency, utilisation,
		{Title: i18n.T("Cut off"), Detail: true, Help: i18n.T("Nodes that could no longer talk with the main mesh.")},
	}}
	for _, o := range c.Outcomes() {
		var gain, verdict, cutOff answer.Cell
		if o != c.Baseline {
			count := len(o.With(whatif.CutOff))
			gain, verdict = answer.Interval(o.Gain, Points(o.Gain)), verdictCell(o)
			cutOff = answer.Figure(float64(count), strconv.Itoa(count))
			if count > 0 {
				cutOff.Tone = answer.Bad
			}
		}
		t.Add(answer.Words(c.Label(o)), Cell(o, c.Delivery), gain, verdict, Cell(o, study.MedianLatency), Cell(o, study.PeakUtilisation), cutOff)
	}
	return t
}

func verdictCell(o *whatif.Outcome) answer.Cell {
	switch gain := whatif.Judge(o.Gain); {
	case o.Confirmed():
		return answer.Words(i18n.T("better, confirmed")).In(answer.Good)
	case o.Standing >= whatif.Close:
		return answer.Words(i18n.T("too close to call")).In(answer.Doubtful)
	case gain == whatif.Higher && o.Edge.Crowds():
		return answer.Words(i18n.T("better, but crowded")).In(answer.Doubtful)
	case o.Change != nil && o.Costly():
		return answer.Words(i18n.T("better, with drawbacks")).In(answer.Doubtful)
	case gain == whatif.Higher && o.Standing == whatif.NoBetter:
		return answer.Words(i18n.T("not confirmed")).In(answer.Doubtful)
	case gain == whatif.Higher:
		return answer.Words(i18n.T("better")).In(answer.Good)
	case gain == whatif.Lower:
		return answer.Words(i18n.T("worse")).In(answer.Bad)
	}
	return answer.Words(i18n.T("no clear change")).In(answer.Faint)
}

// NodeCell is one figure of a node, with its interval.
func NodeCell(f study.NodeFigure, value model.Opt[stats.Estimate]) answer.Cell {
	return answer.Interval(value, study.NodeFigures[f].Format(value))
}

// WhoGains is a table of what a variant does to each node.
func WhoGains(o *whatif.Outcome) answer.Table {
	tones := [...]answer.Tone{answer.Bad, answer.Doubtful, answer.Faint, answer.Good, answer.Good}
	t := answer.Table{Name: i18n.T("Who gains"), Columns: []answer.Column{
		{Title: i18n.T("Node")}, {Title: i18n.T("Broadcasts received before")}, {Title: i18n.T("Broadcasts received after")},
		{Title: i18n.T("Outcome")},
	}}
	for _, c := range o.Nodes {
		fate := answer.Words(c.Fate.Label().String()).In(tones[c.Fate]).SortedAs(float64(c.Fate))
		t.Nodes = append(t.Nodes, c.Node.ID)
		t.Add(answer.Words(c.Node.Label()), NodeCell(study.NodeHears, c.Before), NodeCell(study.NodeHears, c.After), fate)
	}
	return t
}

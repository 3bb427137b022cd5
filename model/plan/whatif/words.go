package whatif

import (
	"slices"
	"strconv"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan"
	"meshplan/model/sim/study"
)

// Headline is the answer in one sentence.
func (c *Comparison) Headline() string {
	o := c.Foremost()
	cutsOff := len(o.With(CutOff)) > 0
	switch {
	case o.ChatPerHour.Set:
		return c.trafficHeadline()
	case o.Change == nil:
		return c.describeDelivery(o)
	case o.Confirmed():
		return i18n.T("Make the change: %s delivers more, and a second set of runs confirmed it.", o.Label())
	case o.Promising():
		return i18n.T("Leave it as it is: %s looked better, but a second set of runs did not confirm it.", o.Label())
	case cutsOff && Judge(o.Gain) == Higher:
		return i18n.T("It is a trade: %s delivers more overall, but cuts nodes off.", o.Label())
	case o.Saturates && Judge(o.Gain) == Higher:
		return i18n.T("It is a trade: %s delivers more, but saturates the channel.", o.Label())
	case len(c.Variants) > 1:
		return i18n.T("Leave it as it is: nothing that was tried delivers clearly more.")
	case cutsOff:
		return i18n.T("Leave it as it is: %s cuts nodes off.", o.Label())
	case Judge(o.Gain) == Lower:
		return i18n.T("Leave it as it is: %s delivers less.", o.Label())
	case Judge(Difference(c.Baseline.Report, o.Report, study.PeakUtilisation)) == Lower:
		return i18n.T("Either will do: %s delivers about as much, and leaves more of the channel free.", o.Label())
	}
	return i18n.T("Leave it as it is: %s delivers about as much.", o.Label())
}

// firstDrop is the least chat at which delivery is lower beyond the noise, or nil.
func (c *Comparison) firstDrop() (first *Outcome) {
	for _, o := range c.Variants {
		if Judge(o.Gain) == Lower && (first == nil || o.ChatPerHour.Value < first.ChatPerHour.Value) {
			first = o
		}
	}
	return first
}

func (c *Comparison) trafficHeadline() string {
	if o := c.firstDrop(); o != nil {
		return i18n.T("Delivery starts to fall at %s texts an hour.", i18n.Number(o.ChatPerHour.Value, 1))
	}
	return i18n.T("At none of these rates does delivery fall beyond the noise.")
}

func (c *Comparison) describeDelivery(o *Outcome) string {
	before, after, points := c.Baseline.brief(c.Delivery), o.brief(c.Delivery), Points(o.Gain)
	switch Judge(o.Gain) {
	case Higher:
		return i18n.T("%s: delivery rises from %s to %s, a change of %s points.", o.Label(), before, after, points)
	case Lower:
		return i18n.T("%s: delivery falls from %s to %s, a change of %s points.", o.Label(), before, after, points)
	}
	return i18n.T("%s: delivery is %s against %s, a difference within the noise.", o.Label(), after, before)
}

// Describe says what a variant changes, and for whom.
func (c *Comparison) Describe(o *Outcome) []string {
	lines := []string{c.describeDelivery(o)}
	if o.Fresh.Set {
		lines = append(lines, i18n.T("In a second set of runs: %s points.", Points(o.Fresh)))
	}
	for _, f := range []study.Figure{study.MedianLatency, study.PeakUtilisation} {
		if label := study.Figures[f].Label.String(); Judge(Difference(c.Baseline.Report, o.Report, f)) == WithinNoise {
			lines = append(lines, i18n.T("%s: the difference is within the noise.", label))
		} else {
			lines = append(lines, i18n.T("%s: from %s to %s.", label, c.Baseline.brief(f), o.brief(f)))
		}
	}
	for fate, sentence := range [...]i18n.Msg{
		CutOff: i18n.Msg("Cut off: %s."), Loses: i18n.Msg("Hearing less: %s."), Gains: i18n.Msg("Hearing more: %s."), Joins: i18n.Msg("Joining the mesh: %s."),
	} {
		if nodes := o.With(Fate(fate)); sentence != "" && len(nodes) > 0 {
			lines = append(lines, sentence.Format(plan.Names(nodes)))
		}
	}
	return lines
}

// Summary implements plan.Answer.
func (c *Comparison) Summary() []string {
	return slices.Compact(slices.Concat([]string{c.Headline()}, c.Describe(c.Foremost()), []string{Conditions(c.Baseline.Options)}))
}

// Warnings implements plan.Answer.
func (c *Comparison) Warnings() []string {
	warnings, scene := Doubts(c.Outcomes()...), c.Baseline.Links().Scene
	if presets := plan.PresetsInUse(scene, scene.Active()); presets != "" {
		warnings = append(warnings, presets)
	}
	if c.added+c.gone > 0 {
		warnings = append(warnings, i18n.T("Delivery counts only the nodes that both versions have (%d). Added: %d. Gone: %d.", len(c.Baseline.Options.Users), c.added, c.gone))
	}
	if astray := c.astray(c.Foremost()); len(astray) > 0 {
		warnings = append(warnings, i18n.T("With %s these nodes end up on another frequency than the rest, so retune them too: %s.",
			c.Foremost().Label(), plan.Names(astray)))
	}
	return warnings
}

// astray lists the nodes that a variant cuts off by tuning alone, as a fixed slot does when the default one moves (F-10).
func (c *Comparison) astray(o *Outcome) (nodes []*model.Node) {
	sites := o.Links().Sites
	main := sites[o.Graph.Groups[0][0]].Tuning
	for _, n := range o.With(CutOff) {
		if place, _ := o.Links().Index(n.ID); sites[place].Tuning.FrequencyMHz != main.FrequencyMHz {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// Doubts says what had to be assumed for these outcomes: terrain, and of the first one positions and heights.
func Doubts(outcomes ...*Outcome) (warnings []string) {
	for _, o := range outcomes {
		if w := o.Links().Terrain().Warning(o.Links().Scene.Model); w != "" && !slices.Contains(warnings, w) {
			warnings = append(warnings, w)
		}
	}
	guessed := 0
	for _, site := range outcomes[0].Links().Sites {
		if site.Uncertain() || site.Node.IsAssumed("height_m") {
			guessed++
		}
	}
	if guessed > 0 {
		warnings = append(warnings, i18n.T("Nodes with a coarse position or a guessed antenna height: %d. The answer is no better than those.", guessed))
	}
	return warnings
}

// DeliveryHelp says what the figure that decides a comparison is.
func DeliveryHelp() string {
	return i18n.T("Delivery is the share of its audience that a message reaches, on average.")
}

// figureHelp explains the Figures, which stand in these columns of a table.
func figureHelp(delivery, latency, utilisation int) map[int]string {
	return map[int]string{
		delivery: DeliveryHelp(), latency: i18n.T("Half of all deliveries take less time than this."),
		utilisation: i18n.T("The share of the time that the channel is in use at the busiest node."),
	}
}

// Titles names the Figures, in a word or two.
func Titles() [3]string {
	return [3]string{i18n.T("Delivery"), study.Figures[study.MedianLatency].Label.String(), i18n.T("Peak utilisation")}
}

// Table implements plan.Answer. It has a row for each of Outcomes.
func (c *Comparison) Table() plan.Table {
	titles, figures := Titles(), c.Figures()
	t := plan.Table{Header: []string{i18n.T("Variant"), titles[0], i18n.T("Change, points"), i18n.T("Verdict"), titles[1], titles[2], i18n.T("Cut off")}}
	t.Help = figureHelp(1, 4, 5)
	t.Help[2], t.Help[6] = i18n.T("Of delivery, in percentage points. If its interval holds zero, it is within the noise."), i18n.T("Nodes that could no longer talk with the main mesh.")
	for _, o := range c.Outcomes() {
		row := []string{o.Label(), o.Show(figures[0]), "", "", o.Show(figures[1]), o.Show(figures[2]), ""}
		if o != c.Baseline {
			row[2], row[3], row[6] = Points(o.Gain), o.verdictText(), strconv.Itoa(len(o.With(CutOff)))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func (o *Outcome) verdictText() string {
	switch {
	case o.Confirmed():
		return i18n.T("better, confirmed")
	case o.Fresh.Set:
		return i18n.T("not confirmed")
	case o.Saturates && Judge(o.Gain) == Higher:
		return i18n.T("better, but crowded")
	}
	return [...]i18n.Msg{WithinNoise: i18n.Msg("within the noise"), Higher: i18n.Msg("better"), Lower: i18n.Msg("worse")}[Judge(o.Gain)].String()
}

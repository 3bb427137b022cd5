package energy

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan"
	"meshplan/model/plan/whatif"
)

// MonthNames abbreviates the months, from January.
func MonthNames() []string {
	return strings.Fields(i18n.T("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"))
}

// Verdicts lists every verdict.
var Verdicts = []Verdict{RunsOut, Tight, Lasts, BatteryOnly, Unknown}

// Label is the verdict for people.
func (v Verdict) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("runs out"), i18n.Msg("barely lasts"), i18n.Msg("lasts the year"), i18n.Msg("battery only"), i18n.Msg("figures missing")}[v]
}

func number(value model.Opt[float64], decimals int) string {
	if !value.Set {
		return "–"
	}
	return i18n.Number(value.Value, decimals)
}

// days writes a number of days no more finely than currents and capacities are known.
func days(value model.Opt[float64]) string {
	if value.Value < 3 {
		return number(value, 1)
	}
	return number(value, 0)
}

// Describe says how a node fares, what it would need, and what is not known of it.
func (b *Budget) Describe() (lines []string) {
	switch name := b.Node.Label(); b.Verdict {
	case RunsOut:
		inMonth := strings.Split(i18n.T("in January|in February|in March|in April|in May|in June|in July|in August|in September|in October|in November|in December"), "|")
		lines = append(lines, i18n.T("%s runs out %s. Days a year without power: about %d.", name, inMonth[b.RunsOut.Value.Month()-1], b.DarkDays()))
	case Tight, Lasts:
		lines = append(lines, i18n.T("%s lasts the year, and its charge falls to %s.", name, plan.WholePercent(b.LowestCharge())))
	}
	if b.Months != nil {
		lines = append(lines, b.Shade.describe()...)
	}
	if b.MeanMA.Set {
		lines = append(lines, i18n.T("%s sends %s %% of the time, so it draws %s mA, or %s Wh a day.",
			b.Node.Label(), i18n.Number(100*b.Airtime, 2), number(b.MeanMA, 1), number(b.UseWh, 2)))
	}
	if b.BatteryDays.Set {
		lines = append(lines, i18n.T("Days on a full battery with no sun: %s.", days(b.BatteryDays)))
	}
	if b.BatteryDays.Set && !b.NeedsPanelW.Set {
		lines = append(lines, i18n.T("No panel makes up for a battery this small, with a week in reserve."))
	}
	if b.NeedsPanelW.Set {
		lines = append(lines, i18n.T("With this battery, a panel of %s W keeps a week in reserve.", number(b.NeedsPanelW, 1)))
	}
	if b.NeedsBatteryMAh.Set {
		lines = append(lines, i18n.T("With this panel, a battery of %s mAh keeps a week in reserve.", number(b.NeedsBatteryMAh, 0)))
	}
	if len(b.Missing) > 0 {
		labels := make([]string, len(b.Missing))
		for i, setting := range b.Missing {
			labels[i] = strings.ToLower(setting.Label.String())
		}
		lines = append(lines, i18n.T("Please give for %s: %s.", b.Node.Label(), strings.Join(labels, ", ")))
	}
	return lines
}

func (s *Shade) describe() (lines []string) {
	const noticeable = 0.02
	if s.Loss >= noticeable {
		lines = append(lines, i18n.T("The terrain takes %s of its light on the shortest day.", plan.WholePercent(s.Loss)))
	}
	if s.SunlessDays > 0 {
		lines = append(lines, i18n.T("Days a year on which the sun stays behind the hills: %d.", s.SunlessDays))
	}
	return lines
}

// Describe states the assumptions.
func (a Assumptions) Describe() string {
	return i18n.T("Assumed: cloud for %s %% of the daylight, panels tilted by %s°, %s %% of their output stored, %s %% of a battery usable; days without charging: %d.",
		a.CloudPct.String(), i18n.Number(a.TiltDeg, 0), i18n.Number(a.EfficiencyPct, 0), i18n.Number(a.UsablePct, 0), a.FrostDays)
}

// ShadeRule says what shades a panel.
func ShadeRule() string {
	return i18n.T("Each panel is shaded by the terrain as seen from its antenna's height. Trees and buildings are not counted.")
}

// With returns the nodes that have one of these verdicts.
func (r *Report) With(verdicts ...Verdict) (nodes []*model.Node) {
	for _, b := range r.Budgets {
		if slices.Contains(verdicts, b.Verdict) {
			nodes = append(nodes, b.Node)
		}
	}
	return nodes
}

// Headline is the answer in one sentence.
func (r *Report) Headline() string {
	switch failing, tight, lasting := r.With(RunsOut), r.With(Tight), r.With(Lasts); {
	case len(failing) > 0:
		return i18n.T("These will not last the winter: %s.", plan.Names(failing))
	case len(tight) > 0:
		return i18n.T("These will barely last the winter: %s.", plan.Names(tight))
	case len(lasting) > 0:
		return i18n.T("Every solar node whose figures are known lasts the winter (%d).", len(lasting))
	}
	return i18n.T("No node has a solar panel with known currents and battery.")
}

// Summary implements plan.Answer.
func (r *Report) Summary() []string {
	lines := []string{r.Headline()}
	if len(r.Budgets) == 1 {
		lines = r.Budgets[0].Describe()
	} else if unknown := r.With(Unknown); len(unknown) > 0 {
		lines = append(lines, i18n.T("A current or the battery is not known for: %s.", plan.Names(unknown)))
	}
	return append(lines, r.Assumptions.Describe(), ShadeRule(), whatif.Conditions(r.Options))
}

// frostLatitudeDeg is about where winters start to freeze.
const frostLatitudeDeg = 35

// Warnings implements plan.Answer.
func (r *Report) Warnings() (warnings []string) {
	cold := func(n *model.Node) bool { return math.Abs(n.Position.Value.Lat()) > frostLatitudeDeg }
	if r.Assumptions.FrostDays == 0 && slices.ContainsFunc(r.With(Tight, Lasts), cold) {
		warnings = append(warnings, i18n.T("Lithium cells do not charge below 0 °C, nor panels under snow. Give the days without charging that your winter has."))
	}
	var unshaded []*model.Node
	for _, b := range r.Budgets {
		if b.Months != nil && b.Shade.Gaps {
			unshaded = append(unshaded, b.Node)
		}
	}
	if len(unshaded) > 0 {
		warnings = append(warnings, i18n.T("Terrain is missing within %s of these nodes, so they may get less sun than this: %s.", i18n.Distance(nearHorizonM), plan.Names(unshaded)))
	}
	if warning := r.links.Terrain().Warning(r.links.Scene.Model); warning != "" {
		warnings = append(warnings, warning)
	}
	return warnings
}

// Table implements plan.Answer. For one solar node it is the months, and otherwise the nodes.
func (r *Report) Table() plan.Table {
	if len(r.Budgets) == 1 && r.Budgets[0].Months != nil {
		return r.Budgets[0].MonthTable()
	}
	return r.nodeTable()
}

func (r *Report) nodeTable() plan.Table {
	t := plan.Table{Header: []string{i18n.T("Node"), i18n.T("Verdict"), i18n.T("Draw, mA"), i18n.T("Days with no sun"), i18n.T("Lowest charge"), i18n.T("Lost to shade")}}
	for _, b := range r.Budgets {
		lowest, shade := "–", "–"
		if b.Months != nil {
			lowest, shade = plan.WholePercent(b.LowestCharge()), plan.WholePercent(b.Shade.Loss)
		}
		t.Rows = append(t.Rows, []string{b.Node.Label(), b.Verdict.Label().String(), number(b.MeanMA, 1), days(b.BatteryDays), lowest, shade})
	}
	return t
}

// MonthTable has a row for each of Months.
func (b *Budget) MonthTable() plan.Table {
	t := plan.Table{Header: []string{
		i18n.T("Month"), i18n.T("Sun up, h a day"), i18n.T("Harvest, Wh a day"), i18n.T("Balance, Wh a day"), i18n.T("Lowest charge"), i18n.T("Days without power"),
	}}
	for i, m := range b.Months {
		t.Rows = append(t.Rows, []string{
			MonthNames()[i], i18n.Fixed(m.SunHours, 1), i18n.Fixed(m.HarvestWh, 2), i18n.Fixed(m.HarvestWh-b.UseWh.Value, 2), plan.WholePercent(m.LowestCharge), strconv.Itoa(m.DarkDays),
		})
	}
	return t
}

package winter

import (
	"math"
	"slices"
	"strings"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/energy"
)

// monthNames abbreviates the months, from January.
func monthNames() []string {
	return strings.Fields(i18n.T("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"))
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

// describeNode says how a node fares, what it would need, and what is not known of it.
func describeNode(b *energy.Budget) (lines []string) {
	switch name := b.Node.Label(); b.Verdict {
	case energy.RunsOut:
		inMonth := strings.Split(i18n.T("in January|in February|in March|in April|in May|in June|in July|in August|in September|in October|in November|in December"), "|")
		lines = append(lines, i18n.T("The battery of %s runs out %s. Days a year without power: about %d.", name, inMonth[b.RunsOut.Value.Month()-1], b.DarkDays()))
	case energy.Tight, energy.Lasts:
		lines = append(lines, i18n.T("%s lasts the year. At its lowest, the battery is at %s.", name, i18n.WholePercent(b.LowestCharge())))
	}
	if b.Months != nil {
		lines = append(lines, describeShade(b.Shade)...)
	}
	if b.MeanMA.Set {
		lines = append(lines, i18n.T("%s transmits %s %% of the time, and draws %s mA on average, or %s Wh a day.",
			b.Node.Label(), i18n.Number(100*b.Airtime, 2), number(b.MeanMA, 1), number(b.UseWh, 2)))
	}
	if b.BatteryDays.Set {
		lines = append(lines, i18n.T("Days on a full battery with no sun: %s.", days(b.BatteryDays)))
	}
	if b.BatteryDays.Set && !b.NeedsPanelW.Set {
		lines = append(lines, i18n.T("With a battery this small, no panel would keep a week's charge in reserve all year."))
	}
	if b.NeedsPanelW.Set {
		lines = append(lines, i18n.T("To keep a week's charge in reserve all year with this battery, it needs a panel of at least %s W.", number(b.NeedsPanelW, 1)))
	}
	if b.NeedsBatteryMAh.Set {
		lines = append(lines, i18n.T("To keep a week's charge in reserve all year with this panel, it needs a battery of at least %s mAh.", number(b.NeedsBatteryMAh, 0)))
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

func describeShade(s *energy.Shade) (lines []string) {
	const noticeable = 0.02
	if s.Loss >= noticeable {
		lines = append(lines, i18n.T("The terrain takes %s of its light on the shortest day.", i18n.WholePercent(s.Loss)))
	}
	if s.SunlessDays > 0 {
		lines = append(lines, i18n.T("Days a year on which the sun stays behind the hills: %d.", s.SunlessDays))
	}
	return lines
}

func describeAssumptions(a energy.Assumptions) string {
	return i18n.T("Assumed: it is cloudy for %s %% of the daylight, panels are tilted by %s°, %s %% of their output is stored, and %s %% of a battery can be used. Days when frost or snow stops all charging: %d.",
		a.CloudPct.String(), i18n.Number(a.TiltDeg, 0), i18n.Number(a.EfficiencyPct, 0), i18n.Number(a.UsablePct, 0), a.FrostDays)
}

// shadeRule says what shades a panel.
func shadeRule() string {
	return i18n.T("Each panel is shaded by the terrain as seen from its antenna's height. Trees and buildings are not counted.")
}

func headline(r *energy.Report) string {
	switch failing, tight, lasting := r.With(energy.RunsOut), r.With(energy.Tight), r.With(energy.Lasts); {
	case len(failing) > 0:
		return i18n.T("These will not last the winter: %s.", answer.Names(failing))
	case len(tight) > 0:
		return i18n.T("These will barely last the winter: %s.", answer.Names(tight))
	case len(lasting) > 0:
		return i18n.T("Every solar node whose figures are known lasts the winter: %s.", answer.Names(lasting))
	}
	return i18n.T("No node has a solar panel with known currents and battery.")
}

// frostLatitudeDeg is about where winters start to freeze.
const frostLatitudeDeg = 35

func doubts(r *energy.Report) (warnings []string) {
	cold := func(n *model.Node) bool { return math.Abs(n.Position.Value.Lat()) > frostLatitudeDeg }
	if r.Assumptions.FrostDays == 0 && slices.ContainsFunc(r.With(energy.Tight, energy.Lasts), cold) {
		warnings = append(warnings, i18n.T("Lithium cells do not charge below 0 °C, and a panel under snow gives nothing. This assumes no such days, so enter how many your winter has."))
	}
	var unshaded []*model.Node
	for _, b := range r.Budgets {
		if b.Months != nil && b.Shade.Gaps {
			unshaded = append(unshaded, b.Node)
		}
	}
	if len(unshaded) > 0 {
		warnings = append(warnings, i18n.T("Terrain is missing within %s of these nodes, so they may get less sun than this: %s.", i18n.Distance(energy.NearHorizonM), answer.Names(unshaded)))
	}
	if warning := linkwords.TerrainWarning(r.Links.Terrain(), r.Links.Scene.Model); warning != "" {
		warnings = append(warnings, warning)
	}
	return warnings
}

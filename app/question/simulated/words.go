package simulated

import (
	"math"
	"slices"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

// Label names a variant.
func Label(v whatif.Variant) string {
	switch v.Varies {
	case whatif.Nothing:
		return i18n.T("As it is")
	case whatif.HopLimit:
		if v.Of != nil {
			return whom(v.Of) + ": " + i18n.T("hop limit %s", v.Key)
		}
		return i18n.T("Hop limit %s", v.Key)
	case whatif.Chat:
		return i18n.T("%s texts an hour", i18n.Number(v.ChatPerHour.Value, 1))
	case whatif.Power:
		return i18n.T("Lower the power to the limit")
	case whatif.Favourites:
		return i18n.T("Favourites on %s", i18n.Nodes(len(v.Of)))
	case whatif.Several:
		return i18n.T("Tuned")
	case whatif.Everything:
		return i18n.T("This version")
	case whatif.Role:
		return whom(v.Of) + ": " + v.Key
	}
	return v.Key
}

func whom(nodes []*model.Node) string {
	const mostNamed = 2 // which fit a row of the side panel
	if len(nodes) > mostNamed {
		return i18n.Nodes(len(nodes))
	}
	return answer.Names(nodes)
}

// Instruction says what to set, for a variant that changes roles, hop limits, favourites or power.
func Instruction(v whatif.Variant) string {
	names := answer.Names(v.Of)
	switch {
	case v.Varies == whatif.Role:
		return i18n.T("set the role to %s on %s", v.Key, names)
	case v.Varies == whatif.HopLimit && v.Of == nil:
		return i18n.T("set the hop limit to %s on every node", v.Key)
	case v.Varies == whatif.HopLimit:
		return i18n.T("set the hop limit to %s on %s", v.Key, names)
	case v.Varies == whatif.Favourites:
		return i18n.T("mark these nodes as each other's favourites, and make each CLIENT among them a CLIENT_BASE: %s", names)
	}
	return i18n.T("lower the power to the limit")
}

// Apply is the button that makes a variant's change.
func Apply(v whatif.Variant) answer.Action {
	return answer.Action{Label: i18n.T("Apply: %s", Label(v)), Change: v.Change, Done: i18n.T("Applied: %s.", Label(v))}
}

// ErrNoAdvice is why --apply fails where nothing is recommended.
var ErrNoAdvice = i18n.Errorf("no change is recommended, so the scene was left as it is")

// Points writes a difference between shares in percentage points, with its interval.
func Points(difference model.Opt[stats.Estimate]) string {
	if !difference.Set {
		return "–"
	}
	text := difference.Value.Scale(100).Format(1)
	if math.Round(1000*difference.Value.Mean) > 0 {
		return "+" + text
	}
	return text
}

// Gain is the rise in delivery of an edge that has had runs.
func Gain(e whatif.Edge) model.Opt[stats.Estimate] {
	return model.Opt[stats.Estimate]{Value: e.Delivery, Set: e.Runs > 0}
}

// DeliveryHelp says what the figure that decides a comparison is.
func DeliveryHelp() string {
	return i18n.T("Delivery is the share of the nodes that a text is meant for which receive it, on average.")
}

// DescribeReach gives the delivery of the mesh as it is, in words that need no definition.
func DescribeReach(lab *whatif.Lab) string {
	delivery := lab.Baseline.Estimates[lab.Delivery].Value
	share, low, high := i18n.WholePercent(delivery.Mean), i18n.WholePercent(delivery.Low), i18n.WholePercent(delivery.High)
	if low == high || delivery.High < 0.01 {
		return i18n.T("On average, a text reaches %s of the nodes that it is meant for.", share)
	}
	return i18n.T("On average, a text reaches %s of the nodes that it is meant for (between %s and %s).", share, low, high)
}

// Conditions says what was simulated.
func Conditions(o study.Options) string {
	length := i18n.T("%s h", i18n.Number(o.Duration.Seconds()/3600, 2))
	if o.Duration < mesh.Hour {
		length = i18n.T("%s min", i18n.Number(o.Duration.Seconds()/60, 1))
	}
	if o.Traffic != nil {
		return i18n.T("Simulated: %d × %s of the traffic file. A range in brackets is a 95 %% confidence interval.", o.Runs, length)
	}
	return i18n.T("Simulated: %d × %s, with %s texts an hour. A range in brackets is a 95 %% confidence interval.", o.Runs, length, i18n.Number(o.ChatPerHour, 1))
}

// Doubts says what had to be assumed of the terrain for these outcomes.
func Doubts(outcomes ...*whatif.Outcome) (warnings []string) {
	for _, o := range outcomes {
		w := linkwords.TerrainWarning(o.Links().Terrain(), o.Links().Scene.Model)
		if w != "" && !slices.Contains(warnings, w) {
			warnings = append(warnings, w)
		}
	}
	if base := outcomes[0].Report; !whatif.Difference(base, base, study.TextReach).Set {
		warnings = append(warnings, i18n.T("Too few texts were sent, so the figure given as delivery is the reach of all packets. Add chat."))
	}
	return warnings
}

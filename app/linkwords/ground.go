package linkwords

import (
	"cmp"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

// view says what stands between two ends over known ground. The profile's picture marks the same points.
func view(d *link.Detail) string {
	o, name := d.Profile.Obstacle, d.A.Node.Label()
	where := i18n.Distance(o.DistanceM)
	switch {
	case o.View == link.BlockedView:
		text := i18n.T("No line of sight: the ground stands up to %s above the ray, %s from %s.", i18n.Height(-o.GapM()), where, name)
		if costliest := d.Profile.Costliest; costliest.Set {
			text += " " + i18n.T("The obstacle %s from %s costs most.", i18n.Distance(costliest.Value.DistanceM), name)
		}
		return text
	case o.View == link.ThroughClutter:
		return i18n.T("The ray clears the ground, but runs through %s, %s from %s.", standing(o), where, name)
	case o.View == link.NarrowedView && o.Clutter():
		return i18n.T("Line of sight, but %s leave only %.0f %% of the Fresnel zone free, %s from %s.",
			standing(o), 100*o.GapShare(), where, name)
	case o.View == link.NarrowedView:
		return i18n.T("Line of sight, but the ground leaves only %.0f %% of the Fresnel zone free, %s from %s.",
			100*o.GapShare(), where, name)
	}
	return i18n.T("Line of sight, with enough of the Fresnel zone clear.")
}

// standing names the clutter of an obstacle.
func standing(o link.Obstacle) string {
	switch o.ClutterKind {
	case terrain.Trees:
		return i18n.T("trees")
	case terrain.Built:
		return i18n.T("buildings")
	default:
		return i18n.T("assumed trees or buildings")
	}
}

// Assumed says in a few words why a site has the surroundings that it has: "among trees".
func Assumed(s *link.Site) string {
	assumed := s.Assumed()
	if assumed == link.AsScene && len(parts(s)) > 1 {
		if s.Surroundings.Cleared >= leastWeight {
			return i18n.T("on high ground")
		}
		return i18n.T("mostly as the scene")
	}
	return [...]i18n.Msg{
		link.AsScene:        i18n.Msg("as the scene"),
		link.SetForNode:     i18n.Msg("set for this node"),
		link.OnSummit:       i18n.Msg("on a summit"),
		link.AmongTrees:     i18n.Msg("among trees"),
		link.AmongBuildings: i18n.Msg("among buildings"),
		link.OnOpenGround:   i18n.Msg("on open ground"),
		link.OnWater:        i18n.Msg("on the water"),
	}[assumed].String()
}

// Surroundings names a site's surroundings and says why they apply: "Forest (among trees)", or for a blend
// "Forest 64 %, suburban 36 % (among trees)".
func Surroundings(s *link.Site) string {
	environments := parts(s)
	if len(environments) == 1 {
		return ChiefSurroundings(s)
	}
	shares := make([]string, len(environments))
	for i, e := range environments {
		shares[i] = e.Label().String() + " " + i18n.T("%.0f %%", 100*s.Surroundings.Weights[e])
		if i > 0 {
			shares[i] = strings.ToLower(shares[i])
		}
	}
	return strings.Join(shares, ", ") + " (" + Assumed(s) + ")"
}

// ChiefSurroundings is Surroundings without figures: "Forest (among trees)", or "Suburban, partly forest".
func ChiefSurroundings(s *link.Site) string {
	const notableWeight = 0.2
	environments := parts(s)
	chief := environments[0].Label().String()
	if len(environments) > 1 && s.Surroundings.Weights[environments[1]] >= notableWeight {
		return i18n.T("%s, partly %s", chief, strings.ToLower(environments[1].Label().String()))
	}
	return chief + " (" + Assumed(s) + ")"
}

// leastWeight is the least that does not round to 0 %.
const leastWeight = 0.005

// parts lists the environments in a site's surroundings, the weightiest first.
func parts(s *link.Site) []model.Environment {
	weights := s.Surroundings.Weights
	environments := slices.DeleteFunc(slices.Clone(model.Environments), func(e model.Environment) bool {
		return weights[e] < leastWeight
	})
	slices.SortStableFunc(environments, func(a, b model.Environment) int { return cmp.Compare(weights[b], weights[a]) })
	return environments
}

package compare

import (
	"context"
	"math"

	"meshplan/app/answer"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting/covering"
)

// walked is one route in both versions.
type walked struct {
	name          string
	before, after *covering.Walk
}

// walkRoutes walks the first few routes of the later version in both.
func walkRoutes(ctx context.Context, before, after *link.Table) (all []walked, err error) {
	const mostRoutes = 10
	for i, route := range after.Scene.Areas {
		if route.Purpose != model.Route || len(all) == mostRoutes {
			continue
		}
		walk := func(t *link.Table) (*covering.Walk, error) {
			return covering.Along(ctx, t, []model.Area{route}, covering.DefaultHandheld(), nil)
		}
		w := walked{name: area.Label(after.Scene, i)}
		if w.before, err = walk(before); err != nil {
			return nil, err
		}
		if w.after, err = walk(after); err != nil {
			return nil, err
		}
		all = append(all, w)
	}
	return all, nil
}

func (w walked) aspect() aspect {
	share := func(walk *covering.Walk) answer.Cell {
		return answer.Figure(walk.Share(covering.Covered), i18n.WholePercent(walk.Share(covering.Covered)))
	}
	before, after := share(w.before), share(w.after)
	rise := after.Value.Value - before.Value.Value
	lines := []string{
		i18n.T("%s: handheld coverage is %s, against %s before.", w.name, after.Text, before.Text),
		i18n.T("Its longest gap is %s, against %s before.", i18n.Distance(w.after.LongestGapM()), i18n.Distance(w.before.LongestGapM())),
	}
	if unknownM := w.after.Share(covering.Unknown) * w.after.LengthM(); unknownM > 0 {
		lines = append(lines,
			i18n.T("Coverage of %s is unknown, because terrain is missing there or on the way there.", i18n.Distance(unknownM)))
	}
	return aspect{
		name: w.name, before: before, after: trend(after, rise), weight: math.Abs(rise),
		evidence: answer.Evidence{Lines: lines, Overlay: sitingplot.WalkMap(w.after, nil), Extent: covering.Places(w.after.Stops)},
	}
}

type listedRoute struct {
	Name              string  `json:"name"`
	ShareBefore       float64 `json:"share_before"`
	Share             float64 `json:"share"`
	LongestGapBeforeM float64 `json:"longest_gap_before_m"`
	LongestGapM       float64 `json:"longest_gap_m"`
}

func listRoute(w walked) listedRoute {
	return listedRoute{
		Name:        w.name,
		ShareBefore: answer.FourPlaces(w.before.Share(covering.Covered)), Share: answer.FourPlaces(w.after.Share(covering.Covered)),
		LongestGapBeforeM: answer.FourPlaces(w.before.LongestGapM()), LongestGapM: answer.FourPlaces(w.after.LongestGapM()),
	}
}

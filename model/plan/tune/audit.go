package tune

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
)

// Router is what one router does for the mesh, and what it costs.
type Router struct {
	Node *model.Node
	// Carries is the share of all deliveries in which a node got its only copy from this router.
	Carries float64
	// Airtime is the share of the time that it sends, and Needless that of its relays that give nobody a first copy.
	Airtime, Needless float64
	// Needed says that handhelds on a route or in an area to cover would lose messages if it were a CLIENT.
	Needed bool
	// AsClient is what would change if it alone were a CLIENT. It has no runs unless that was simulated.
	AsClient whatif.Edge
}

// worth is the deliveries that rest on a relay, for the airtime that it takes.
func (b *blame) worth(place int) float64 {
	const leastAirtime = 1e-4
	return b.ofDeliveries(b.onlys[place]) / max(b.figure(place, study.NodeAirtime), leastAirtime)
}

// routers ranks every router by the trace alone, the most useful first.
func (b *blame) routers() (routers []Router) {
	for _, place := range b.ranked(func(place int) bool { return b.Node(place).Role.IsRouter() }, b.worth) {
		routers = append(routers, Router{
			Node: b.Node(place), Carries: b.ofDeliveries(b.onlys[place]), Needed: slices.Contains(b.needs.Routers, b.Node(place).ID),
			Airtime: b.figure(place, study.NodeAirtime), Needless: b.figure(place, study.NodeNeedlessRelays),
		})
	}
	return routers
}

// audit simulates each router as a client, within some runs, and ranks them by the merit that this would
// lose. If the runs are too few for all, the ranking by the trace stands.
func (s *search) audit(ctx context.Context, ranked []Router, runs int) ([]Router, error) {
	const plenty = 200
	each := min(runs/(len(ranked)+1), plenty)
	if each < whatif.MinRuns {
		return ranked, nil
	}
	routers, base := slices.Clone(ranked), s.lab.Baseline.Trial
	for i := range routers {
		t, err := base.NewTrial(ctx, whatif.WithRole(lora.Client, routers[i].Node).Change)
		if err != nil {
			return nil, err
		}
		if routers[i].AsClient, err = t.Against(ctx, base, whatif.Screening, each); err != nil {
			return nil, err
		}
		s.report()
	}
	slices.SortStableFunc(routers, func(a, b Router) int { return cmp.Compare(a.AsClient.Merit.Mean, b.AsClient.Merit.Mean) })
	return routers, nil
}

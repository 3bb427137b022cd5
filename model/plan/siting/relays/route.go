package relays

import (
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/roles"
)

// LowPoleM is the height of what one person can carry up a hill.
const LowPoleM = 4

// Route joins two nodes through new relays.
type Route struct {
	Relays   []*link.Site // with the roles that they need
	Legs     []siting.Leg // from A to B
	MarginDB float64      // of the weakest leg
	NearsDB  []float64    // for each relay, the worst margin of its two legs within siting.NearM of it
	NearDB   float64      // the least of those
	// LowDB is the margin with the relays on poles of LowPoleM, where that is lower than they are.
	LowDB model.Opt[float64]
	Roles roles.Choice
}

// route makes a route through some examined sites.
func (s span) route(ctx context.Context, sites []siting.Candidate) (r *Route, err error) {
	r = &Route{}
	for _, c := range sites {
		r.Relays = append(r.Relays, c.Site)
		r.NearsDB = append(r.NearsDB, c.Near.MarginDB)
	}
	r.Roles, err = roles.Choose(ctx, siting.Named(i18n.T("Relay"), r.Relays...), []*link.Site{s.a, s.b})
	if err != nil {
		return nil, err
	}
	r.Relays, r.NearDB = r.Roles.Relays, slices.Min(r.NearsDB)
	r.Legs, r.MarginDB = s.legs(r.Relays)
	if s.relay.HeightM > LowPoleM {
		var low []*link.Site
		for _, relay := range r.Relays {
			low = append(low, relay.RaisedTo(LowPoleM))
		}
		_, lowDB := s.legs(low)
		r.LowDB = model.Some(lowDB)
	}
	return r, nil
}

func (s span) legs(relays []*link.Site) (legs []siting.Leg, weakestDB float64) {
	from, weakestDB := s.a, math.Inf(1)
	for _, to := range slices.Concat(relays, []*link.Site{s.b}) {
		leg := siting.NewLeg(from, to)
		legs = append(legs, leg)
		from, weakestDB = to, min(weakestDB, leg.MarginDB)
	}
	return legs, weakestDB
}

// Apply returns the scene with the route's relays added.
func (r *Route) Apply(scene *model.Scene) (*model.Scene, error) {
	return siting.Add(scene, i18n.T("Relay"), r.Relays)
}

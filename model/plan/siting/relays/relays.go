// Package relays finds where one relay, or else the shortest chain of them, joins two nodes.
package relays

import (
	"cmp"
	"context"
	"sort"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Limits on a search for relays.
const (
	MaxBeyondM = 100_000
	MaxListed  = 100
	// MaxChain is the most relays that any hop limit lets a message pass (F-51).
	MaxChain = 7
)

// Request asks where a relay would join two nodes.
type Request struct {
	A, B *model.Node
	siting.Equipment
	// MarginDB is what each leg needs, in both directions, wherever within siting.NearM a relay is built.
	MarginDB float64
	// Lenient settles for the best that works at all, where nothing has that margin.
	Lenient bool
	Count   int // of sites to list
	// BeyondM is how much further from each node than the other node a site may be. Unless it is set,
	// it is three quarters of the gap, from 15 to 30 km.
	BeyondM  model.Opt[float64]
	Anywhere bool // ignore the scene's permitted and no-go areas
}

// DefaultRequest lacks only the two nodes.
func DefaultRequest() Request {
	return Request{Equipment: siting.Equipment{HeightM: siting.DefaultMastM}, MarginDB: link.SolidDB, Lenient: true, Count: 10}
}

// LeastDB is the margin below which nothing is proposed.
func (r Request) LeastDB() float64 {
	if r.Lenient {
		return min(r.MarginDB, 0)
	}
	return r.MarginDB
}

// Found is where relays would join two nodes.
type Found struct {
	Request Request
	Direct  siting.Leg
	Heat    *siting.Heat
	Sites   []*Route // of one relay each; the best first
	// If there are no Sites, Nearest is the one relay that comes closest and Chain is the fewest that
	// will do. Either may be nil.
	Nearest, Chain *Route

	Equipment *link.Site
	Limit     siting.Limit
}

// Find ranks the sites where one relay joins two nodes or, if there are none, finds the shortest chain that does.
func Find(ctx context.Context, scene *model.Scene, ground *terrain.Map, r Request, progress work.Progress) (*Found, error) {
	const cells, rivals = 1_200_000, 24
	s, err := r.span(scene, ground)
	if err != nil {
		return nil, err
	}
	beyondM := r.BeyondM.Or(min(max(0.75*s.lengthM(), 15_000), 30_000))
	g, err := s.survey(ctx, max(beyondM, siting.FinestStepM), cells, progress.Part(0, 0.3))
	if err != nil {
		return nil, err
	}
	best, err := g.bestSites(ctx, r.Count, rivals, progress.Part(0.3, 0.5))
	if err != nil {
		return nil, err
	}
	found := &Found{Request: r, Direct: siting.NewLeg(s.a, s.b), Heat: g.heat, Equipment: s.relay, Limit: s.land.Limit()}
	routes := make([]*Route, len(best))
	err = work.Each(ctx, len(best), progress.Part(0.5, 0.6), func(i int) (err error) {
		routes[i], err = s.route(ctx, best[i:i+1])
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case len(routes) > 0 && routes[0].NearDB >= r.LeastDB():
		found.Sites = routes
		return found, nil
	case len(routes) > 0:
		found.Nearest = routes[0]
	}
	found.Chain, err = g.chainOfAtLeast(ctx, r.LeastDB(), progress.Part(0.6, 1))
	return found, err
}

func (r Request) span(scene *model.Scene, ground *terrain.Map) (s span, err error) {
	ends, err := siting.Placed(scene, ground, r.A, r.B)
	if err != nil {
		return s, err
	}
	s = span{a: ends[0], b: ends[1], land: siting.NewLand(scene, ground, r.Anywhere), wantedDB: r.MarginDB}
	s.relay, err = r.Site(scene, ground, r.A.Radio, s.a.At)
	switch {
	case err != nil:
		return s, err
	case s.lengthM() > siting.MaxGapM:
		return s, i18n.Errorf("these nodes are %s apart, and relays are sought over at most %s",
			i18n.Distance(s.lengthM()), i18n.Distance(siting.MaxGapM))
	case r.BeyondM.Value > MaxBeyondM:
		return s, i18n.Errorf("a search reaches at most %s beyond the nodes", i18n.Distance(MaxBeyondM))
	}
	return s, cmp.Or(siting.CheckTuning(s.a, s.b, s.relay), siting.CheckTerrain(s.a, s.b))
}

// Needless reports whether the two nodes have the margin as they are.
func (f *Found) Needless() bool {
	return f.Direct.Terrain == link.Complete && f.Direct.MarginDB >= f.Request.MarginDB
}

// Routes lists what can be applied: the sites for one relay, else the chain, else nothing.
func (f *Found) Routes() []*Route {
	if f.Chain != nil {
		return []*Route{f.Chain}
	}
	return f.Sites
}

// Placed lists the relays of all the Routes.
func (f *Found) Placed() (sites []*link.Site) {
	for _, route := range f.Routes() {
		sites = append(sites, route.Relays...)
	}
	return sites
}

// Equals counts the sites from which a move to the best would not be worth it.
func (f *Found) Equals() int {
	return sort.Search(len(f.Sites), func(i int) bool { return f.Sites[i].NearDB <= f.Sites[0].NearDB-siting.WorthMovingDB })
}

package siting

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Limits on a search for relays.
const (
	MaxGapM    = 300_000
	MaxBeyondM = 100_000
	MaxListed  = 100
	// MaxChain is the most relays that any hop limit lets a message pass (F-51).
	MaxChain = 7
)

// RelayRequest asks where a relay would join two nodes.
type RelayRequest struct {
	A, B *model.Node
	Equipment
	MarginDB float64 // that each leg needs, in both directions
	Count    int     // of sites to list
	// BeyondM is how much further from each node than the other node a site may be. Unless it is set,
	// it is three quarters of the gap, from 15 to 30 km.
	BeyondM  model.Opt[float64]
	Anywhere bool // ignore the scene's permitted and no-go areas
}

// DefaultRelayRequest lacks only the two nodes.
func DefaultRelayRequest() RelayRequest {
	return RelayRequest{Equipment: Equipment{HeightM: DefaultMastM}, Count: 10}
}

// Route joins two nodes through new relays.
type Route struct {
	Relays   []*link.Site
	Legs     []Leg   // from A to B
	MarginDB float64 // of the weakest leg
}

func newRoute(a *link.Site, relays []*link.Site, b *link.Site) *Route {
	r := &Route{Relays: named(i18n.T("Relay"), relays...)}
	stops := slices.Concat([]*link.Site{a}, r.Relays, []*link.Site{b})
	for i, to := range stops[1:] {
		leg := NewLeg(stops[i], to)
		if r.Legs = append(r.Legs, leg); i == 0 || leg.MarginDB < r.MarginDB {
			r.MarginDB = leg.MarginDB
		}
	}
	return r
}

// Apply returns the scene with the route's relays added.
func (r *Route) Apply(scene *model.Scene) (*model.Scene, error) {
	return scene.Add(newNodes(scene, i18n.T("Relay"), r.Relays)...)
}

// Relays is where relays would join two nodes.
type Relays struct {
	Request RelayRequest
	Direct  Leg
	Heat    *Heat
	Sites   []*Route // of one relay each, that have the margin asked for; the best first
	// If there are no Sites, Nearest is the one relay that comes closest and Chain is the fewest that
	// have the margin. Either may be nil.
	Nearest, Chain *Route

	Needless  bool // the two nodes have the margin as they are
	Equipment *link.Site
	Limit     Limit
}

// gapCells is the most cells in which two nodes' signals are compared.
const gapCells = 1_200_000

// FindRelays ranks the sites where one relay joins two nodes or, if there are none, finds the
// shortest chain that does.
func FindRelays(ctx context.Context, scene *model.Scene, ground *terrain.Map, r RelayRequest, progress work.Progress) (*Relays, error) {
	a, relay, b, err := r.sites(scene, ground)
	if err != nil {
		return nil, err
	}
	land := newLand(scene, ground, r.Anywhere)
	found := &Relays{Request: r, Direct: NewLeg(a, b), Equipment: relay, Limit: land.limit()}
	found.Needless = marginDB(new(link.Tracer), a, b) >= r.MarginDB
	beyondM := r.BeyondM.Or(min(max(0.75*found.Direct.DistanceM(), 15_000), 30_000))
	g, err := newGap(ctx, land, a, relay, b, max(beyondM, finestStepM), gapCells, progress.Part(0, 0.4))
	if err != nil {
		return nil, err
	}
	best, err := g.bestSites(ctx, r.Count, progress.Part(0.4, 0.5))
	if err != nil {
		return nil, err
	}
	found.Heat = g.heat
	for _, c := range best {
		if c.score >= r.MarginDB {
			found.Sites = append(found.Sites, newRoute(a, []*link.Site{c.site}, b))
		}
	}
	if len(found.Sites) > 0 {
		return found, nil
	}
	if len(best) > 0 {
		found.Nearest = newRoute(a, []*link.Site{best[0].site}, b)
	}
	chain, err := findChain(ctx, g, r.MarginDB, progress.Part(0.5, 1))
	if len(chain) > 0 {
		found.Chain = newRoute(a, chain, b)
	}
	return found, err
}

func (r *RelayRequest) sites(scene *model.Scene, ground *terrain.Map) (a, relay, b *link.Site, err error) {
	ends, err := placed(scene, ground, r.A, r.B)
	if err != nil {
		return nil, nil, nil, err
	}
	a, b = ends[0], ends[1]
	if relay, err = r.site(scene, ground, r.A.Radio, a.At); err != nil {
		return nil, nil, nil, err
	}
	switch gapM := geo.DistanceM(a.At, b.At); {
	case gapM > MaxGapM:
		err = i18n.Errorf("these nodes are %s apart, and relays are sought over at most %s", i18n.Distance(gapM), i18n.Distance(MaxGapM))
	case r.BeyondM.Value > MaxBeyondM:
		err = i18n.Errorf("a search reaches at most %s beyond the nodes", i18n.Distance(MaxBeyondM))
	default:
		err = cmp.Or(checkTuning(a, b, relay), checkTerrain(a, b))
	}
	return a, relay, b, err
}

// Routes lists what can be applied: the sites for one relay, else the chain, else nothing.
func (r *Relays) Routes() []*Route {
	if r.Chain != nil {
		return []*Route{r.Chain}
	}
	return r.Sites
}

// Placed lists the relays of all the Routes.
func (r *Relays) Placed() (sites []*link.Site) {
	for _, route := range r.Routes() {
		sites = append(sites, route.Relays...)
	}
	return sites
}

// Equals counts the sites from which a move to the best would not be worth it.
func (r *Relays) Equals() int {
	return sort.Search(len(r.Sites), func(i int) bool { return r.Sites[i].MarginDB <= r.Sites[0].MarginDB-WorthMovingDB })
}

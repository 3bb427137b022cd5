package covering

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/roles"
	"meshplan/model/work"
)

// Needs is what handhelds on a scene's routes, and in its areas to cover, ask of the mesh. They are not nodes, so
// no simulation of the scene shows what they would lose.
type Needs struct {
	Relays  []model.NodeID // that between them serve every place that is served, and must go on relaying
	Routers []model.NodeID // those of them that would fail a handheld as clients, by the test that gives a new site its role
}

// FindNeeds is given the relays of the mesh.
func FindNeeds(ctx context.Context, relays []*link.Site) (needs Needs, err error) {
	if len(relays) == 0 {
		return needs, nil
	}
	scene, h := relays[0].Scene(), DefaultHandheld()
	mesh := geo.Bound(model.Positions(scene.Active()))
	outOfReach := func(p orb.Point) bool { return distanceFromM(mesh, p) > ReachM }
	d := &demand{stops: slices.DeleteFunc(slices.Concat(routeSamples(scene), areaSamples(scene)), outOfReach)}
	if len(d.stops) == 0 {
		return needs, nil
	}
	handheld, err := h.site(scene, relays[0].Ground(), h.radio(scene), d.stops[0])
	if err != nil {
		return needs, err
	}
	d.carry(handheld, h.MarginDB)
	servers, err := d.fewestServers(ctx, relays)
	if err != nil {
		return needs, err
	}
	for _, s := range servers {
		needs.Relays = append(needs.Relays, s.site.Node.ID)
	}
	routers := slices.DeleteFunc(servers, func(s server) bool { return !s.site.Node.Role.IsRouter() })
	needs.Routers, err = d.neededRouters(ctx, routers)
	return needs, err
}

// neededRouters makes clients of some routers, and returns those that then have to be given a router's role again.
func (d *demand) neededRouters(ctx context.Context, routers []server) (needed []model.NodeID, err error) {
	if len(routers) == 0 || len(routers) > MaxSites { // more would take long to try, so they all stay
		for _, s := range routers {
			needed = append(needed, s.site.Node.ID)
		}
		return needed, nil
	}
	var asClients, dependants []*link.Site
	var tracer link.Tracer
	for _, s := range routers {
		asClients = append(asClients, siting.Changed(s.site, func(n *model.Node) { n.Role = lora.Client }))
		dependants = append(dependants, d.bestServed(&tracer, s.site, s.alone))
	}
	choice, err := roles.Choose(ctx, asClients, dependants)
	for _, site := range choice.Relays {
		if site.Node.Role.IsRouter() {
			needed = append(needed, site.Node.ID)
		}
	}
	return needed, err
}

// server is a relay, with the stops that it serves and those of them that no other server does.
type server struct {
	site          *link.Site
	served, alone *bitset.BitSet
}

// fewestServers drops each relay whose stops are all served by those that are left. Clients go first, because
// a client that also serves a stop may well stay silent.
func (d *demand) fewestServers(ctx context.Context, relays []*link.Site) ([]server, error) {
	relays = slices.DeleteFunc(slices.Clone(relays), func(site *link.Site) bool { return !site.Tuning.Hears(d.handheld.Tuning) })
	servers := make([]server, len(relays))
	err := work.Each(ctx, len(relays), nil, func(i int) error {
		servers[i] = server{site: relays[i], served: d.stopsServedBy(relays[i])}
		return nil
	})
	if err != nil {
		return nil, err
	}
	worth := func(s server) uint {
		if s.site.Node.Role.IsRouter() {
			return s.served.Count() + uint(len(d.stops))
		}
		return s.served.Count()
	}
	slices.SortStableFunc(servers, func(a, b server) int { return cmp.Compare(worth(a), worth(b)) })
	counts := make([]int, len(d.stops))
	for _, s := range servers {
		for stop := range s.served.EachSet() {
			counts[stop]++
		}
	}
	var kept []server
	for _, s := range servers {
		s.alone = bitset.New(uint(len(d.stops)))
		for stop := range s.served.EachSet() {
			s.alone.SetTo(stop, counts[stop] == 1)
		}
		if s.alone.Any() {
			kept = append(kept, s)
			continue
		}
		for stop := range s.served.EachSet() {
			counts[stop]--
		}
	}
	return kept, nil
}

// samples is about how many places stand for all the routes, and as many for all the areas. A site that serves
// half a percent of them is then noticed.
const samples = 200

func routeSamples(scene *model.Scene) (points []orb.Point) {
	routes := slices.DeleteFunc(area.All(scene, model.Route), func(route model.Area) bool { return area.CheckRoute(route) != nil })
	var totalM float64
	for _, route := range routes {
		totalM += area.LengthM(route)
	}
	for _, route := range routes {
		points = append(points, area.Pace(route, totalM/samples)...)
	}
	return spread(points, 2*samples) // each route has its two ends, however short it is
}

func areaSamples(scene *model.Scene) (points []orb.Point) {
	const mostAcross = 200
	areas := slices.DeleteFunc(area.All(scene, model.CoverArea), func(a model.Area) bool { return !area.IsPolygon(a) })
	var totalM2 float64
	for _, a := range areas {
		totalM2 += 1e6 * area.Km2(a)
	}
	for _, a := range areas {
		points = append(points, area.NewPolygon(a.Outline).Sample(math.Sqrt(totalM2/samples), mostAcross)...)
	}
	return spread(points, 2*samples)
}

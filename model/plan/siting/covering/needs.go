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
	"meshplan/model/coverage"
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
	var asClients, dependants []*link.Site
	var tracer link.Tracer
	for _, s := range servers {
		needs.Relays = append(needs.Relays, s.site.Node.ID)
		if s.site.Node.Role.IsRouter() {
			needs.Routers = append(needs.Routers, s.site.Node.ID)
			asClients = append(asClients, siting.Changed(s.site, func(n *model.Node) { n.Role = lora.Client }))
			dependants = append(dependants, d.bestServed(&tracer, s.site, s.alone))
		}
	}
	if len(asClients) == 0 || len(asClients) > MaxSites { // more would take long to try, so they all stay
		return needs, nil
	}
	choice, err := roles.Choose(ctx, asClients, dependants)
	if err != nil {
		return needs, err
	}
	needs.Routers = slices.DeleteFunc(needs.Routers, func(id model.NodeID) bool {
		return slices.ContainsFunc(choice.Relays, func(s *link.Site) bool { return s.Node.ID == id && !s.Node.Role.IsRouter() })
	})
	return needs, nil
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
	const mostAcross = 200 // for a thin area, whose box is far larger than it is
	areas := slices.DeleteFunc(area.All(scene, model.CoverArea), func(a model.Area) bool { return !area.IsPolygon(a) })
	var totalM2 float64
	for _, a := range areas {
		totalM2 += 1e6 * area.Km2(a)
	}
	for _, a := range areas {
		polygon := area.NewPolygon(a.Outline)
		sideM := max(math.Sqrt(totalM2/samples), geo.DistanceM(polygon.Box.Min, polygon.Box.Max)/mostAcross, 1)
		grid := coverage.NewGrid(polygon.Box, sideM)
		inside := make([]bool, grid.Len())
		polygon.Paint(grid, inside, true)
		for i := range inside {
			if inside[i] {
				points = append(points, grid.Centre(siting.CellAt(grid, i)))
			}
		}
	}
	return spread(points, 2*samples)
}

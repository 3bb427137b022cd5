package covering

import (
	"cmp"
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/graph"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan/siting"
	"meshplan/model/work"
)

// island is existing nodes that relay, and that can get messages to each other.
type island struct {
	sites []*link.Site
	size  int  // counts the nodes that do not relay too
	named bool // it holds the handheld's partner
	near  bool // one of them is within ReachM of what is to be covered
	// limits holds, if it is named, the hop limit that a message from the partner needs to get to a handheld by each site.
	limits map[*link.Site]int

	// Only a plan finds these.
	served *bitset.BitSet
	inside bool // one of them stands in the area to cover
}

// byStanding orders islands by their claim to be the mesh, the strongest last. What an island covers is no such
// claim: a node that is cut off may see a whole trail, and pass no message on from it.
func byStanding(a, b *island) int {
	return cmp.Or(compareBools(a.named, b.named), compareBools(a.near, b.near), cmp.Compare(a.size, b.size))
}

// foremost returns the islands that share the best standing. In a mesh with no links, that is every node.
func foremost(islands []*island) []*island {
	if len(islands) == 0 {
		return nil
	}
	best := slices.MaxFunc(islands, byStanding)
	return slices.DeleteFunc(slices.Clone(islands), func(isle *island) bool { return byStanding(isle, best) < 0 })
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// commonestRadio returns the settings that join the most relaying nodes: the scene's, unless more nodes
// share another tuning, as those of an imported mesh may.
func commonestRadio(scene *model.Scene) (radio model.Radio) {
	counts, commonest := map[lora.Tuning]int{}, scene.Tuning()
	for _, n := range scene.Active() {
		if station := scene.Resolve(n); graph.Relays(&station) {
			counts[onAir(station.Tuning)]++
		}
	}
	for _, n := range scene.Active() {
		if tuning := scene.Resolve(n).Tuning; counts[onAir(tuning)] > counts[onAir(commonest)] {
			commonest, radio = tuning, n.Radio
		}
	}
	return radio
}

// onAir keeps of a tuning what decides who hears it.
func onAir(t lora.Tuning) lora.Tuning {
	return lora.Tuning{Modem: lora.Modem{SF: t.SF, BandwidthKHz: t.BandwidthKHz}, FrequencyMHz: t.FrequencyMHz}
}

// tunedOtherwise lists the active nodes that relay, and would not hear a site.
func tunedOtherwise(like *link.Site) (others []*model.Node) {
	for _, n := range like.Scene().Active() {
		station := like.Scene().Resolve(n)
		if graph.Relays(&station) && !station.Tuning.Hears(like.Tuning) {
			others = append(others, n)
		}
	}
	return others
}

// findIslands returns the groups of a table that have nodes to relay for a handheld in a box, in the scene's order.
// It trusts no link over unknown ground.
func findIslands(ctx context.Context, table *link.Table, handheld *link.Site, partner *model.Node, box orb.Bound) ([]*island, error) {
	mesh, err := graph.Among(ctx, table.Sites, func(from, to int) bool {
		if !table.Usable(from, to) {
			return false
		}
		pair := table.Pair(from, to)
		return pair.Terrain == link.Complete || pair.Forward.Pinned
	})
	if err != nil {
		return nil, err
	}
	var islands []*island
	for _, places := range slices.SortedFunc(slices.Values(mesh.Groups), slices.Compare) {
		isle := &island{size: len(places)}
		for _, place := range places {
			site := table.Sites[place]
			isle.named = isle.named || partner != nil && site.Node.ID == partner.ID
			if mesh.Relays(place) && site.Tuning.Hears(handheld.Tuning) {
				isle.sites = append(isle.sites, site)
				isle.near = isle.near || distanceFromM(box, site.At) < ReachM
			}
		}
		if isle.named {
			isle.limits = limitsFrom(mesh, table, partner)
		}
		if len(isle.sites) > 0 {
			islands = append(islands, isle)
		}
	}
	if partner != nil && !slices.ContainsFunc(islands, func(isle *island) bool { return isle.named }) {
		return nil, i18n.Errorf("%s is switched off, or is joined to no node that would relay for the handheld", partner.Label())
	}
	return islands, nil
}

func limitsFrom(mesh *graph.Graph, table *link.Table, partner *model.Node) map[*link.Site]int {
	source, _ := table.Index(partner.ID)
	limits := map[*link.Site]int{}
	for place, needed := range mesh.LimitsNeeded(source) {
		if place != source && needed != graph.Unreachable {
			limits[table.Sites[place]] = needed + 1
		}
	}
	return limits
}

// distanceFromM is how far a point is from a box.
func distanceFromM(box orb.Bound, p orb.Point) float64 {
	p = geo.Beside(box.Center(), p)
	return geo.DistanceM(p, geo.At(min(max(p.Lat(), box.Bottom()), box.Top()), min(max(p.Lon(), box.Left()), box.Right())))
}

// surveyIslands finds the islands that a plan may build on, and what each serves.
func (p *planner) surveyIslands(ctx context.Context, progress work.Progress) error {
	d := p.demand
	table, err := link.Build(ctx, p.site.Scene(), p.site.Ground(), nil, progress.Part(0, 0.2))
	if err != nil {
		return err
	}
	if p.islands, err = findIslands(ctx, table, p.site, p.Handheld.Partner, d.Bound()); err != nil {
		return err
	}
	done := 0
	for _, isle := range p.islands {
		isle.served = bitset.New(uint(len(d.cells)))
		for _, site := range isle.sites {
			progress.Part(0.2, 1).Report(float64(done) / float64(len(table.Sites)))
			done++
			if d.distanceM(site.At) >= ReachM {
				continue
			}
			served, err := d.servedBy(ctx, site)
			if err != nil {
				return err
			}
			isle.served.InPlaceUnion(served)
			isle.inside = isle.inside || slices.ContainsFunc(p.Areas, func(a model.Area) bool { return area.Contains(a, site.At) })
		}
	}
	return nil
}

// relaysAcross is the most nodes on the shortest way between two new sites of a mesh, both included.
// It is zero for a mesh too large to trace again, whose hops the new sites hardly decide.
func relaysAcross(added, mesh []*link.Site) (most int) {
	const largestMesh = 150
	switch {
	case len(mesh) > largestMesh:
		return 0
	case len(added) < 2:
		return len(added)
	}
	tracers := make([]link.Tracer, len(mesh))
	// So small a graph takes too little time to be worth cancelling.
	g, _ := graph.Among(context.Background(), mesh, func(from, to int) bool {
		return siting.MarginDB(&tracers[from], mesh[from], mesh[to]) >= 0
	})
	for _, start := range added {
		most = max(most, 1)
		g.Spread([]int{slices.Index(mesh, start)}, func(_, to, hops int) bool {
			if slices.Contains(added, mesh[to]) {
				most = max(most, hops+1)
			}
			return true
		})
	}
	return most
}

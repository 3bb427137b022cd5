package covering

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"
	"github.com/paulmach/orb"

	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/setcover"
	"meshplan/model/plan/siting"
	"meshplan/model/work"
)

// planner is a search for sites that cover an area.
type planner struct {
	Request
	land    *siting.Land
	demand  *demand
	site    *link.Site // the equipment
	islands []*island
	root    *island // the mesh that the plan builds on; nil if it starts from nothing
	options []*option
	least   firmness // that the plan may count on
}

// option is a candidate whose coverage and links are known.
type option struct {
	site    *link.Site
	served  *bitset.BitSet
	islands *bitset.BitSet // that it has a link to
	earlier *bitset.BitSet // the options before it that it has a link to
	footing *footing       // nil until it has been chosen
}

// The first candidates are the highest ground of about this many blocks. Each further round adds
// candidates around the chosen sites, ever closer to them.
const (
	coverBlocks   = 330
	coverRounds   = 3
	maxSmallSites = 1000
)

// choose returns the sites of the plan in the order in which to build them.
func (p *planner) choose(ctx context.Context, progress work.Progress) (sites []*option, err error) {
	points, blockM, err := p.hilltops(ctx)
	if err != nil {
		return nil, err
	}
	if err := p.consider(ctx, points, progress.Part(0, 0.7)); err != nil {
		return nil, err
	}
	if len(p.options) == 0 {
		return nil, i18n.Errorf("there is nowhere to put a site in or near the area: the scene's permitted and no-go areas rule out all its land")
	}
	p.root = p.chooseRoot()
	chosen, err := p.solve(ctx, nil)
	for round := 0; round < coverRounds && err == nil; round++ {
		points, blockM = nil, blockM/2
		for _, index := range chosen {
			points = append(points, p.around(p.options[index].site.At, blockM)...)
		}
		err = p.consider(ctx, points, progress.Part(0.7, 1).Step(round, coverRounds))
		if err == nil {
			chosen, err = p.solve(ctx, chosen)
		}
	}
	if err == nil {
		chosen, err = p.settleForShaky(ctx, chosen)
	}
	for _, index := range chosen {
		sites = append(sites, p.options[index])
	}
	return sites, err
}

// settleForShaky returns a plan with sites that are not steady, if the steady ones fall short and those do clearly
// better. Otherwise it returns the steady plan.
func (p *planner) settleForShaky(ctx context.Context, firm []int) ([]int, error) {
	const clearly = 0.02 // of the area
	p.least = shaky
	if p.problem().Enough(firm) {
		p.least = steady
		return firm, nil
	}
	loose, err := p.solve(ctx, firm)
	if err != nil {
		return nil, err
	}
	problem := p.problem()
	gain := float64(problem.Score(loose)-problem.Score(firm)) / float64(len(p.demand.cells))
	if problem.Enough(loose) || gain >= clearly {
		return loose, nil
	}
	p.least = steady
	return firm, nil
}

// hilltops lists the first candidates: in and around the area, and on the way to an existing mesh
// that is outside it.
func (p *planner) hilltops(ctx context.Context) (points []orb.Point, blockM float64, err error) {
	box := p.demand.Bound()
	spanM := geo.DistanceM(box.Min, box.Max)
	near := geo.Pad(box, max(spanM/20, 300))
	if points, blockM, err = p.hilltopsIn(ctx, near, coverBlocks); err != nil {
		return nil, 0, err
	}
	// A mountain some way off may see more of the area than any hill in it.
	far, _, err := p.hilltopsIn(ctx, geo.Pad(box, max(spanM/4, 5000)), coverBlocks/4)
	if err != nil {
		return nil, 0, err
	}
	far = slices.DeleteFunc(far, func(at orb.Point) bool { return geo.Contains(near, at) })
	small := p.land.Highest(p.land.SmallSites(geo.Pad(box, ReachM)), maxSmallSites)
	points = slices.Concat(points, siting.First(coverBlocks/10, far), small, p.wayside(blockM))

	if len(p.islands) == 0 {
		return points, blockM, nil
	}
	var existing []*link.Site
	for _, isle := range foremost(p.islands) {
		existing = append(existing, isle.sites...)
	}
	nearest := slices.MinFunc(existing, func(a, b *link.Site) int {
		return cmp.Compare(p.demand.distanceM(a.At), p.demand.distanceM(b.At))
	})
	points = append(points, geo.Ring(nearest.At, 100, 3)...) // a node in a hollow may hear nothing further off
	if gapM := p.demand.distanceM(nearest.At); gapM > 0 && gapM < siting.MaxGapM {
		far, _, err = p.hilltopsIn(ctx, geo.Pad(geo.Bound([]orb.Point{box.Center(), nearest.At}), max(gapM/4, 1000)), coverBlocks/3)
		points = append(points, far...)
	}
	return points, blockM, err
}

func (p *planner) hilltopsIn(ctx context.Context, box orb.Bound, blocks float64) (points []orb.Point, blockM float64, err error) {
	const cells = 500_000
	s, err := p.land.Survey(ctx, coverage.TerrainGrid(p.site, box, cells))
	if err != nil {
		return nil, 0, err
	}
	blockM = s.CellM() * math.Sqrt(float64(s.Len())/blocks)
	return s.Peaks(blockM, s.Height), blockM, nil
}

// around lists the highest ground in each direction from a point, about a distance away.
func (p *planner) around(centre orb.Point, distanceM float64) (points []orb.Point) {
	const directions = 6
	for _, towards := range geo.Ring(centre, distanceM, directions) {
		probes := slices.Concat([]orb.Point{towards}, geo.Ring(towards, distanceM/4, 6), geo.Ring(towards, distanceM/2, 12))
		points = append(points, p.land.Highest(slices.DeleteFunc(probes, func(at orb.Point) bool { return !p.land.Allows(at) }), 1)...)
	}
	return points
}

// consider adds the points where a site may stand to the options.
func (p *planner) consider(ctx context.Context, points []orb.Point, progress work.Progress) error {
	known := len(p.options)
	for _, at := range points {
		at = p.land.Snap(at)
		if p.land.Allows(at) && !slices.ContainsFunc(p.options, func(o *option) bool { return o.site.At == at }) {
			p.options = append(p.options, &option{site: p.site.MovedTo(at)})
		}
	}
	return work.EachWith(ctx, len(p.options)-known, progress, func(t *link.Tracer, i int) (err error) {
		o, earlier := p.options[known+i], p.options[:known+i]
		linked := func(other *link.Site) bool {
			return geo.DistanceM(o.site.At, other.At) < siting.MaxGapM && siting.MarginDB(t, o.site, other) >= p.LinkMarginDB
		}
		o.islands, o.earlier = bitset.New(uint(len(p.islands))), bitset.New(uint(len(earlier)))
		for k, isle := range p.islands {
			if slices.ContainsFunc(isle.sites, linked) {
				o.islands.Set(uint(k))
			}
		}
		for k, other := range earlier {
			if linked(other.site) {
				o.earlier.Set(uint(k))
			}
		}
		o.served, err = p.demand.servedBy(ctx, o.site)
		return err
	})
}

func (p *planner) linkable(isle *island) bool {
	k := slices.Index(p.islands, isle)
	return slices.ContainsFunc(p.options, func(o *option) bool { return p.islandsOf(o).Test(uint(k)) })
}

// chooseRoot returns the island to build on. That is the mesh, unless the user named none and no site can extend it.
// Of islands with the same standing, it is the one that covers most.
func (p *planner) chooseRoot() *island {
	if len(p.islands) == 0 {
		return nil
	}
	usable := func(isle *island) bool {
		return isle.named || int(isle.served.Count()) >= p.demand.cellsFor(p.Share) || p.linkable(isle)
	}
	return slices.MaxFunc(p.islands, func(a, b *island) int {
		return cmp.Or(compareBools(usable(a), usable(b)), byStanding(a, b), cmp.Compare(p.demand.share(a.served), p.demand.share(b.served)))
	})
}

// problem folds the islands into the options: a site brings the coverage of every island that it has
// a link to, and two sites that reach the same island are connected through it.
func (p *planner) problem() *setcover.Problem {
	root, nothing := bitset.New(uint(len(p.islands))), bitset.New(uint(len(p.demand.cells)))
	problem := &setcover.Problem{Rooted: p.root != nil, Cells: p.demand.cellsFor(p.Share), MaxSites: p.MaxSites}
	for k, isle := range p.islands {
		root.SetTo(uint(k), isle == p.root)
		if p.mustJoin(isle) && p.linkable(isle) {
			problem.Musts++
		}
	}
	problem.Given = p.reachOf(nothing, root)
	islands := make([]*bitset.BitSet, len(p.options))
	for i, o := range p.options {
		islands[i] = p.islandsOf(o)
		served := o.served
		if !p.usable(o) {
			served = nothing
		}
		site := setcover.Site{
			Reach:    p.reachOf(served, islands[i]),
			Links:    bitset.New(uint(len(p.options))),
			Anchored: islands[i].IntersectionCardinality(root) > 0,
		}
		for k, other := range p.options[:i] {
			if p.usable(o) && p.usable(other) && p.linked(i, k) || islands[i].IntersectionCardinality(islands[k]) > 0 {
				site.Links.Set(uint(k))
				problem.Sites[k].Links.Set(uint(i))
			}
		}
		problem.Sites = append(problem.Sites, site)
	}
	return problem
}

// reachOf is some cells together with all that some islands serve.
func (p *planner) reachOf(served, islands *bitset.BitSet) setcover.Reach {
	r := setcover.Reach{Cells: served.Clone(), Musts: bitset.New(uint(len(p.islands)))}
	for k := range islands.EachSet() {
		r.Cells.InPlaceUnion(p.islands[k].served)
		r.Musts.SetTo(k, p.mustJoin(p.islands[k]))
	}
	return r
}

func (p *planner) mustJoin(isle *island) bool {
	return p.Existing == JoinAll && isle.inside && isle != p.root
}

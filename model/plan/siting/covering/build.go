package covering

import (
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/roles"
)

// building follows a plan as its sites are built one by one.
type building struct {
	*planner
	tracer  link.Tracer
	mesh    []*link.Site
	added   map[*link.Site]*option
	joined  map[*island]bool
	covered *bitset.BitSet
}

// describe builds the chosen sites one by one, and notes what each adds.
func (p *planner) describe(ctx context.Context, chosen []*option) (*Plan, error) {
	d := p.demand
	plan := &Plan{
		Request: p.Request, AreaKm2: d.areaKm2, LengthM: d.lengthM, Candidates: len(p.options), Limit: p.land.Limit(),
		UnknownShare: float64(len(d.unknown)) / float64(len(d.unknown)+len(d.cells)),
		Stranded:     p.root != nil && !p.linkable(p.root),
	}
	if p.Existing != Ignore {
		plan.OtherTuning = tunedOtherwise(p.site)
	}
	b := &building{planner: p, added: map[*link.Site]*option{}, joined: map[*island]bool{}, covered: bitset.New(uint(len(d.cells)))}
	if p.root != nil {
		b.join(p.root)
	}
	plan.Before = d.share(b.covered)
	stages := []*bitset.BitSet{b.covered.Clone()}
	var sites []*link.Site
	for _, o := range chosen {
		sites = append(sites, o.site)
	}
	for i, site := range siting.Named(i18n.T("Site"), sites...) {
		plan.Steps = append(plan.Steps, b.build(chosen[i], site))
		stages = append(stages, b.covered.Clone())
	}
	b.noteLeftOut(plan)
	plan.Heat, plan.Stops = d.paint(stages), d.paced
	plan.RelaysAcross = relaysAcross(plan.Sites(), b.mesh)
	return plan, b.giveRoles(ctx, plan, chosen)
}

func (b *building) join(isle *island) {
	b.mesh = append(b.mesh, isle.sites...)
	b.joined[isle] = true
	b.covered.InPlaceUnion(isle.served)
}

// build adds an option to the mesh, as a site with its name.
func (b *building) build(o *option, site *link.Site) Step {
	step, before := Step{Site: site, Footing: o.footing.serving}, b.demand.share(b.covered)
	linkWith := func(others []*link.Site) {
		other, footing := b.firmestLeg(&b.tracer, o, others, b.added)
		if len(step.Legs) == 0 || footing.Near.MarginDB < step.Footing.Near.MarginDB {
			step.Footing = footing
		}
		step.Legs = append(step.Legs, siting.NewLeg(site, other))
	}
	if len(b.mesh) > 0 {
		linkWith(b.mesh)
	}
	reached := b.islandsOf(o)
	for k, isle := range b.islands {
		if reached.Test(uint(k)) && !b.joined[isle] {
			linkWith(isle.sites)
			b.join(isle)
		}
	}
	b.mesh = append(b.mesh, site)
	b.added[site] = o
	b.covered.InPlaceUnion(o.served)
	step.Share = b.demand.share(b.covered)
	step.Gain = step.Share - before
	return step
}

func (b *building) noteLeftOut(plan *Plan) {
	for _, isle := range b.islands {
		switch {
		case b.joined[isle]:
		case plan.Unreached == nil && byStanding(isle, b.root) > 0 && slices.Contains(foremost(b.islands), isle):
			plan.Unreached = isle.sites
		case isle.inside || !b.covered.IsSuperSet(isle.served):
			plan.Apart = append(plan.Apart, isle.sites...)
		}
		for _, site := range isle.sites {
			if !siting.KnownGround(site.Ground(), site.At) {
				plan.Groundless = append(plan.Groundless, site)
			}
		}
	}
}

// giveRoles simulates the plan for those who depend on it: a handheld where each site alone gives coverage, and the
// existing nodes that it links with.
func (b *building) giveRoles(ctx context.Context, plan *Plan, chosen []*option) (err error) {
	var ends []*link.Site
	for i, step := range plan.Steps {
		if handheld := b.dependant(chosen, i); handheld != nil {
			ends = append(ends, handheld)
		}
		for _, leg := range step.Legs {
			if b.added[leg.B] == nil && !slices.Contains(ends, leg.B) {
				ends = append(ends, leg.B)
			}
		}
	}
	if len(ends) == 0 {
		return nil
	}
	if plan.Roles, err = roles.Choose(ctx, plan.Sites(), ends); err != nil {
		return err
	}
	for i, site := range plan.Roles.Relays {
		plan.Steps[i].Site = site
	}
	return nil
}

// dependant returns a handheld that one of the chosen sites serves well and nothing else does, or nil.
func (b *building) dependant(chosen []*option, index int) *link.Site {
	alone := chosen[index].served.Clone()
	for i, other := range chosen {
		if i != index {
			alone.InPlaceDifference(other.served)
		}
	}
	for isle := range b.joined {
		alone.InPlaceDifference(isle.served)
	}
	return b.demand.bestServed(&b.tracer, chosen[index].site, alone)
}

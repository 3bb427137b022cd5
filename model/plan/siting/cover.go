package siting

import (
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/coverage"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// MaxCoverSites is the most sites that one plan adds.
const MaxCoverSites = 50

// Existing is what a plan makes of the nodes that are there already.
type Existing uint8

// A plan extends the existing mesh, or also joins every island of it that stands in the area, or
// starts from nothing.
const (
	Extend Existing = iota
	JoinAll
	Ignore
)

// ExistingChoices lists every choice.
var ExistingChoices = []Existing{Extend, JoinAll, Ignore}

func (e Existing) String() string { return [...]string{"extend", "join-all", "ignore"}[e] }

// Label is the choice for people.
func (e Existing) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Build on them"), i18n.Msg("Join them all"), i18n.Msg("Ignore them")}[e]
}

// CoverRequest asks for the fewest sites that cover an area. A place is covered if a handheld there,
// outdoors with an antenna of 0 dBi, and a node that relays hear each other.
type CoverRequest struct {
	Areas []model.Area // none means all the scene's areas to cover
	Share float64      // of their land, from 0 to 1
	Equipment
	HandheldM        float64 // above the ground
	HandheldMarginDB float64
	LinkMarginDB     float64 // that a new site needs to the rest of the mesh
	MaxSites         int
	Existing         Existing
	Anywhere         bool // ignore the scene's permitted and no-go areas
}

// DefaultCoverRequest covers nine tenths, with solid links between the sites.
func DefaultCoverRequest() CoverRequest {
	return CoverRequest{
		Share: 0.9, Equipment: Equipment{HeightM: DefaultMastM}, HandheldM: model.DefaultHeightM,
		LinkMarginDB: link.ModelErrorDB, MaxSites: 12,
	}
}

// Step is one site of a plan.
type Step struct {
	Site *link.Site
	// Legs are its strongest link to the mesh so far, unless it is the very first node, and then one to
	// each island of existing nodes that it brings in.
	Legs        []Leg
	Gain, Share float64 // of the area: what it adds, and what is covered with it
}

// Cover is the sites that cover an area, in the order in which to build them.
type Cover struct {
	Request      CoverRequest
	AreaKm2      float64 // of land with known terrain
	UnknownShare float64 // of the whole area, which has no terrain and is left out
	Before       float64 // the share that the existing mesh covers
	Steps        []Step
	Apart        []*link.Site // existing nodes that stay cut off, of islands that reach into the area
	Candidates   int
	Heat         *Heat // who first covers each cell

	Limit        Limit
	RelaysAcross int           // on the shortest way between the two new sites that are furthest apart, both included
	Groundless   []*link.Site  // existing nodes with no terrain under them
	OtherTuning  []*model.Node // existing nodes that relay, but would not hear the new sites
	Stranded     bool          // no candidate has a link to any existing node
}

// FindCover looks for the fewest sites that cover a share of an area and form one mesh with the
// existing nodes.
func FindCover(ctx context.Context, scene *model.Scene, ground *terrain.Map, r CoverRequest, progress work.Progress) (*Cover, error) {
	p, err := newPlanner(scene, ground, r)
	if err != nil {
		return nil, err
	}
	if r.Existing != Ignore {
		if p.islands, err = findIslands(ctx, p.site, p.demand, p.Areas, progress.Part(0, 0.1)); err != nil {
			return nil, err
		}
	}
	chosen, err := p.choose(ctx, progress.Part(0.1, 1))
	if err != nil {
		return nil, err
	}
	return p.describe(chosen), nil
}

func newPlanner(scene *model.Scene, ground *terrain.Map, r CoverRequest) (p *planner, err error) {
	if len(r.Areas) == 0 {
		r.Areas = slices.DeleteFunc(slices.Clone(scene.Areas), func(a model.Area) bool { return a.Purpose != model.CoverArea })
	}
	r.Areas = slices.DeleteFunc(slices.Clone(r.Areas), func(a model.Area) bool { return !area.IsPolygon(a) })
	switch {
	case len(r.Areas) == 0:
		return nil, i18n.Errorf("there is no area to cover; draw one, or import a polygon from GeoJSON or KML")
	case !(r.HandheldM >= 0 && r.HandheldM <= coverage.MaxReceiverM):
		return nil, i18n.Errorf("the receiver's height must be from 0 to %s", i18n.Height(coverage.MaxReceiverM))
	}
	p = &planner{CoverRequest: r, land: newLand(scene, ground, r.Anywhere)}
	if p.demand, err = newDemand(ground, r.Areas); err != nil {
		return nil, err
	}
	var radio model.Radio
	if r.Existing != Ignore {
		radio = commonestRadio(scene)
	}
	if p.site, err = r.site(scene, ground, radio, p.demand.Centre(p.demand.cells[0])); err != nil {
		return nil, err
	}
	handheld := model.NewNode(0, "")
	handheld.Radio, handheld.Antenna.GainDBi = p.site.Node.Radio, model.Some(0.0)
	p.demand.handheld, p.demand.receiver, p.demand.marginDB = scene.Resolve(handheld), coverage.Receiver{HeightM: r.HandheldM}, r.HandheldMarginDB
	return p, nil
}

// describe builds the chosen sites one by one, and notes what each adds.
func (p *planner) describe(chosen []*option) *Cover {
	d := p.demand
	c := &Cover{
		Request: p.CoverRequest, AreaKm2: d.areaKm2, Candidates: len(p.options), Limit: p.land.limit(),
		UnknownShare: float64(len(d.unknown)) / float64(len(d.unknown)+len(d.cells)),
		Stranded:     p.root != nil && !p.linkable(p.root),
	}
	if p.Existing != Ignore {
		_, c.OtherTuning = relaysByTuning(p.site)
	}
	var mesh []*link.Site
	covered, joined := bitset.New(uint(len(d.cells))), map[*island]bool{}
	join := func(isle *island) {
		mesh, joined[isle] = append(mesh, isle.sites...), true
		covered.InPlaceUnion(isle.served)
	}
	if p.root != nil {
		join(p.root)
	}
	c.Before = d.share(covered)
	stages := []*bitset.BitSet{covered.Clone()}
	var t link.Tracer
	for i, site := range nameOptions(chosen) {
		step, before := Step{Site: site}, d.share(covered)
		if len(mesh) > 0 {
			step.Legs = []Leg{strongestLeg(&t, site, mesh)}
		}
		for k, isle := range p.islands {
			if chosen[i].islands.Test(uint(k)) && !joined[isle] {
				step.Legs = append(step.Legs, strongestLeg(&t, site, isle.sites))
				join(isle)
			}
		}
		covered.InPlaceUnion(chosen[i].served)
		step.Share, step.Gain = d.share(covered), d.share(covered)-before
		mesh, stages, c.Steps = append(mesh, site), append(stages, covered.Clone()), append(c.Steps, step)
	}
	for _, isle := range p.islands {
		if isle.inside && !joined[isle] {
			c.Apart = append(c.Apart, isle.sites...)
		}
		c.Groundless = append(c.Groundless, slices.DeleteFunc(slices.Clone(isle.sites), func(s *link.Site) bool { return checkTerrain(s) == nil })...)
	}
	c.Heat, c.RelaysAcross = d.paint(stages), relaysAcross(c.Sites(), mesh)
	return c
}

func nameOptions(chosen []*option) []*link.Site {
	if len(chosen) == 0 {
		return nil
	}
	sites := make([]*link.Site, len(chosen))
	for i, o := range chosen {
		sites[i] = o.site
	}
	return named(i18n.T("Site"), sites...)
}

// Share is what the whole plan covers.
func (c *Cover) Share() float64 {
	if len(c.Steps) == 0 {
		return c.Before
	}
	return c.Steps[len(c.Steps)-1].Share
}

// Enough reports whether the plan covers the share that was asked for.
func (c *Cover) Enough() bool { return c.Share() >= c.Request.Share-shareSlack }

// shareSlack keeps rounding from asking for one more cell.
const shareSlack = 1e-9

// Sites lists the site of each step.
func (c *Cover) Sites() []*link.Site {
	sites := make([]*link.Site, len(c.Steps))
	for i, step := range c.Steps {
		sites[i] = step.Site
	}
	return sites
}

// Apply returns the scene with the sites of the first so many steps added.
func (c *Cover) Apply(scene *model.Scene, steps int) (*model.Scene, error) {
	return scene.Add(newNodes(scene, i18n.T("Site"), c.Sites()[:steps])...)
}

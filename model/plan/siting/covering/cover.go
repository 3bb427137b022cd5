// Package covering finds the fewest sites that cover an area or a route and form one mesh with the nodes that
// are there. It also tells what is covered of a route already.
package covering

import (
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/roles"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// MaxSites is the most sites that one plan adds.
const MaxSites = 50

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

// Request asks for the fewest sites that cover some areas, or some routes.
type Request struct {
	Areas []model.Area // none means all the scene's areas to cover or, if it has none, its routes
	Share float64      // of their land or length, from 0 to 1
	siting.Equipment
	Handheld     Handheld
	LinkMarginDB float64 // that a new site needs to the rest of the mesh
	MaxSites     int
	Existing     Existing
	Anywhere     bool // ignore the scene's permitted and no-go areas
}

// DefaultRequest covers nine tenths, with solid links between the sites.
func DefaultRequest() Request {
	return Request{
		Share: 0.9, Equipment: siting.Equipment{HeightM: siting.DefaultMastM}, Handheld: DefaultHandheld(),
		LinkMarginDB: link.SolidDB, MaxSites: 12,
	}
}

// Step is one site of a plan.
type Step struct {
	Site *link.Site
	// Legs are its best link to the mesh so far, unless it is the very first node, and then one to
	// each island of existing nodes that it brings in.
	Legs []siting.Leg
	// Footing is the site examined by the weakest of those links or, with none, by a typical handheld that it serves.
	Footing     siting.Candidate
	Gain, Share float64 // of the area: what it adds, and what is covered with it
}

// Plan is the sites that cover an area, in the order in which to build them.
type Plan struct {
	Request      Request
	AreaKm2      float64 // of land with known terrain
	LengthM      float64 // of routes with known terrain; zero for areas
	UnknownShare float64 // of the whole area, which has no terrain and is left out
	Before       float64 // the share that the existing mesh covers
	Steps        []Step
	Apart        []*link.Site // existing nodes that stay cut off, of islands that stand in the area or would add to its coverage
	Unreached    []*link.Site // the nodes of the mesh, if no site can extend it and the plan builds on an island instead
	Candidates   int
	Heat         *siting.Heat // who first covers each cell
	Stops        []Stop       // of routes: where they are, and no more

	Limit        siting.Limit
	Roles        roles.Choice  // has no End if there was nobody to simulate the plan for
	RelaysAcross int           // on the shortest way between the two new sites that are furthest apart, both included
	Groundless   []*link.Site  // existing nodes with no terrain under them
	OtherTuning  []*model.Node // existing nodes that relay, but would not hear the new sites
	Stranded     bool          // no candidate has a link to any existing node
}

// Find looks for the fewest sites that cover a share of an area and form one mesh with the
// existing nodes.
func Find(ctx context.Context, scene *model.Scene, ground *terrain.Map, r Request, progress work.Progress) (*Plan, error) {
	p, err := newPlanner(scene, ground, r)
	if err != nil {
		return nil, err
	}
	if r.Existing != Ignore {
		if err := p.surveyIslands(ctx, progress.Part(0, 0.1)); err != nil {
			return nil, err
		}
	}
	chosen, err := p.choose(ctx, progress.Part(0.1, 1))
	if err != nil {
		return nil, err
	}
	return p.describe(ctx, chosen)
}

// Wanted returns the areas or the routes that a request is about.
func (r Request) Wanted(scene *model.Scene) ([]model.Area, error) {
	isRoute := func(a model.Area) bool { return a.Purpose == model.Route }
	wanted := r.Areas
	for _, purpose := range []model.AreaPurpose{model.CoverArea, model.Route} {
		if len(wanted) == 0 {
			wanted = area.All(scene, purpose)
		}
	}
	wanted = slices.DeleteFunc(slices.Clone(wanted), func(a model.Area) bool { return !area.IsPolygon(a) && !isRoute(a) })
	switch {
	case len(wanted) == 0:
		return nil, i18n.Errorf("there is no area to cover; draw one, or import a polygon from GeoJSON or KML")
	case slices.ContainsFunc(wanted, isRoute) && slices.ContainsFunc(wanted, area.IsPolygon):
		return nil, i18n.Errorf("areas and routes are measured differently; cover the one kind first, and then the other")
	}
	return wanted, nil
}

func newPlanner(scene *model.Scene, ground *terrain.Map, r Request) (p *planner, err error) {
	if r.Areas, err = r.Wanted(scene); err != nil {
		return nil, err
	}
	p = &planner{least: steady, Request: r, land: siting.NewLand(scene, ground, r.Anywhere)}
	if p.demand, err = newDemand(ground, r.Areas); err != nil {
		return nil, err
	}
	var radio model.Radio
	if r.Existing != Ignore {
		radio = r.Handheld.radio(scene)
	}
	if p.site, err = r.Site(scene, ground, radio, p.demand.Centre(p.demand.cells[0])); err != nil {
		return nil, err
	}
	handheld, err := r.Handheld.site(scene, ground, p.site.Node.Radio, p.site.At)
	if err != nil {
		return nil, err
	}
	p.demand.carry(handheld, r.Handheld.MarginDB)
	return p, nil
}

// Share is what the whole plan covers.
func (c *Plan) Share() float64 {
	if len(c.Steps) == 0 {
		return c.Before
	}
	return c.Steps[len(c.Steps)-1].Share
}

// Enough reports whether the plan covers the share that was asked for.
func (c *Plan) Enough() bool { return c.Share() >= c.Request.Share-shareSlack }

// shareSlack keeps rounding from asking for one more cell.
const shareSlack = 1e-9

// Sites lists the site of each step.
func (c *Plan) Sites() []*link.Site {
	sites := make([]*link.Site, len(c.Steps))
	for i, step := range c.Steps {
		sites[i] = step.Site
	}
	return sites
}

// Apply returns the scene with the sites of the first so many steps added.
func (c *Plan) Apply(scene *model.Scene, steps int) (*model.Scene, error) {
	return siting.Add(scene, i18n.T("Site"), c.Sites()[:steps])
}

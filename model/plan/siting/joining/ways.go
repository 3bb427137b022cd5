package joining

import (
	"cmp"
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan/diagnose"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/antenna"
	"meshplan/model/plan/siting/nearby"
	"meshplan/model/plan/siting/relays"
	"meshplan/model/plan/siting/roles"
	"meshplan/model/work"
)

// Each method here proposes the options of one kind, in the order in which it prefers those of equal merit.

// setting is a value for one of a node's settings, as the user would type it.
type setting struct{ key, value string }

func number(key string, value float64) setting {
	return setting{key: key, value: model.FormatNumber(value)}
}

// applying is the change that gives a node some settings.
func applying(n *model.Node, settings ...setting) model.Change {
	return func(scene *model.Scene) (_ *model.Scene, err error) {
		for _, s := range settings {
			if scene, err = siting.Set(scene, n, s.key, s.value); err != nil {
				return nil, err
			}
		}
		return scene, nil
	}
}

// with returns a site as it would be with some settings.
func with(site *link.Site, settings ...setting) (*link.Site, error) {
	alone := site.Scene().With(func(s *model.Scene) { s.Nodes = []*model.Node{site.Node} })
	changed, err := applying(site.Node, settings...)(alone)
	if err != nil {
		return nil, err
	}
	return link.NewSite(site.Scene(), site.Ground(), changed.Nodes[0]), nil
}

// changing is the option of giving the island's end of a span some settings. The power comes down if an antenna
// would take it over the region's limit.
func changing(kind Kind, span siting.Leg, settings ...setting) (Option, error) {
	site, err := with(span.A, settings...)
	if err != nil {
		return Option{}, err
	}
	excessDB := diagnose.ExcessDB(site.Scene(), &site.Station)
	if kind == Antenna && excessDB > 0 && !site.Node.Licensed {
		settings = append(settings, number("tx_power_dbm", max(math.Floor(site.TxPowerDBm-excessDB), 1)))
		if site, err = with(span.A, settings...); err != nil {
			return Option{}, err
		}
	}
	leg := siting.NewLeg(site, span.B)
	return Option{
		Kind: kind, From: span.A, To: site, Legs: []siting.Leg{leg}, MarginDB: leg.MarginDB, NearDB: leg.MarginDB,
		Apply: applying(span.A.Node, settings...),
	}, nil
}

// eachSpan tries on each span the settings that a function gives for it, unless it gives none.
func (g *gulf) eachSpan(kind Kind, settingsFor func(span siting.Leg) []setting) (options []Option, err error) {
	for _, span := range g.spans {
		settings := settingsFor(span)
		if len(settings) == 0 {
			continue
		}
		o, err := changing(kind, span, settings...)
		if err != nil {
			return nil, err
		}
		options = append(options, o)
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(b.MarginDB, a.MarginDB) })
	return options, nil
}

func azimuth(span siting.Leg) setting {
	bearingDeg := math.Mod(math.Round(geo.BearingDeg(span.A.At, span.B.At)), 360)
	return number("azimuth_deg", span.A.Beam.Building.NearestOpenDeg(bearingDeg))
}

func (g *gulf) turns(context.Context) ([]Option, error) {
	return g.eachSpan(Turn, func(span siting.Leg) []setting {
		if !span.A.Beam.Directional() {
			return nil
		}
		return []setting{azimuth(span)}
	})
}

func (g *gulf) outdoors(context.Context) ([]Option, error) {
	return g.eachSpan(Outdoors, func(span siting.Leg) []setting {
		return outside(span.A)
	})
}

// outside is what takes a site's antenna outdoors, unless it is there. A mast or a new antenna does that too.
func outside(site *link.Site) []setting {
	if site.PlacementLossDB == 0 {
		return nil
	}
	return []setting{{key: "placement", value: model.Outdoors.String()}, {key: "placement_loss_db"}}
}

// outdoorsWillDo reports whether going outdoors gives the margin, so that to do that and more is no other way.
func (g *gulf) outdoorsWillDo() bool {
	return slices.ContainsFunc(g.ways.Options, func(o Option) bool { return o.Kind == Outdoors && o.NearDB >= g.MarginDB })
}

// antennas prefers a better omnidirectional antenna, and then the widest beam, since those keep more other links.
func (g *gulf) antennas(context.Context) (all []Option, err error) {
	const collinearDBi, bestOfEach = 6, 2
	if g.outdoorsWillDo() {
		return nil, nil
	}
	for _, kind := range []model.AntennaKind{model.Omni, model.Moxon, model.Panel, model.Yagi} {
		options, err := g.eachSpan(Antenna, func(span siting.Leg) []setting {
			typical := append(outside(span.A),
				setting{key: "antenna", value: kind.String()}, setting{key: "beamwidth_deg"}, setting{key: "front_to_back_db"})
			switch {
			case kind == model.Omni && span.A.Beam.PeakDBi < collinearDBi:
				return append(typical, number("gain_dbi", collinearDBi))
			case kind == model.Omni || kind == span.A.Node.Antenna.Kind:
				return nil
			}
			return append(typical, setting{key: "gain_dbi"}, azimuth(span))
		})
		if err != nil {
			return nil, err
		}
		all = append(all, siting.First(bestOfEach, options)...)
	}
	return all, nil
}

// masts prefers the least mast added.
func (g *gulf) masts(context.Context) ([]Option, error) {
	if g.outdoorsWillDo() {
		return nil, nil
	}
	var t link.Tracer
	options, err := g.eachSpan(Mast, func(span siting.Leg) []setting {
		heightM, found := antenna.EnoughHeightM(&t, span.A, span.B, g.MarginDB-span.A.PlacementLossDB, g.TallestM)
		if !found {
			return nil
		}
		return append(outside(span.A), number("height_m", heightM))
	})
	slices.SortStableFunc(options, func(a, b Option) int {
		return cmp.Compare(a.To.HeightM-a.From.HeightM, b.To.HeightM-b.From.HeightM)
	})
	return options, err
}

// mostShore is how many of an island's nodes a search of the ground starts from.
const mostShore = 2

func (g *gulf) moves(ctx context.Context) (options []Option, err error) {
	const places = 600
	for _, from := range siting.First(mostShore, g.shore) {
		targets := siting.FarEnds(slices.DeleteFunc(slices.Clone(g.spans), func(span siting.Leg) bool { return span.A != from }))
		search := &siting.Search{Land: g.land, Site: from, Rate: g.moveRate(from, targets), WantedDB: g.MarginDB}
		disc, err := nearby.TryDisc(ctx, search, g.RadiusM, places, nil)
		if err != nil {
			return nil, err
		}
		best, err := disc.Best(ctx, search, nil)
		if err != nil {
			return nil, err
		}
		if len(best) == 0 {
			continue
		}
		to := best[0].Site
		target, marginDB := siting.Strongest(new(link.Tracer), to, targets)
		options = append(options, Option{
			Kind: Move, From: from, To: to, Legs: []siting.Leg{siting.NewLeg(to, targets[target])},
			MarginDB: marginDB, NearDB: best[0].Near.MarginDB,
			Apply: func(scene *model.Scene) (*model.Scene, error) {
				return siting.Update(scene, from.Node, func(n *model.Node) { n.Position = model.Some(to.At) })
			},
		})
	}
	return options, nil
}

// moveRate rates a place by its best link with the mesh, and holds it against one that leaves the island behind.
func (g *gulf) moveRate(from *link.Site, targets []*link.Site) siting.Rate {
	const mostTargets, mostFellows = 12, 4
	targets = siting.First(mostTargets, targets)
	place, _ := g.graph.Table.Index(from.Node.ID)
	fellows := slices.DeleteFunc(g.graph.Listeners(place), func(other int) bool { return !g.graph.Works(other, place) })
	slices.SortStableFunc(fellows, func(a, b int) int { return cmp.Compare(g.tableDB(place, b), g.tableDB(place, a)) })
	kept := g.sites(siting.First(mostFellows, fellows))
	return func(t *link.Tracer, trial *link.Site) siting.Rating {
		_, marginDB := siting.Strongest(t, trial, targets)
		rating := siting.ByMargin(marginDB)
		if _, keptDB := siting.Strongest(t, trial, kept); len(kept) > 0 && keptDB < 0 {
			rating.Breaks++
		}
		return rating
	}
}

// roles looks for a node that both sides hear, and that passes nothing on.
func (g *gulf) roles(ctx context.Context) (options []Option, err error) {
	const mostSimulated = 2
	for place, site := range g.graph.Sites {
		if g.graph.Relays(place) {
			continue
		}
		inward, heardInside := g.bestHeard(place, g.sources)
		outward, heardOutside := g.bestHeard(place, g.targets)
		if heardInside && heardOutside {
			marginDB := min(inward.MarginDB, outward.MarginDB)
			inward.A, inward.B = inward.B, inward.A
			legs := []siting.Leg{inward, outward}
			options = append(options, Option{Kind: Role, From: site, Legs: legs, MarginDB: marginDB, NearDB: marginDB})
		}
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(b.MarginDB, a.MarginDB) })
	options = siting.First(mostSimulated, options)
	for i := range options {
		if err := giveRole(ctx, &options[i]); err != nil {
			return nil, err
		}
	}
	return options, nil
}

// bestHeard returns a node's best link, of those that work both ways, with any of some sites.
func (g *gulf) bestHeard(place int, sites []*link.Site) (best siting.Leg, found bool) {
	bestPlace, bestDB := 0, siting.Unjudged
	for _, site := range sites {
		other, _ := g.graph.Table.Index(site.Node.ID)
		if other != place && g.graph.Works(place, other) && g.graph.Works(other, place) && g.tableDB(place, other) > bestDB {
			bestPlace, bestDB = other, g.tableDB(place, other)
		}
	}
	if bestDB == siting.Unjudged {
		return best, false
	}
	return g.present(place, bestPlace), true
}

func giveRole(ctx context.Context, o *Option) error {
	relaying := func(role lora.Role) []setting {
		return []setting{{key: "role", value: role.String()}, {key: "rebroadcast_mode"}}
	}
	role := o.From.Node.Role
	if role == lora.ClientMute {
		role = lora.Client
	}
	site, err := with(o.From, relaying(role)...)
	if err != nil {
		return err
	}
	if o.Roles, err = roles.Choose(ctx, []*link.Site{site}, []*link.Site{o.Legs[0].A, o.Legs[1].B}); err != nil {
		return err
	}
	o.To = o.Roles.Relays[0]
	o.Apply = applying(o.From.Node, relaying(o.To.Node.Role)...)
	return nil
}

// relays proposes one relay or, where neither that nor anything cheaper will do, a chain.
func (g *gulf) relays(ctx context.Context, progress work.Progress) (options []Option, err error) {
	node := g.ways.Node
	equipment, err := g.Relay.Site(node.Scene(), node.Ground(), node.Node.Radio, node.At)
	if err != nil {
		return nil, err
	}
	if err := siting.CheckTuning(node, equipment); err != nil {
		return nil, err
	}
	bridge := relays.Bridge{
		From: siting.First(mostShore, g.shore), To: g.targets, Relay: equipment, Land: g.land, WantedDB: g.MarginDB,
	}
	route, err := bridge.Single(ctx, progress.Part(0, 0.5))
	if err != nil || route == nil {
		return nil, err
	}
	options = append(options, throughRoute(route))
	if route.NearDB >= min(g.MarginDB, 0) || len(g.ways.Options) > 0 {
		return options, nil
	}
	chain, err := bridge.Chain(ctx, route.Legs[0].A, route.Legs[1].B, progress.Part(0.5, 1))
	if chain != nil {
		options = append(options, throughRoute(chain))
	}
	return options, err
}

func throughRoute(r *relays.Route) Option {
	return Option{Kind: Relay, Legs: r.Legs, MarginDB: r.MarginDB, NearDB: r.NearDB, Route: r, Roles: r.Roles, Apply: r.Apply}
}

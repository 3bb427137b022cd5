// Package joining compares the ways to join a node, or the island that it is on, to the rest of the mesh.
//
// Each kind of way proposes changes from its best down. A change is offered only once the scene has been traced
// again with it and shows the whole island in one group with the mesh, because a beam or a move that wins one link
// may lose another.
package joining

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/nearby"
	"meshplan/model/plan/siting/relays"
	"meshplan/model/plan/siting/roles"
	"meshplan/model/work"
)

// Request asks how to join a node to the mesh.
type Request struct {
	Node     *model.Node
	MarginDB float64 // that the new link should have
	TallestM float64 // of a mast
	RadiusM  float64 // of a move
	Relay    siting.Equipment
	Anywhere bool // ignore the scene's permitted and no-go areas
}

// DefaultRequest lacks only the node.
func DefaultRequest() Request {
	return Request{
		MarginDB: link.SolidDB, TallestM: 20, RadiusM: nearby.DefaultRadiusM, Relay: siting.Equipment{HeightM: siting.DefaultMastM},
	}
}

// Kind is a way to join a node.
type Kind uint8

// The kinds, from the cheapest up.
const (
	Turn Kind = iota // the directional antenna that it has
	Outdoors
	Antenna // another one
	Mast
	Move
	Role // of a node that both sides hear, and that does not relay
	Relay
)

func (k Kind) String() string {
	return [...]string{"aim", "outdoors", "antenna", "mast", "move", "role", "relay"}[k]
}

// Option is one way to join the island.
type Option struct {
	Kind     Kind
	From, To *link.Site   // the node that changes, as it is and as it would be; nil for a relay
	Legs     []siting.Leg // from the island to the mesh
	MarginDB float64      // of the weakest leg
	// NearDB is the worst margin within siting.NearM of a new place, and MarginDB where nothing moves.
	NearDB float64
	Route  *relays.Route // of a Relay
	Roles  roles.Choice  // of a Role or a Relay
	Apply  model.Change

	Joins bool // else it falls short, or cuts off another node
	// Reached is how many nodes the node's messages could then get to within its hop limit, and Joined how many
	// they could with any.
	Reached, Joined int
}

// Ways is how a node could be joined to the mesh.
type Ways struct {
	Request Request
	Node    *link.Site
	Island  []*link.Site // its group, with itself
	// Now is the island's best link with the mesh or, if the node is Connected, its own best link.
	Now       siting.Leg
	Connected bool         // its group is the largest, so there is nothing to do
	CutOff    []*link.Site // if it is Connected, the nodes that are not
	Options   []Option     // that join the island, the cheapest first
	Advised   int          // the index of the cheapest that has the margin or, if none has, of the strongest
	Short     []Option     // the best of each kind that does not join it
	Limit     siting.Limit
}

// Find tries each way to join a node of a table to the largest group that it is not in.
func Find(ctx context.Context, table *link.Table, r Request, progress work.Progress) (*Ways, error) {
	g, err := newGulf(ctx, table, r)
	if err != nil {
		return nil, err
	}
	ways := g.ways
	if ways.Connected {
		return ways, nil
	}
	proposers := []func(context.Context) ([]Option, error){g.turns, g.outdoors, g.antennas, g.masts, g.moves, g.roles}
	for i, propose := range proposers {
		options, err := propose(ctx)
		if err != nil {
			return nil, err
		}
		if err := g.offer(ctx, options); err != nil {
			return nil, err
		}
		progress.Part(0, 0.3).Report(float64(i+1) / float64(len(proposers)))
	}
	options, err := g.relays(ctx, progress.Part(0.3, 1))
	if err != nil {
		return nil, err
	}
	if err := g.offer(ctx, options); err != nil {
		return nil, err
	}
	for i, o := range ways.Options {
		if g.merit(o) > g.merit(ways.Options[ways.Advised]) {
			ways.Advised = i
		}
	}
	return ways, nil
}

// merit is the same for all options that have the margin, so that the cheapest of them wins.
func (g *gulf) merit(o Option) float64 { return min(o.NearDB, g.MarginDB) }

// offer takes, of some options of one kind in the order of preference, the first with most merit that joins the island.
func (g *gulf) offer(ctx context.Context, options []Option) error {
	const mostChecked = 6
	if len(options) == 0 {
		return nil
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(g.merit(b), g.merit(a)) })
	for _, o := range siting.First(mostChecked, options) {
		if o.NearDB < min(g.MarginDB, 0) {
			break
		}
		if err := g.check(ctx, &o); err != nil {
			return err
		}
		if o.Joins {
			g.ways.Options = append(g.ways.Options, o)
			return nil
		}
	}
	if options[0].NearDB > siting.Unjudged {
		g.ways.Short = append(g.ways.Short, options[0])
	}
	return nil
}

// check makes an option's change, and notes whom it joins.
func (g *gulf) check(ctx context.Context, o *Option) error {
	before := g.graph
	scene, err := o.Apply(before.Table.Scene)
	if err != nil {
		return err
	}
	table, err := link.Build(ctx, scene, before.Table.Ground, before.Table, nil)
	if err != nil {
		return err
	}
	after, err := graph.New(ctx, table)
	if err != nil {
		return err
	}
	// New nodes come last in a scene, so the others keep their places.
	target, _ := before.Table.Index(o.Legs[len(o.Legs)-1].B.Node.ID)
	joined := after.GroupOf(g.place)
	inside := make([]bool, len(table.Sites))
	for _, place := range joined {
		inside[place] = true
	}
	wanted := slices.Concat(before.GroupOf(g.place), before.GroupOf(target))
	o.Joins = !slices.ContainsFunc(wanted, func(place int) bool { return !inside[place] })
	for place, needed := range after.LimitsNeeded(g.place) {
		if place == g.place || !inside[place] {
			continue
		}
		o.Joined++
		if needed <= g.ways.Node.HopLimit {
			o.Reached++
		}
	}
	return nil
}

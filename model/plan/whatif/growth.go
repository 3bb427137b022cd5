package whatif

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/guess"
	"meshplan/model/link"
	"meshplan/model/sim/dice"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
	"meshplan/model/work"
)

// Bounds on how far a newcomer settles from the node that it copies.
const (
	leastScatterM = 100
	mostScatterM  = 2000
)

// newcomers labels the stream that layouts are drawn from. Runs use label 0.
const newcomers = 2

// growth orders the nodes of a mesh and its imagined newcomers, so that each size holds every smaller one.
type growth struct {
	scene *model.Scene
	nodes []*model.Node
	links *link.Table // of the size tried last
}

// newGrowth lets a mesh grow where its users are: each newcomer is a CLIENT with the equipment of a random
// node that is no router, within half the way to that node's nearest neighbour. A mesh shrinks by its clients first.
func newGrowth(table *link.Table, layout, most int) *growth {
	stream := dice.Stream(table.Scene.Seed).Fork(newcomers).Fork(uint64(layout))
	scene := table.Scene.With(func(s *model.Scene) { s.Seed = stream.Uint64() })
	if guess.Drawn(scene) {
		scene = guess.Draw(scene, dice.Stream(scene.Seed))
	}
	random, active := rand.New(&stream), scene.Active()
	users := slices.DeleteFunc(slices.Clone(active), func(n *model.Node) bool { return n.Role.IsRouter() })
	routers := slices.DeleteFunc(slices.Clone(active), func(n *model.Node) bool { return !n.Role.IsRouter() })
	random.Shuffle(len(users), func(i, j int) { users[i], users[j] = users[j], users[i] })
	g, numbers := &growth{scene, slices.Concat(routers, users), table}, model.NewNumberer(scene)
	if len(users) == 0 {
		users = routers
	}
	for len(g.nodes) < most {
		like, name := users[random.IntN(len(users))], strconv.Itoa(len(g.nodes)+1)
		n := model.NewNode(numbers.Next(name), name)
		n.Position = model.Some(geo.Destination(like.Position.Value, 360*random.Float64(), scatterM(like, active)*math.Sqrt(random.Float64())))
		n.HeightM, n.Device, n.TxPowerDBm, n.Radio = like.HeightM, like.Device, like.TxPowerDBm, like.Radio
		n.Placement, n.PlacementLossDB, n.Surroundings = like.Placement, like.PlacementLossDB, like.Surroundings
		n.NodeInfoIntervalS, n.PositionIntervalS, n.TelemetryIntervalS = like.NodeInfoIntervalS, like.PositionIntervalS, like.TelemetryIntervalS
		if like.Listed() { // and so it sends as much
			n.Source = &model.Source{Values: like.Source.Values, Activity: model.Activity{LastHeard: like.Activity().LastHeard}}
		}
		g.nodes = append(g.nodes, n)
	}
	return g
}

func scatterM(n *model.Node, all []*model.Node) float64 {
	nearestM := math.Inf(1)
	for _, other := range all {
		if other != n {
			nearestM = min(nearestM, geo.DistanceM(n.Position.Value, other.Position.Value))
		}
	}
	return min(max(nearestM/2, leastScatterM), mostScatterM)
}

// Layouts is the number of ways in which a mesh is grown. Where newcomers settle matters more than the
// luck of a run, so intervals are taken over the layouts.
const Layouts = 5

// simulateSize shares a study's runs among the layouts. It returns the outcome of the first, with the
// estimates of the whole mesh over all of them.
func (l *Lab) simulateSize(
	ctx context.Context, growths []*growth, size int, options study.Options, progress work.Progress,
) (first *Outcome, err error) {
	options.Runs = (options.Runs + Layouts - 1) / Layouts
	var samples [len(study.Figures)]stats.Sample
	for i, g := range growths {
		scene := g.scene.With(func(s *model.Scene) { s.Nodes = g.nodes[:size:size] })
		if g.links, err = link.Build(ctx, scene, g.links.Ground, g.links, nil); err != nil {
			return nil, err
		}
		o, err := l.examine(ctx, g.links, options, progress.Step(i, Layouts))
		if err != nil {
			return nil, err
		}
		o.network = nil // which is large, and of no further use
		first = cmp.Or(first, o)
		for f, e := range o.Estimates {
			if e.Set {
				samples[f].Add(e.Value.Mean)
			}
		}
	}
	for f, sample := range samples {
		highest := math.Inf(1)
		if study.Figures[f].Unit == study.Share {
			highest = 1
		}
		first.Estimates[f] = model.Opt[stats.Estimate]{Value: sample.Estimate().Within(0, highest), Set: sample.Count() > 0}
	}
	return first, nil
}

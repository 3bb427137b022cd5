package whatif

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/sim/dice"
)

// Bounds on how far a newcomer settles from the node that it copies.
const (
	leastScatterM = 100
	mostScatterM  = 2000
)

// growth orders the nodes of a mesh and its imagined newcomers, so that each size holds every smaller one.
type growth struct {
	scene *model.Scene
	nodes []*model.Node
}

// newGrowth lets a mesh grow where its users are: each newcomer is a CLIENT with the equipment of a random
// node that is no router, within half the way to that node's nearest neighbour. A mesh shrinks by its clients first.
func newGrowth(scene *model.Scene, most int) growth {
	stream := dice.Stream(scene.Seed).Fork(newcomers)
	random, active := rand.New(&stream), scene.Active()
	users := slices.DeleteFunc(slices.Clone(active), func(n *model.Node) bool { return n.Role.IsRouter() })
	routers := slices.DeleteFunc(slices.Clone(active), func(n *model.Node) bool { return !n.Role.IsRouter() })
	random.Shuffle(len(users), func(i, j int) { users[i], users[j] = users[j], users[i] })
	g, numbers := growth{scene, slices.Concat(routers, users)}, model.NewNumberer(scene)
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

func (g growth) sized(count int) *model.Scene {
	return g.scene.With(func(s *model.Scene) { s.Nodes = g.nodes[:count:count] })
}

// Package guess draws what a feed leaves unknown of a real mesh: who is on a roof and who at which window,
// where in its cell a coarse position lies, and where the nodes stand that give no position at all.
//
// One draw says nothing true of any one node. Over many, the figures of the whole mesh come out right, and
// their spread shows what is not known. A drawn scene is for simulating: it is never shown, saved or exported.
//
// Each node draws from a stream of its own, named by its number, and always in the same order. So two
// versions of a scene get the same sites from the same stream, whatever else differs between them.
package guess

import (
	"math/rand/v2"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/sim/dice"
)

const (
	// standInScatterM is the standard deviation, north and east, of a stand-in from a placed node.
	standInScatterM = 1000
	// baseRoofFactor is how much likelier a CLIENT_BASE is to be on a roof than a CLIENT.
	baseRoofFactor = 3
)

// Count is how many of some nodes rest on guesses.
type Count struct {
	Placed    int
	Heights   int // of the placed ones, those whose height nobody gave
	Positions int // and those whose position is coarse or in doubt
	Unplaced  int // listed nodes with no position
}

// Among counts the guesses in some nodes.
func Among(nodes []*model.Node) (c Count) {
	for _, n := range nodes {
		if standsIn(n) {
			c.Unplaced++
		}
		if !n.Position.Set {
			continue
		}
		c.Placed++
		if n.IsAssumed("height_m") {
			c.Heights++
		}
		if n.Coarse() || n.Doubtful() {
			c.Positions++
		}
	}
	return c
}

// Any reports whether anything is guessed.
func (c Count) Any() bool { return c.Heights+c.Positions+c.Unplaced > 0 }

func standsIn(n *model.Node) bool { return !n.Position.Set && n.Listed() }

// Drawn reports whether the studies of a scene draw anything afresh.
func Drawn(scene *model.Scene) bool {
	return scene.Guessing.Redraw && slices.ContainsFunc(scene.Nodes, func(n *model.Node) bool {
		return n.Active() && (n.HeightGuessed() || n.Coarse()) || n.Enabled && standsIn(n)
	})
}

// Cast returns the nodes that take part in a study: the active ones in the scene's order, and then those
// that get a stand-in position.
func Cast(scene *model.Scene) []*model.Node {
	cast := scene.Active()
	if !scene.Guessing.Redraw || len(anchorsOf(cast)) == 0 {
		return cast
	}
	for _, n := range scene.Nodes {
		if n.Enabled && standsIn(n) && len(cast) < link.MaxNodes {
			cast = append(cast, n)
		}
	}
	return cast
}

// anchorsOf picks the nodes that show where the mesh's users live. The user's own plans do not.
func anchorsOf(nodes []*model.Node) []*model.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *model.Node) bool {
		return !n.Position.Set || !n.Listed() || n.Doubtful()
	})
}

// Draw returns one mesh that the scene may stand for. It holds only the Cast, and has nothing left to draw.
func Draw(scene *model.Scene, run dice.Stream) *model.Scene {
	nodes := Cast(scene)
	anchors := anchorsOf(nodes)
	for i, n := range nodes {
		nodes[i] = n.With(func(n *model.Node) {
			seat(scene, n, run)
			if n.Position.Set {
				n.Position.Value = withinCell(n, n.Position.Value, n.UncertaintyM(), run)
			} else {
				n.Position = model.Some(standIn(n, anchors, run))
			}
		})
	}
	drawn := scene.WithOtherGuesses(nodes)
	drawn.Guessing.Redraw = false
	return drawn
}

func seat(scene *model.Scene, n *model.Node, run dice.Stream) {
	if !n.HeightGuessed() {
		return
	}
	stream := run.For(dice.Perch, uint32(n.ID))
	lot, up := 100*stream.Float(), stream.Float()
	role, roofPct := n.ListedRole(), scene.Guessing.RoofSharePct
	perch := model.InBuilding
	switch {
	case role.IsRouter():
		perch = model.OnMast
	case role == lora.Client && lot < roofPct, role == lora.ClientBase && lot < baseRoofFactor*roofPct:
		perch = model.OnRoof
	}
	scene.Seat(n, perch, up)
}

// withinCell draws a point of the cell around a centre. The firmware's cells are square in degrees.
func withinCell(n *model.Node, centre orb.Point, sideM float64, run dice.Stream) orb.Point {
	if sideM < model.CoarseM {
		return centre
	}
	stream, sideDeg := run.For(dice.Cell, uint32(n.ID)), sideM/geo.MetresPerDegree
	lat := centre.Lat() + (stream.Float()-0.5)*sideDeg
	lon := centre.Lon() + (stream.Float()-0.5)*sideDeg
	return geo.At(min(max(lat, -90), 90), geo.WrapLon(lon))
}

// standIn draws a position near a random anchor. That is the one with the highest lot, and not the one
// at a random index, so that a version of the scene with an anchor more or fewer keeps the other stand-ins.
func standIn(n *model.Node, anchors []*model.Node, run dice.Stream) orb.Point {
	stream := run.For(dice.StandIn, uint32(n.ID))
	var anchor *model.Node
	var highest dice.Stream
	for _, candidate := range anchors {
		if lot := stream.Fork(uint64(candidate.ID)); lot >= highest {
			anchor, highest = candidate, lot
		}
	}
	at := anchor.Source.Position.Or(anchor.Position.Value) // a trial move of the anchor takes nobody along
	if anchor.Source.Doubtful {
		at = anchor.Position.Value
	}
	at = withinCell(anchor, at, anchor.Source.UncertaintyM, run)
	random := rand.New(&stream)
	northM, eastM := standInScatterM*random.NormFloat64(), standInScatterM*random.NormFloat64()
	return geo.Offset(at, eastM, northM)
}

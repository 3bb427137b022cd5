package capacity

import (
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Setup is what the user has asked to study.
type Setup struct {
	Inputs

	// With a Coordinator, the cell is the other active nodes of the Scene. Without one it is the disc.
	Scene       *model.Scene
	Ground      *terrain.Map
	Coordinator *model.Node
	// Follow is the member of a scene whose history is kept. Zero follows the weakest that is reachable.
	Follow model.NodeID

	// Track, if any, turns churn on. In a scene the followed member walks it. On the disc the
	// coordinator stands at its start, and every member walks it to and fro from a random place.
	Track Track
}

// SceneDefaults returns the inputs for a cell of a scene, whose nodes stand still.
func SceneDefaults(scene *model.Scene) Inputs {
	in := Defaults()
	in.Seed, in.StepM = scene.Seed, 0
	return in
}

// Members returns the nodes that a coordinator serves.
func Members(scene *model.Scene, coordinator model.NodeID) []*model.Node {
	return slices.DeleteFunc(scene.Active(), func(n *model.Node) bool { return n.ID == coordinator })
}

// Study works out the cell's links, compares the rules, and finds who holds the cell back.
func (s *Setup) Study(ctx context.Context, progress work.Progress) (*Study, error) {
	cell, err := s.cell(ctx)
	if err != nil {
		return nil, err
	}
	return cell.study(ctx, progress)
}

func (s *Setup) cell(ctx context.Context) (*Cell, error) {
	c := &Cell{Inputs: s.Inputs, Coordinator: s.Coordinator}
	if s.Track != nil {
		var err error
		if c.Path, err = s.Track.sample(c.Ticks); err != nil {
			return nil, err
		}
		c.Churn, c.walkDB = true, make([]float64, len(c.Path))
	}
	if s.Coordinator == nil {
		for tick, at := range c.Path {
			c.walkDB[tick] = c.SNRDB(max(geo.DistanceM(c.Path[0], at), c.NearestM))
		}
		return c, nil
	}
	if !s.Coordinator.Position.Set {
		return nil, i18n.Errorf("%s has no position, so it has no links", s.Coordinator.Label())
	}
	c.scene, c.hub = s.Scene, link.NewSite(s.Scene, s.Ground, s.Coordinator)
	if err := s.enrol(ctx, c); err != nil || !c.Walks() {
		return c, err
	}
	return c, s.walk(ctx, c)
}

// enrol finds the members, and which of them to follow.
func (s *Setup) enrol(ctx context.Context, c *Cell) error {
	nodes := Members(s.Scene, s.Coordinator.ID)
	if len(nodes) == 0 {
		return i18n.Errorf("the cell is empty: no node but %s is placed and switched on", s.Coordinator.Label())
	}
	c.Nodes = make([]Member, len(nodes))
	err := work.EachWith(ctx, len(nodes), nil, func(tracer *link.Tracer, i int) error {
		c.Nodes[i] = c.member(tracer, link.NewSite(s.Scene, s.Ground, nodes[i]))
		return nil
	})
	switch {
	case err != nil:
		return err
	case s.Follow != 0:
		c.Followed = slices.Index(model.IDs(nodes), s.Follow)
		if c.Followed < 0 {
			return i18n.Errorf("the node to follow must be a member: placed, switched on, and not the coordinator")
		}
	default:
		c.Followed = max(c.weakestReachable(), 0)
	}
	return nil
}

// walk traces the followed member's link from each place on the path.
func (s *Setup) walk(ctx context.Context, c *Cell) error {
	walker, gaps := link.NewSite(s.Scene, s.Ground, c.Nodes[c.Followed].Node), make([]bool, len(c.Path))
	err := work.EachWith(ctx, len(c.Path), nil, func(tracer *link.Tracer, tick int) error {
		m := c.member(tracer, walker.MovedTo(c.Path[tick]))
		c.walkDB[tick], gaps[tick] = m.SNRDB, m.TerrainMissing
		return nil
	})
	c.walkGaps = slices.Contains(gaps, true)
	return err
}

// member takes the weaker direction of a link, since packets go up and grants come down. The cell
// has a modem of its own, so the presets and channels of the nodes play no part.
func (c *Cell) member(tracer *link.Tracer, site *link.Site) Member {
	l := tracer.Link(site, c.hub)
	return Member{
		Node: site.Node, DistanceM: l.DistanceM, TerrainMissing: l.Terrain != link.Complete,
		SNRDB: min(c.inStudyBandwidth(l.Forward.SNRDB, c.hub), c.inStudyBandwidth(l.Reverse.SNRDB, site)),
	}
}

// inStudyBandwidth converts an SNR at a receiver from that receiver's own bandwidth.
func (c *Cell) inStudyBandwidth(snrDB float64, receiver *link.Site) float64 {
	return snrDB + 10*math.Log10(receiver.Tuning.BandwidthKHz/c.BandwidthKHz)
}

// weakestReachable returns the index of that member of a scene, or −1.
func (c *Cell) weakestReachable() int {
	ladder, weakest := c.Ladder(), -1
	for i, m := range c.Nodes {
		if ladder.Reaches(ladder.Rung(m.SNRDB)) && (weakest < 0 || m.SNRDB < c.Nodes[weakest].SNRDB) {
			weakest = i
		}
	}
	return weakest
}

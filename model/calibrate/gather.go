package calibrate

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
)

// spotM is about the error of a GPS fix. Positions closer than this are one spot.
const spotM = 30

// square numbers the squares of a grid on the ground.
type square [2]int

func squareOf(p orb.Point, sideM float64) square {
	sideDeg := sideM / geo.MetresPerDegree
	row := math.Round(p.Lat() / sideDeg)
	return square{int(row), int(math.Round(p.Lon() * math.Cos(row*sideDeg*math.Pi/180) / sideDeg))}
}

type direction struct{ from, to *model.Node }

// spot is the frames that become one Point.
type spot struct {
	direction
	first      *model.Measurement // which gives the positions
	receptions []*model.Measurement
	misses     int
	watched    bool
}

type spotKey struct {
	direction
	fromAt, toAt square
}

// gatherer groups frames by spot.
type gatherer struct {
	nodes map[model.NodeID]*model.Node
	found map[spotKey]*spot
	spots []*spot
}

// gather groups the direct receptions and the misses by spot, counts the receptions that cannot be
// predicted, and finds the pins.
func (c *Comparison) gather() []*spot {
	g := gatherer{nodes: c.nodesByID(), found: map[spotKey]*spot{}}
	frames := c.Options.Walk.located(c.Scene.Measured)
	missed, watched := c.findMisses(frames, g.nodes)
	var pins pinner
	for _, m := range frames {
		c.HasLog = c.HasLog || m.To == 0
		if m.Missed {
			continue
		}
		status := c.directness(m)
		if status == Counted {
			pins.add(direction{g.nodes[m.From], g.nodes[m.To]}, m)
			status = g.add(m, watched[originOf(m)])
		}
		if status != Counted {
			c.Receptions[status]++
		}
	}
	c.Pins = pins.medians()
	for _, m := range typedReadings(c.Scene, c.Pins) {
		if status := g.add(m, false); status != Counted {
			c.Receptions[status]++
		}
	}
	for _, m := range missed {
		g.add(m, true)
	}
	return g.spots
}

// add puts a frame into its spot, or says why it has none.
func (g *gatherer) add(m *model.Measurement, watched bool) Status {
	d := direction{g.nodes[m.From], g.nodes[m.To]}
	if m.From == 0 || d.from == nil || d.to == nil {
		return Unplaced
	}
	fromAt, toAt := m.FromAt.Else(d.from.Position), m.ToAt.Else(d.to.Position)
	switch {
	case !fromAt.Set || !toAt.Set:
		return Unplaced
	case d.from == d.to:
		return TooClose
	case geo.DistanceM(fromAt.Value, toAt.Value) < 2*spotM:
		return whyClose(d, m)
	}
	key := spotKey{d, squareOf(fromAt.Value, spotM), squareOf(toAt.Value, spotM)}
	s := g.found[key]
	if s == nil {
		s = &spot{direction: d, first: m}
		g.found[key], g.spots = s, append(g.spots, s)
	}
	s.watched = s.watched || watched
	if m.Missed {
		s.misses++
	} else {
		s.receptions = append(s.receptions, m)
	}
	return Counted
}

// whyClose tells ends that were side by side from those that only share a coarse cell.
func whyClose(d direction, m *model.Measurement) Status {
	if max(standing(d.from, m.FromAt).UncertaintyM(), standing(d.to, m.ToAt).UncertaintyM()) > 2*spotM {
		return Coarse
	}
	return TooClose
}

// nodesByID has the logs' receiver under zero.
func (c *Comparison) nodesByID() map[model.NodeID]*model.Node {
	nodes := make(map[model.NodeID]*model.Node, len(c.Scene.Nodes)+1)
	for _, n := range c.Scene.Nodes {
		nodes[n.ID] = n
	}
	nodes[0] = c.Options.Receiver.In(c.Scene)
	return nodes
}

// UnprovenLogs lists the sources that cannot prove that a reception was direct.
func UnprovenLogs(scene *model.Scene) (names []string) {
	for i := range scene.Measured {
		m := &scene.Measured[i]
		if !m.Missed && !m.HopsAway.Set && !slices.Contains(names, m.Source) {
			names = append(names, m.Source)
		}
	}
	return names
}

func (c *Comparison) directness(m *model.Measurement) Status {
	switch {
	case m.HopsAway.Value > 0:
		return Relayed
	case !m.HopsAway.Set && !slices.Contains(c.Options.Vouched, m.Source):
		return Unproven
	}
	return Counted
}

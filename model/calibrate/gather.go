package calibrate

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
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

// spot is the receptions that become one Point.
type spot struct {
	direction
	receptions []*model.Measurement
}

// gather groups the direct receptions by spot, counts those that cannot be predicted, and finds the pins.
func (c *Comparison) gather() (spots []*spot) {
	type key struct {
		direction
		fromAt, toAt square
	}
	nodes, found := c.nodesByID(), map[key]*spot{}
	var pins pinner
	for i := range c.Scene.Measured {
		m := &c.Scene.Measured[i]
		if status := c.directness(m); status != Counted {
			c.Receptions[status]++
			continue
		}
		d := direction{nodes[m.From], nodes[m.To]}
		if m.From == 0 || d.from == nil || d.to == nil {
			c.Receptions[Unplaced]++
			continue
		}
		pins.add(d, m)
		switch fromAt, toAt := m.FromAt.Else(d.from.Position), m.ToAt.Else(d.to.Position); {
		case !fromAt.Set || !toAt.Set:
			c.Receptions[Unplaced]++
		case d.from == d.to:
			c.Receptions[TooClose]++
		case geo.DistanceM(fromAt.Value, toAt.Value) < 2*spotM:
			c.Receptions[whyClose(d, m)]++
		default:
			k := key{d, squareOf(fromAt.Value, spotM), squareOf(toAt.Value, spotM)}
			if found[k] == nil {
				found[k] = &spot{direction: d}
				spots = append(spots, found[k])
			}
			found[k].receptions = append(found[k].receptions, m)
		}
	}
	c.Pins = pins.medians()
	return spots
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
	receiver := c.Options.Receiver
	if nodes[0] = nodes[receiver.Node]; nodes[0] == nil {
		nodes[0] = model.NewNode(0, i18n.T("Log's radio"))
		nodes[0].HeightM, nodes[0].Placement = receiver.HeightM, receiver.Placement
	}
	return nodes
}

// directness also notes what the user can be asked about a measurement's source.
func (c *Comparison) directness(m *model.Measurement) Status {
	c.HasLog = c.HasLog || m.To == 0
	if !m.HopsAway.Set && !slices.Contains(c.Unproven, m.Source) {
		c.Unproven = append(c.Unproven, m.Source)
	}
	switch {
	case m.HopsAway.Value > 0:
		return Relayed
	case !m.HopsAway.Set && !slices.Contains(c.Options.Vouched, m.Source):
		return Unproven
	}
	return Counted
}

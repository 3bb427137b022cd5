package calibrate

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/stats"
)

// pinner collects the SNRs of each direction between two nodes of the scene.
type pinner struct {
	order  []direction
	snrsDB map[direction][]float64
}

// add takes a reception unless it was made elsewhere than its nodes now stand.
func (p *pinner) add(d direction, m *model.Measurement) {
	if d.from == nil || d.to == nil || d.from.ID == 0 || d.to.ID == 0 {
		return
	}
	if d.from == d.to || away(d.from, m.FromAt) || away(d.to, m.ToAt) {
		return
	}
	if p.snrsDB == nil {
		p.snrsDB = map[direction][]float64{}
	}
	if p.snrsDB[d] == nil {
		p.order = append(p.order, d)
	}
	p.snrsDB[d] = append(p.snrsDB[d], m.SNRDB)
}

func away(n *model.Node, at model.Opt[orb.Point]) bool {
	return at.Set && (!n.Position.Set || geo.DistanceM(n.Position.Value, at.Value) > 2*spotM)
}

func (p *pinner) medians() []model.Pin {
	pins := make([]model.Pin, len(p.order))
	for i, d := range p.order {
		pins[i] = model.Pin{From: d.from.ID, To: d.to.ID, SNRDB: stats.Quantile(p.snrsDB[d], 0.5)}
	}
	return pins
}

// PinsBetween returns the measured directions of one link: none, one or both.
func (c *Comparison) PinsBetween(a, b model.NodeID) (pins []model.Pin) {
	for _, pin := range c.Pins {
		if pin.From == a && pin.To == b || pin.From == b && pin.To == a {
			pins = append(pins, pin)
		}
	}
	return pins
}

// typedReadings returns a reception for each pin in force that does not just repeat the measurements.
func typedReadings(scene *model.Scene, medians []model.Pin) (readings []*model.Measurement) {
	known := make(map[model.Pin]bool, len(medians))
	for _, pin := range medians {
		known[pin] = true
	}
	for _, pin := range scene.PinStates() {
		if pin.Lapse == model.PinHolds && !known[model.Pin{From: pin.From, To: pin.To, SNRDB: pin.SNRDB}] {
			readings = append(readings, &model.Measurement{From: pin.From, To: pin.To, SNRDB: pin.NowDB})
		}
	}
	return readings
}

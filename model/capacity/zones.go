package capacity

import (
	"context"
	"math"

	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/work"
)

// Zones is the fastest rung that a new member would have at each place around a coordinator.
type Zones struct {
	coverage.Grid
	HeightM, RadiusM float64
	Rungs            []int8 // row by row; the unreachable rung beyond the radius
}

// UnknownRung stands for a place that missing terrain hides.
const UnknownRung = -1

// Zones maps the rungs of a generic device outdoors at a height, out to a little beyond the
// farthest reachable member. The study must be of a scene.
func (s *Study) Zones(ctx context.Context, heightM float64, progress work.Progress) (*Zones, error) {
	const leastM, mostM, beyond, cellsAcross = 5000, 150_000, 1.3, 500
	hub, radiusM := s.Cell.hub, float64(leastM)
	for _, m := range s.Cell.Nodes {
		if s.Ladder.Reaches(s.Ladder.Rung(m.SNRDB)) {
			radiusM = min(max(radiusM, beyond*m.DistanceM), mostM)
		}
	}
	grid := coverage.NewGrid(geo.Pad(hub.At.Bound(), radiusM), 2*radiusM/cellsAcross)
	field, err := coverage.Trace(ctx, hub, grid, radiusM, coverage.Receiver{HeightM: heightM}, progress)
	if err != nil {
		return nil, err
	}
	newcomer := s.Cell.scene.Resolve(model.NewNode(0, "").With(func(n *model.Node) { n.Radio = hub.Node.Radio }))
	marginToSNR := s.Cell.inStudyBandwidth(hub.Tuning.SNRFloorDB(), hub)
	zones := &Zones{Grid: field.Grid, HeightM: heightM, RadiusM: radiusM, Rungs: make([]int8, len(field.RSSIDBm))}
	for i, rssi := range field.RSSIDBm {
		zones.Rungs[i] = UnknownRung
		if !math.IsNaN(float64(rssi)) {
			zones.Rungs[i] = int8(s.Ladder.Rung(field.TwoWayMarginDB(float64(rssi), &newcomer) + marginToSNR))
		}
	}
	return zones, nil
}

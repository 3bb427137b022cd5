package coverage

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/terrain"
)

var plainCentre = geo.At(45, 10)

func plain() *terrain.Map {
	return terrain.FromFunc(geo.Pad(plainCentre.Bound(), 20_000), 200, func(orb.Point) float64 { return 100 })
}

// steep is a classic scene whose range is easy to work out: 135.5 dB at 1 km, and 40 dB more for each tenfold.
func steep(nodes ...*model.Node) *model.Scene {
	return sceneOf(nodes...).With(func(s *model.Scene) {
		s.Model, s.Exponent, s.ReferenceLossDB = model.ClassicModel, model.Some(4.0), model.Some(15.5)
	})
}

func valueAt(m *Map, p orb.Point) float32 {
	cell, _ := m.Cell(p)
	value, _ := m.Value(m.Index(cell))
	return value
}

func TestAreaCovered(t *testing.T) {
	// 22 dBm + 2 dBi + 131.5 dB of sensitivity allow 155.5 dB: 15.5 + 40·log(3162 m).
	for name, c := range map[string]struct {
		rangeKm float64
		change  func(*Request)
	}{
		"outdoors":       {3.162, func(*Request) {}},
		"in a vehicle":   {2.113, func(r *Request) { r.Placement = model.InVehicle }},
		"two-way":        {3.162, func(r *Request) { r.Quantity = TwoWay }},
		"weak handheld":  {1.778, func(r *Request) { r.Quantity, r.TxPowerDBm = TwoWay, model.Some(12.0) }},
		"only listening": {3.162, func(r *Request) { r.Quantity, r.TxPowerDBm = Margin, model.Some(12.0) }},
	} {
		m := calculate(t, steep(nodeAt(1, plainCentre, 200)), plain(), 5000, func(r *Request) {
			r.Receiver.HeightM, r.CellM = 200, 60
			c.change(r)
		})
		if want := math.Pi * c.rangeKm * c.rangeKm; math.Abs(m.CoveredKm2/want-1) > 0.01 {
			t.Errorf("%s: %.2f km², want %.2f", name, m.CoveredKm2, want)
		}
	}
}

func TestQuantitiesOfSeveralNodes(t *testing.T) {
	east := func(distanceM float64) orb.Point { return geo.Destination(plainCentre, 90, distanceM) }
	scene := steep(nodeAt(1, plainCentre, 200), nodeAt(2, east(5000), 200), nodeAt(3, east(1000), 200).With(func(n *model.Node) { n.Enabled = false }))
	places := []orb.Point{east(-1000), east(2200), east(4000), east(9000)}
	var earlier *Map
	for quantity, want := range map[Quantity][]float32{
		Signal: {-111.5, -125.2, -111.5, -135.6}, Margin: {20, 6.3, 20, -4.1}, BestServer: {1, 1, 2, 0}, NodesHeard: {1, 2, 1, 0},
	} {
		m, err := Calculate(t.Context(), scene, plain(), Request{Quantity: quantity, RadiusM: 6000, Receiver: Receiver{HeightM: 200}, CellM: 40}, earlier, nil)
		if err != nil {
			t.Fatal(err)
		}
		for i, p := range places {
			if got := valueAt(m, p); math.Abs(float64(got-want[i])) > 0.4 {
				t.Errorf("%v at place %d: %.1f, want %.1f", quantity, i, got, want[i])
			}
		}
		drawnKm2 := 0.0
		for _, class := range m.Classes {
			if class.From >= 0 || quantity == Signal {
				drawnKm2 += class.AreaKm2
			}
		}
		if math.Abs(drawnKm2-m.CoveredKm2) > 1e-6 {
			t.Errorf("%v: the legend adds up to %.3f km² of %.3f", quantity, drawnKm2, m.CoveredKm2)
		}
		earlier = m
	}
}

func TestTurningAYagiChangesTheLinkAndTheMap(t *testing.T) {
	peer := nodeAt(2, geo.Destination(midHills, 0, 3000), 2)
	var cellDBm, linkDBm [2]float64
	for i, azimuthDeg := range []float64{0, 120} {
		yagi := nodeAt(1, midHills, 10)
		yagi.Antenna = model.Antenna{Kind: model.Yagi, AzimuthDeg: azimuthDeg, BeamwidthDeg: model.Some(30.0)}
		d, err := link.Examine(sceneOf(yagi), hills, yagi, peer)
		if err != nil {
			t.Fatal(err)
		}
		cellDBm[i], linkDBm[i] = float64(valueAt(calculate(t, sceneOf(yagi), hills, 4000, nil), peer.Position.Value)), d.Reverse.RSSIDBm
	}
	if math.Abs(cellDBm[0]-cellDBm[1]-18) > 0.01 || math.Abs(linkDBm[0]-linkDBm[1]-18) > 0.01 {
		t.Errorf("cell %v, link %v; both should fall by the front-to-back ratio", cellDBm, linkDBm)
	}
}

func TestOnlyChangedNodesAreTracedAgain(t *testing.T) {
	scene := sceneOf(nodeAt(1, midHills, 10), nodeAt(2, geo.At(36.62, -84.22), 10))
	first := calculate(t, scene, hills, 3000, nil)
	for name, c := range map[string]struct {
		change func(*model.Node)
		traced bool
	}{
		"move":   {func(n *model.Node) { n.Position.Value = geo.At(36.55, -84.3) }, true},
		"power":  {func(n *model.Node) { n.TxPowerDBm = model.Some(10.0) }, true},
		"yagi":   {func(n *model.Node) { n.Antenna.Kind = model.Yagi }, true},
		"preset": {func(n *model.Node) { n.Radio.Preset = model.Some(lora.ShortFast) }, false},
	} {
		changed := scene.Update([]model.NodeID{2}, c.change)
		got, err := Calculate(t.Context(), changed, hills, first.Request, first, nil)
		if err != nil {
			t.Fatal(err)
		}
		kept := func(id model.NodeID) bool { return &keptSignal(got, id)[0] == &keptSignal(first, id)[0] }
		if want := calculate(t, changed, hills, 3000, nil); !slices.Equal(got.best, want.best) || !slices.Equal(got.marks, want.marks) {
			t.Errorf("%s: the updated map differs from a fresh one", name)
		}
		if !kept(1) || kept(2) == c.traced {
			t.Errorf("%s: kept %v and %v", name, kept(1), kept(2))
		}
	}
}

func TestABudgetCoarsensTheCells(t *testing.T) {
	scene := sceneOf(nodeAt(1, midHills, 10))
	sharp, coarse := calculate(t, scene, hills, 12_000, nil), calculate(t, scene, hills, 12_000, func(r *Request) { r.Budget = 5000 })
	// A 3″ cell here is 92.7 by 74.4 m.
	if want := math.Pi * 12_000 * 12_000 / (92.66 * 74.39); math.Abs(float64(sharp.Cells)/want-1) > 0.002 {
		t.Errorf("%d cells, want %.0f", sharp.Cells, want)
	}
	if coarse.Cells > 5000 || coarse.Cells < 2500 || math.Abs(coarse.CoveredKm2/sharp.CoveredKm2-1) > 0.1 {
		t.Errorf("%d coarse cells cover %.1f km², and sharp ones %.1f", coarse.Cells, coarse.CoveredKm2, sharp.CoveredKm2)
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	here := nodeAt(1, midHills, 10)
	for cause, r := range map[string]Request{
		"no node is switched on": {RadiusM: 1000},
		"has no position":        {RadiusM: 1000, Nodes: []*model.Node{model.NewNode(2, "Lost")}},
		"more than zero":         {Nodes: []*model.Node{here}},
		"at most 500":            {RadiusM: 501_000, Nodes: []*model.Node{here}},
		"beyond latitude":        {RadiusM: 30_000, Nodes: []*model.Node{nodeAt(2, geo.At(-89, 0), 2)}},
		"choose larger cells":    {RadiusM: 30_000, CellM: 2, Nodes: []*model.Node{here}},
		"no wider than":          {RadiusM: 1000, CellM: 2000, Nodes: []*model.Node{here}},
		"receiver's height":      {RadiusM: 1000, Receiver: Receiver{HeightM: math.NaN()}, Nodes: []*model.Node{here}},
		"too far apart":          {RadiusM: 1000, Nodes: []*model.Node{here, nodeAt(2, geo.At(-30, 30), 2)}},
	} {
		if _, err := Calculate(t.Context(), sceneOf(), hills, r, nil, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

// On the plain the margin is 20 dB at 1 km and falls by 40 dB a decade: to 10 dB at 1.78 km, and to 0 at 3.16 km.
func TestTheChanceAndTheSolidAreaFollowTheMargin(t *testing.T) {
	request := Request{Quantity: Chance, RadiusM: 4000, Receiver: Receiver{HeightM: 200}, CellM: 20}
	m, err := Calculate(t.Context(), steep(nodeAt(1, plainCentre, 200)), plain(), request, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	const phiOf20Over11 = 0.9655
	if got := valueAt(m, geo.Destination(plainCentre, 90, 1000)); math.Abs(float64(got)-phiOf20Over11) > 0.005 {
		t.Errorf("the chance at 1 km is %v", got)
	}
	if want := math.Pi * 1.78 * 1.78; math.Abs(m.SolidKm2/want-1) > 0.03 || math.Abs(m.Classes[0].AreaKm2/want-1) > 0.03 {
		t.Errorf("%.2f km² are solid and %.2f in the best class, want %.2f", m.SolidKm2, m.Classes[0].AreaKm2, want)
	}
}

func TestReachHoldsTheCoverageAndLittleMore(t *testing.T) {
	ground := terrain.FromFunc(geo.Pad(plainCentre.Bound(), 40_000), 200, func(orb.Point) float64 { return 0 })
	for gainDBi, wantM := range map[float64]float64{0: 5e3, 30: 20e3, 40: 40e3} { // it ends at 3.2, 17.8 and 31.6 km
		n := nodeAt(1, plainCentre, 1000)
		scene := steep(n).With(func(s *model.Scene) { s.LossOffsetDB = -gainDBi })
		got, err := Reach(t.Context(), scene, ground, Request{Receiver: Receiver{HeightM: 1000}})
		if err != nil || got != wantM {
			t.Errorf("with %v dB more the radius is %v, want %v: %v", gainDBi, got, wantM, err)
		}
	}
}

func keptSignal(m *Map, id model.NodeID) []float32 {
	for _, g := range m.kept {
		if g.Site.Node.ID == id {
			return g.RSSIDBm
		}
	}
	return nil
}

func TestTheBuildingBehindABalconyShadesTheLinkAndTheMap(t *testing.T) {
	peer := nodeAt(2, geo.Destination(midHills, 0, 3000), 2)
	var cellDBm, linkDBm []float64
	for _, facingDeg := range []model.Opt[float64]{{}, model.Some(30.0), model.Some(180.0)} {
		home := nodeAt(1, midHills, 25.5)
		home.FacingDeg = facingDeg
		d, err := link.Examine(sceneOf(home), hills, home, peer)
		if err != nil {
			t.Fatal(err)
		}
		cellDBm = append(cellDBm, float64(valueAt(calculate(t, sceneOf(home), hills, 4000, nil), peer.Position.Value)))
		linkDBm = append(linkDBm, d.Reverse.RSSIDBm)
	}
	for _, dBm := range [][]float64{cellDBm, linkDBm} {
		if dBm[1] != dBm[0] || math.Abs(dBm[0]-dBm[2]-20) > 0.01 {
			t.Errorf("with no facing, facing the peer and facing away: %v; only the last should be 20 dB down", dBm)
		}
	}
}

package whatif

import (
	"cmp"
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/graph"
	"meshplan/model/link"
	"meshplan/model/work"
)

// Sides is what a variant does that no run shows.
type Sides struct {
	// Where a handheld has a link both ways with a relay of the main mesh. Absent if the variant leaves
	// that alone, or the terrain is missing.
	HandheldKm2Before, HandheldKm2After model.Opt[float64]

	Exposed  []*model.Node // that muting makes single points of failure
	Weakened []*model.Node // that no longer do what the lab's Needs ask of them

	Retunes bool // it moves the mesh to another preset
	// Imported nodes that are switched off, and that the mesh can no longer talk with, or now can.
	NeighboursLost, NeighboursWon []*model.Node
}

func (s Sides) bonus(nodes int) (bonus float64) {
	if before, after := s.HandheldKm2Before.Value, s.HandheldKm2After.Value; before > 0 && after > 0 {
		bonus += doublingPrice * math.Log2(after/before)
	}
	if s.Retunes {
		lost, won := len(s.NeighboursLost), len(s.NeighboursWon)
		bonus += neighboursPrice*float64(won-lost)/float64(nodes+won+lost) - leavingPrice
	}
	return bonus
}

// sideMeter keeps what is measured once of the baseline.
type sideMeter struct {
	handhelds  *coverage.Map // nil without terrain
	cellM      float64
	neighbours []*link.Site // found when a variant first needs them
}

// Weigh measures the sides of a version, and gives it the Bonus that they earn.
func (l *Lab) Weigh(ctx context.Context, t *Trial) (s Sides, err error) {
	const cells = 150_000 // for all nodes together, which gives an area to a percent or two
	before, after := l.Baseline.Graph, t.Graph
	if s.Weakened, err = l.weakened(ctx, after); err != nil {
		return s, err
	}
	s.Retunes = retuned(before.Table, after.Table)
	if !s.Retunes && slices.Equal(model.IDs(Servers(before)), model.IDs(Servers(after))) {
		return s, nil
	}
	if l.sides == nil {
		m := &sideMeter{cellM: handheldCellM(len(before.Sites), cells), neighbours: neighbours(before.Table)}
		if m.handhelds, err = handhelds(ctx, before, m.cellM, nil, nil); err != nil {
			return s, err
		}
		l.sides = m
	}
	if was := l.sides.handhelds; was != nil {
		is, err := handhelds(ctx, after, l.sides.cellM, was, nil)
		if err != nil {
			return s, err
		}
		if is != nil {
			s.HandheldKm2Before, s.HandheldKm2After = model.Some(was.CoveredKm2), model.Some(is.CoveredKm2)
		}
	}
	if s.Retunes {
		s.NeighboursLost, s.NeighboursWon = contactChanges(l.sides.neighbours, before.Table, after.Table)
	} else if s.Exposed, err = Exposed(ctx, before, after); err != nil {
		return s, err
	}
	t.Bonus = s.bonus(len(before.Sites))
	return s, nil
}

// retuned reports whether most nodes no longer hear what they did.
func retuned(before, after *link.Table) bool {
	moved := 0
	for _, site := range before.Sites {
		if place, kept := after.Index(site.Node.ID); kept && !after.Sites[place].Tuning.Hears(site.Tuning) {
			moved++
		}
	}
	return 2*moved > len(before.Sites)
}

// Servers are the nodes through which a handheld reaches the mesh: the relays of the main group.
func Servers(g *graph.Graph) []*model.Node { return g.Nodes(serverPlaces(g)) }

func serverPlaces(g *graph.Graph) []int {
	return slices.DeleteFunc(slices.Clone(g.Main()), func(place int) bool { return !g.Relays(place) })
}

// handheldCellM is the size of cell at which so many cells cover all that some nodes reach.
func handheldCellM(nodes, cells int) float64 {
	const fewestPerRadius = 8
	radiusM := coverage.DefaultRequest().RadiusM
	return min(radiusM*math.Sqrt(math.Pi*float64(nodes)/float64(cells)), radiusM/fewestPerRadius)
}

// handhelds maps the two-way margin of a handheld with the Servers. It is nil if none stands on known terrain.
func handhelds(ctx context.Context, g *graph.Graph, cellM float64, earlier *coverage.Map, progress work.Progress) (*coverage.Map, error) {
	request, table := coverage.DefaultRequest(), g.Table
	request.Quantity, request.CellM = coverage.TwoWay, cellM
	request.Nodes = slices.DeleteFunc(Servers(g), func(n *model.Node) bool {
		_, known := table.Ground.HeightM(n.Position.Value)
		return !known || math.Abs(n.Position.Value.Lat()) > coverage.MaxLatitudeDeg-1
	})
	if len(request.Nodes) == 0 {
		return nil, nil
	}
	return coverage.Calculate(ctx, table.Scene, table.Ground, request, earlier, progress)
}

// neighbours returns the nearest of the nodes that are switched off and came with a preset of their own.
func neighbours(table *link.Table) (sites []*link.Site) {
	const most = 300
	nodes := slices.DeleteFunc(slices.Clone(table.Scene.Nodes), func(n *model.Node) bool {
		return n.Enabled || !n.Position.Set || n.Source == nil || !n.Radio.Preset.Set && !n.IsAssumed("preset")
	})
	middle := geo.Bound(model.Positions(table.Scene.Active())).Center()
	distanceM := make(map[*model.Node]float64, len(nodes))
	for _, n := range nodes {
		distanceM[n] = geo.DistanceM(middle, n.Position.Value)
	}
	slices.SortStableFunc(nodes, func(a, b *model.Node) int { return cmp.Compare(distanceM[a], distanceM[b]) })
	for _, n := range nodes[:min(len(nodes), most)] {
		sites = append(sites, link.NewSite(table.Scene, table.Ground, n))
	}
	return sites
}

func contactChanges(neighbours []*link.Site, before, after *link.Table) (lost, won []*model.Node) {
	var tracer link.Tracer
	for _, neighbour := range neighbours {
		switch was, is := inContact(&tracer, neighbour, before), inContact(&tracer, neighbour, after); {
		case was && !is:
			lost = append(lost, neighbour.Node)
		case is && !was:
			won = append(won, neighbour.Node)
		}
	}
	return lost, won
}

// inContact reports whether a neighbour has a link both ways with one of the nodes nearest to it.
func inContact(tracer *link.Tracer, neighbour *link.Site, table *link.Table) bool {
	const nearest = 10
	sites := slices.DeleteFunc(slices.Clone(table.Sites), func(s *link.Site) bool { return !s.Tuning.Hears(neighbour.Tuning) })
	distanceM := make(map[*link.Site]float64, len(sites))
	for _, s := range sites {
		distanceM[s] = geo.DistanceM(s.At, neighbour.At)
	}
	slices.SortStableFunc(sites, func(a, b *link.Site) int { return cmp.Compare(distanceM[a], distanceM[b]) })
	return slices.ContainsFunc(sites[:min(len(sites), nearest)], func(s *link.Site) bool { return tracer.MarginDB(s, neighbour) >= 0 })
}

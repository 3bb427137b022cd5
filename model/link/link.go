package link

import (
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Link is a pair of sites with the chief figures of its path.
type Link struct {
	Pair
	DistanceM     float64
	LossDB        float64
	DiffractionDB float64
	LineOfSight   bool    // between the antennas, over bare ground and the earth's curve; see Sight
	ResolutionM   float64 // of the coarsest terrain on the way; zero without any
}

// Sight is LineOfSight, where enough of the ground is known to tell.
func (l *Link) Sight() model.Opt[bool] {
	return model.Opt[bool]{Value: l.LineOfSight, Set: l.Terrain == Complete || l.Terrain == Partial && !l.LineOfSight}
}

// Link calculates both directions between two sites of one scene, pins included.
func (t *Tracer) Link(a, b *Site) Link {
	var forwardPin, reversePin model.Opt[float64]
	if !a.trial && !b.trial {
		forwardPin, reversePin = a.scene.PinnedSNR(a.Node.ID, b.Node.ID), a.scene.PinnedSNR(b.Node.ID, a.Node.ID)
	}
	return t.link(a, b, forwardPin, reversePin)
}

func (t *Tracer) link(a, b *Site, forwardPin, reversePin model.Opt[float64]) Link {
	path := t.Path(a, b)
	resolutionM := t.samples.CoarsestM
	forward, reverse := signal(a, b, rssiDBm(a, b, path.LossDB), forwardPin), signal(b, a, rssiDBm(b, a, path.LossDB), reversePin)
	return Link{
		Pair:      Pair{A: a, B: b, Forward: forward.over(path.Terrain), Reverse: reverse.over(path.Terrain), Terrain: path.Terrain},
		DistanceM: path.DistanceM, LossDB: path.LossDB, DiffractionDB: path.DiffractionDB,
		ResolutionM: resolutionM, LineOfSight: t.inSight(a, b),
	}
}

// EachLink visits the usable links, which may be one-way, in the order of their ends. A dense mesh
// has millions, so only a batch of them is held at a time. An error from visit ends the walk.
func (t *Table) EachLink(ctx context.Context, visit func(Link) error) error {
	partners := make([][]int32, len(t.Sites))
	for p := range t.Pairs(0) {
		a := t.index[p.A.Node.ID]
		partners[a] = append(partners[a], int32(t.index[p.B.Node.ID]))
	}
	const batch = 2048
	var ends [][2]int
	var links []Link
	for a, others := range partners {
		for _, b := range others {
			ends = append(ends, [2]int{a, int(b)})
		}
		if len(ends) < batch && a < len(partners)-1 {
			continue
		}
		links = slices.Grow(links[:0], len(ends))[:len(ends)]
		err := work.EachWith(ctx, len(links), nil, func(tracer *Tracer, i int) error {
			a, b := ends[i][0], ends[i][1]
			links[i] = tracer.link(t.Sites[a], t.Sites[b], t.pin(a, b), t.pin(b, a))
			return nil
		})
		for i := 0; err == nil && i < len(links); i++ {
			err = visit(links[i])
		}
		if err != nil {
			return err
		}
		ends = ends[:0]
	}
	return nil
}

// Detail is everything that there is to say about a link.
type Detail struct {
	Link
	BearingDeg, BackBearingDeg float64 // from A to B, and from B to A
	FrequencyMHz               float64
	Profile                    Profile

	// Terms are what each kind of model makes of the path, before calibration. Tx is A.
	Terms map[model.PropagationModel]propagation.Terms
}

// Examine details the link between any two nodes that have positions, switched on or not.
func Examine(scene *model.Scene, ground *terrain.Map, a, b *model.Node) (*Detail, error) {
	for _, n := range []*model.Node{a, b} {
		if !n.Position.Set {
			return nil, i18n.Errorf("%s has no position, so it has no links", n.Label())
		}
	}
	if a == b {
		return nil, i18n.Errorf("a link needs two different nodes")
	}
	return Between(NewSite(scene, ground, a), NewSite(scene, ground, b)), nil
}

// Between details the link between two sites of one scene, which may be trial sites.
func Between(a, b *Site) *Detail {
	var t Tracer
	d := &Detail{
		Link: t.Link(a, b), FrequencyMHz: frequencyMHz(a, b),
		BearingDeg: geo.BearingDeg(a.At, b.At), BackBearingDeg: geo.BearingDeg(b.At, a.At),
	}
	d.Terms = map[model.PropagationModel]propagation.Terms{}
	for _, kind := range model.PropagationModels {
		d.Terms[kind] = t.explain(kind, a, b)
	}
	d.Profile = t.profile(d)
	return d
}

// Scene is the scene that the link was calculated in.
func (d *Detail) Scene() *model.Scene { return d.A.scene }

package siting

import (
	"math"

	"meshplan/model/geo"
	"meshplan/model/link"
)

// Unjudged is the score of a site that cannot be used, or whose terrain is not known.
var Unjudged = math.Inf(-1)

// MarginDB is the margin of the weaker direction. A path with gaps in its terrain is Unjudged: the
// hill that blocks it may be in the gap, and a search would seek out just such paths.
func MarginDB(t *link.Tracer, a, b *link.Site) float64 {
	path := t.Path(a, b)
	if path.Terrain != link.Complete {
		return Unjudged
	}
	return weakerDB(a, b, path)
}

func weakerDB(a, b *link.Site, path link.Path) float64 {
	return min(link.Receive(a, b, path.LossDB).MarginDB, link.Receive(b, a, path.LossDB).MarginDB)
}

// Leg is a link that a proposal makes or changes.
type Leg struct {
	A, B     *link.Site
	MarginDB float64 // of the weaker direction, as calculated
	Terrain  link.Completeness
}

// NewLeg calculates the link between two sites.
func NewLeg(a, b *link.Site) Leg {
	path := new(link.Tracer).Path(a, b)
	return Leg{A: a, B: b, MarginDB: weakerDB(a, b, path), Terrain: path.Terrain}
}

// DistanceM is the length of the leg.
func (l Leg) DistanceM() float64 { return geo.DistanceM(l.A.At, l.B.At) }

// Detail is the leg's profile and budget.
func (l Leg) Detail() *link.Detail { return link.Between(l.A, l.B) }

// Chance is the odds that all of some legs work, the model's error on each being its own.
func Chance(legs ...Leg) float64 {
	chance := 1.0
	for _, leg := range legs {
		chance *= link.ChanceOf(leg.MarginDB)
	}
	return chance
}

// Strongest returns the index of the site that has the best link with one site, and that link's margin. The
// margin is Unjudged if there is none over known terrain.
func Strongest(t *link.Tracer, site *link.Site, others []*link.Site) (index int, marginDB float64) {
	marginDB = Unjudged
	for i, other := range others {
		if legDB := MarginDB(t, site, other); legDB > marginDB {
			index, marginDB = i, legDB
		}
	}
	return index, marginDB
}

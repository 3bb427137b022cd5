package siting

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/link"
)

// Nobody builds at the very point that a search names: a phone's position is out by ten metres or so, and so is
// the terrain. On steep ground a margin can fall by 30 dB over that distance, and a search for the greatest margin
// seeks out just such edges. So a site is judged by the worst that it has anywhere nearby.
const (
	// NearM is the radius of the circle in which a site is judged.
	NearM = 15
	// SteadyDB is the most that a steady site loses in that circle.
	SteadyDB = 6
)

// Rating is what a site achieves at one place.
type Rating struct {
	Score    float64 // in decibels; what a search makes as great as it can, or Unjudged
	MarginDB float64 // of the link that the site depends on
	Breaks   int     // links that work now and would not; fewer counts for more than any score
}

// ByMargin rates a place by one margin alone.
func ByMargin(marginDB float64) Rating { return Rating{Score: marginDB, MarginDB: marginDB} }

// Rate rates a site that is being tried at some place.
type Rate func(t *link.Tracer, trial *link.Site) Rating

// Candidate is a place that has been tried.
type Candidate struct {
	Site *link.Site
	Here Rating
	Near Rating // the worst found so far within NearM
}

// NewCandidate rates a site where it stands, and nowhere near it yet.
func NewCandidate(t *link.Tracer, site *link.Site, rate Rate) Candidate {
	here := rate(t, site)
	return Candidate{Site: site, Here: here, Near: here}
}

// LossDB is the most that the site has been found to lose nearby.
func (c Candidate) LossDB() float64 {
	return max(c.Here.MarginDB-c.Near.MarginDB, c.Here.Score-c.Near.Score)
}

// Steady reports whether the site survives being built a few metres off.
func (c Candidate) Steady() bool { return c.LossDB() <= SteadyDB }

// visit rates the site at a point near its own, and returns the margin there. Past the edge of the terrain nothing
// can be said against it.
func (c *Candidate) visit(t *link.Tracer, p orb.Point, rate Rate) (marginDB float64) {
	there := rate(t, c.Site.MovedTo(p))
	if there.Score == Unjudged {
		return math.Inf(1)
	}
	c.Near.Score = min(c.Near.Score, there.Score)
	c.Near.MarginDB = min(c.Near.MarginDB, there.MarginDB)
	return there.MarginDB
}

// Rim is the few points of the circle by which a site is judged quickly. The worst is mostly at the rim.
func Rim(centre orb.Point) []orb.Point { return geo.Ring(centre, NearM, 8) }

// Examined returns the candidate with the worst of its whole circle: of points about 4 m apart, and then of ever
// closer ones around the worst of those.
func (c Candidate) Examined(t *link.Tracer, rate Rate) Candidate {
	centre := c.Site.At
	worst, worstDB := centre, c.Here.MarginDB
	visit := func(points []orb.Point) {
		for _, p := range points {
			if offM := geo.DistanceM(centre, p); offM > NearM {
				p = geo.Between(centre, p, NearM/offM)
			}
			if marginDB := c.visit(t, p, rate); marginDB < worstDB {
				worst, worstDB = p, marginDB
			}
		}
	}
	for ring := 1; ring <= 3; ring++ {
		visit(geo.Ring(centre, NearM*float64(ring)/3, 8*ring))
	}
	for _, stepM := range []float64{2, 1} {
		visit(geo.Ring(worst, stepM, 6))
	}
	return c
}

// Examine rates a site where it stands and in its whole circle.
func Examine(t *link.Tracer, site *link.Site, rate Rate) Candidate {
	return NewCandidate(t, site, rate).Examined(t, rate)
}

// WithAll rates a place by its weakest link with some sites.
func WithAll(others ...*link.Site) Rate {
	return func(t *link.Tracer, trial *link.Site) Rating {
		weakestDB := math.Inf(1)
		for _, other := range others {
			weakestDB = min(weakestDB, MarginDB(t, other, trial))
		}
		return ByMargin(weakestDB)
	}
}

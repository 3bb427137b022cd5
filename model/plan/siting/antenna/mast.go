package antenna

import (
	"context"
	"slices"
	"sort"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Raise is whose mast changes.
type Raise uint8

// Either mast alone, with the other as it is, or both at one height.
const (
	RaiseA Raise = iota
	RaiseB
	RaiseBoth
)

// Raises lists every choice of masts.
var Raises = []Raise{RaiseA, RaiseB, RaiseBoth}

func (r Raise) String() string { return [...]string{"a", "b", "both"}[r] }

// Label is the choice for people.
func (r Raise) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("The first node's"), i18n.Msg("The second node's"), i18n.Msg("Both masts")}[r]
}

// Goal is what a mast should achieve.
type Goal uint8

// The goals. Sight and clearance are over the bare ground and the earth's curve, as in the profile.
const (
	LineOfSight Goal = iota
	FresnelClear
	EnoughMargin
)

// Goals lists every goal.
var Goals = []Goal{LineOfSight, FresnelClear, EnoughMargin}

func (g Goal) String() string { return [...]string{"sight", "fresnel", "margin"}[g] }

// Label is the goal for people.
func (g Goal) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Line of sight"), i18n.Msg("Fresnel zone"), i18n.Msg("Margin")}[g]
}

// TowerM is the height above which a relay is likely to be easier than a mast.
const TowerM = 50

// The margin is followed in whole decimetres, from lowestMastDm to model.MaxHeightM.
const (
	lowestMastDm  = 10
	highestMastDm = 10 * model.MaxHeightM
)

// buildableDm rounds a height up to one that is worth quoting: half metres up to 10 m, and then whole ones.
// The terrain is known no better.
func buildableDm(heightDm int) int {
	stepDm := 10
	if heightDm <= 100 {
		stepDm = 5
	}
	return (heightDm + stepDm - 1) / stepDm * stepDm
}

// Rung is a link with a mast of one height.
type Rung struct {
	HeightM, MarginDB float64
}

// Ladder is what raising one mast, or both, does to a link.
type Ladder struct {
	Rungs []Rung             // ever higher, and ever further apart
	Least [3]model.Opt[Rung] // by Goal, rounded up; absent if no height achieves it
}

// Masts is how high the antennas of a link need to be.
type Masts struct {
	Link     *link.Detail // as it is now
	WantedDB float64
	Ladders  [3]Ladder // by Raise
}

// FindMasts works out the margin of a link against the height of its masts.
func FindMasts(ctx context.Context, scene *model.Scene, ground *terrain.Map, a, b *model.Node, wantedDB float64) (*Masts, error) {
	site, peers, err := siting.WithPeers(scene, ground, a, []*model.Node{b})
	if err != nil {
		return nil, err
	}
	if err := siting.CheckTerrain(site, peers[0]); err != nil {
		return nil, err
	}
	m := &Masts{Link: link.Between(site, peers[0]), WantedDB: wantedDB}
	return m, work.EachWith(ctx, len(Raises), nil, func(t *link.Tracer, i int) error {
		m.Ladders[i] = m.ladder(t, Raises[i])
		return nil
	})
}

// Raised returns the ends of the link with a mast, or both, at a height.
func (m *Masts) Raised(raise Raise, heightM float64) (a, b *link.Site) {
	a, b = m.Link.A, m.Link.B
	if raise != RaiseB {
		a = a.RaisedTo(heightM)
	}
	if raise != RaiseA {
		b = b.RaisedTo(heightM)
	}
	return a, b
}

func (m *Masts) ladder(t *link.Tracer, raise Raise) (l Ladder) {
	rung := func(heightDm int) Rung {
		heightM := float64(heightDm) / 10
		return Rung{HeightM: heightM, MarginDB: t.MarginDB(m.Raised(raise, heightM))}
	}
	// The margin does not always grow with the height, so it is followed up from the ground.
	enoughBetween := func(belowDm, topDm int) model.Opt[Rung] {
		for dm := buildableDm(belowDm + 1); dm <= buildableDm(topDm); dm = buildableDm(dm + 1) {
			if r := rung(dm); r.MarginDB >= m.WantedDB {
				return model.Some(r)
			}
		}
		return model.Opt[Rung]{}
	}
	for belowDm := lowestMastDm - 1; belowDm < highestMastDm; {
		dm := min(belowDm+1+belowDm/100, highestMastDm)
		here := rung(dm)
		l.Rungs = append(l.Rungs, here)
		if here.MarginDB >= m.WantedDB && !l.Least[EnoughMargin].Set {
			l.Least[EnoughMargin] = enoughBetween(belowDm, dm)
		}
		belowDm = dm
	}
	for _, goal := range []Goal{LineOfSight, FresnelClear} {
		dm := lowestMastDm + sort.Search(highestMastDm-lowestMastDm+1, func(i int) bool {
			a, b := m.Raised(raise, float64(lowestMastDm+i)/10)
			return m.clears(goal, a.HeightM, b.HeightM)
		})
		if dm <= highestMastDm {
			l.Least[goal] = model.Some(rung(buildableDm(dm)))
		}
	}
	return l
}

// EnoughHeightM returns the least height, above its own and up to a limit, at which a site has a margin with another.
// Where none has, it is the least that comes close to the best there is. It finds none if the mast is at the limit.
func EnoughHeightM(t *link.Tracer, site, other *link.Site, wantedDB, tallestM float64) (heightM float64, found bool) {
	const closeDB = 0.1
	var rungs []Rung
	bestDB := siting.Unjudged
	for dm := buildableDm(int(10*site.HeightM) + 1); float64(dm) <= 10*tallestM; dm = buildableDm(dm + 1 + dm/50) {
		rung := Rung{HeightM: float64(dm) / 10}
		rung.MarginDB = t.MarginDB(site.RaisedTo(rung.HeightM), other)
		if rung.MarginDB >= wantedDB {
			return rung.HeightM, true
		}
		rungs, bestDB = append(rungs, rung), max(bestDB, rung.MarginDB)
	}
	for _, rung := range rungs {
		if rung.MarginDB >= bestDB-closeDB {
			return rung.HeightM, true
		}
	}
	return 0, false
}

// clears reports whether the ray between antennas of these heights keeps its distance from the ground.
func (m *Masts) clears(goal Goal, aM, bM float64) bool {
	points, zoneShare := m.Link.Profile.Points, 0.0
	if goal == FresnelClear {
		zoneShare = link.ClearShare
	}
	last := len(points) - 1
	return !slices.ContainsFunc(points[1:last], func(p link.ProfilePoint) bool {
		along := p.DistanceM / points[last].DistanceM
		liftM := (1-along)*(aM-m.Link.A.HeightM) + along*(bM-m.Link.B.HeightM)
		return p.ClearanceM()+liftM < zoneShare*p.FresnelM
	})
}

// NowDB is the calculated margin with the masts as they are.
func (m *Masts) NowDB() float64 { return siting.NewLeg(m.Link.A, m.Link.B).MarginDB }

// Met reports whether the masts achieve a goal as they are.
func (m *Masts) Met(goal Goal) bool {
	if goal == EnoughMargin {
		return m.NowDB() >= m.WantedDB
	}
	return m.clears(goal, m.Link.A.HeightM, m.Link.B.HeightM)
}

// Apply returns the scene with a mast, or both, at a height.
func (m *Masts) Apply(scene *model.Scene, raise Raise, heightM float64) (_ *model.Scene, err error) {
	for _, n := range [...][]*model.Node{{m.Link.A.Node}, {m.Link.B.Node}, {m.Link.A.Node, m.Link.B.Node}}[raise] {
		if scene, err = siting.Set(scene, n, "height_m", model.FormatNumber(heightM)); err != nil {
			return nil, err
		}
	}
	return scene, nil
}

// Easiest returns the choice that achieves a goal with the least mast added, if any achieves it.
// It never lowers one antenna to match the other.
func (m *Masts) Easiest(goal Goal) (easiest Raise, found bool) {
	var leastM float64
	for _, raise := range Raises {
		rung := m.Ladders[raise].Least[goal]
		a, b := m.Raised(raise, rung.Value.HeightM)
		upAM, upBM := a.HeightM-m.Link.A.HeightM, b.HeightM-m.Link.B.HeightM
		if rung.Set && (raise != RaiseBoth || min(upAM, upBM) > 0) && (!found || upAM+upBM < leastM) {
			easiest, leastM, found = raise, upAM+upBM, true
		}
	}
	return easiest, found
}

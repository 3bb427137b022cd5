package siting

import (
	"context"
	"slices"
	"sort"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan"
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
	site, peers, err := withPeers(scene, ground, a, []*model.Node{b})
	if err != nil {
		return nil, err
	}
	if err := checkTerrain(site, peers[0]); err != nil {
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
		return Rung{heightM, t.MarginDB(m.Raised(raise, heightM))}
	}
	// The margin does not always grow with the height, so it is followed up from the ground.
	for belowDm, dm := lowestMastDm-1, lowestMastDm; belowDm < highestMastDm; belowDm, dm = dm, min(dm+1+dm/100, highestMastDm) {
		here := rung(dm)
		l.Rungs = append(l.Rungs, here)
		for step := buildableDm(belowDm + 1); step <= buildableDm(dm) && here.MarginDB >= m.WantedDB && !l.Least[EnoughMargin].Set; step = buildableDm(step + 1) {
			if r := rung(step); r.MarginDB >= m.WantedDB {
				l.Least[EnoughMargin] = model.Some(r)
			}
		}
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
func (m *Masts) NowDB() float64 { return newLeg(m.Link.A, m.Link.B).MarginDB }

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
		if scene, err = set(scene, n, "height_m", model.FormatNumber(heightM)); err != nil {
			return nil, err
		}
	}
	return scene, nil
}

// GoalLabel is a goal for people.
func (m *Masts) GoalLabel(goal Goal) string {
	return [...]string{
		i18n.T("Line of sight"), i18n.T("%.0f %% of the Fresnel zone", 100*link.ClearShare), i18n.T("Margin of %s dB", i18n.Number(m.WantedDB, 1)),
	}[goal]
}

// RaiseLabel names the mast that changes.
func (m *Masts) RaiseLabel(raise Raise) string {
	return [...]string{m.Link.A.Node.Label(), m.Link.B.Node.Label(), i18n.T("Both masts")}[raise]
}

// Action words the change that Apply makes, briefly enough for a button.
func (m *Masts) Action(raise Raise, heightM float64) string {
	const longest = 16
	name := m.RaiseLabel(raise)
	if letters := []rune(name); len(letters) > longest {
		name = string(letters[:longest-1]) + "…"
	}
	return i18n.T("%s: set to %s", name, i18n.Height(heightM))
}

// Summary implements plan.Answer.
func (m *Masts) Summary() []string {
	a, b, wanted := m.Link.A, m.Link.B, decibels(m.WantedDB)
	now := i18n.T("With %s at %s and %s at %s, the margin is %s.", a.Node.Label(), i18n.Height(a.HeightM), b.Node.Label(), i18n.Height(b.HeightM), decibels(m.NowDB()))
	if m.Met(EnoughMargin) {
		return []string{now, i18n.T("No higher mast is needed for %s.", wanted)}
	}
	raise, found := m.Easiest(EnoughMargin)
	heightM := m.Ladders[raise].Least[EnoughMargin].Value.HeightM
	s := sentences{now}
	shortDB := m.WantedDB - m.NowDB()
	s.sayIf(shortDB < WorthClimbingDB, i18n.T("That is only %s short, which is less than the model can tell: test the link before you raise anything.", decibels(shortDB)))
	switch {
	case !found:
		return append(s, i18n.T("No mast of up to %s gives %s. Look for a relay instead.", i18n.Height(model.MaxHeightM), wanted))
	case raise == RaiseBoth:
		s = append(s, i18n.T("For %s, put both antennas at %s.", wanted, i18n.Height(heightM)))
	default:
		s = append(s, i18n.T("For %s, put the antenna of %s at %s.", wanted, m.RaiseLabel(raise), i18n.Height(heightM)))
	}
	s.sayIfMarginal(m.Ladders[raise].Least[EnoughMargin].Value.MarginDB)
	const towerM = 50
	s.sayIf(heightM > towerM, i18n.T("That takes a tower; a relay is likely to be easier."))
	return s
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

// Warnings implements plan.Answer.
func (m *Masts) Warnings() []string {
	var s sentences
	s.sayIf(m.Link.Terrain != link.Complete, m.Link.Terrain.Warning(m.Link.Scene().Model))
	for _, end := range []*link.Site{m.Link.A, m.Link.B} {
		s.sayIf(end.PlacementLossDB > 0 && !m.Met(EnoughMargin), i18n.T("%s loses %s to its placement at every height here. An antenna outdoors would not.", end.Node.Label(), decibels(end.PlacementLossDB)))
	}
	s.sayDoubts(m.Link.A, m.Link.B)
	s.sayPins(m.Link.A, m.Link.B)
	return s
}

// Assumptions implements Answer.
func (m *Masts) Assumptions() []string {
	return []string{i18n.T("Line of sight and the Fresnel zone are over bare ground. Heights are rounded up, and are no more exact than the terrain.")}
}

// Table implements plan.Answer. It has a row for each of the Goals.
func (m *Masts) Table() plan.Table {
	t := plan.Table{Header: []string{i18n.T("Least height for"), m.RaiseLabel(RaiseA), m.RaiseLabel(RaiseB), m.RaiseLabel(RaiseBoth)}}
	for _, goal := range Goals {
		row := []string{m.GoalLabel(goal)}
		for _, ladder := range m.Ladders {
			text := "—"
			if rung := ladder.Least[goal]; rung.Set {
				text = i18n.Height(rung.Value.HeightM)
			}
			row = append(row, text)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

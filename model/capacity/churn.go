package capacity

import "context"

// adapter holds the SFs that the two adaptive rules have committed to under one hysteresis.
type adapter struct {
	spared                       Ladder // the ladder with the hysteresis added to every need
	cell                         int
	links                        []uint8
	perCell, joinedCell, perLink outcome // summed over the ticks
}

func (s *schedule) newAdapter(members int, hysteresisDB float64) adapter {
	a := adapter{spared: append(Ladder{}, s.ladder...), cell: len(s.ladder), links: make([]uint8, members)}
	for i := range a.spared {
		a.spared[i].NeedDB += hysteresisDB
	}
	for i := range a.links {
		a.links[i] = uint8(len(s.ladder))
	}
	return a
}

// adapt commits to the SFs of one tick, and adds up what they carry.
func (a *adapter) adapt(s *schedule, cr *crowd, shot *snapshot) {
	ladder := s.ladder
	next := ladder.commit(a.cell, shot.fastest.slowest(ladder), a.spared.Rung(shot.worstDB))
	a.perCell.add(s.fixed(next, &shot.fastest))
	a.joinedCell.add(s.amongJoined(next, &shot.fastest))
	a.perCell.flips += float64(ladder.flips(a.cell, next))
	a.cell = next

	var held census
	flips := 0
	for i, was := range a.links {
		rung := ladder.commit(int(was), int(cr.rungs[i]), a.spared.Rung(cr.snrDB[i]))
		flips += ladder.flips(int(was), rung)
		held[rung]++
		a.links[i] = uint8(rung)
	}
	a.perLink.add(s.perLink(&held))
	a.perLink.flips += float64(flips) / float64(max(s.members, held.upTo(len(ladder)-1), 1))
}

// churn runs a scattered crowd through every tick, and writes the mean outcomes under each
// hysteresis. They all see the same signals. watch is called after each tick, and ends the
// run by returning false.
func (c *Cell) churn(plan schedule, cr *crowd, hysteresesDB []float64, means []outcomes, watch func([]adapter) bool) {
	outset := plan.look(cr.snrDB, cr.rungs)
	s := plan.enrol(&outset.fastest)
	adapters := make([]adapter, len(hysteresesDB))
	for i, h := range hysteresesDB {
		adapters[i] = s.newAdapter(c.Size(), h)
	}
	var static int
	var fastest census // both summed over the ticks, which is all that a fixed SF's mean depends on
	c.setOut(cr)
	for tick := range c.Ticks {
		c.advance(cr, tick)
		shot := s.look(cr.snrDB, cr.rungs)
		static += shot.static
		for rung, count := range shot.fastest {
			fastest[rung] += count
		}
		for i := range adapters {
			adapters[i].adapt(s, cr, &shot)
		}
		if !watch(adapters) {
			return
		}
	}
	summed := *s
	summed.ticks = float64(c.Ticks)
	staticMean, oracleMean := summed.uniform(s.static, static), summed.fixed(summed.oracle(&fastest), &fastest)
	for i, a := range adapters {
		rules := [ruleCount]outcome{
			Static: staticMean, PerCell: a.perCell.over(summed.ticks), PerLink: a.perLink.over(summed.ticks), Oracle: oracleMean,
		}
		means[i] = outcomes{rules: rules, joinedCell: a.joinedCell.over(summed.ticks), joined: s.joined}
	}
}

// Moment is the followed member at one tick.
type Moment struct {
	SNRDB, MeanDB float64 // with and without fading
	Link, Cell    int     // the rungs that per-link gives to it and per-cell to everyone
}

// history returns the followed member's ticks in the first run.
func (c *Cell) history(ctx context.Context) []Moment {
	var cr crowd
	c.scatter(&cr, 0)
	moments := make([]Moment, 0, c.Ticks)
	c.churn(c.schedule(), &cr, []float64{c.HysteresisDB}, make([]outcomes, 1), func(adapters []adapter) bool {
		a := &adapters[0]
		moments = append(moments, Moment{
			SNRDB: cr.snrDB[c.Followed], MeanDB: cr.people[c.Followed].meanDB, Link: int(a.links[c.Followed]), Cell: a.cell,
		})
		return ctx.Err() == nil
	})
	return moments
}

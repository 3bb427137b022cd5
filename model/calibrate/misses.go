package calibrate

// A log holds only what was heard, so near the limit of reception it holds only the lucky frames. The
// others are known in three ways: a survey records them, the numbers of a range test have gaps, or a track
// passes places where the sender was due and nothing came (walk.go). Each way gives a run of frames in the
// order that they were sent, and one rule then picks the misses that tell of the path.

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/stats"
)

// Misses counts the frames that were sent and not heard.
type Misses struct {
	Counted  int
	Collided int // one alone between two strong receptions, which says nothing about the path
	Unplaced int // in a gap during which the radio could have been anywhere
}

const (
	// strongDB is the margin at which fading hardly ever loses a frame.
	strongDB = 10
	// The frames of a gap are put on the straight line between its ends, unless the radio had time to stray
	// from it by more than this share of the path's length, which is worth about 3 dB.
	mostStray = 0.25
	// longestGap is the most frames in a row that are placed so.
	longestGap = 200
	// mostFilled bounds the memory that the gaps of all logs take.
	mostFilled = 500_000
)

// origin is one log of one sender by one receiver.
type origin struct {
	source   string
	from, to model.NodeID
}

func originOf(m *model.Measurement) origin { return origin{source: m.Source, from: m.From, to: m.To} }

// findMisses returns the misses that count, and the logs in which a miss would have shown.
func (c *Comparison) findMisses(frames []*model.Measurement, nodes map[model.NodeID]*model.Node) (missed []*model.Measurement, watched map[origin]bool) {
	unproven := func(m *model.Measurement) bool { return !m.Missed && c.directness(m) == Unproven }
	floorDB := func(sender model.NodeID) float64 { return c.Scene.Resolve(nodes[sender]).Tuning.SNRFloorDB() }

	watched = map[origin]bool{}
	walked := c.Options.Walk.frames(frames)
	// Misses without their receptions would be as one-sided as receptions without their misses.
	if len(walked) > 0 && !slices.ContainsFunc(walked, unproven) {
		for _, m := range walked {
			watched[originOf(m)] = true
		}
		missed = c.Misses.sift(walked, floorDB(c.Options.Walk.Sender))
	}
	for _, run := range runsOf(frames) {
		o := originOf(run[0])
		if nodes[o.from] == nil || nodes[o.to] == nil || slices.ContainsFunc(run, unproven) {
			continue
		}
		recorded := slices.ContainsFunc(run, func(m *model.Measurement) bool { return m.Missed })
		onTrack := watched[o]
		watched[o] = onTrack || recorded
		if !onTrack && numbered(run) {
			var unplaced int
			run, unplaced = fill(run, direction{nodes[o.from], nodes[o.to]}, mostFilled-len(missed))
			c.Misses.Unplaced += unplaced
			watched[o] = unplaced <= len(run)/4
		}
		missed = append(missed, c.Misses.sift(run, floorDB(o.from))...)
	}
	return missed, watched
}

// runsOf splits frames by their origin. Each run is in the order of its times, if it has them.
func runsOf(frames []*model.Measurement) (runs [][]*model.Measurement) {
	index := map[origin]int{}
	for _, m := range frames {
		i, known := index[originOf(m)]
		if !known {
			i = len(runs)
			index[originOf(m)], runs = i, append(runs, nil)
		}
		runs[i] = append(runs[i], m)
	}
	for _, run := range runs {
		if !slices.ContainsFunc(run, func(m *model.Measurement) bool { return m.Time.IsZero() }) {
			slices.SortStableFunc(run, func(a, b *model.Measurement) int { return a.Time.Compare(b.Time) })
		}
	}
	return runs
}

// numbered reports whether a run has sequence numbers that rise. They fall when the sender restarts, and
// far more often in a log that a spreadsheet has sorted by something else.
func numbered(run []*model.Measurement) bool {
	var last, rises, falls int
	for _, m := range run {
		switch {
		case m.Sequence == 0 || m.Missed:
			continue
		case last > 0 && m.Sequence > last:
			rises++
		case m.Sequence < last:
			falls++
		}
		last = m.Sequence
	}
	return rises > 3*falls
}

// fill returns a run with a miss for each number that it skips. A frame that came only through a relay
// was missed too, since its direct copy would have been the first to arrive.
func fill(run []*model.Measurement, ends direction, room int) (filled []*model.Measurement, unplaced int) {
	paceM := paceOf(run)
	var last *model.Measurement // with a number
	for _, m := range run {
		if m.Sequence == 0 {
			filled = append(filled, m)
			continue
		}
		if last != nil && m.Sequence > last.Sequence+1 {
			skipped := m.Sequence - last.Sequence - 1
			if len(filled)-len(run) < room && placeable(last, m, ends, paceM) {
				filled = append(filled, between(last, m)...)
			} else {
				unplaced += skipped
			}
		}
		if m.HopsAway.Value > 0 && (last == nil || m.Sequence != last.Sequence) {
			m = &model.Measurement{From: m.From, To: m.To, FromAt: m.FromAt, ToAt: m.ToAt, Sequence: m.Sequence, Missed: true}
		}
		filled, last = append(filled, m), m
	}
	return filled, unplaced
}

// movedM is how far the two ends went between two frames.
func movedM(a, b *model.Measurement) float64 {
	stepM := func(p, q model.Opt[orb.Point]) float64 {
		if !p.Set || !q.Set {
			return 0
		}
		return geo.DistanceM(p.Value, q.Value)
	}
	return stepM(a.FromAt, b.FromAt) + stepM(a.ToAt, b.ToAt)
}

// paceOf is how far the radios usually went from one numbered frame to the next.
func paceOf(run []*model.Measurement) float64 {
	var stepsM []float64
	var last *model.Measurement
	for _, m := range run {
		if last != nil && m.Sequence > last.Sequence {
			stepsM = append(stepsM, movedM(last, m)/float64(m.Sequence-last.Sequence))
		}
		if m.Sequence > 0 {
			last = m
		}
	}
	if len(stepsM) == 0 {
		return 0
	}
	return stats.Quantile(stepsM, 0.5)
}

func placeable(a, b *model.Measurement, ends direction, paceM float64) bool {
	steps := b.Sequence - a.Sequence
	if steps-1 > longestGap || a.ToAt.Set != b.ToAt.Set {
		return false
	}
	pathM := func(m *model.Measurement) float64 {
		return geo.DistanceM(m.FromAt.Else(ends.from.Position).Value, m.ToAt.Else(ends.to.Position).Value)
	}
	// The places within reach fill an ellipse around the two ends. This is its half width.
	travelledM, straightM := paceM*float64(steps), movedM(a, b)
	strayM := math.Sqrt(max(travelledM*travelledM-straightM*straightM, 0)) / 2
	return strayM <= mostStray*min(pathM(a), pathM(b))
}

// between spreads the frames that were skipped evenly from one to another.
func between(a, b *model.Measurement) (skipped []*model.Measurement) {
	for number := a.Sequence + 1; number < b.Sequence; number++ {
		along := func(p, q model.Opt[orb.Point]) model.Opt[orb.Point] {
			if !p.Set || !q.Set || p == q {
				return p.Else(q)
			}
			return model.Some(geo.Between(p.Value, q.Value, float64(number-a.Sequence)/float64(b.Sequence-a.Sequence)))
		}
		skipped = append(skipped, &model.Measurement{
			From: a.From, To: a.To, FromAt: along(a.FromAt, b.FromAt), ToAt: along(a.ToAt, b.ToAt), Sequence: number, Missed: true,
		})
	}
	return skipped
}

// sift returns the misses of a run that tell of the path.
func (count *Misses) sift(run []*model.Measurement, floorDB float64) (missed []*model.Measurement) {
	var before *model.Measurement  // the last direct reception
	var since []*model.Measurement // the misses after it
	for _, m := range run {
		if m.Missed {
			since = append(since, m)
		}
		if m.Missed || m.HopsAway.Value > 0 {
			continue
		}
		since = reallySent(since, before, m)
		inOrder := len(since) == 1 && (since[0].Sequence > 0 || !since[0].Time.IsZero())
		if inOrder && before != nil && min(before.SNRDB, m.SNRDB) > floorDB+strongDB {
			count.Collided++
		} else {
			missed = append(missed, since...)
		}
		before, since = m, nil
	}
	return append(missed, since...)
}

// reallySent drops the misses that the next reception's number disproves: the sender was off, or slower
// than a survey took it to be.
func reallySent(missed []*model.Measurement, before, after *model.Measurement) []*model.Measurement {
	if after.Sequence == 0 {
		return missed
	}
	restarted := before != nil && after.Sequence <= before.Sequence
	return slices.DeleteFunc(missed, func(m *model.Measurement) bool {
		return m.Sequence >= after.Sequence || restarted && m.Sequence > 0
	})
}

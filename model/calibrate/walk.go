package calibrate

import (
	"slices"
	"time"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/quadtree"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/stats"
)

// Walk is where the receiver of a log went while one sender, which stood still, was sending.
// The zero value is none.
type Walk struct {
	Track    []model.TrackPoint
	Sender   model.NodeID  // if zero, the only one that the logs have
	Interval time.Duration // if zero, as the sender's sequence numbers and their times give it
}

const (
	// ShortestInterval is less than any sender's.
	ShortestInterval = time.Second
	// longestHole is the most time between two points of a track for which the place is still known.
	longestHole = 5 * time.Minute
)

// settle puts the track in order, and works out what was left open.
func (w *Walk) settle(scene *model.Scene) error {
	if len(w.Track) == 0 {
		return nil
	}
	w.Track = slices.DeleteFunc(slices.Clone(w.Track), func(p model.TrackPoint) bool { return p.Time.IsZero() })
	slices.SortStableFunc(w.Track, func(a, b model.TrackPoint) int { return a.Time.Compare(b.Time) })
	if len(w.Track) < 2 {
		return i18n.Errorf("the track has no times, so it cannot tell where a frame was due; use the one that was recorded on the walk")
	}
	if w.Sender == 0 {
		w.Sender = onlySender(scene.Measured)
	}
	if scene.Node(w.Sender) == nil {
		return i18n.Errorf("say which node was sending during the walk")
	}
	if w.Interval == 0 {
		w.Interval = intervalOf(scene.Measured, w.Sender)
	}
	if w.Interval < ShortestInterval {
		return i18n.Errorf("give the sender's interval, of a second or more: the logs do not show it")
	}
	return nil
}

// onlySender is the one sender of a range test, or else the one sender in the logs, or zero.
func onlySender(frames []model.Measurement) model.NodeID {
	for _, testsOnly := range []bool{true, false} {
		senders, last := map[model.NodeID]bool{}, model.NodeID(0)
		for i := range frames {
			if m := &frames[i]; m.Sequence > 0 || !testsOnly && m.To == 0 {
				senders[m.From], last = true, m.From
			}
		}
		if len(senders) == 1 {
			return last
		}
	}
	return 0
}

func intervalOf(frames []model.Measurement, sender model.NodeID) time.Duration {
	var seconds []float64
	var last *model.Measurement
	for i := range frames {
		m := &frames[i]
		if m.From != sender || m.Missed || m.Sequence == 0 || m.Time.IsZero() {
			continue
		}
		if last != nil && m.Sequence != last.Sequence {
			seconds = append(seconds, m.Time.Sub(last.Time).Seconds()/float64(m.Sequence-last.Sequence))
		}
		last = m
	}
	if len(seconds) == 0 {
		return 0
	}
	return time.Duration(stats.Quantile(seconds, 0.5) * float64(time.Second))
}

func (w *Walk) at(t time.Time) model.Opt[orb.Point] { return TrackAt(w.Track, t) }

// TrackAt is where a track, in the order of its times, was at one of them, if it knows.
func TrackAt(track []model.TrackPoint, t time.Time) model.Opt[orb.Point] {
	i, exact := slices.BinarySearchFunc(track, t, func(p model.TrackPoint, t time.Time) int { return p.Time.Compare(t) })
	if exact {
		return model.Some(track[i].At)
	}
	if i == 0 || i == len(track) || track[i].Time.Sub(track[i-1].Time) > longestHole {
		return model.Opt[orb.Point]{}
	}
	a, b := track[i-1], track[i]
	return model.Some(geo.Between(a.At, b.At, float64(t.Sub(a.Time))/float64(b.Time.Sub(a.Time))))
}

// located returns the measurements, with the track's position for those of a log that had no fix.
func (w *Walk) located(measured []model.Measurement) []*model.Measurement {
	frames := make([]*model.Measurement, len(measured))
	for i := range measured {
		m := &measured[i]
		if m.To == 0 && !m.ToAt.Set && len(w.Track) > 0 {
			m = new(*m)
			m.ToAt = w.at(m.Time)
		}
		frames[i] = m
	}
	return frames
}

// due lists a time for each frame that was sent while the track knew its place.
func (w *Walk) due() (times []time.Time) {
	next := w.Track[0].Time
	for i, p := range w.Track[1:] {
		if p.Time.Sub(w.Track[i].Time) > longestHole && next.Before(p.Time) {
			next = p.Time
		}
		for ; !next.After(p.Time) && len(times) < mostFilled; next = next.Add(w.Interval) {
			times = append(times, next)
		}
	}
	return times
}

type heardAt struct{ *model.Measurement }

func (h heardAt) Point() orb.Point { return h.ToAt.Value }

// frames returns, for each interval of the walk, a reception on that stretch or else a miss. It goes by
// place and not by time, because a log's times are in an unknown zone, or have no date.
func (w *Walk) frames(all []*model.Measurement) (run []*model.Measurement) {
	if len(w.Track) == 0 {
		return nil
	}
	heard := quadtree.New(orb.Bound{Min: geo.At(-90, -180), Max: geo.At(90, 180)})
	squares := map[square]bool{} // one reception for each will do, and keeps the tree shallow
	for _, m := range all {
		if m.From == w.Sender && !m.Missed && m.ToAt.Set && m.HopsAway.Value == 0 && !squares[squareOf(m.ToAt.Value, spotM)] {
			squares[squareOf(m.ToAt.Value, spotM)] = true
			_ = heard.Add(heardAt{m}) // every position is on the globe
		}
	}
	for _, t := range w.due() {
		here := w.at(t)
		if !here.Set {
			continue
		}
		reachM := 0.0
		for _, edge := range []time.Time{t.Add(-w.Interval / 2), t.Add(w.Interval / 2)} {
			reachM = max(reachM, geo.DistanceM(here.Value, w.at(edge).Or(here.Value)))
		}
		frame := &model.Measurement{From: w.Sender, ToAt: here, Time: t, Missed: true}
		nearestM := reachM + spotM
		for _, near := range heard.InBound(nil, geo.Pad(here.Value.Bound(), nearestM)) {
			if distanceM := geo.DistanceM(here.Value, near.Point()); distanceM <= nearestM {
				frame, nearestM = near.(heardAt).Measurement, distanceM
			}
		}
		run = append(run, frame)
	}
	return run
}

package survey

// A frame is known to be missed when the next number of a range test skips it, or when it is overdue. The
// second way is the one that counts, since it goes on working out of range.

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/storage/importer/format"
)

const (
	// leastDelay is how late a frame may be, where half of its interval is less. A sender waits for a free channel.
	leastDelay = 3 * time.Second
	// longestSkip is the most frames that a gap in the numbers adds at once.
	longestSkip = 200
)

// watch follows a sender from its first reception on. One that is never heard may be off, or tuned otherwise.
type watch struct {
	sender      format.Record
	first, last model.Measurement // heard since the sender's numbers last began
	missed      int               // frames given up on since the last
	counted     int               // those of them that were recorded
	unbroken    bool              // the radio has listened at a known place since the last
}

// interval is zero until it is known.
func (s *Survey) interval(w *watch) time.Duration {
	if setup := s.setup.Load(); setup.Sender == w.last.From && setup.Interval > 0 {
		return setup.Interval
	}
	if steps := w.last.Sequence - w.first.Sequence; steps > 0 {
		return w.last.Time.Sub(w.first.Time) / time.Duration(steps)
	}
	return 0
}

// watchFor notes a reception, and first records the frames that its number shows to have been skipped.
func (s *Survey) watchFor(m *model.Measurement, sender format.Record) {
	w := s.watches[m.From]
	periodic := m.From == s.setup.Load().Sender && m.HopsAway.Value == 0 && (w == nil || w.last.Sequence == 0)
	if m.Sequence == 0 && !periodic {
		return
	}
	first := *m
	if w != nil && m.Sequence > 0 {
		skipped := max(m.Sequence-w.last.Sequence-1, 0)
		s.state.Missed -= min(max(w.missed-skipped, 0), w.counted) // which were never sent
		if w.last.Sequence > 0 && m.Sequence > w.last.Sequence {
			first = w.first
		}
		for w.unbroken && w.last.Sequence > 0 && w.missed < skipped && skipped <= longestSkip {
			s.missNext(w, m.Time.Sub(w.last.Time)/time.Duration(skipped+1))
		}
	}
	s.watches[m.From] = &watch{sender: sender, first: first, last: *m, unbroken: true}
}

func (s *Survey) missOverdue() {
	for _, id := range slices.Sorted(maps.Keys(s.watches)) {
		w := s.watches[id]
		interval := s.interval(w)
		for interval >= calibrate.ShortestInterval && s.now().Sub(w.next(interval)) > max(interval/2, leastDelay) {
			s.missNext(w, interval)
		}
	}
}

// next is when the first frame that is not accounted for was due.
func (w *watch) next(interval time.Duration) time.Time {
	return w.last.Time.Add(time.Duration(w.missed+1) * interval)
}

// missNext gives up on the next frame. It counts only if the radio was listening then, at a known place.
func (s *Survey) missNext(w *watch, interval time.Duration) {
	m := model.Measurement{From: w.last.From, Time: w.next(interval), Missed: true}
	w.missed++
	if w.last.Sequence > 0 {
		m.Sequence = w.last.Sequence + w.missed
	}
	m.ToAt = s.placeAt(m.Time)
	if !m.ToAt.Set {
		s.endLeg()
		return
	}
	e := s.describe(Missed, &m, w.sender)
	w.counted++
	s.state.Missed++
	s.record(&m)
	s.announce(e)
}

// placeAt is where the radio was at a time, if it has listened at a known place ever since.
func (s *Survey) placeAt(t time.Time) model.Opt[orb.Point] {
	if !s.state.Connected || !s.state.Here.Set || t.Before(s.since) {
		return model.Opt[orb.Point]{}
	}
	return cmp.Or(calibrate.TrackAt(s.state.Trail, t), s.state.Here)
}

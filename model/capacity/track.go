package capacity

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// Track is a recorded journey. One run's ticks are spread evenly over the whole of it: over its
// time if every point has one, so that halts count, and otherwise over its length.
type Track []model.TrackPoint

// progress returns how far along the track each point is, in seconds or in metres.
func (t Track) progress() []float64 {
	seconds, metres := make([]float64, len(t)), make([]float64, len(t))
	timed := !t[0].Time.IsZero() && t[len(t)-1].Time.After(t[0].Time)
	for i := 1; i < len(t); i++ {
		timed = timed && !t[i].Time.Before(t[i-1].Time)
		seconds[i], metres[i] = t[i].Time.Sub(t[0].Time).Seconds(), metres[i-1]+geo.DistanceM(t[i-1].At, t[i].At)
	}
	if timed {
		return seconds
	}
	return metres
}

// sample returns the place at each of two or more ticks.
func (t Track) sample(ticks int) ([]orb.Point, error) {
	if len(t) < 2 {
		return nil, i18n.Errorf("a track needs at least two points")
	}
	along, path, next := t.progress(), make([]orb.Point, ticks), 1
	for tick := range path {
		due := along[len(t)-1] * float64(tick) / float64(ticks-1)
		for next < len(t)-1 && along[next] < due {
			next++
		}
		path[tick] = t[next].At
		if stretch := along[next] - along[next-1]; stretch > 0 {
			path[tick] = geo.Between(t[next-1].At, t[next].At, (due-along[next-1])/stretch)
		}
	}
	return path, nil
}

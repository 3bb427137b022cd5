package flight

import (
	"slices"
	"time"

	"meshplan/model/mesh"
)

// At the easy pace a frame lasts as long whatever the preset, and no silence drags.
const (
	easyFrame   = 800 * time.Millisecond
	easySilence = 600 * time.Millisecond
)

// Moment is a simulated time as playback counts it, which is finer than the simulator's millisecond.
func Moment(t mesh.Time) time.Duration { return time.Duration(t) * time.Millisecond }

// Time is the simulated millisecond that a moment lies in.
func Time(moment time.Duration) mesh.Time { return mesh.Time(moment.Milliseconds()) }

// Length is the moment at which the picture comes to rest, a little after the last event.
func (f *Flight) Length() time.Duration { return Moment(f.result.End + f.afterglow()) }

// afterglow is how long the mark of a reception, a collision or a cancelled relay takes to fade.
func (f *Flight) afterglow() mesh.Time { return f.airtime * 3 / 2 }

// Next is the first moment after now at which a frame starts or ends or the sender learns something.
func (f *Flight) Next(now time.Duration) time.Duration {
	if i := f.stepAfter(now); i < len(f.steps) {
		return Moment(f.steps[i])
	}
	return f.Length()
}

// Previous is the last such moment before now.
func (f *Flight) Previous(now time.Duration) time.Duration {
	return Moment(f.steps[max(f.stepAfter(now-1)-1, 0)])
}

func (f *Flight) stepAfter(now time.Duration) int {
	i, _ := slices.BinarySearch(f.steps, Time(now)+1)
	return i
}

// Advance returns the moment that playback comes to after some real time at the easy pace.
func (f *Flight) Advance(now, elapsed time.Duration) time.Duration {
	for elapsed > 0 && now < f.Length() {
		next := f.Next(now)
		pace := float64(Moment(f.airtime)) / float64(easyFrame)
		if now < Moment(f.result.End) && f.Speaking(now) < 0 {
			pace = max(pace, float64(next-f.Previous(next))/float64(easySilence))
		}
		needed := time.Duration(float64(next-now) / pace)
		if elapsed < needed {
			return now + time.Duration(float64(elapsed)*pace)
		}
		now, elapsed = next, elapsed-needed
	}
	return now
}

// Speaking returns the place of the node whose frame was the last to start of those on air, or -1.
func (f *Flight) Speaking(now time.Duration) int {
	for _, t := range slices.Backward(f.frames) {
		if Moment(t.Start) <= now && now < Moment(t.End) {
			return t.Node
		}
	}
	return -1
}

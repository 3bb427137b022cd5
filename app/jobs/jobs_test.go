package jobs

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"meshplan/model/work"
)

// window stands in for the user interface: it queues what is dispatched, and logs what it is told.
type window struct {
	*Runner
	t     *testing.T
	queue chan func()
	log   []string
}

func inWindow(t *testing.T, test func(*window)) {
	synctest.Test(t, func(t *testing.T) {
		w := &window{t: t, queue: make(chan func(), 1000)}
		w.Runner = New(func(f func()) { w.queue <- f })
		w.OnError = func(title string, err error) { w.log = append(w.log, title+": "+err.Error()) }
		test(w)
		w.Stop()
	})
}

// pass lets time go by, running what is dispatched as it comes.
func (w *window) pass(d time.Duration) {
	for end := time.After(d); ; {
		select {
		case f := <-w.queue:
			f()
		case <-end:
			return
		}
	}
}

// job takes a second, unless it is cancelled.
func (w *window) job(slot, name string) Job[string] {
	return Job[string]{
		Slot: slot, Title: name,
		Work: func(ctx context.Context, progress work.Progress) (string, error) {
			for i := range 1000 {
				if ctx.Err() != nil {
					return "", ctx.Err()
				}
				progress.Report(float64(i) / 1000)
				time.Sleep(time.Millisecond)
			}
			return name, nil
		},
		Done:      func(result string) { w.log = append(w.log, result) },
		Cancelled: func() { w.log = append(w.log, "cancelled "+name) },
	}
}

func (w *window) want(log ...string) {
	w.t.Helper()
	if !slices.Equal(w.log, log) || !w.Idle() {
		w.t.Errorf("told %q, want %q; idle %v", w.log, log, w.Idle())
	}
}

func TestANewRequestCancelsTheOldInItsOwnSlot(t *testing.T) {
	inWindow(t, func(w *window) {
		Start(w.Runner, w.job("links", "old"))
		Start(w.Runner, w.job("coverage", "other"))
		w.pass(300 * time.Millisecond)
		Start(w.Runner, w.job("links", "new"))
		w.pass(1100 * time.Millisecond)
		w.want("other", "new")
	})
}

func TestAResultAlreadyQueuedIsDroppedOnceUnwanted(t *testing.T) {
	inWindow(t, func(w *window) {
		Start(w.Runner, w.job("links", "old"))
		time.Sleep(2 * time.Second) // the window is busy
		Start(w.Runner, w.job("links", "new"))
		w.pass(2 * time.Second)
		w.want("new")
	})
}

func TestFollowDeliversTheRunningAndThenTheNewest(t *testing.T) {
	inWindow(t, func(w *window) {
		for _, name := range []string{"first", "second", "third"} {
			Follow(w.Runner, w.job("drag", name))
			w.pass(100 * time.Millisecond)
		}
		w.pass(2 * time.Second)
		w.want("first", "third")
	})
}

func TestCancelDropsTheRunningAndTheWaiting(t *testing.T) {
	inWindow(t, func(w *window) {
		Follow(w.Runner, w.job("drag", "running"))
		Follow(w.Runner, w.job("drag", "waiting"))
		w.Cancel("drag")
		w.Cancel("drag")
		if w.Busy("drag") || len(w.Running()) > 0 {
			t.Error("cancelled work is still listed")
		}
		w.pass(10 * time.Millisecond)
		w.want("cancelled waiting")
	})
}

func TestProgressIsListedAndThrottled(t *testing.T) {
	inWindow(t, func(w *window) {
		changes := 0
		w.OnChange = func() { changes++ }
		Start(w.Runner, w.job("coverage", "Coverage"))
		Start(w.Runner, w.job("quiet", ""))
		w.pass(550 * time.Millisecond)
		if running := w.Running(); len(running) != 1 || running[0].Title != "Coverage" || running[0].Done < 0.54 || running[0].Done > 0.56 {
			t.Errorf("running: %+v", running)
		}
		if changes != 2+5 {
			t.Errorf("%d changes for two starts and half a second", changes)
		}
	})
}

func TestFailuresAndPanicsBecomeErrors(t *testing.T) {
	inWindow(t, func(w *window) {
		Start(w.Runner, Job[int]{Slot: "a", Title: "Links", Work: func(context.Context, work.Progress) (int, error) { panic("boom") }})
		w.pass(time.Second)
		Start(w.Runner, Job[int]{
			Slot:   "a",
			Work:   func(context.Context, work.Progress) (int, error) { return 0, errors.New("no terrain") },
			Failed: func(err error) { Start(w.Runner, w.job("a", "after "+err.Error())) },
		})
		w.pass(2 * time.Second)
		w.want("Links: internal error: boom", "after no terrain")
	})
}

func TestStopWaitsForASaveAndThenSaysNothing(t *testing.T) {
	inWindow(t, func(w *window) {
		saved := false
		save := w.job("save", "save")
		save.Work = func(context.Context, work.Progress) (string, error) {
			time.Sleep(time.Minute)
			saved = true
			return "saved", nil
		}
		Start(w.Runner, save)
		w.Stop()
		if !saved {
			t.Error("Stop did not wait")
		}
		Start(w.Runner, w.job("links", "late"))
		w.pass(time.Hour)
		w.want()
	})
}

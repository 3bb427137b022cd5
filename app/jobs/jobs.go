// Package jobs runs long work in the background and brings its results back to the window.
//
// Work goes into named slots. A slot runs one job at a time, and remembers only the newest of those
// that wait. Call everything here on the dispatcher's goroutine, where all callbacks run too.
package jobs

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"meshplan/model/work"
)

// Job is work with a result of type T. Of Done, Failed and Cancelled at most one is called, and none
// for a job that a newer one has replaced. Each may be nil.
type Job[T any] struct {
	Slot  string
	Title string // for the status bar; a job without one is not listed
	Work  func(ctx context.Context, progress work.Progress) (T, error)

	Done      func(T)
	Failed    func(error) // else the runner's OnError is told; a panic is a *work.PanicError
	Cancelled func()      // by Runner.Cancel
}

// Status is a running job as the status bar shows it.
type Status struct {
	Slot, Title string
	Done        float64 // from 0 to 1
	Started     time.Time
}

// Runner holds the slots.
type Runner struct {
	// OnChange is called when Running would answer differently, at most ten times a second for progress.
	OnChange func()
	// OnError is told of the failure of a job that has no Failed of its own.
	OnError func(title string, err error)

	dispatch func(func())
	slots    []*slot // those with work, the oldest first
	stopped  bool
	workers  sync.WaitGroup
}

type slot struct {
	name             string
	running, waiting *task
}

// task is a job with its type put away.
type task struct {
	title     string
	work      func(context.Context, work.Progress) error
	deliver   func(error)
	cancelled func()

	cancel   context.CancelFunc
	unwanted bool
	started  time.Time
	done     atomic.Uint64 // the bits of a float64
}

// New returns a runner. dispatch must queue a function for the owning goroutine without waiting for
// it, as fyne.Do does.
func New(dispatch func(func())) *Runner { return &Runner{dispatch: dispatch} }

// Start cancels what the job's slot is doing, drops its result, and runs the job instead.
func Start[T any](r *Runner, job Job[T]) {
	if s := r.slot(job.Slot); s != nil {
		s.running.abandon()
	}
	Follow(r, job)
}

// Follow lets the job that is running in the slot finish and deliver, and then runs the newest that
// waits. Results therefore keep coming during a drag, where Start would cancel every one.
func Follow[T any](r *Runner, job Job[T]) {
	if r.stopped {
		return
	}
	var result T
	t := &task{title: job.Title, cancelled: job.Cancelled}
	t.work = func(ctx context.Context, progress work.Progress) (err error) {
		result, err = job.Work(ctx, progress)
		return err
	}
	t.deliver = func(err error) {
		switch {
		case err == nil && job.Done != nil:
			job.Done(result)
		case err != nil && job.Failed != nil:
			job.Failed(err)
		case err != nil && r.OnError != nil:
			r.OnError(job.Title, err)
		}
	}
	if s := r.slot(job.Slot); s != nil {
		s.waiting = t
	} else {
		s = &slot{name: job.Slot}
		r.slots = append(r.slots, s)
		r.run(s, t)
	}
	r.changed()
}

func (r *Runner) slot(name string) *slot {
	for _, s := range r.slots {
		if s.name == name {
			return s
		}
	}
	return nil
}

// wanted returns the task whose result is next to be delivered, or nil.
func (s *slot) wanted() *task {
	if s.running.unwanted {
		return s.waiting
	}
	return s.running
}

func (t *task) abandon() {
	t.unwanted = true
	t.cancel()
}

func (r *Runner) run(s *slot, t *task) {
	var ctx context.Context
	ctx, t.cancel = context.WithCancel(context.Background())
	s.running, s.waiting, t.started = t, nil, time.Now()
	progress := r.progressOf(t)
	r.workers.Go(func() {
		work.GiveWay()
		err := work.Guard(func() error { return t.work(ctx, progress) })
		r.dispatch(func() { r.finish(s, err) })
	})
}

func (r *Runner) finish(s *slot, err error) {
	t := s.running
	t.cancel()
	if r.stopped {
		return
	}
	if s.waiting != nil {
		r.run(s, s.waiting)
	} else {
		r.slots = slices.DeleteFunc(r.slots, func(other *slot) bool { return other == s })
	}
	if !t.unwanted {
		t.deliver(err)
	}
	r.changed()
}

const progressInterval = 100 * time.Millisecond

func (r *Runner) progressOf(t *task) work.Progress {
	if t.title == "" {
		return nil
	}
	var announced atomic.Int64 // the interval, counted from the start, in which it last was
	return func(done float64) {
		t.done.Store(math.Float64bits(done))
		if interval := int64(time.Since(t.started) / progressInterval); announced.Swap(interval) < interval {
			r.dispatch(r.changed)
		}
	}
}

// Post lets a job's work, given its context, hand something to the owning goroutine before it is done.
// It may be called on any goroutine. The function is dropped if the job has ended or is no longer wanted.
func (r *Runner) Post(ctx context.Context, do func()) {
	r.dispatch(func() {
		if ctx.Err() == nil {
			do()
		}
	})
}

func (r *Runner) changed() {
	if r.OnChange != nil && !r.stopped {
		r.OnChange()
	}
}

// Busy reports whether a slot has a result still to deliver, which makes the last one stale.
func (r *Runner) Busy(slotName string) bool {
	s := r.slot(slotName)
	return s != nil && s.wanted() != nil
}

// Idle reports whether no work is left in any slot, cancelled work included.
func (r *Runner) Idle() bool { return len(r.slots) == 0 }

// Running lists the jobs that have a title, the oldest first.
func (r *Runner) Running() (running []Status) {
	for _, s := range r.slots {
		if t := s.wanted(); t != nil && t.title != "" {
			running = append(running, Status{Slot: s.name, Title: t.title, Done: math.Float64frombits(t.done.Load()), Started: s.running.started})
		}
	}
	return running
}

// Cancel stops a slot's work and drops its result. The newest job's Cancelled is called.
func (r *Runner) Cancel(slotName string) {
	if !r.Busy(slotName) {
		return
	}
	s := r.slot(slotName)
	newest := s.running
	if s.waiting != nil {
		newest, s.waiting = s.waiting, nil
	}
	s.running.abandon()
	if newest.cancelled != nil {
		newest.cancelled()
	}
	r.changed()
}

// Stop cancels everything and waits for the work to end, so that the program can quit. Work that
// ignores its context, as a save does, runs to its end. No callback is made afterwards.
func (r *Runner) Stop() {
	r.stopped = true
	for _, s := range r.slots {
		s.running.abandon()
	}
	r.slots = nil
	r.workers.Wait()
}

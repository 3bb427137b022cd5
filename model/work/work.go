// Package work runs long calculations on all cores, with progress and cancellation.
package work

import (
	"context"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"meshplan/model/i18n"
)

// Progress is told the share of a job that is done, from 0 to 1. It may be called often and from
// any goroutine. A nil Progress listens to nothing.
type Progress func(done float64)

// Report passes on the share done.
func (p Progress) Report(done float64) {
	if p != nil {
		p(done)
	}
}

// Part returns the Progress of a stage that spans from..to of the whole job.
func (p Progress) Part(from, to float64) Progress {
	return func(done float64) { p.Report(from + done*(to-from)) }
}

// Step returns the Progress of one of a number of equal stages, counted from 0.
func (p Progress) Step(index, count int) Progress {
	return p.Part(float64(index)/float64(count), float64(index+1)/float64(count))
}

// PanicError is a panic in background work, caught so that the user's scene outlives it.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string { return i18n.T("internal error: %v", e.Value) }

// Guard calls f and returns its panic, if any, as a *PanicError.
func Guard(f func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &PanicError{value, debug.Stack()}
		}
	}()
	return f()
}

// Each calls do(0) to do(count-1) on all cores and stops at the first error, panic or cancellation.
func Each(ctx context.Context, count int, progress Progress, do func(index int) error) error {
	return EachWith(ctx, count, progress, func(_ *struct{}, index int) error { return do(index) })
}

// EachWith is Each with a scratch value per worker, for buffers that are costly to allocate.
func EachWith[Scratch any](
	ctx context.Context, count int, progress Progress, do func(scratch *Scratch, index int) error,
) error {
	var next, done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	worker := func() error {
		GiveWay()
		var scratch Scratch
		for index := int(next.Add(1) - 1); index < count; index = int(next.Add(1) - 1) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := do(&scratch, index); err != nil {
				return err
			}
			progress.Report(float64(done.Add(1)) / float64(count))
		}
		return nil
	}
	for range min(workerCount(), count) {
		group.Go(func() error { return Guard(worker) })
	}
	return group.Wait()
}

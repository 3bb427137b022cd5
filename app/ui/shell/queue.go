package shell

import (
	"sync"

	"fyne.io/fyne/v2"
)

// queue brings calls to the window's goroutine, in order, from any other. A busy Fyne paints the
// whole window between any two calls of fyne.Do, so this runs all that wait in a single one.
type queue struct {
	mu        sync.Mutex
	calls     []func()
	scheduled bool
}

func (q *queue) add(call func()) {
	q.mu.Lock()
	q.calls = append(q.calls, call)
	scheduled := q.scheduled
	q.scheduled = true
	q.mu.Unlock()
	if !scheduled {
		fyne.Do(q.drain)
	}
}

// drain also runs the calls that those calls lead to, for a few rounds, but never keeps the window from painting.
func (q *queue) drain() {
	const rounds = 4
	for range rounds {
		q.mu.Lock()
		calls := q.calls
		q.calls, q.scheduled = nil, len(calls) > 0
		q.mu.Unlock()
		if len(calls) == 0 {
			return
		}
		for _, call := range calls {
			call()
		}
	}
	fyne.Do(q.drain)
}

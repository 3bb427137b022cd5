package work

import (
	"runtime"
	"sync"
	"sync/atomic"
)

var yielding atomic.Bool

// YieldToWindow makes all later work give way to the goroutine that paints a window. That goroutine
// gives up its turn in Go's scheduler at every slow call to OpenGL, so it needs one that no worker takes.
var YieldToWindow = sync.OnceFunc(func() {
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + spareTurns)
	yielding.Store(true)
})

// GiveWay marks this goroutine as a worker for the rest of its life.
func GiveWay() {
	if yielding.Load() {
		lowerPriority()
	}
}

// spareTurns is one for the window and one for the map's frames.
const spareTurns = 2

func workerCount() int {
	if yielding.Load() {
		return max(runtime.GOMAXPROCS(0)-spareTurns, 1)
	}
	return runtime.GOMAXPROCS(0)
}

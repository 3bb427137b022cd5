package work

import (
	"runtime"
	"sync/atomic"
)

// spareTurns is one for the window and one for the map's frames.
const spareTurns = 2

var lowerPriority atomic.Pointer[func()] // nil where there is no window

// YieldToWindow makes all later work give way to the goroutine that paints a window. That goroutine
// gives up its turn in Go's scheduler at every slow call to OpenGL, so it needs one that no worker
// takes. Each worker also calls lower as it starts.
func YieldToWindow(lower func()) {
	if lowerPriority.Swap(&lower) == nil {
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + spareTurns)
	}
}

// GiveWay marks this goroutine as a worker for the rest of its life.
func GiveWay() {
	if lower := lowerPriority.Load(); lower != nil {
		(*lower)()
	}
}

func workerCount() int {
	if lowerPriority.Load() != nil {
		return max(runtime.GOMAXPROCS(0)-spareTurns, 1)
	}
	return runtime.GOMAXPROCS(0)
}

package work

import (
	"runtime"
	"sync/atomic"
)

// spareThreads are one for the window and one for the map's frames.
const spareThreads = 2

var lowerPriority atomic.Pointer[func()] // nil where there is no window

// YieldToWindow makes all later work give way to the goroutine that paints a window. Each worker calls
// lower as it starts.
//
// It also lets Go run more goroutines at once than there are workers. Otherwise the painting goroutine,
// after every slow call to OpenGL, waits up to 10 ms for a worker to be preempted, and a frame with a few
// such calls takes twice as long or more.
func YieldToWindow(lower func()) {
	if lowerPriority.Swap(&lower) == nil {
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + spareThreads)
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
		return max(runtime.GOMAXPROCS(0)-spareThreads, 1)
	}
	return runtime.GOMAXPROCS(0)
}

package work

import (
	"runtime"
	"sync/atomic"
	"testing"
)

func TestAWindowGetsTurnsThatNoWorkerTakes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	defer lowerPriority.Store(nil)
	var workers atomic.Int32
	for range 2 { // a second window adds no more
		YieldToWindow(func() { workers.Add(1) })
	}
	err := Each(t.Context(), 100, nil, func(int) error { return nil })
	if err != nil || workers.Load() != 3 || runtime.GOMAXPROCS(0) != 5 {
		t.Errorf("%d workers for %d turns: %v", workers.Load(), runtime.GOMAXPROCS(0), err)
	}
}

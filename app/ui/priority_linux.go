package ui

import (
	"runtime"
	"syscall"
)

// lowerPriority lets the system prefer other threads to this goroutine, for as long as it lives.
// Software OpenGL paints on the same cores.
func lowerPriority() {
	const niceness = 8
	runtime.LockOSThread()                                                    // never unlocked, so the thread ends with the goroutine
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), niceness) // else the window is only less smooth
}

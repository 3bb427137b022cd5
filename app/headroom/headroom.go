// Package headroom lets a short command finish without collecting garbage. Ebiten's and Fyne's
// package initialisation alone would cause two collections, a tenth of a small simulation's time.
//
// It imports nothing, so that it is initialised before they are.
package headroom

// ballast raises the heap's next goal to 32 MB. It is never touched, so it takes no real memory.
var ballast []byte //nolint:unused // its being there is its use

func init() { ballast = make([]byte, 16<<20) }

// Release returns to the usual pace, for a process that will run long.
func Release() { ballast = nil }

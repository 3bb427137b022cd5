//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"

	"fyne.io/fyne/v2"

	"meshplan/app/bench/soak"
	"meshplan/app/ui/kit"
)

// playSoak makes thousands of random edits, undos and simulations, and reports the memory on the way.
func (p player) playSoak() {
	p.settle() // the scene is still being opened
	random := rand.New(rand.NewPCG(8, 8))
	const burst = 4
	for step := burst; step <= 6000; step += burst {
		fyne.DoAndWait(func() {
			for range burst {
				kit.CloseTopDialog()
				soak.Step(p.Shell, random)
			}
		})
		if step%1500 == 0 {
			p.settle()
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			fmt.Printf("| After %d random actions | live heap %d MB; both processes %s |\n", step, stats.HeapAlloc>>20, memoryOf(processes()))
		}
	}
}

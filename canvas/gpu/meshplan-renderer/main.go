// Command meshplan-renderer is the map renderer on macOS, where Fyne and Ebiten define the same
// Objective-C classes and so cannot share an executable. It is installed beside meshplan.
package main

import (
	"log"
	"os"

	"meshplan/canvas/gpu"
)

func main() {
	log.SetFlags(0)
	if err := gpu.Serve(os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

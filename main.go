// Meshplan plans Meshtastic meshes on real terrain.
package main

import (
	_ "embed"
	"os"

	"meshplan/app/cli"
)

//go:embed FyneApp.toml
var manifest string

func main() {
	cli.Manifest = manifest
	os.Exit(run())
}

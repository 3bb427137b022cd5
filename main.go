// Meshplan plans Meshtastic meshes on real terrain.
package main

import (
	_ "embed"
	"os"

	"meshplan/app"
)

//go:embed FyneApp.toml
var manifest string

func main() { os.Exit(app.Main(manifest)) }

// Meshplan plans Meshtastic meshes on real terrain.
package main

import (
	"context"
	"errors"
	"os"

	"meshplan/app/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr, func(string) error { return errors.ErrUnsupported }))
}

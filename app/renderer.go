package app

import (
	"context"
	"os"
	"os/exec"

	"meshplan/app/ui/mapview"
	"meshplan/canvas/remote"
)

// rendererFlag as the only argument makes this process the map renderer.
const rendererFlag = "--map-renderer"

// StartRenderer starts the Ebiten renderer as a child process.
func StartRenderer(ctx context.Context) (mapview.Renderer, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return remote.Start(exec.CommandContext(ctx, rendererPath(self), rendererFlag))
}

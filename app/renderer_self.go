//go:build !darwin

package app

import (
	"io"
	"os"

	"meshplan/canvas/gpu"
)

func rendererPath(self string) string { return self }

// rendererMode returns the renderer, if that is what this process was started as.
func rendererMode() func(io.Reader, io.Writer) error {
	if len(os.Args) == 2 && os.Args[1] == rendererFlag {
		return gpu.Serve
	}
	return nil
}

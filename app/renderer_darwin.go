package app

import (
	"io"
	"path/filepath"
)

// On macOS the renderer is an executable of its own; see canvas/gpu/meshplan-renderer.
func rendererPath(self string) string { return filepath.Join(filepath.Dir(self), "meshplan-renderer") }

func rendererMode() func(io.Reader, io.Writer) error { return nil }

//go:build !linux

package remote

import "io"

func widen(io.Reader) {}

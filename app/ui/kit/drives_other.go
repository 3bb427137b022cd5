//go:build !windows

package kit

func driveLetters() []string { return nil }

//go:build !linux

package work

func lowerPriority() {}

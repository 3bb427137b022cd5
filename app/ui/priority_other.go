//go:build !linux

package ui

func lowerPriority() {}

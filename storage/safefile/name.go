package safefile

import (
	"path/filepath"
	"strings"
	"unicode"
)

// Name replaces what some system would refuse in the name of a file, or take for a folder.
func Name(text string) string {
	return strings.Trim(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, text), ". ")
}

// Stem is a file's name without its folder and its extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

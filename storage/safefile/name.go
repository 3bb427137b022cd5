package safefile

import (
	"path/filepath"
	"strings"
	"unicode"
)

// Name puts a space for what some system would refuse in the name of a file, or take for a folder.
func Name(text string) string {
	separates := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>| `, r) }
	return strings.Trim(strings.Join(strings.FieldsFunc(text, separates), " "), ". ")
}

// Stem is a file's name without its folder and its extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

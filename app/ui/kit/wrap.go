package kit

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// breakLines breaks a text at its line ends, and at the ordinary spaces that keep each line within a width.
// A width of zero or less is one that is not known yet.
func breakLines(text string, width float32, measure func(string) float32) (lines []string) {
	if width <= 0 {
		return strings.Split(text, "\n")
	}
	space := measure(" ")
	for paragraph := range strings.SplitSeq(text, "\n") {
		var line []string
		var used float32
		for _, word := range unbroken(paragraph) {
			if len(line) > 0 && used+measure(word) > width {
				lines = append(lines, strings.Join(line, " "))
				line, used = nil, 0
			}
			for measure(word) > width && utf8.RuneCountInString(word) > 1 { // a path or an address
				runes := []rune(word)
				fits := 1 + sort.Search(len(runes)-2, func(n int) bool { return measure(string(runes[:n+2])) > width })
				lines = append(lines, string(runes[:fits]))
				word = string(runes[fits:])
			}
			line = append(line, word)
			used += measure(word) + space
		}
		lines = append(lines, strings.Join(line, " "))
	}
	return lines
}

// unbroken splits a text at its spaces, but leaves a number with the word after it, which may be its unit.
func unbroken(text string) (words []string) {
	for word := range strings.SplitSeq(text, " ") {
		last := len(words) - 1
		if last >= 0 && endsInDigit(words[last]) && !strings.ContainsFunc(word, unicode.IsDigit) {
			words[last] += " " + word
		} else {
			words = append(words, word)
		}
	}
	return words
}

func endsInDigit(word string) bool {
	last, _ := utf8.DecodeLastRuneInString(word)
	return unicode.IsDigit(last)
}

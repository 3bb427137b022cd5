package kit

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestLinesBreakBetweenWordsButNotBeforeAUnit(t *testing.T) {
	letters := func(text string) float32 { return float32(utf8.RuneCountInString(text)) }
	for text, want := range map[string]string{
		"one two three four":         "one two|three four",
		"margin 12 dB, at 5 %":       "margin|12 dB, at|5 %",
		"a mast 30\u00a0m tall":      "a mast|30\u00a0m tall",
		"запас 12,5 дБ":              "запас|12,5 дБ",
		"10 20 30 40 50 min":         "10 20 30|40 50 min",
		"first\n\nthird":             "first||third",
		"in /home/anna/plans/a.kmz.": "in|/home/anna|/plans/a.k|mz.",
		"":                           "",
	} {
		if got := strings.Join(breakLines(text, 10, letters), "|"); got != want {
			t.Errorf("%q breaks into %q, want %q", text, got, want)
		}
	}
}

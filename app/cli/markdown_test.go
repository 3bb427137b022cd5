package cli

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rivo/uniseg"
)

func TestMarkdownBecomesPlainText(t *testing.T) {
	const page = `# Связь

**Bold** and *slanted*
words, 2 \* 3, are wrapped.

1. An item that takes two lines
2. [Map](a.org)

| Place | Loss |
|---|---|
| Window | 5 dB |
| Cellar | 25 dB |

| Grade | Means |
|---|---|
| Solid | Heard nearly every time |

    a = b
`
	const want = `Связь
=====

Bold and slanted words,
2 * 3, are wrapped.

1. An item that takes
   two lines
2. Map (a.org)

Place   Loss
Window  5 dB
Cellar  25 dB

• Grade: Solid
  Means: Heard nearly
  every time

    a = b`
	if diff := cmp.Diff(strings.Split(want, "\n"), plainText(page, 24)); diff != "" {
		t.Error(diff)
	}
}

func TestHowItWorksFitsATerminalInBothLanguages(t *testing.T) {
	sh := newShell(t)
	for _, language := range []string{"en", "ru"} {
		for line := range strings.Lines(sh.ok("how-it-works", "--lang", language).stdout) {
			if uniseg.StringWidth(line) > 80 || strings.Contains(line, "**") || strings.HasPrefix(line, "#") {
				t.Errorf("%s: %q", language, line)
			}
		}
		var got map[string]string
		sh.json(&got, "how-it-works", "--lang", language)
		if !strings.HasPrefix(got["markdown"], "# ") {
			t.Errorf("%s: --json does not give the Markdown", language)
		}
	}
}

package paper

import (
	"io"
	"slices"
	"strings"
	"testing"
)

func TestPrintable(t *testing.T) {
	d := New("", "en")
	for text, want := range map[string]string{
		"Ёжик 🦔": "Ёжик [U+1F994]", "<b>& (x) \\ 5° → 6′": "<b>& (x) \\ 5° → 6′", "a\x1b\u200db\tc": "ab c", "и\u0306": "й", "北\xff": "[U+5317][U+FFFD]",
	} {
		if got := d.printable(text); got != want {
			t.Errorf("%q prints as %q, want %q", text, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	// A digit of this font is 0.556 em, so at 10 points five of them fit 10 mm.
	d, style := New("", "en"), Style{SizePt: 10}
	for _, c := range []struct {
		text      string
		mostLines int
		want      []string
	}{
		{"12 34 567\n8", 0, []string{"12 34", "567", "8"}},
		{"123456789012", 0, []string{"12345", "67890", "12"}},
		{"12345 6", 0, []string{"12345", "6"}},
		{"123456789012", 2, []string{"12345", "678…"}},
		{"1\n2\n3", 2, []string{"1", "2"}},
		{"", 1, nil},
	} {
		if got := d.wrap(c.text, style, 10, c.mostLines); !slices.Equal(got, c.want) {
			t.Errorf("%q wraps as %q, want %q", c.text, got, c.want)
		}
	}
}

func TestTableFlowsOverPages(t *testing.T) {
	d := New("🦔", "en")
	d.NewPage()
	d.Bookmark("🦔", 0)
	// A row is 5 mm, and a page has room for 51 under the header.
	d.Table([]Column{{Title: "Name", Share: 1}}, slices.Repeat([]Row{Plain("Ёжик 🦔")}, 120))
	d.Footers(strings.Repeat("long ", 100))
	if err := d.Write(io.Discard); err != nil || d.Page() != 3 || d.Room() < 0 {
		t.Errorf("%d pages, %v", d.Page(), err)
	}
}

package paper

import (
	"image"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"
)

// bees has a picture for one character only, which is one em wide.
func bees(text string, _ func(rune) bool) iter.Seq2[string, image.Image] {
	return func(yield func(string, image.Image) bool) {
		for _, r := range text {
			var picture image.Image
			if r == '🐝' {
				picture = image.NewRGBA(image.Rect(0, 0, ForeignSizePx, ForeignSizePx))
			}
			if !yield(string(r), picture) {
				return
			}
		}
	}
}

func TestAnEmojiIsStoredOnceAndNamesItsBookmark(t *testing.T) {
	d, file := New("", "en", bees), new(strings.Builder)
	d.pdf.SetCompression(false)
	d.NewPage()
	d.Bookmark("Ёж🐝", 0)
	d.Paragraph(Body, "🐝 and 🐝")
	if err := d.Write(file); err != nil {
		t.Fatal(err)
	}
	if shown := strings.Count(file.String(), " Do Q"); shown != 2 || d.pictures != 1 {
		t.Errorf("%d pictures are shown %d times", d.pictures, shown)
	}
	if !strings.Contains(file.String(), "\xfe\xff\x04\x01\x04\x36\xd8\x3d\xdc\x1d") {
		t.Error("the bookmark is not in UTF-16")
	}
}

func TestPrintable(t *testing.T) {
	d := New("", "en", bees)
	for text, want := range map[string]string{
		"Ёжик 🦔": "Ёжик [U+1F994]", "<b>& (x) \\ 5° → 6′": "<b>& (x) \\ 5° → 6′", "a\x1b\u200db\tc": "ab c", "и\u0306": "й", "北\xff": "[U+5317][U+FFFD]",
		"🐝 a🐝": "\ue000 a\ue000", "\ue000": "[U+E000]",
	} {
		if got := d.printable(text); got != want {
			t.Errorf("%q prints as %q, want %q", text, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	// A digit of this font is 0.556 em, so at 10 points five of them fit 10 mm.
	d, style := New("", "en", bees), Style{SizePt: 10}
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
		{"12🐝🐝🐝", 0, []string{"12\ue000", "\ue000\ue000"}},
		{"", 1, nil},
	} {
		if got := d.wrap(c.text, style, 10, c.mostLines); !slices.Equal(got, c.want) {
			t.Errorf("%q wraps as %q, want %q", c.text, got, c.want)
		}
	}
}

func TestTableFlowsOverPages(t *testing.T) {
	d := New("🦔", "en", bees)
	d.NewPage()
	d.Bookmark("🦔", 0)
	// A row is 5 mm, and a page has room for 51 under the header.
	d.Table([]Column{{Title: "Name"}}, slices.Repeat([]Row{Plain("Ёжик 🦔")}, 120))
	d.Footers(strings.Repeat("long ", 100))
	if err := d.Write(io.Discard); err != nil || d.Page() != 3 || d.Room() < 0 {
		t.Errorf("%d pages, %v", d.Page(), err)
	}
}

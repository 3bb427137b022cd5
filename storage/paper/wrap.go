package paper

import "strings"

// letter is a printable rune in one weight.
type letter struct {
	r    rune
	bold bool
}

// advance is the width of a printable rune.
func (d *Document) advance(r rune, s Style) float64 {
	if isStandIn(r) {
		return float64(d.glyphs[r-firstStandIn].size.X) / ForeignSizePx * s.sizeMM()
	}
	key := letter{r: r, bold: s.Bold}
	ems, known := d.advances[key]
	if !known {
		d.use(s)
		ems = d.pdf.GetStringWidth(string(r)) / s.sizeMM()
		d.advances[key] = ems
	}
	return ems * s.sizeMM()
}

func (d *Document) widthOf(line string, s Style) (width float64) {
	for _, r := range line {
		width += d.advance(r, s)
	}
	return width
}

// fitting returns how many bytes of a text fit a width: at least one character's.
func (d *Document) fitting(text string, s Style, width float64) int {
	for i, r := range text {
		width -= d.advance(r, s)
		if width < 0 && i > 0 {
			return i
		}
	}
	return len(text)
}

// wrap breaks text into lines at spaces, or anywhere in a word that is too long. Past mostLines, unless
// that is zero, it ends with an ellipsis.
func (d *Document) wrap(text string, s Style, width float64, mostLines int) (lines []string) {
	for paragraph := range strings.SplitSeq(d.printable(text), "\n") {
		for rest := strings.Trim(paragraph, " "); rest != ""; {
			if len(lines) == mostLines && mostLines > 0 {
				return lines
			}
			end := d.fitting(rest, s, width)
			if len(lines) == mostLines-1 && end < len(rest) {
				return append(lines, rest[:d.fitting(rest, s, width-d.advance('…', s))]+"…")
			}
			if space := strings.LastIndexByte(rest[:min(end+1, len(rest))], ' '); end < len(rest) && space > 0 {
				end = space
			}
			lines = append(lines, rest[:end])
			rest = strings.TrimLeft(rest[end:], " ")
		}
	}
	return lines
}

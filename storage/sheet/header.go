package sheet

import (
	"bufio"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
)

// The header is looked for this far down, and may be this long.
const (
	maxTitleLines  = 50
	maxHeaderBytes = 32 << 10
)

// ErrNoHeader is in the error of a sheet in which no row names the columns.
var ErrNoHeader = i18n.Errorf("no row of column names was found")

// header is a row near the top of a sheet, split at one of the separators.
type header struct {
	line      int
	offset    int // in the text, or among the rows
	separator rune
	names     []string
}

// Table finds the header: the row and the separator that name the most columns. That passes over titles
// and Excel's "sep=" line, and decimal commas cannot mislead it. Where no row names two columns, the table
// is taken to start where the rows become alike, so that the user can say what its columns are.
func (s *Sheet) Table(mean func(heading string) Column) (*Table, error) {
	candidates := s.topRows()
	var best *Table
	for _, h := range candidates {
		if t := newTable(s, h, mean); t.weight() > 2 && (best == nil || t.weight() > best.weight()) {
			best = t
		}
	}
	if best == nil {
		h, found := firstOfMany(candidates)
		if !found {
			return nil, ErrNoHeader
		}
		if slices.ContainsFunc(h.names, isNumber) && s.Kind != JSON {
			h.names = numbered(len(h.names))
		}
		best = newTable(s, h, mean)
	}
	if len(best.columns) == 1 {
		best.header.separator = '\t' // so that a position keeps its comma
	}
	for line := range strings.Lines(s.text) {
		if len(line) > maxLineBytes {
			return nil, i18n.Errorf("a line is longer than the limit of %d MB", maxLineBytes>>20)
		}
	}
	return best, nil
}

// topRows returns every row that could be the header.
func (s *Sheet) topRows() (rows []header) {
	for i, row := range s.rows[:min(len(s.rows), maxTitleLines)] {
		if s.Kind != JSON || i == 0 {
			rows = append(rows, header{line: row.Line, offset: i, names: row.Cells})
		}
	}
	line, offset := 0, 0
	buffer := bufio.NewReader(nil) // or each try would make one of its own
	for content := range strings.Lines(s.text) {
		line++
		if line > maxTitleLines {
			break
		}
		for _, separator := range ";\t|," {
			h := header{line: line, offset: offset, separator: separator}
			text := s.text[offset:min(offset+maxHeaderBytes, len(s.text))]
			buffer.Reset(strings.NewReader(text))
			h.names, _ = h.reader(buffer).Read() // a line that does not parse is no header
			trim(h.names)
			if strings.TrimSpace(content) != "" {
				rows = append(rows, h)
			}
		}
		offset += len(content)
	}
	return rows
}

// firstOfMany returns the first row of the commonest shape, which must have at least two cells and two rows.
func firstOfMany(rows []header) (first header, found bool) {
	type shape struct {
		separator rune
		cells     int
	}
	counts := map[shape]int{}
	for _, h := range rows {
		counts[shape{h.separator, len(h.names)}]++
	}
	most := 0
	for _, h := range rows {
		count := counts[shape{h.separator, len(h.names)}]
		enough := count >= 2 || h.separator == 0
		if count > most && enough && len(h.names) >= 2 && !isBlank(h.names[1:]) {
			first, most = h, count
		}
	}
	return first, most > 0
}

func isNumber(cell string) bool {
	_, err := model.ParseNumber(cell)
	return err == nil
}

// numbered returns the headings of a table that has none.
func numbered(columns int) []string {
	names := make([]string, columns)
	for i := range names {
		names[i] = "#" + strconv.Itoa(i+1)
	}
	return names
}

func (h *header) reader(text io.Reader) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = h.separator, -1, true, h.separator != '\t'
	return r
}

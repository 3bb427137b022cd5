package sheet

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"meshplan/model/enum"
	"meshplan/model/i18n"
)

// The header is looked for this far down, and may be this long.
const (
	maxTitleLines  = 50
	maxHeaderBytes = 32 << 10
)

// ErrNoHeader is in the error of Read when no line names two of the columns.
var ErrNoHeader = i18n.Errorf("no row of column names was found")

// Column is a column that the reader wants. Case, spaces and punctuation in names do not count,
// so the key height_m also finds "Height (m)".
type Column struct {
	Key      string
	Names    []string // other names, in any language
	Required bool
}

// KeysByName maps every name of the columns, folded by enum.Fold, to its key.
func KeysByName(columns []Column) map[string]string {
	keys := map[string]string{}
	for _, c := range slices.Backward(columns) { // so that the first column to claim a name keeps it
		for _, name := range append([]string{c.Key}, c.Names...) {
			keys[enum.Fold(name)] = c.Key
		}
	}
	return keys
}

// header is a line that names columns.
type header struct {
	line, offset int
	separator    rune
	names, keys  []string // by cell; the key of an unknown column is empty
	known        int
}

// findHeader returns the line and the separator that name the most columns. That passes over
// titles and Excel's "sep=" line, and decimal commas cannot mislead it.
func findHeader(text string, columns []Column) header {
	keys := KeysByName(columns)
	var best header
	line, offset := 0, 0
	for content := range strings.Lines(text) {
		if line++; line > maxTitleLines {
			break
		}
		for _, separator := range ",;\t|" {
			h := header{line: line, offset: offset, separator: separator}
			if h.read(text[offset:min(offset+maxHeaderBytes, len(text))], keys); h.known > best.known {
				best = h
			}
		}
		offset += len(content)
	}
	return best
}

func (h *header) read(text string, keys map[string]string) {
	names, _ := h.reader(strings.NewReader(text)).Read() // a line that does not parse is no header
	for _, name := range names {
		key := keys[enum.Fold(name)]
		if key != "" && !slices.Contains(h.keys, key) {
			h.known++
		}
		h.names, h.keys = append(h.names, strings.TrimSpace(name)), append(h.keys, key)
	}
}

func (h *header) reader(text io.Reader) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = h.separator, -1, true, h.separator != '\t'
	return r
}

func (h *header) check(columns []Column) error {
	var required []string
	for _, c := range columns {
		if c.Required {
			required = append(required, c.Key)
		}
	}
	if h.known < 2 && len(required) > 0 {
		return i18n.Errorf("%v; it needs %s", ErrNoHeader, strings.Join(required, ", "))
	} else if h.known < 2 {
		return ErrNoHeader
	}
	for _, key := range required {
		if !slices.Contains(h.keys, key) {
			return i18n.Errorf("the column %s is missing", key)
		}
	}
	for i, key := range h.keys {
		if first := slices.Index(h.keys, key); key != "" && first < i {
			return i18n.Errorf("the columns %q and %q both mean %s; remove or rename one", h.names[first], h.names[i], key)
		}
	}
	return nil
}

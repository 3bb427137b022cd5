package sheet

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strings"
)

// Write writes a header and rows as UTF-8 with the byte-order mark that Excel needs to see it.
// Every cell that holds a user's words must have passed through Text.
func Write(w io.Writer, header []string, rows [][]string) error {
	return Stream(w, header, slices.Values(rows))
}

// Stream is Write for more rows than are worth holding in memory.
func Stream(w io.Writer, header []string, rows iter.Seq[[]string]) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	table := csv.NewWriter(w)
	if err := table.Write(header); err != nil {
		return err
	}
	for row := range rows {
		if err := table.Write(row); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}

// Text puts an apostrophe before words that a spreadsheet would run as a formula or turn into a
// number or a date. Row.Get takes it off again.
func Text(words string) string {
	if needsGuard(words) {
		return "'" + words
	}
	return words
}

func needsGuard(words string) bool {
	// Looking past apostrophes keeps the user's own apart from the guard.
	words = strings.TrimSpace(strings.TrimLeft(words, "'"))
	numeric := strings.ContainsAny(words, "0123456789") && strings.Trim(words, "0123456789.,:/+-%$()eE ") == ""
	return numeric || strings.IndexAny(words, "=+-@") == 0 || strings.EqualFold(words, "true") || strings.EqualFold(words, "false")
}

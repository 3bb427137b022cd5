package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/safefile"
)

// result prints a command's outcome: the value under --json, else whatever readable prints.
func (s *session) result(value any, readable func()) error {
	if s.json {
		return s.printJSON(value)
	}
	readable()
	return nil
}

// printJSON writes a value as one line.
func (s *session) printJSON(value any) error {
	s.endProgress()
	return encodeJSON(s.stdout, value)
}

// streamJSON writes {"key":[…]} an item at a time, so that memory does not grow with their number.
func (s *session) streamJSON(key string, items func(write func(item any) error) error) error {
	s.endProgress()
	out, separator := bufio.NewWriterSize(s.stdout, 1<<16), ""
	fmt.Fprintf(out, "{%q:[", key) // a bufio.Writer keeps its first error for every later call
	var text bytes.Buffer
	err := items(func(item any) error {
		text.Reset()
		if err := encodeJSON(&text, item); err != nil {
			return err
		}
		_, _ = out.WriteString(separator)
		separator = ","
		_, err := out.Write(bytes.TrimSpace(text.Bytes()))
		return err
	})
	if err != nil {
		return err
	}
	_, _ = out.WriteString("]}\n")
	return out.Flush()
}

func encodeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// marshalJSON encodes a value that is to stand inside other JSON.
func marshalJSON(value any) ([]byte, error) {
	var encoded bytes.Buffer
	err := encodeJSON(&encoded, value)
	return bytes.TrimSpace(encoded.Bytes()), err
}

func jsonString(text string) json.RawMessage {
	encoded, _ := marshalJSON(text) // any string encodes
	return encoded
}

// listEach converts a list, and gives [] and not null for an empty one.
func listEach[T, Listed any](items []T, convert func(T) Listed) []Listed {
	listed := make([]Listed, len(items))
	for i, item := range items {
		listed[i] = convert(item)
	}
	return listed
}

// orNull makes an absent value JSON's null.
func orNull[V any](value model.Opt[V]) *V {
	if !value.Set {
		return nil
	}
	return &value.Value
}

// print writes lines to standard output. If that fails, so does the command.
func (s *session) print(lines ...string) {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(oneLine(line) + "\n")
	}
	s.endProgress()
	if _, err := io.WriteString(s.stdout, text.String()); s.outputErr == nil {
		s.outputErr = err
	}
}

// writePlot draws a picture into a PNG file.
func writePlot(path string, picture chart.Picture, view chart.View) error {
	return safefile.Write(path, func(w io.Writer) error { return chart.WritePNG(w, picture, view) })
}

// warn writes a line to standard error.
func (s *session) warn(text string) {
	s.endProgress()
	fmt.Fprintln(s.stderr, i18n.T("warning: %s", oneLine(text)))
}

// oneLine blanks line breaks and control codes, so that a name from a public feed can neither forge
// a line nor command the terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}

// printTable writes aligned columns, with figures to the right. The header may be nil.
func (s *session) printTable(header []string, rows [][]string) {
	s.print(alignColumns(header, rows)...)
}

// figure matches a cell that holds one number, perhaps with a unit, or that stands for none.
var figure = regexp.MustCompile(`^([-−+<>≈ ]*\d[\d.,\x{a0}\x{202f}]*[ \x{a0}]?[\pL%°²/]{0,6}|[-–—?]?)$`)

func alignColumns(header []string, rows [][]string) []string {
	var widths []int
	var wordy []bool
	if header != nil {
		rows = append([][]string{header}, rows...)
	}
	for r, row := range rows {
		for i, text := range row {
			if i == len(widths) {
				widths, wordy = append(widths, 0), append(wordy, header == nil)
			}
			widths[i] = max(widths[i], uniseg.StringWidth(oneLine(text)))
			wordy[i] = wordy[i] || r > 0 && !figure.MatchString(text)
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		cells := make([]string, len(row))
		for i, text := range row {
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(oneLine(text)))
			if cells[i] = padding + text; wordy[i] {
				cells[i] = text + padding
			}
		}
		lines[r] = strings.TrimRight(strings.Join(cells, "  "), " ")
	}
	return lines
}

package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"meshplan/app/answer"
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

func jsonString(text string) json.RawMessage {
	var encoded bytes.Buffer
	_ = encodeJSON(&encoded, text) // any string encodes
	return bytes.TrimSpace(encoded.Bytes())
}

// print writes lines to standard output. If that fails, so does the command.
func (s *session) print(lines ...string) {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(model.OneLine(line) + "\n")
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
	fmt.Fprintln(s.stderr, i18n.T("warning: %s", model.OneLine(text)))
}

// printTable writes aligned columns, with figures to the right.
func (s *session) printTable(t answer.Table) { s.print(alignTable(t)...) }

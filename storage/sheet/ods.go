package sheet

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"
)

// odsReader follows the content of an OpenDocument spreadsheet, token by token. A row or a cell may
// stand for any number of equal ones, and a million empty ones are usual, so those are only counted.
type odsReader struct {
	sheets []*Sheet
	cells  budget
	line   int

	row        []string
	rowRepeats int
	blanks     int // empty cells since the last one in the row

	value       string // that the cell stores, which is better than what it shows
	shown       []byte
	cellRepeats int
	paragraphs  int  // open ones
	inComment   bool // whose text is not the cell's
}

func readODS(content *zip.File) ([]*Sheet, error) {
	data, err := Unpack(content)
	if err != nil {
		return nil, err
	}
	var r odsReader
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for depth := 0; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return r.sheets, nil
		} else if err != nil {
			return nil, ErrDamagedArchive
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			r.start(token)
		case xml.EndElement:
			depth--
			err = r.end(token.Name.Local)
		case xml.CharData:
			r.write(string(token))
		}
		if depth > MaxNesting {
			err = ErrTooDeep
		}
		if err != nil {
			return nil, err
		}
	}
}

func (r *odsReader) start(e xml.StartElement) {
	switch e.Name.Local {
	case "table":
		r.sheets, r.line = append(r.sheets, &Sheet{Kind: ODS, Name: attribute(e, "name")}), 0
	case "table-row":
		r.row, r.blanks, r.rowRepeats = nil, 0, repeats(e, "number-rows-repeated")
	case "table-cell", "covered-table-cell":
		r.value = cmp.Or(attribute(e, "date-value"), attribute(e, "boolean-value"))
		if attribute(e, "value-type") == "float" {
			r.value = attribute(e, "value")
		}
		r.shown, r.cellRepeats = r.shown[:0], repeats(e, "number-columns-repeated")
	case "annotation":
		r.inComment = true
	case "p":
		r.paragraphs++
		r.write("\n")
	case "line-break":
		r.write("\n")
	case "s", "tab":
		r.write(" ")
	}
}

func (r *odsReader) write(text string) {
	if r.paragraphs > 0 && !r.inComment {
		r.shown = append(r.shown, text...)
	}
}

func (r *odsReader) end(name string) error {
	switch name {
	case "annotation":
		r.inComment = false
	case "p":
		r.paragraphs--
	case "table-cell", "covered-table-cell":
		return r.endCell()
	case "table-row":
		return r.endRow()
	}
	return nil
}

func (r *odsReader) endCell() error {
	cell := cmp.Or(r.value, strings.TrimSpace(string(r.shown)))
	if cell == "" {
		r.blanks = min(r.blanks+r.cellRepeats, maxCells)
		return nil
	}
	if err := r.cells.spend(r.blanks + r.cellRepeats); err != nil {
		return err
	}
	r.row, r.blanks = append(r.row, make([]string, r.blanks)...), 0
	for range r.cellRepeats {
		r.row = append(r.row, cell)
	}
	return nil
}

func (r *odsReader) endRow() error {
	first := r.line + 1
	r.line += r.rowRepeats
	if len(r.row) == 0 || len(r.sheets) == 0 {
		return nil
	}
	if err := r.cells.spend(r.rowRepeats*rowCost + (r.rowRepeats-1)*len(r.row)); err != nil {
		return err
	}
	s := r.sheets[len(r.sheets)-1]
	for i := range r.rowRepeats {
		s.rows = append(s.rows, Row{Line: first + i, Cells: r.row})
	}
	return nil
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func repeats(e xml.StartElement, name string) int {
	count, _ := strconv.Atoi(attribute(e, name))
	return min(max(count, 1), maxCells+1)
}

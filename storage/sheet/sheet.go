// Package sheet reads tables as people save them, and writes CSV that is safe to open in a spreadsheet.
//
// CSV, a page of a workbook and a JSON list each become a Sheet. A Vocabulary says what headings mean,
// which finds the header among the titles and makes the sheet a Table.
package sheet

import (
	"math"

	"meshplan/model/i18n"
)

// Limits on one file.
const (
	MaxBytes   = 128 << 20 // also of what an archive unpacks to
	MaxNesting = 64

	maxLineBytes = 1 << 20
	// maxCells bounds what is held in memory, since a workbook or a list can say "a million empty cells" in a few bytes.
	maxCells = 20_000_000
	// rowCost is the memory of a row itself, in cells.
	rowCost = 3
)

// The refusals at the limits.
var (
	ErrTooLarge = i18n.Errorf("it is larger than the limit of %d MB", MaxBytes>>20)
	ErrTooDeep  = i18n.Errorf("it is nested deeper than the limit of %d levels", MaxNesting)

	errTooManyCells = i18n.Errorf("it has more cells than the limit of %d", maxCells)
)

// Kind is what a sheet was saved as.
type Kind string

// The kinds.
const (
	CSV  Kind = "CSV"
	XLSX Kind = "XLSX"
	ODS  Kind = "ODS"
	JSON Kind = "JSON"
)

// Sheet is rows of cells whose header is yet to be found.
type Sheet struct {
	Kind Kind
	Name string // in a workbook

	text string // of CSV, which cannot be split until the header has shown the separator
	rows []Row  // of the other kinds
}

// FromText returns the sheet of a decoded CSV text.
func FromText(text string) *Sheet { return &Sheet{Kind: CSV, text: text} }

// Open returns the sheets of a file of any kind, of which there is at least one. See Decode for the encoding.
func Open(data []byte, encoding string) ([]*Sheet, error) {
	if IsArchive(data) {
		archive, err := OpenArchive(data)
		if err != nil {
			return nil, err
		}
		return archive.Sheets()
	}
	text, err := Decode(data, encoding)
	if err != nil {
		return nil, err
	}
	if !OpensAsJSON(text) {
		return []*Sheet{FromText(text)}, nil
	}
	root, err := ParseJSON(text)
	if err != nil {
		return nil, err
	}
	s, err := FromJSON(FindList(root, func(string) bool { return true }), math.MaxInt)
	return []*Sheet{s}, err
}

// budget counts the cells of one file.
type budget int

func (b *budget) spend(cells int) error {
	*b += budget(cells)
	if *b > maxCells {
		return errTooManyCells
	}
	return nil
}

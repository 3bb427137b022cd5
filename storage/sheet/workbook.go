package sheet

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"meshplan/model/i18n"
)

// ErrDamagedArchive refuses a zip file, such as a workbook, that cannot be unpacked.
var ErrDamagedArchive = i18n.Errorf("the archive is damaged or cut short")

// Archive is a zip file that unpacks to no more than MaxBytes.
type Archive struct {
	*zip.Reader
	data []byte
}

// IsArchive reports whether the data opens as a zip file does.
func IsArchive(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// OpenArchive goes by the sizes that the files claim. The zip reader refuses one that turns out longer.
func OpenArchive(data []byte) (*Archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, ErrDamagedArchive
	}
	var total uint64
	for _, file := range reader.File {
		total += min(file.UncompressedSize64, MaxBytes+1)
	}
	if total > MaxBytes {
		return nil, i18n.Errorf("it unpacks to more than the limit of %d MB", MaxBytes>>20)
	}
	return &Archive{Reader: reader, data: data}, nil
}

// Unpack returns a file of an archive.
func Unpack(file *zip.File) ([]byte, error) {
	packed, err := file.Open()
	if err != nil {
		return nil, ErrDamagedArchive
	}
	defer packed.Close()
	data, err := io.ReadAll(packed)
	if err != nil {
		return nil, ErrDamagedArchive
	}
	return data, nil
}

func (a *Archive) file(name string) *zip.File {
	if i := slices.IndexFunc(a.File, func(f *zip.File) bool { return f.Name == name }); i >= 0 {
		return a.File[i]
	}
	return nil
}

// ErrNoWorkbook is the error of Sheets for an archive of something else.
var ErrNoWorkbook = i18n.Errorf("it is an archive, but not a workbook; unpack it and use the files")

// Sheets returns the sheets of an .xlsx or .ods workbook that are not empty.
func (a *Archive) Sheets() (sheets []*Sheet, err error) {
	switch {
	case a.file("xl/workbook.xml") != nil:
		sheets, err = readXLSX(a.data)
	case a.file("content.xml") != nil:
		sheets, err = readODS(a.file("content.xml"))
	default:
		return nil, ErrNoWorkbook
	}
	sheets = slices.DeleteFunc(sheets, func(s *Sheet) bool { return len(s.rows) == 0 })
	if err == nil && len(sheets) == 0 {
		err = i18n.Errorf("it has no sheet with anything on it")
	}
	return sheets, err
}

// readXLSX takes each value as it is stored. As shown, a coordinate may be rounded to a kilometre.
func readXLSX(data []byte) (sheets []*Sheet, err error) {
	defer func() {
		if recover() != nil { // the library trusts some of a file's indexes
			sheets, err = nil, ErrDamagedArchive
		}
	}()
	// With the second limit as high as the first, nothing is unpacked to disk.
	options := excelize.Options{RawCellValue: true, UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes}
	book, err := excelize.OpenReader(bytes.NewReader(data), options)
	if err != nil {
		return nil, ErrDamagedArchive
	}
	defer book.Close()
	var cells budget
	for _, name := range book.GetSheetList() {
		rows, err := book.Rows(name)
		if err != nil {
			return nil, ErrDamagedArchive
		}
		s := &Sheet{Kind: XLSX, Name: name}
		for line := 1; rows.Next(); line++ {
			row, err := rows.Columns(options)
			if err != nil {
				return nil, ErrDamagedArchive
			}
			if err := cells.spend(len(row) + rowCost); err != nil {
				return nil, err
			}
			for i, cell := range row {
				row[i] = plainNumber(strings.TrimSpace(cell))
			}
			if !isBlank(row) {
				s.rows = append(s.rows, Row{Line: line, Cells: row})
			}
		}
		if rows.Error() != nil || rows.Close() != nil {
			return nil, ErrDamagedArchive
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}

// plainNumber spells out 2.084299248E9, which is how some programs store a node number.
func plainNumber(cell string) string {
	if strings.Index(cell, ".") != 1 && !strings.HasPrefix(cell, "-") || !strings.Contains(cell, "E") {
		return cell
	}
	if value, err := strconv.ParseFloat(cell, 64); err == nil && value > -1e15 && value < 1e15 {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return cell
}

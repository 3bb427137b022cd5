// Package format reads the files and replies that Meshtastic users bring. Each format is a small
// reader into one Batch of Records, and is recognised by its content, never by a file's name.
//
// No reader keeps a private key or a password, or repeats one in an error.
package format

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// errOtherFormat is how a reader declines content that is not its own.
var errOtherFormat = i18n.Errorf("the format is not recognised; a table of nodes needs the columns lat and lon")

// Read finds the format of the data and reads it. An empty encoding means Unicode, or what an XML
// file declares.
func Read(data []byte, encoding string, choices Choices) (*Batch, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	readZip := func(data []byte) (*Batch, error) {
		if !sheet.IsArchive(data) {
			return nil, errOtherFormat
		}
		return readArchive(data, encoding, choices)
	}
	if b, err := firstReader(data, readZip, readCapture, readProfile, refuseMedia); !errors.Is(err, errOtherFormat) {
		return b, err
	}
	text, err := decode(data, encoding)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, i18n.Errorf("it is empty")
	}
	return readText(text, choices)
}

// evidence is how surely a text that a reader accepts is in its format.
type evidence uint8

const (
	aFewColumns evidence = iota // its lines can be split alike, which is true of much that is no table
	aMention                    // a link stands somewhere in it
	itsShape                    // numbers stand on the right lines
	manyColumns                 // its lines split alike into three cells or more
	itsKeywords                 // some lines start as the format's do
	aHeader                     // one line names several known columns
	itsSyntax                   // the format's own signature or grammar
)

// readText gives the text to the reader that has the strongest evidence for it. A table's evidence depends
// on its header. That of the other formats is fixed, and each declines a text that lacks it.
func readText(text string, choices Choices) (*Batch, error) {
	type reader = func(string) (*Batch, error)
	readList := func(text string) (*Batch, error) { return readJSON(text, choices) }
	b, err := firstReader(text, readList, readXML, readInfoDump, readNodesTable, readMSI, readADF, refuseLinkTable)
	if !errors.Is(err, errOtherFormat) { // itsSyntax, than which no table can be surer
		return b, err
	}
	var readers [itsSyntax][]reader
	readers[itsKeywords] = []reader{readYAML}
	readers[itsShape] = []reader{readRadioMobile, readSplat}
	readers[aMention] = []reader{readLinks}
	t, err := openTable(sheet.FromText(text), choices)
	if err == nil {
		readers[t.evidence()] = []reader{func(string) (*Batch, error) { return t.read(nil) }}
	} else if !errors.Is(err, sheet.ErrNoHeader) {
		return nil, err
	}
	slices.Reverse(readers[:])
	return firstReader(text, slices.Concat(readers[:]...)...)
}

func (t *table) evidence() evidence {
	switch {
	case t.Known() >= 2:
		return aHeader
	case len(t.columns) >= 3 && most(t.sample, func(row sheet.Row) bool { return len(row.Cells) == len(t.columns) }):
		return manyColumns
	}
	return aFewColumns
}

func decode(data []byte, encoding string) (string, error) {
	return sheet.Decode(data, cmp.Or(encoding, declaredEncoding(data)))
}

var errWebPage = i18n.Errorf("it is a web page, not data; the address may be the map's own rather than its feed's, or a login page is in the way")

// refuseMedia names what a file is, where the complaint would otherwise be about its encoding.
func refuseMedia(data []byte) (*Batch, error) {
	switch kind := http.DetectContentType(data); {
	case strings.HasPrefix(kind, "text/html") && !bytes.HasPrefix(bytes.TrimSpace(data), []byte("<!--")): // XML may open with a comment too
		return nil, errWebPage
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, i18n.Errorf("it is an old or password-protected Office file; save it as .xlsx or CSV, without a password")
	case bytes.HasPrefix(data, []byte("SQLite format 3")):
		return nil, i18n.Errorf("it is a scene or another database; open it instead, or export its nodes as CSV")
	case !strings.HasPrefix(kind, "text/") && kind != "application/octet-stream" && !utf8.Valid(data):
		return nil, i18n.Errorf("it is a file of the type %s, which holds no nodes", kind)
	}
	return nil, errOtherFormat
}

func firstReader[Content any](content Content, readers ...func(Content) (*Batch, error)) (*Batch, error) {
	for _, read := range readers {
		b, err := read(content)
		if errors.Is(err, errOtherFormat) {
			continue
		}
		if err == nil && b.overflow != nil {
			return nil, b.overflow
		}
		return b, err
	}
	return nil, errOtherFormat
}

// decimal reads a finite number with a decimal point or comma. Unlike model.ParseNumber it takes no
// spaces, which in a coordinate separate degrees from minutes.
func decimal(text string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

// Numbers reads numbers with decimal points, separated by commas or spaces.
func Numbers(text string) ([]float64, error) {
	var numbers []float64
	for field := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		number, ok := decimal(field)
		if !ok {
			return nil, i18n.Errorf("%q is not a number", field)
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}

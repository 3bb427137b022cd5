package format

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// declaredEncoding returns the encoding other than UTF-8 that an XML file names. A declaration that can
// be read as ASCII is not in UTF-16, whatever it says.
func declaredEncoding(data []byte) (name string) {
	const maxDeclarationBytes = 200
	decoder := xml.NewDecoder(bytes.NewReader(bytes.TrimSpace(data[:min(len(data), maxDeclarationBytes)])))
	decoder.CharsetReader = func(label string, rest io.Reader) (io.Reader, error) {
		if !strings.EqualFold(label, "utf-16") {
			name = label
		}
		return rest, nil
	}
	_, _ = decoder.RawToken() // what is not XML names none
	return name
}

// shallow passes tokens on until they nest too deep.
type shallow struct {
	*xml.Decoder
	depth int
}

func (s *shallow) Token() (xml.Token, error) {
	token, err := s.Decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		s.depth++
		if s.depth > sheet.MaxNesting {
			return nil, sheet.ErrTooDeep
		}
	case xml.EndElement:
		s.depth--
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = i18n.Errorf("the XML is damaged or cut short at line %s", strconv.Itoa(syntax.Line))
	}
	return token, err
}

// openXML returns the name of the root element and a decoder that stands just inside it. The decoder
// expands no entity of the file's own and opens no other file.
func openXML(text string) (root string, _ *xml.Decoder, _ error) {
	if !strings.HasPrefix(strings.TrimSpace(text), "<") {
		return "", nil, errOtherFormat
	}
	source := xml.NewDecoder(strings.NewReader(text))
	source.Entity = xml.HTMLEntity
	source.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	decoder := xml.NewTokenDecoder(&shallow{Decoder: source})
	for {
		token, err := decoder.Token()
		if err != nil {
			return "", nil, errOtherFormat
		}
		if start, ok := token.(xml.StartElement); ok {
			return strings.ToLower(start.Name.Local), decoder, nil
		}
	}
}

// eachElement decodes every element with one of these names, at any depth, until use returns false.
func eachElement[Element any](decoder *xml.Decoder, names string, use func(*Element) bool) error {
	wanted := strings.Fields(names)
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if start, ok := token.(xml.StartElement); ok && slices.Contains(wanted, start.Name.Local) {
			var element Element
			if err := decoder.DecodeElement(&element, &start); err != nil || !use(&element) {
				return err
			}
		}
	}
}

func readXML(text string) (*Batch, error) {
	root, decoder, err := openXML(text)
	switch {
	case err != nil:
		return nil, err
	case root == "gpx":
		return readGPX(decoder, text)
	case root == "kml" || root == "document":
		return readKML(decoder, text)
	case root == "html":
		return nil, errWebPage
	}
	return nil, errOtherFormat
}

// readArchive reads a workbook, or a KMZ: a zip whose document is the first KML file that gives anything.
func readArchive(data []byte, encoding string, choices Choices) (*Batch, error) {
	archive, err := sheet.OpenArchive(data)
	if err != nil {
		return nil, err
	}
	sheets, err := archive.Sheets()
	if err == nil {
		return readWorkbook(sheets, choices)
	} else if !errors.Is(err, sheet.ErrNoWorkbook) {
		return nil, err
	}
	var refusal error
	for _, file := range archive.File {
		if strings.EqualFold(path.Ext(file.Name), ".kml") && !strings.HasPrefix(file.Name, "__MACOSX/") {
			b, err := readPacked(file, encoding)
			if err == nil {
				return b, nil
			}
			refusal = cmp.Or(refusal, err)
		}
	}
	return nil, cmp.Or(refusal, i18n.Errorf("it is an archive, but neither a workbook nor a KMZ; unpack it and import the files"))
}

func readPacked(file *zip.File, encoding string) (*Batch, error) {
	data, err := sheet.Unpack(file)
	if err != nil {
		return nil, err
	}
	text, err := decode(data, encoding)
	if err != nil {
		return nil, err
	}
	b, err := readXML(text)
	if errors.Is(err, errOtherFormat) {
		return nil, sheet.ErrDamagedArchive
	}
	return b, err
}

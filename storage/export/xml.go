package export

import (
	"bytes"
	"encoding/xml"
	"io"
)

// xmlWriter streams a document, and keeps the first error for the end.
type xmlWriter struct {
	encoder *xml.Encoder
	err     error
}

func newXMLWriter(w io.Writer) *xmlWriter {
	x := &xmlWriter{encoder: xml.NewEncoder(w)}
	x.encoder.Indent("", " ")
	_, x.err = io.WriteString(w, xml.Header)
	return x
}

func (x *xmlWriter) token(t xml.Token) {
	if x.err == nil {
		x.err = x.encoder.EncodeToken(t)
	}
}

// within writes an element around whatever fill writes.
func (x *xmlWriter) within(name string, attributes []xml.Attr, fill func()) {
	start := xml.StartElement{Name: xml.Name{Local: name}, Attr: attributes}
	x.token(start)
	fill()
	x.token(start.End())
}

func (x *xmlWriter) element(name string, content any) {
	if x.err == nil {
		x.err = x.encoder.EncodeElement(content, xml.StartElement{Name: xml.Name{Local: name}})
	}
}

func (x *xmlWriter) close() error {
	if x.err != nil {
		return x.err
	}
	return x.encoder.Close()
}

func attribute(name, value string) xml.Attr {
	return xml.Attr{Name: xml.Name{Local: name}, Value: value}
}

// markup is an element's content, ready to write. Fields are most of a file, and reflecting on each
// would take most of the time.
type markup struct {
	Content []byte `xml:",innerxml"`
}

// markupOf puts each stated field on a line, with its key and its text between three pieces of markup.
func markupOf(fields []field, beforeKey, beforeText, after string) markup {
	var content bytes.Buffer
	for _, f := range stated(fields) {
		content.WriteString("\n     " + beforeKey + f.key + beforeText)
		_ = xml.EscapeText(&content, []byte(f.text)) // a buffer takes any write
		content.WriteString(after)
	}
	return markup{content.Bytes()}
}

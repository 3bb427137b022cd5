package sheet

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"meshplan/model/i18n"
)

// Encodings are the ones worth offering. Decode takes any name that a web browser knows.
var Encodings = []string{"utf-8", "windows-1251", "koi8-r", "ibm866", "windows-1252", "windows-1250", "utf-16le"}

// ErrEncoding is in the error of Decode when the bytes are not text in the encoding asked for.
var ErrEncoding = i18n.Errorf("choose its encoding (--encoding), such as windows-1251, or save it as UTF-8")

// Decode turns a file's bytes into text whose lines end in \n. A byte-order mark decides the encoding,
// else the name, else it is UTF-8. A code page cannot be told from its bytes, so none is ever guessed.
func Decode(data []byte, encoding string) (string, error) {
	named, err := htmlindex.Get(cmp.Or(encoding, "utf-8"))
	if err != nil {
		return "", i18n.Errorf("%q is not a known encoding, such as utf-8 or windows-1251", encoding)
	}
	var decoder transform.Transformer = named.NewDecoder()
	if named == unicode.UTF8 { // whose decoder would hide bad bytes
		decoder = transform.Nop
	}
	text, _, err := transform.String(unicode.BOMOverride(decoder), string(data))
	switch {
	case err != nil || !utf8.ValidString(text):
		return "", i18n.Errorf("the file's encoding is not UTF-8: %v", ErrEncoding)
	case strings.ContainsRune(text, 0):
		return "", i18n.Errorf("the file holds zero bytes (NUL), so it is not text or is in UTF-16: %v", ErrEncoding)
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}

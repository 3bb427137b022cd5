// Package i18n puts everything that the program says into the user's language.
//
// A message is its English text, used as a fmt format and as the key into assets/translations.
// Numbers follow the language: 1,234.5 in English and 1 234,5 in Russian.
package i18n

import (
	"strings"
	"sync/atomic"
)

// Language is a two-letter language code.
type Language string

// The languages that have a catalogue.
const (
	English Language = "en"
	Russian Language = "ru"
)

// Languages lists every language that has a catalogue.
var Languages = []Language{English, Russian}

// Name is the language's name in that language, so that it can be found from any other.
func (l Language) Name() string {
	if l == Russian {
		return "Русский"
	}
	return "English"
}

// ParseLanguage reads a code or a locale such as "ru" or "ru_RU.UTF-8".
func ParseLanguage(locale string) (Language, bool) {
	for _, l := range Languages {
		if strings.HasPrefix(strings.ToLower(locale), string(l)) {
			return l, true
		}
	}
	return English, false
}

var current atomic.Pointer[Language]

// SetLanguage chooses the language of the whole process.
func SetLanguage(l Language) { current.Store(&l) }

// Current returns the language in use: English until SetLanguage says otherwise.
func Current() Language {
	if l := current.Load(); l != nil {
		return *l
	}
	return English
}

// T translates and formats a message. The format must be a literal, so that the catalogue's test
// finds it. A percent sign is always written %%.
func T(format string, args ...any) string { return Msg(format).Format(args...) }

// Msg is a message kept for translating later, as in a table of labels. Write it Msg("literal").
type Msg string

// Format translates the message and fills in its arguments.
func (m Msg) Format(args ...any) string {
	return printers[Current()]().Sprintf(string(m), args...)
}

// String translates a message that takes no arguments.
func (m Msg) String() string { return m.Format() }

// In translates a message that takes no arguments into a given language, to recognise it in a file.
func (m Msg) In(l Language) string { return printers[l]().Sprintf(string(m)) }

// Errorf returns an error that speaks the language in use when it is read. It wraps every argument
// that is an error; format those with %v.
func Errorf(format string, args ...any) error { return &failure{Msg(format), args} }

type failure struct {
	msg  Msg
	args []any
}

func (f *failure) Error() string { return f.msg.Format(f.args...) }

func (f *failure) Unwrap() []error {
	var causes []error
	for _, arg := range f.args {
		if err, ok := arg.(error); ok {
			causes = append(causes, err)
		}
	}
	return causes
}

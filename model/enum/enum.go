// Package enum reads the names of enumerated values as people and programs spell them.
package enum

import (
	"fmt"
	"strings"
	"unicode"

	"meshplan/model/i18n"
)

// Fold drops what differs between spellings of one name, so that LONG_FAST, LongFast and
// "long fast" are equal.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Parse finds the value with this name, in any spelling. The error lists the choices.
func Parse[T fmt.Stringer](name string, values []T) (T, error) {
	for _, v := range values {
		if v.String() == name {
			return v, nil
		}
	}
	folded, names := Fold(name), make([]string, len(values))
	for i, v := range values {
		names[i] = v.String()
		if Fold(names[i]) == folded {
			return v, nil
		}
	}
	var none T
	return none, i18n.Errorf("%q is not one of %s", name, strings.Join(names, ", "))
}

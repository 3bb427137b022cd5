package model

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"meshplan/model/enum"
	"meshplan/model/i18n"
)

// codec turns one type of value into text and back.
type codec[V any] struct {
	kind    Kind
	format  func(V) string
	parse   func(*Scene, string) (V, error)
	choices func(*Scene) []Choice
}

// plain adapts a parser that needs no scene.
func plain[V any](kind Kind, format func(V) string, parse func(string) (V, error)) codec[V] {
	return codec[V]{kind: kind, format: format, parse: func(_ *Scene, text string) (V, error) { return parse(text) }}
}

func orEmpty[V any](c codec[V]) codec[Opt[V]] {
	return codec[Opt[V]]{
		kind: c.kind, choices: c.choices,
		format: func(o Opt[V]) string {
			if !o.Set {
				return ""
			}
			return c.format(o.Value)
		},
		parse: func(s *Scene, text string) (Opt[V], error) {
			if text == "" {
				return Opt[V]{}, nil
			}
			value, err := c.parse(s, text)
			return Some(value), err
		},
	}
}

func ranged(kind Kind, parse func(string) (float64, error), low, high float64) codec[float64] {
	return plain(kind, FormatNumber, func(text string) (float64, error) { return ParseWithin(text, parse, low, high) })
}

func number(low, high float64) codec[float64] { return ranged(NumberKind, ParseNumber, low, high) }

func integer[I int | uint64](low, high I) codec[I] {
	anyNumber := number(float64(low), float64(high))
	return plain(IntegerKind, func(value I) string { return fmt.Sprint(value) }, func(text string) (I, error) {
		value, err := anyNumber.parse(nil, text)
		if err == nil && value != math.Trunc(value) {
			err = i18n.Errorf("%q is not a whole number", text)
		}
		return I(value), err
	})
}

var onOff = plain(SwitchKind, strconv.FormatBool, ParseSwitch)

func words(maxRunes int) codec[string] {
	return plain(TextKind, func(text string) string { return text }, func(text string) (string, error) {
		if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			return "", i18n.Errorf("the text is not valid UTF-8")
		}
		if utf8.RuneCountInString(text) > maxRunes {
			return "", i18n.Errorf("the text is longer than %d characters", maxRunes)
		}
		return strings.TrimSpace(text), nil
	})
}

// named is the codec of an enumeration that people know by the firmware's own names.
func named[V fmt.Stringer](values []V, parse func(string) (V, error)) codec[V] {
	c := plain(ChoiceKind, V.String, parse)
	c.choices = func(*Scene) []Choice {
		choices := make([]Choice, len(values))
		for i, v := range values {
			choices[i] = Choice{v.String(), v.String()}
		}
		return choices
	}
	return c
}

type labelled interface {
	fmt.Stringer
	Label() i18n.Msg
}

// oneOf is the codec of an enumeration with labels. It reads a label in any language too.
func oneOf[V labelled](values []V) codec[V] {
	c := plain(ChoiceKind, V.String, func(text string) (V, error) {
		value, err := enum.Parse(text, values)
		if err != nil {
			for _, v := range values {
				for _, l := range i18n.Languages {
					if enum.Fold(v.Label().In(l)) == enum.Fold(text) {
						return v, nil
					}
				}
			}
		}
		return value, err
	})
	c.choices = func(*Scene) []Choice {
		choices := make([]Choice, len(values))
		for i, v := range values {
			choices[i] = Choice{v.String(), v.Label().String()}
		}
		return choices
	}
	return c
}

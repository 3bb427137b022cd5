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

// Codec turns one type of value into text and back. Settings and the inputs of questions share them.
type Codec[V any] struct {
	Kind    Kind
	Format  func(V) string
	Parse   func(*Scene, string) (V, error)
	Choices func(*Scene) []Choice // nil unless there are few enough values to list
	OfScene bool                  // the text names something in the scene, so nothing can check it without one
}

// Plain adapts a parser that needs no scene.
func Plain[V any](kind Kind, format func(V) string, parse func(string) (V, error)) Codec[V] {
	return Codec[V]{Kind: kind, Format: format, Parse: func(_ *Scene, text string) (V, error) { return parse(text) }}
}

// OrEmpty lets a value be left out.
func OrEmpty[V any](c Codec[V]) Codec[Opt[V]] {
	return Codec[Opt[V]]{
		Kind: c.Kind, Choices: c.Choices, OfScene: c.OfScene,
		Format: func(o Opt[V]) string {
			if !o.Set {
				return ""
			}
			return c.Format(o.Value)
		},
		Parse: func(s *Scene, text string) (Opt[V], error) {
			if text == "" {
				return Opt[V]{}, nil
			}
			value, err := c.Parse(s, text)
			return Some(value), err
		},
	}
}

func ranged(kind Kind, parse func(string) (float64, error), low, high float64) Codec[float64] {
	return Plain(kind, FormatNumber, func(text string) (float64, error) { return ParseWithin(text, parse, low, high) })
}

// Number is the codec of a number from low to high.
func Number(low, high float64) Codec[float64] { return ranged(NumberKind, ParseNumber, low, high) }

// Length is the codec of metres from low to high, which may be typed in any unit.
func Length(lowM, highM float64) Codec[float64] { return ranged(LengthKind, ParseLengthM, lowM, highM) }

// AnyLength is the codec of metres that are not negative. It writes whole kilometres as 30km.
var AnyLength = Plain(LengthKind, func(lengthM float64) string {
	if lengthM > 0 && math.Mod(lengthM, 1000) == 0 {
		return FormatNumber(lengthM/1000) + "km"
	}
	return FormatNumber(lengthM)
}, func(text string) (float64, error) {
	lengthM, err := ParseWithin(text, ParseLengthM, math.Inf(-1), math.Inf(1))
	if err == nil && lengthM < 0 {
		err = i18n.Errorf("a length cannot be negative")
	}
	return lengthM, err
})

// Duration is the codec of a time above zero, such as 90s, 1h30m or 7d.
var Duration = Plain(DurationKind, formatDuration, ParseDuration)

// Integer is the codec of a whole number from low to high.
func Integer[I int | uint64](low, high I) Codec[I] {
	return Plain(IntegerKind, func(value I) string { return fmt.Sprint(value) }, func(text string) (I, error) {
		value, err := ParseNumber(text)
		if err != nil || value != math.Trunc(value) {
			return 0, i18n.Errorf("%q is not a whole number", text)
		}
		value, err = ParseWithin(text, ParseNumber, float64(low), float64(high))
		return I(value), err
	})
}

// Switch is the codec of true or false.
var Switch = Plain(SwitchKind, strconv.FormatBool, ParseSwitch)

// Text is the codec of free text.
func Text(maxRunes int) Codec[string] {
	return Plain(TextKind, func(text string) string { return text }, func(text string) (string, error) {
		if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			return "", i18n.Errorf("the text is not valid UTF-8")
		}
		if utf8.RuneCountInString(text) > maxRunes {
			return "", i18n.Errorf("the text is longer than %d characters", maxRunes)
		}
		return strings.TrimSpace(text), nil
	})
}

// Named is the codec of an enumeration that people know by the firmware's own names.
func Named[V fmt.Stringer](values []V, parse func(string) (V, error)) Codec[V] {
	c := Plain(ChoiceKind, V.String, parse)
	c.Choices = func(*Scene) []Choice {
		choices := make([]Choice, len(values))
		for i, v := range values {
			choices[i] = Choice{Value: v.String(), Label: v.String()}
		}
		return choices
	}
	return c
}

// Labelled is a value of an enumeration that has a name for programs and a label for people.
type Labelled interface {
	fmt.Stringer
	Label() i18n.Msg
}

// OneOf is the codec of an enumeration with labels. It reads a label in any language too.
func OneOf[V Labelled](values []V) Codec[V] {
	c := Plain(ChoiceKind, V.String, func(text string) (V, error) {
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
	c.Choices = func(*Scene) []Choice {
		choices := make([]Choice, len(values))
		for i, v := range values {
			choices[i] = Choice{Value: v.String(), Label: v.Label().String()}
		}
		return choices
	}
	return c
}

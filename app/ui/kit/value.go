package kit

import (
	"slices"
	"strings"
	"time"

	"meshplan/model"
	"meshplan/model/i18n"
)

// Settings and the inputs of questions both keep their values as text. These controls edit such text.

// ValueField is a field that shows numbers rounded, and lengths in the user's unit.
type ValueField struct {
	*Field
	kind   model.Kind
	length i18n.Unit
}

// NewValueField returns a field for a kind of value, whose commit is given text that a codec reads.
// A length takes its unit in place of the symbol.
func NewValueField(kind model.Kind, symbol string, length i18n.Unit, commit func(text string) error) *ValueField {
	if kind != model.LengthKind {
		return &ValueField{Field: NewField(symbol, commit), kind: kind}
	}
	withUnit := func(text string) error { return commit(WithUnit(text, length)) }
	return &ValueField{Field: NewField(length.Symbol.String(), withUnit), kind: kind, length: length}
}

// Format is a codec's text as the field shows it.
func (f *ValueField) Format(text string) string { return FormatValue(f.kind, f.length, text) }

// FormatValue is a codec's text as people edit it.
func FormatValue(kind model.Kind, length i18n.Unit, text string) string {
	switch kind {
	case model.LengthKind:
		if lengthM, err := model.ParseLengthM(text); err == nil {
			return EditableNumber(lengthM/length.SizeM, 2)
		}
	case model.NumberKind:
		numbers := strings.Fields(text) // a list, such as the cloud of each month
		for i, number := range numbers {
			if value, err := model.ParseNumber(number); err == nil && strings.ContainsAny(number, ".,") {
				numbers[i] = EditableNumber(value, 4)
			}
		}
		return strings.Join(numbers, " ")
	case model.DurationKind:
		if duration, err := model.ParseDuration(text); err == nil {
			return editableDuration(duration)
		}
	}
	return text
}

// editableDuration writes a time in the largest unit that it is a whole number of, or in seconds.
func editableDuration(d time.Duration) string {
	switch {
	case d%time.Hour == 0:
		return i18n.T("%s h", EditableNumber(d.Hours(), 0))
	case d%time.Minute == 0:
		return i18n.T("%s min", EditableNumber(d.Minutes(), 0))
	}
	return i18n.T("%s s", EditableNumber(d.Seconds(), 3))
}

// ChoiceMenu is a drop-down over the choices of a codec.
type ChoiceMenu struct {
	*Select
	choices []model.Choice
}

// NewChoiceMenu returns an empty menu that reports the value of what is chosen.
func NewChoiceMenu(pick func(value string)) *ChoiceMenu {
	m := &ChoiceMenu{Select: NewSelect()}
	m.OnChanged = func(string) {
		chosen := m.choices[m.SelectedIndex()]
		m.Selected = chosen.Label // there is room for the detail only in the list
		m.Refresh()
		pick(chosen.Value)
	}
	return m
}

// Offer lists some choices and shows the one with a value, without reporting it. A value that is
// not among them is shown as it is.
func (m *ChoiceMenu) Offer(choices []model.Choice, value string) {
	m.choices, m.Options = choices, nil
	for _, c := range choices {
		m.Options = append(m.Options, c.Listed())
	}
	selected := value
	if i := slices.IndexFunc(choices, func(c model.Choice) bool { return c.Value == value }); i >= 0 {
		selected = choices[i].Label
	}
	if selected != m.Selected {
		m.Selected = selected
		m.Refresh()
	}
}

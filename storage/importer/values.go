package importer

import (
	"errors"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"meshplan/model"
	"meshplan/model/enum"
	"meshplan/model/i18n"
	"meshplan/storage/importer/format"
)

// valueChecker passes imported text through the settings table. It remembers choices, of which a
// large feed repeats a handful.
type valueChecker struct {
	scene   *model.Scene
	probe   model.Node
	good    []format.Value // of the last record
	choices map[format.Value]string
	devices map[string]string // by hardware name and number
}

func newValueChecker(scene *model.Scene) *valueChecker {
	c := &valueChecker{scene: scene, choices: map[format.Value]string{}, devices: map[string]string{}}
	for _, d := range scene.AllDevices() {
		for _, hardware := range []string{enum.Fold(d.Hardware), strconv.Itoa(d.HardwareNumber)} {
			// Where boards share a hardware model, the first is the plain one.
			if hardware != "" && hardware != "0" && c.devices[hardware] == "" {
				c.devices[hardware] = d.ID
			}
		}
	}
	return c
}

// check returns a value as its setting writes it.
func (c *valueChecker) check(v format.Value) (string, error) {
	const maxValueBytes = 16 << 10 // twice a pattern written to the last digit
	if len(v.Text) > maxValueBytes {
		return "", i18n.Errorf("the value is longer than the limit of %d kB", maxValueBytes>>10)
	}
	setting := nodeSettings()[v.Key]
	switch setting.Kind {
	case model.ChoiceKind:
		if text, known := c.choices[v]; known {
			return text, nil
		}
	case model.TextKind:
		v.Text = cleanText(v.Text)
	default:
	}
	if err := setting.Set(c.scene, &c.probe, v.Text); err != nil {
		return "", errors.Unwrap(err)
	}
	text := setting.Get(&c.probe)
	if setting.Kind == model.ChoiceKind {
		c.choices[v] = text
	}
	return text, nil
}

// cleanText spells a name as it would be typed, and drops the control characters with which a
// stranger's could command a terminal. It returns a copy, so as not to keep a whole file in memory.
func cleanText(text string) string {
	return strings.Clone(strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\u00a0':
			return ' '
		case unicode.IsControl(r) && r != '\n' && r != '\t':
			return -1
		}
		return r
	}, norm.NFC.String(text))))
}

// checkAll returns a record's good values, and what was wrong with the last one left out. It fails
// where the record insists on every value. The next call overwrites the values.
func (c *valueChecker) checkAll(r *format.Record) (good []format.Value, dropped, err error) {
	good = c.good[:0]
	for _, v := range r.Values {
		text, err := c.check(v)
		switch {
		case err == nil:
			good = append(good, format.Value{Key: v.Key, Text: text})
		case r.Fail != nil:
			return nil, nil, r.Fail(v.Key, err)
		default:
			dropped = i18n.Errorf("%s was left out: %v", v.Key, err)
		}
	}
	if device := c.devices[enum.Fold(r.Hardware)]; device != "" {
		good = append(good, format.Value{Key: "device", Text: device})
	}
	c.good = good
	return good, dropped, nil
}

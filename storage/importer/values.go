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
	choices map[format.Value]checked
	find    func(name string) (*model.Node, error) // made when a list first names a node
	notes   []string
	devices map[string]string // by hardware name and number
}

// checked is the result of check.
type checked struct {
	text string
	err  error
}

// useScene changes the scene in which nodes and devices are looked up.
func (c *valueChecker) useScene(scene *model.Scene) {
	c.scene, c.find = scene, nil
	clear(c.choices)
}

func newValueChecker(scene *model.Scene) *valueChecker {
	c := &valueChecker{scene: scene, choices: map[format.Value]checked{}, devices: map[string]string{}}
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
	setting := format.Setting(v.Key)
	switch setting.Kind {
	case model.ChoiceKind:
		result, known := c.choices[v]
		if !known {
			result.text, result.err = c.try(setting, c.choice(v))
			c.choices[v] = result
		}
		return result.text, result.err
	case model.TextKind:
		v.Text = cleanText(v.Text)
	case model.NodesKind:
		var err error
		if v.Text, err = c.numbered(v.Text); err != nil {
			return "", err
		}
	default:
	}
	return c.try(setting, v.Text)
}

func (c *valueChecker) try(setting *model.Setting[model.Node], text string) (string, error) {
	if err := setting.Set(c.scene, &c.probe, text); err != nil {
		return "", errors.Unwrap(err)
	}
	return setting.Get(&c.probe), nil
}

var retiredRoles = map[string]string{"repeater": "REPEATER", "routerclient": "ROUTER_CLIENT"}

// choice also knows a board by the firmware's number for it, and says what becomes of a retired role.
func (c *valueChecker) choice(v format.Value) string {
	folded := enum.Fold(v.Text)
	switch {
	case v.Key == "role" && retiredRoles[folded] != "":
		c.notes = append(c.notes, i18n.T("The role %s is retired, and arrives as CLIENT, as on a radio with firmware 2.7.26. "+
			"Choose ROUTER for a node that must always relay.", retiredRoles[folded]))
	case v.Key == "device" && strings.Trim(folded, "0123456789") == "" && c.devices[folded] != "":
		return c.devices[folded]
	}
	return v.Text
}

// numbered replaces the names in a list of nodes by numbers, since the setting would search the scene for each.
func (c *valueChecker) numbered(list string) (string, error) {
	names := strings.FieldsFunc(list, func(r rune) bool { return r == ';' || r == ',' })
	for i, name := range names {
		name = strings.TrimSpace(name)
		if _, err := model.ParseNodeID(name); err == nil && name[0] == '!' {
			continue
		}
		if c.find == nil {
			c.find = c.scene.Finder()
		}
		n, err := c.find(name)
		if err != nil {
			return "", err
		}
		names[i] = n.ID.String()
	}
	return strings.Join(names, ";"), nil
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
		case r.Fail != nil && v.Key != "device": // there are more boards than any catalogue holds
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

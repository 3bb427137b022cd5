package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"meshplan/model/i18n"
)

// Kind is the sort of value that a setting holds.
type Kind uint8

// The kinds of setting.
const (
	TextKind     Kind = iota
	NumberKind        // a float
	LengthKind        // a float in metres, which people may also give in feet
	IntegerKind       // a whole number
	SwitchKind        // "true" or "false"
	ChoiceKind        // one of Choices
	PositionKind      // "lat, lon"
	ChannelsKind      // see FormatChannels
	NodesKind         // node numbers, separated by semicolons
	PatternKind       // 360 losses in dB, separated by spaces
	DurationKind      // such as 90s or 1h
	NodeKind          // one node, by its name or number
	FileKind          // a path
	AreaKind          // one area, by its name or number
	RouteKind         // an area that is a route
)

// Numeric reports whether values of the kind are plain numbers.
func (k Kind) Numeric() bool { return k == NumberKind || k == LengthKind || k == IntegerKind }

// Choice is one value that a setting can take.
type Choice struct {
	Value, Label string
	// Detail, unless it is nil, gives what a list to choose from shows after the label.
	Detail interface{ Figures() string }
}

// Listed is the choice as a list to choose from shows it.
func (c Choice) Listed() string {
	if c.Detail == nil || c.Detail.Figures() == "" {
		return c.Label
	}
	return c.Label + " — " + c.Detail.Figures()
}

// Setting describes one field of a scene, node or device as text. The inspector, the set command,
// CSV files and the scene file all read and write through these tables, so each check exists once.
type Setting[T any] struct {
	Key               string // the column's name, and with dashes the flag's
	Label, Unit, Help i18n.Msg
	Kind              Kind
	Optional          bool // empty text leaves the value inherited or unknown
	Choices           func(*Scene) []Choice

	// Get returns the value in a form that Set reads back exactly, in any language.
	Get func(*T) string
	// Inherited, where not nil, returns the value that applies while the setting is empty.
	Inherited func(*Scene, *T) string

	set func(s *Scene, target *T, text string) error
}

// Set checks the text and writes it into a target that is not shared yet. The scene serves to look
// up devices and nodes by name.
func (s *Setting[T]) Set(scene *Scene, target *T, text string) error {
	if s.Kind != TextKind {
		text = strings.TrimSpace(text)
	}
	if err := s.set(scene, target, text); err != nil {
		return &SettingError{s.Key, err}
	}
	return nil
}

// InEffect returns the value that applies: the target's own, or else what it inherits. It is empty if there is
// none, or if it is unknown.
func (s *Setting[T]) InEffect(scene *Scene, target *T) string {
	if own := s.Get(target); own != "" || s.Inherited == nil {
		return own
	}
	return s.Inherited(scene, target)
}

// Display is a value of the setting as people read it.
func (s *Setting[T]) Display(scene *Scene, value string) string {
	if s.Choices != nil {
		for _, c := range s.Choices(scene) {
			if c.Value == value {
				return c.Label
			}
		}
	}
	return value
}

// SettingError says which setting refused a value.
type SettingError struct {
	Key   string
	Cause error
}

func (e *SettingError) Error() string { return fmt.Sprintf("%s: %v", e.Key, e.Cause) }
func (e *SettingError) Unwrap() error { return e.Cause }

// WithoutKey drops the setting's key from an error, for where a field or a flag stands for it.
func WithoutKey(err error) error {
	if refusal, ok := errors.AsType[*SettingError](err); ok {
		return refusal.Cause
	}
	return err
}

// Group is a titled run of settings.
type Group[T any] struct {
	Title    i18n.Msg
	Settings []*Setting[T]
}

// Settings is a table of every setting of a type, in the order that people meet them.
type Settings[T any] []Group[T]

// All returns the settings of every group.
func (table Settings[T]) All() []*Setting[T] {
	var all []*Setting[T]
	for _, g := range table {
		all = append(all, g.Settings...)
	}
	return all
}

// Find returns the setting with this key, or nil.
func (table Settings[T]) Find(key string) *Setting[T] {
	for _, g := range table {
		for _, s := range g.Settings {
			if s.Key == key {
				return s
			}
		}
	}
	return nil
}

// Set returns the scene with one of its own settings changed.
func (s *Scene) Set(setting *Setting[Scene], text string) (*Scene, error) {
	next := *s
	if err := setting.Set(s, &next, text); err != nil {
		return nil, err
	}
	return &next, nil
}

// SetNodes returns the scene with a setting of these nodes changed, and no longer marked as assumed.
func (s *Scene) SetNodes(ids []NodeID, setting *Setting[Node], text string) (*Scene, error) {
	var probe Node
	if err := setting.Set(s, &probe, text); err != nil {
		return nil, err
	}
	if setting.Key == "id" {
		if len(ids) != 1 {
			return nil, i18n.Errorf("two nodes cannot share a number")
		}
		// A node that only a log or a feed has described gives its number up to the plan.
		if planned, radio := s.Node(ids[0]), s.Node(probe.ID); planned != nil && radio != nil && radio.Real() && !planned.Real() {
			return s.Bind(planned.ID, radio.ID)
		}
		return s.Renumber(ids[0], probe.ID)
	}
	if probe.Mine {
		if len(ids) != 1 {
			return nil, i18n.Errorf("only one node can be your own")
		}
		s = s.withOnlyMine(ids[0])
	}
	if probe.Floor.Set { // which is a way to give the height
		s, _ = s.SetNodes(ids, NodeSettings.Find("height_m"), FormatNumber(probe.HeightM))
	}
	text = setting.Get(&probe)
	return s.Update(ids, func(n *Node) {
		_ = setting.set(s, n, text) // the probe took it
		if i := slices.Index(n.Assumed, setting.Key); i >= 0 {
			n.Assumed = slices.Concat(n.Assumed[:i], n.Assumed[i+1:])
		}
		if setting.Key == "height_m" || setting.Key == "placement" {
			s.Guess(n) // the one tells something of the other
		}
	}), nil
}

// about is the part of a setting that people read.
type about struct {
	key               string
	label, unit, help i18n.Msg
}

func required[T, V any](a about, c Codec[V], field func(*T) *V) *Setting[T] {
	return &Setting[T]{
		Key: a.key, Label: a.label, Unit: a.unit, Help: a.help, Kind: c.Kind, Choices: c.Choices,
		Get: func(target *T) string { return c.Format(*field(target)) },
		set: func(s *Scene, target *T, text string) error {
			value, err := c.Parse(s, text)
			if err == nil {
				*field(target) = value
			}
			return err
		},
	}
}

// optional makes a setting that may be left empty. inherited is nil where empty means unknown.
func optional[T, V any](a about, c Codec[V], field func(*T) *Opt[V], inherited func(*Scene, *T) Opt[V]) *Setting[T] {
	maybe := OrEmpty(c)
	s := required(a, maybe, field)
	s.Optional = true
	if inherited != nil {
		s.Inherited = func(scene *Scene, target *T) string { return maybe.Format(inherited(scene, target)) }
	}
	return s
}

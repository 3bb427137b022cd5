package question

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/i18n"
)

// Input is one thing that a question needs to know: a flag or an argument in the shell, and a line of
// the form in the window.
type Input struct {
	Key         string // the flag's name, or the argument's in capitals
	Label, Unit string // in the form
	Help        string // a phrase in lower case, for the flag's help and the label's tooltip
	Value

	// Argument makes it the subject of the question, which follows the scene on the command line and
	// stands above the answer in the window. Arguments that are nodes start from the selection.
	Argument bool
	Optional bool // an argument that may be left out
	Leading  bool // a flag that the window shows with the arguments, because it says what is asked
	Unplaced bool // a node that may have no position, so that the form lists those too

	// Secret may hold a key, so the window forgets it, and the answer, when the page closes. Its Value must
	// refuse nothing, since the error would repeat it.
	Secret bool
	Masked bool // the form hides what is typed

	Group   string      // the heading that it is under, if any
	Word    string      // stands for the value in the help, where its kind's word will not do
	Empty   string      // what the form shows while it has no value, such as "The easiest"
	Far     bool        // a length that the form shows in kilometres or miles
	Only    answer.Face // for one that the other face has no use for, such as the number of a row
	Initial string      // what the form starts with, where that is not the command's default
	Slider  Slider      // for a number that is worth exploring by hand
	// Relevant, unless it is nil, says whether the form shows the input, given the others.
	Relevant func(Values) bool
	Needed   bool // a flag that must be given wherever it is relevant
}

// Slider is the part of a number's range that the form offers to drag through. The zero Slider offers none.
type Slider struct{ Min, Max, Step float64 }

// Value is the field of a question that an input fills.
type Value struct {
	Kind       model.Kind
	Choices    func(*model.Scene) []model.Choice
	OfScene    bool     // it can be checked only against a scene
	Repeated   bool     // it takes any number of values
	Extensions []string // of a file
	Default    string   // as a user would write it; empty for none

	set func(*model.Scene, string) error
}

// Bind makes a value of a field. What the field holds now is the default.
func Bind[V any](field *V, codec model.Codec[V]) Value {
	v := valueOf(codec, func(value V) { *field = value })
	v.Default = codec.Format(*field)
	return v
}

// BindAll makes a value of a list, to which each text that is given adds one item.
func BindAll[V any](field *[]V, codec model.Codec[V]) Value {
	v := valueOf(codec, func(value V) { *field = append(*field, value) })
	v.Repeated = true
	return v
}

// BindFile makes a value of the path of a file to read.
func BindFile(path *string, extensions ...string) Value {
	same := func(text string) string { return text }
	v := Bind(path, model.Plain(model.FileKind, same, func(text string) (string, error) { return text, nil }))
	v.Extensions = extensions
	return v
}

func valueOf[V any](codec model.Codec[V], store func(V)) Value {
	set := func(scene *model.Scene, text string) error {
		value, err := codec.Parse(scene, text)
		if err == nil {
			store(value)
		}
		return err
	}
	return Value{Kind: codec.Kind, Choices: codec.Choices, OfScene: codec.OfScene, set: set}
}

// Set checks a text and writes it into the field. The scene may be nil unless OfScene.
func (v Value) Set(scene *model.Scene, text string) error { return v.set(scene, text) }

// Required reports whether the question cannot be asked without the input. The shell counts its own arguments.
func (in Input) Required() bool {
	return in.Needed || in.Argument && !in.Optional && in.Only != answer.InShell
}

// Applies reports whether the input has a use, given the others.
func (in Input) Applies(v Values) bool { return in.Relevant == nil || in.Relevant(v) }

// Values is what the user gave, as text, by the key of each input. Text outlasts edits of the scene and
// a change of language, and each asking reads it afresh. Like a scene, it is never changed in place.
type Values map[string][]string

// Get returns the text of an input that takes one, or "".
func (v Values) Get(key string) string {
	if len(v[key]) == 0 {
		return ""
	}
	return v[key][0]
}

// With returns the values with those of one input replaced. None leaves it at its default.
func (v Values) With(key string, texts ...string) Values {
	next := Values{}
	maps.Copy(next, v)
	next[key] = texts
	if len(texts) == 0 {
		delete(next, key)
	}
	return next
}

// Equal reports whether two askings were given the same.
func (v Values) Equal(other Values) bool { return maps.EqualFunc(v, other, slices.Equal) }

// Shown returns the values without those of the inputs that a form hides, since nothing would show them.
func (v Values) Shown(inputs []Input) Values {
	for _, in := range inputs {
		if !in.Applies(v) {
			v = v.With(in.Key)
		}
	}
	return v
}

// Missing returns the first required input that has no value.
func (v Values) Missing(inputs []Input) (Input, bool) {
	for _, in := range inputs {
		if in.Required() && in.Applies(v) && len(v[in.Key]) == 0 {
			return in, true
		}
	}
	return Input{}, false
}

// Fill writes the values into a question's fields.
func (v Values) Fill(inputs []Input, scene *model.Scene) error {
	if in, missing := v.Missing(inputs); missing {
		name := in.Key
		if !in.Argument {
			name = "--" + name
		}
		return Misuse{i18n.Errorf("%s is missing", name)}
	}
	for _, in := range inputs {
		for _, text := range v[in.Key] {
			if in.OfScene && scene == nil {
				return Misuse{i18n.Errorf("--%s needs a SCENE", in.Key)}
			}
			if err := in.Set(scene, text); err != nil {
				return err
			}
		}
	}
	return nil
}

// Check refuses the name of a file of another kind, so that a slip cannot overwrite a scene.
func (o Output) Check(path string) error {
	if !slices.Contains(slices.Concat(o.Extensions, o.Synonyms), strings.ToLower(filepath.Ext(path))) {
		return i18n.Errorf("the file's name must end in %s", strings.Join(o.Extensions, ", "))
	}
	return nil
}

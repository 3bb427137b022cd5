package inspector

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
)

// value is what a control shows of one setting, over one target or many.
type value struct {
	text          string
	mixed         bool   // the targets differ
	inherited     string // what applies while text is empty
	inheritsMixed bool   // that differs between the targets, or they are too many to tell
	assumed       bool
}

// control edits one setting.
type control struct {
	object fyne.CanvasObject
	// show is given fresh when the targets are others than before, to drop anything half typed.
	show func(scene *model.Scene, v value, fresh bool)
}

// form edits the settings of one or more scenes, nodes or devices. It is built from their table.
type form[T any] struct {
	shell *shell.Shell
	apply func(*model.Setting[T], string) error
	// relevant and assumed may be nil.
	relevant func(key string, targets []*T) bool
	assumed  func(key string, target *T) bool

	content *fyne.Container
	groups  []*formGroup[T]
	scene   *model.Scene
	targets []*T
}

// formGroup is a section. Its rows are made when it first opens.
type formGroup[T any] struct {
	settings []*model.Setting[T]
	section  *kit.Section
	body     *fyne.Container
	controls []control
}

// toggled holds the sections of T's form that the user has opened or closed.
type toggled[T any] struct{ open map[int]bool }

// build makes a section for each group. At first, two are open.
func (f *form[T]) build(table model.Settings[T]) *form[T] {
	f.content = container.NewVBox()
	sections := shell.Kept[toggled[T]](f.shell)
	if sections.open == nil {
		sections.open = map[int]bool{0: true, 1: true}
	}
	for i, group := range table {
		g := &formGroup[T]{settings: group.Settings, body: container.NewVBox()}
		g.section = kit.NewSection(group.Title.String(), sections.open[i], g.body)
		g.section.OnToggled = func(open bool) {
			sections.open[i] = open
			f.show(f.scene, f.targets, true)
		}
		f.groups = append(f.groups, g)
		f.content.Add(g.section.Container)
	}
	return f
}

func (f *form[T]) show(scene *model.Scene, targets []*T, fresh bool) {
	f.scene, f.targets = scene, targets
	for _, g := range f.groups {
		for i := 0; i < len(g.settings) && g.section.Open(); i++ {
			setting := g.settings[i]
			if i == len(g.controls) {
				g.controls = append(g.controls, f.newControl(setting))
				g.body.Add(kit.Row(setting.Label.String(), setting.Help.String(), g.controls[i].object))
			}
			relevant := f.relevant == nil || f.relevant(setting.Key, targets)
			if kit.ShowIf(g.body.Objects[i], relevant); relevant {
				g.controls[i].show(scene, f.valueOf(setting), fresh)
			}
		}
	}
}

// agreed returns what get gives for every target, if that is the same.
func agreed[T any](targets []*T, get func(*T) string) (text string, same bool) {
	text = get(targets[0])
	if slices.ContainsFunc(targets[1:], func(t *T) bool { return get(t) != text }) {
		return "", false
	}
	return text, true
}

// maxResolved bounds the work of showing an inherited value, which is only a hint.
const maxResolved = 200

func (f *form[T]) valueOf(setting *model.Setting[T]) value {
	text, same := agreed(f.targets, setting.Get)
	v := value{text: text, mixed: !same, assumed: f.assumed != nil && f.assumed(setting.Key, f.targets[0])}
	if setting.Inherited != nil && len(f.targets) <= maxResolved {
		v.inherited, same = agreed(f.targets, func(t *T) string {
			emptied := *t
			_ = setting.Set(f.scene, &emptied, "") // only optional settings inherit
			return setting.Inherited(f.scene, &emptied)
		})
		v.inheritsMixed = !same
	} else if setting.Inherited != nil {
		v.inheritsMixed = true
	}
	return v
}

func (f *form[T]) newControl(setting *model.Setting[T]) control {
	apply := func(text string) error {
		err := f.apply(setting, text)
		if refusal, ok := errors.AsType[*model.SettingError](err); ok {
			return refusal.Cause
		}
		return err
	}
	pick := func(text string) {
		if err := apply(text); err != nil {
			f.shell.Fail(setting.Label.String(), err)
		}
	}
	switch setting.Kind {
	case model.SwitchKind:
		return switchControl(pick)
	case model.ChoiceKind:
		return choiceControl(setting.Choices, setting.Optional, pick)
	case model.ChannelsKind:
		return channelsControl(f.shell, pick)
	case model.NodesKind:
		return nodesControl(f.shell, apply)
	case model.PatternKind:
		return patternControl()
	case model.LengthKind:
		unit := i18n.ShortUnit()
		return fieldControl(unit.Symbol.String(), func(text string) error { return apply(kit.WithUnit(text, unit)) }, number(unit.SizeM, 2))
	case model.NumberKind:
		return fieldControl(setting.Unit.String(), apply, number(1, 4))
	default:
		return fieldControl(setting.Unit.String(), apply, func(text string) string { return text })
	}
}

package inspector

import (
	"errors"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
)

// value is what a control shows of one setting, over one target or many.
type value struct {
	text      string
	mixed     bool   // the targets differ
	inherited string // what applies while text is empty
	assumed   bool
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

// build makes a section for each group, the first few of them open.
func (f *form[T]) build(table model.Settings[T], open int) *form[T] {
	f.content = container.NewVBox()
	for i, group := range table {
		g := &formGroup[T]{settings: group.Settings, body: container.NewVBox()}
		g.section = kit.NewSection(group.Title.String(), i < open, g.body)
		g.section.OnToggled = func(bool) { f.show(f.scene, f.targets, true) }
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
		v.inherited, _ = agreed(f.targets, func(t *T) string {
			emptied := *t
			_ = setting.Set(f.scene, &emptied, "") // only optional settings inherit
			return setting.Inherited(f.scene, &emptied)
		})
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

// number shows a setting's number in a unit of some size.
func number(unitSize float64, decimals int) func(string) string {
	return func(text string) string {
		if value, err := model.ParseNumber(text); err == nil {
			return kit.EditableNumber(value/unitSize, decimals)
		}
		return text
	}
}

func fieldControl(unit string, apply func(string) error, format func(string) string) control {
	field, mark := kit.NewField(unit, apply), kit.NewNote("", theme.ColorNameWarning)
	return control{container.New(layout.NewCustomPaddedVBoxLayout(0), field, mark), func(_ *model.Scene, v value, fresh bool) {
		if fresh {
			field.Reset(format(v.text))
		} else {
			field.Update(format(v.text))
		}
		switch {
		case v.mixed:
			field.SetPlaceholder(i18n.T("(various)"))
		case v.inherited == "" && unit != "":
			field.SetPlaceholder(i18n.T("not set"))
		default:
			field.SetPlaceholder(format(v.inherited))
		}
		mark.SetText(map[bool]string{true: i18n.T("Assumed, not known")}[v.assumed])
	}}
}

func switchControl(pick func(string)) control {
	check := widget.NewCheck("", func(on bool) { pick(strconv.FormatBool(on)) })
	return control{container.NewHBox(check), func(_ *model.Scene, v value, _ bool) { kit.SetCheck(check, v.text == "true", v.mixed) }}
}

func choiceControl(choicesOf func(*model.Scene) []model.Choice, optional bool, pick func(string)) control {
	var choices []model.Choice
	menu := kit.NewSelect()
	menu.PlaceHolder = i18n.T("(various)")
	menu.OnChanged = func(string) { pick(choices[menu.SelectedIndex()].Value) }
	return control{menu, func(scene *model.Scene, v value, _ bool) {
		choices = choicesOf(scene)
		if optional {
			auto := model.Choice{Label: i18n.T("Automatic")}
			if i := slices.IndexFunc(choices, func(c model.Choice) bool { return c.Value == v.inherited }); i >= 0 {
				auto.Label = i18n.T("Default: %s", choices[i].Label)
			}
			choices = slices.Insert(choices, 0, auto)
		}
		selected := v.text
		menu.Options = menu.Options[:0]
		for _, c := range choices {
			if menu.Options = append(menu.Options, c.Label); c.Value == v.text && !v.mixed {
				selected = c.Label
			}
		}
		if selected != menu.Selected {
			menu.Selected = selected
			menu.Refresh()
		}
	}}
}

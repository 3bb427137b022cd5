package inspector

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
)

// control edits one setting.
type control struct {
	object fyne.CanvasObject
	// show is given fresh when the targets are others than before, to drop anything half typed.
	show func(scene *model.Scene, v value, fresh bool)
}

// newControl returns the control that suits a setting, which hands what the user gives to set.
func newControl[T any](s *shell.Shell, setting *model.Setting[T], set func(text string) error) control {
	apply := func(text string) error { return model.WithoutKey(set(text)) }
	pick := func(text string) {
		if err := apply(text); err != nil {
			s.Fail(setting.Label.String(), err)
		}
	}
	switch setting.Kind {
	case model.SwitchKind:
		return switchControl(pick)
	case model.ChoiceKind:
		return choiceControl(setting, pick)
	case model.ChannelsKind:
		return channelsControl(s, pick)
	case model.NodesKind:
		return nodesControl(s, apply)
	case model.PatternKind:
		return patternControl()
	}
	field := kit.NewValueField(setting.Kind, setting.Unit.String(), i18n.ShortUnit(), apply)
	return fieldControl(field.Field, setting.Unit != "", field.Format)
}

func fieldControl(field *kit.Field, hasUnit bool, format func(string) string) control {
	mark := kit.NewNote("", theme.ColorNameWarning)
	show := func(_ *model.Scene, v value, fresh bool) {
		field.Follow(format(v.text), fresh)
		switch {
		case v.mixed:
			field.SetPlaceholder(i18n.T("(various)"))
		case v.inheritsMixed:
			field.SetPlaceholder(i18n.T("each its default"))
		case v.inherited == "" && hasUnit:
			field.SetPlaceholder(i18n.T("not set"))
		default:
			field.SetPlaceholder(format(v.inherited))
		}
		if v.assumed {
			mark.SetText(i18n.T("Assumed, not known"))
		} else {
			mark.SetText("")
		}
	}
	return control{object: tight(field, mark), show: show}
}

// tight stacks objects with no gaps.
func tight(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(0), objects...)
}

func switchControl(pick func(string)) control {
	check := kit.NewCheckBox("", func(on bool) { pick(strconv.FormatBool(on)) })
	show := func(_ *model.Scene, v value, _ bool) { kit.SetCheck(check, v.text == "true", v.mixed) }
	return control{object: container.NewHBox(check), show: show}
}

func choiceControl[T any](setting *model.Setting[T], pick func(string)) control {
	menu := kit.NewChoiceMenu(pick)
	show := func(scene *model.Scene, v value, _ bool) {
		if v.mixed {
			v.text = i18n.T("(various)")
		}
		menu.Offer(Choices(scene, setting, v.inherited), v.text)
	}
	return control{object: tight(menu.Select), show: show}
}

// Choices lists a setting's choices, after that of leaving it empty if it may be.
func Choices[T any](scene *model.Scene, setting *model.Setting[T], inherited string) []model.Choice {
	choices := setting.Choices(scene)
	if !setting.Optional {
		return choices
	}
	empty := model.Choice{Label: i18n.T("Automatic")}
	if inherited != "" {
		empty.Label = i18n.T("Default: %s", setting.Display(scene, inherited))
	}
	return slices.Insert(choices, 0, empty)
}

package inspector

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/i18n"
)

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
		case v.inheritsMixed:
			field.SetPlaceholder(i18n.T("each its default"))
		case v.inherited == "" && unit != "":
			field.SetPlaceholder(i18n.T("not set"))
		default:
			field.SetPlaceholder(format(v.inherited))
		}
		if v.assumed {
			mark.SetText(i18n.T("Assumed, not known"))
		} else {
			mark.SetText("")
		}
	}}
}

func switchControl(pick func(string)) control {
	check := kit.NewCheckBox("", func(on bool) { pick(strconv.FormatBool(on)) })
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

package ask

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
)

// Form edits the inputs of any question.
type Form struct {
	Subject  *fyne.Container // the arguments
	Settings *fyne.Container // all other inputs

	shell   *shell.Shell
	inputs  []question.Input
	values  question.Values
	changed func(question.Values)
	rows    []formRow
	picking *mapview.Tool
	secrets []*kit.Field
}

type formRow struct {
	question.Input
	line fyne.CanvasObject
	show func(texts []string)
}

// InitialValues is what a form starts with.
func InitialValues(inputs []question.Input) (values question.Values) {
	for _, in := range inputs {
		if in.Initial != "" {
			values = values.With(in.Key, in.Initial)
		}
	}
	return values
}

// NewForm returns a form that reports each change. Call Show to fill it.
func NewForm(s *shell.Shell, inputs []question.Input, changed func(question.Values)) *Form {
	f := &Form{Subject: container.NewVBox(), Settings: container.NewVBox(), shell: s, inputs: inputs, changed: changed}
	group := ""
	for _, in := range inputs {
		if !in.Only.Includes(answer.InWindow) {
			continue
		}
		row := f.newRow(in)
		f.rows = append(f.rows, row)
		if in.Argument || in.Leading {
			f.Subject.Add(row.line)
			continue
		}
		if in.Group != group && in.Group != "" {
			f.Settings.Add(kit.Inset(0, 3, kit.Heading(in.Group)))
		}
		group = in.Group
		f.Settings.Add(row.line)
	}
	return f
}

// Show fills the form with what was given, and the rest with the defaults.
func (f *Form) Show(values question.Values) {
	f.values = values
	for _, row := range f.rows {
		texts := values[row.Key]
		if len(texts) == 0 && row.Default != "" {
			texts = []string{row.Default}
		}
		nothingToChoose := row.Repeated && row.Choices != nil && len(row.Choices(f.shell.Scene())) == 0
		kit.ShowIf(row.line, row.Applies(values) && !nothingToChoose)
		row.show(texts)
	}
}

// wipeSecrets empties their fields, even of what has not been entered yet, and of what Undo would bring back.
func (f *Form) wipeSecrets() {
	for _, field := range f.secrets {
		field.Reset("")
		field.Entry.SetText("")
	}
}

// set takes an input's new texts, and forgets the inputs that this hides.
func (f *Form) set(in question.Input, texts ...string) error {
	texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
	for _, text := range texts {
		if err := in.Set(f.shell.Scene(), text); err != nil {
			return err
		}
	}
	values := f.values.With(in.Key, texts...).Shown(f.inputs)
	f.Show(values)
	f.changed(values)
	return nil
}

// choose is set for a control that has no room for an error.
func (f *Form) choose(in question.Input, texts ...string) {
	if err := f.set(in, texts...); err != nil {
		f.shell.Fail(in.Label, err)
	}
}

func (f *Form) newRow(in question.Input) formRow {
	var control fyne.CanvasObject
	row, help := formRow{Input: in}, kit.Sentence(in.Help)
	switch {
	case in.Kind == model.SwitchKind:
		check := kit.NewCheckBox(in.Label, func(on bool) { f.choose(in, strconv.FormatBool(on)) })
		row.line, row.show = check, func(texts []string) { kit.SetCheck(check, cmp.Or(texts...) == "true", false) }
		return row
	case in.Kind == model.NodeKind && in.Repeated:
		control, row.show = f.nodesControl(in)
	case in.Kind == model.NodeKind:
		control, row.show = f.nodeControl(in)
	case in.Kind == model.AreaKind || in.Kind == model.RouteKind:
		control, row.show = f.areaControl(in)
	case in.Kind == model.FileKind:
		control, row.show = f.fileControl(in)
	case in.Choices != nil && in.Repeated:
		control, row.show = f.checksControl(in)
	case in.Choices != nil:
		control, row.show = f.choiceControl(in)
	case in.Slider != question.Slider{}:
		control, row.show = f.sliderControl(in)
	default:
		control, row.show = f.fieldControl(in)
	}
	row.line = kit.Row(in.Label, help, control)
	return row
}

func (f *Form) fieldControl(in question.Input) (fyne.CanvasObject, func([]string)) {
	unit := i18n.ShortUnit()
	if in.Far {
		unit = i18n.LongUnit()
	}
	field := kit.NewValueField(in.Kind, in.Unit, unit, func(text string) error {
		if in.Repeated {
			return f.set(in, strings.Fields(text)...)
		}
		return f.set(in, strings.TrimSpace(text))
	})
	field.SetPlaceholder(in.Empty)
	field.Entry.Password = in.Masked
	if in.Secret {
		f.secrets = append(f.secrets, field.Field)
	}
	return field.Field, func(texts []string) { field.Update(field.Format(strings.Join(texts, " "))) }
}

// sliderControl puts a slider under the field that takes exact values.
func (f *Form) sliderControl(in question.Input) (fyne.CanvasObject, func([]string)) {
	field, showField := f.fieldControl(in)
	slider := kit.NewSlider(in.Slider.Min, in.Slider.Max, in.Slider.Step)
	slider.OnChanged = func(value float64) { f.choose(in, model.FormatNumber(answer.FourPlaces(value))) }
	const sliderHeight = 18
	return container.NewVBox(field, kit.Tall(sliderHeight, kit.WithTrack(slider))), func(texts []string) {
		showField(texts)
		value, _ := model.ParseLengthM(cmp.Or(texts...)) // which reads a bare number too
		value = min(max(value, slider.Min), slider.Max)
		if value != slider.Value {
			slider.Value = value
			slider.Refresh()
		}
	}
}

func (f *Form) choiceControl(in question.Input) (fyne.CanvasObject, func([]string)) {
	menu := kit.NewChoiceMenu(func(value string) { f.choose(in, value) })
	return menu.Select, func(texts []string) {
		choices := in.Choices(f.shell.Scene())
		if in.Default == "" && !in.Required() {
			choices = slices.Insert(choices, 0, model.Choice{Label: cmp.Or(in.Empty, i18n.T("Automatic"))})
		}
		menu.Offer(choices, cmp.Or(texts...))
	}
}

func (f *Form) checksControl(in question.Input) (fyne.CanvasObject, func([]string)) {
	list := container.NewVBox()
	return list, func(texts []string) {
		list.RemoveAll()
		for _, c := range in.Choices(f.shell.Scene()) {
			chosen := slices.Contains(texts, c.Value)
			list.Add(kit.Check(c.Label, &chosen, func() { f.choose(in, toggled(texts, c.Value)...) }))
		}
	}
}

// toggled adds a text to a list, or takes it out.
func toggled(texts []string, text string) []string {
	if i := slices.Index(texts, text); i >= 0 {
		return slices.Concat(texts[:i], texts[i+1:])
	}
	return append(slices.Clone(texts), text)
}

func (f *Form) fileControl(in question.Input) (fyne.CanvasObject, func([]string)) {
	name := kit.NewText("")
	browse := kit.IconButton(theme.FolderOpenIcon(), i18n.T("Choose a file"), func() {
		request := kit.FileRequest{Title: in.Label, Types: fileTypes(in.Extensions)}
		f.shell.ChooseFile(request, func(path string) { f.choose(in, path) })
	})
	drop := kit.IconButton(theme.CancelIcon(), i18n.T("Use no file"), func() { f.choose(in) })
	return container.NewBorder(nil, nil, nil, container.NewHBox(drop, browse), kit.Inset(4, 0, name)), func(texts []string) {
		kit.ShowIf(drop, len(texts) > 0)
		if len(texts) > 0 {
			name.Set(filepath.Base(texts[0]), theme.ColorNameForeground)
		} else {
			name.Set(cmp.Or(in.Empty, i18n.T("No file")), kit.Muted)
		}
	}
}

func fileTypes(extensions []string) []kit.FileType {
	return answer.Each(extensions, func(extension string) kit.FileType {
		return kit.FileType{Name: strings.ToUpper(strings.TrimPrefix(extension, ".")), Extension: extension}
	})
}

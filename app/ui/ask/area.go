package ask

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/question"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/sketch"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
)

// areaControl chooses an area to cover, from a list or by drawing one.
func (f *Form) areaControl(in question.Input) (fyne.CanvasObject, func([]string)) {
	menu, show := f.choiceControl(in)
	draw := kit.IconButton(theme.DocumentCreateIcon(), i18n.T("Draw an area on the map"), func() { f.drawArea(in) })
	return container.NewBorder(nil, nil, nil, draw, menu), show
}

func (f *Form) drawArea(in question.Input) {
	f.picking = sketch.Area(f.shell, model.CoverArea, func(index int) { f.choose(in, area.Key(f.shell.Scene(), index)) })
	f.shell.Map.SetTool(f.picking)
}

// lacksArea starts the drawing of an area, if the question is about one and the scene has none.
func (f *Form) lacksArea() bool {
	for _, row := range f.rows {
		if row.Kind == model.AreaKind && row.Argument && len(row.Choices(f.shell.Scene())) == 0 {
			f.drawArea(row.Input)
			return true
		}
	}
	return false
}

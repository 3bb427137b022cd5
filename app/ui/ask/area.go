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

// areaControl chooses an area to cover or a route, from a list or by drawing one.
func (f *Form) areaControl(in question.Input) (fyne.CanvasObject, func([]string)) {
	menu, show := f.choiceControl(in)
	draw := kit.IconButton(theme.DocumentCreateIcon(), i18n.T("Draw it on the map"), func() { f.drawArea(in) })
	return container.NewBorder(nil, nil, nil, draw, menu), show
}

func (f *Form) drawArea(in question.Input) {
	purpose := model.CoverArea
	if in.Kind == model.RouteKind {
		purpose = model.Route
	}
	f.picking = sketch.Area(f.shell, purpose, func(index int) { f.choose(in, area.Key(f.shell.Scene(), index)) })
	f.shell.Map.SetTool(f.picking)
}

// lacksArea starts the drawing of an area, if the question is about one and the scene has none. It then
// returns what to tell the user.
func (f *Form) lacksArea() (prompt string) {
	prompts := map[model.Kind]string{
		model.AreaKind:  i18n.T("Draw the area on the map, or import a polygon from a GeoJSON or KML file."),
		model.RouteKind: i18n.T("Draw the route on the map, or import a track from a GPX or KML file."),
	}
	for _, row := range f.rows {
		if prompts[row.Kind] != "" && row.Argument && len(row.Choices(f.shell.Scene())) == 0 {
			f.drawArea(row.Input)
			return prompts[row.Kind]
		}
	}
	return ""
}

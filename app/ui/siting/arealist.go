package siting

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/planview"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
)

// areaList is the tab that lists the scene's areas, and edits the selected one.
type areaList struct {
	*areas
	tab         *shell.Page
	pages, form *fyne.Container
	full, empty fyne.CanvasObject
	table       *kit.Table[int]
	rows        [][]string
	selected    int
	restoring   bool // the selection is being restored, so the map stays where it is
}

const areasID, selectedAreaKey = "areas", "selected area"

func (a *areas) openList() {
	if a.list == nil {
		a.list = newAreaList(a)
	}
	a.Side.Show(a.list.tab)
	a.list.update()
}

func newAreaList(a *areas) *areaList {
	l := &areaList{areas: a, pages: container.NewStack(), form: container.NewStack()}
	header := siting.AreaTable(a.Scene()).Header
	column := func(index int, width float32) kit.TableColumn[int] {
		return kit.TableColumn[int]{Title: header[index], Width: width, Right: index == 3, Text: func(row int) string { return l.rows[row][index] }}
	}
	l.table = kit.NewTable(column(1, 0), column(2, 122), column(3, 68))
	l.table.OnSelected = l.choose
	drawButton := func() (button *kit.Button) {
		button = kit.NewButton(i18n.T("Draw an area"), theme.DocumentCreateIcon(), "", func() { a.ShowMenu(kit.Below(button), a.drawChoices()...) })
		return button
	}
	remove := kit.NewButton(i18n.T("Delete"), theme.DeleteIcon(), "", func() { a.remove(l.selected) })
	foot := kit.Inset(8, 4, container.NewVBox(l.form, container.NewBorder(nil, nil, drawButton(), remove)))
	l.full = container.NewBorder(nil, container.NewVBox(widget.NewSeparator(), foot), nil, nil, l.table)
	l.empty = kit.Empty(theme.DocumentCreateIcon(),
		i18n.T("Areas say what to cover, where sites may go and where they may not. Draw one, or import polygons from a GeoJSON or KML file."), drawButton())
	l.tab = &shell.Page{ID: areasID, Title: i18n.T("Areas"), Content: l.pages, OnClose: func() { a.Map.Set(selectedAreaKey, canvas.Overlay{}) }}
	return l
}

func (l *areaList) update() {
	before := len(l.rows)
	l.rows = siting.AreaTable(l.Scene()).Rows
	l.table.SetRows(planview.Indexes(len(l.rows)))
	if len(l.rows) == 0 || !l.Side.Has(l.tab) {
		l.Map.Set(selectedAreaKey, canvas.Overlay{})
		kit.Swap(l.pages, l.empty)
		return
	}
	if len(l.rows) > before || l.selected >= len(l.rows) {
		l.selected = len(l.rows) - 1
	}
	kit.Swap(l.pages, l.full)
	l.restoring = true
	l.table.Select(l.selected)
	l.restoring = false
}

func (l *areaList) choose(index int) {
	l.selected = index
	area := l.Scene().Areas[index]
	put := func(changed model.Area) error {
		scene, err := siting.PutArea(l.Scene(), index, changed)
		if err == nil {
			l.Doc.Edit(i18n.T("Change the area"), scene)
		}
		return err
	}
	name := kit.NewField("", func(text string) error {
		return put(model.Area{Name: text, Purpose: area.Purpose, Outline: area.Outline})
	})
	name.Reset(siting.AreaLabel(l.Scene(), index))
	purpose, purposes := area.Purpose, model.AreaPurposes
	if len(area.Outline) == 1 && purpose != model.CoverArea {
		purposes = purposes[model.PermittedArea:]
	}
	choice := kit.Choice(&purpose, purposes, func(p model.AreaPurpose) string { return p.Label().String() }, func() {
		if err := put(model.Area{Name: area.Name, Purpose: purpose, Outline: area.Outline}); err != nil {
			l.Fail(i18n.T("Change the area"), err)
		}
	})
	kit.Swap(l.form, container.NewVBox(kit.Row(i18n.T("Name"), "", name), kit.Row(i18n.T("Purpose"), "", choice)))
	l.full.Refresh()
	l.Map.SetFor(l.tab, selectedAreaKey, canvas.Overlay{Live: func(p *canvas.Pen) {
		stroke := draw.Stroke{Colour: p.Theme.Selection, Width: 3}
		if len(area.Outline) == 1 {
			p.Ring(area.Outline[0], reachUnits, stroke)
		} else {
			p.List.Loop(p.Pixels(area.Outline...), p.Scaled(stroke))
		}
	}})
	if !l.restoring {
		l.Map.Frame(area.Outline)
	}
}

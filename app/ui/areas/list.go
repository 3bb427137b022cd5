package areas

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/answer"
	"meshplan/app/question/sited"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
)

const pageID, handlesKey = "areas", "selected area"

// list is the page that lists the scene's areas, and edits the selected one.
type list struct {
	*areas
	page          *shell.Page
	content, form *fyne.Container
	full, empty   fyne.CanvasObject
	table         *kit.Table[int]
	selected      int
	restoring     bool // the selection is being restored, so the map stays where it is
}

func newList(a *areas) *list {
	l := &list{areas: a, content: container.NewStack(), form: container.NewStack()}
	l.table = kit.NewTable(l.columns()...)
	l.table.OnSelected = l.choose
	remove := kit.NewButton(i18n.T("Delete"), theme.DeleteIcon(), "", func() { a.remove(l.selected) })
	foot := kit.Inset(8, 4, container.NewVBox(l.form, container.NewBorder(nil, nil, l.drawButton(), remove)))
	l.full = container.NewBorder(nil, container.NewVBox(widget.NewSeparator(), foot), nil, nil, l.table)
	about := i18n.T("Areas say what to cover, where sites may go and where they may not. A route is a trail or a road. Draw them, or import them from a GPX, KML or GeoJSON file.")
	l.empty = kit.Empty(theme.DocumentCreateIcon(), about, l.drawButton())
	l.page = &shell.Page{ID: pageID, Title: i18n.T("Areas and routes"), Content: l.content}
	return l
}

func (l *list) columns() []kit.TableColumn[int] {
	name := func(row int) string { return area.Label(l.Scene(), row) }
	purpose := func(row int) string { return l.shown[row].Purpose.Label().String() }
	return []kit.TableColumn[int]{{
		Title: i18n.T("Name"), Text: name,
		Compare: func(a, b int) int { return strings.Compare(name(a), name(b)) },
	}, {
		Title: i18n.T("Purpose"), Width: 122, Text: purpose,
		Compare: func(a, b int) int { return strings.Compare(purpose(a), purpose(b)) },
	}, {
		Title: i18n.T("Size"), Width: 76, Right: true,
		Text:    func(row int) string { return sited.AreaSize(l.shown[row]).Text },
		Compare: func(a, b int) int { return answer.Compare(sited.AreaSize(l.shown[a]), sited.AreaSize(l.shown[b])) },
	}}
}

func (l *list) drawButton() (button *kit.Button) {
	offer := func() { l.ShowMenu(kit.Below(button), l.drawChoices()...) }
	button = kit.NewButton(i18n.T("Draw"), theme.DocumentCreateIcon(), "", offer)
	return button
}

func (l *list) update() {
	rows := make([]int, len(l.shown))
	for i := range rows {
		rows[i] = i
	}
	selected := min(l.selected, len(rows)-1)
	l.table.SetRows(rows)
	if len(rows) == 0 || !l.Side.Has(l.page) {
		l.Map.Set(handlesKey, canvas.Overlay{})
		kit.Swap(l.content, l.empty)
		return
	}
	kit.Swap(l.content, l.full)
	l.restoring = true
	l.table.Select(slices.Index(l.table.Rows(), max(selected, 0)))
	l.restoring = false
}

func (l *list) choose(index int) {
	l.selected = index
	chosen := l.shown[index]
	help := i18n.T("On the map, drag a corner to move it, or the middle of a side to add one. Right-click a corner to delete it.")
	if len(chosen.Outline) == 1 {
		help = i18n.T("On the map, drag the point to move it.")
	}
	form := container.NewVBox(kit.Row(i18n.T("Name"), "", l.nameField(index)))
	if chosen.Purpose != model.Route {
		form.Add(kit.Row(i18n.T("Purpose"), "", l.purposeChoice(index)))
	}
	form.Add(kit.NewNote(help, kit.Muted))
	switch chosen.Purpose {
	case model.Route:
		form.Add(kit.MainButton(i18n.T("Coverage along it"), nil, func() { l.walk(index) }))
		form.Add(kit.NewButton(i18n.T("Cover this route"), nil, "", func() { l.cover(index) }))
	case model.CoverArea:
		form.Add(kit.MainButton(i18n.T("Cover this area"), nil, func() { l.cover(index) }))
	}
	kit.Swap(l.form, form)
	l.full.Refresh()
	l.Map.SetFor(l.page, handlesKey, canvas.Overlay{Live: sitingplot.Handles(chosen)})
	if !l.restoring {
		l.Map.Frame(chosen.Outline)
	}
}

func (l *list) nameField(index int) fyne.CanvasObject {
	field := kit.NewField("", func(text string) error {
		return l.change(index, func(a *model.Area) { a.Name = text })
	})
	field.Reset(area.Label(l.Scene(), index))
	return field
}

func (l *list) purposeChoice(index int) fyne.CanvasObject {
	purpose, purposes := l.shown[index].Purpose, model.PolygonPurposes
	if !area.IsPolygon(l.shown[index]) && purpose != model.CoverArea {
		purposes = purposes[model.PermittedArea:]
	}
	label := func(p model.AreaPurpose) string { return p.Label().String() }
	return kit.Choice(&purpose, purposes, label, func() {
		if err := l.change(index, func(a *model.Area) { a.Purpose = purpose }); err != nil {
			l.Fail(i18n.T("Change the area"), err)
		}
	})
}

func (l *list) change(index int, edit func(*model.Area)) error {
	if index >= len(l.shown) { // a field commits as it loses the keys, which may be after its area has gone
		return nil
	}
	changed := l.shown[index]
	edit(&changed)
	scene, err := area.Put(l.Scene(), index, changed)
	if err == nil {
		l.Doc.Edit(i18n.T("Change the area"), scene)
	}
	return err
}

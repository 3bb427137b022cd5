package imports

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/importer/format"
)

const (
	columnWidth = 178
	// mostColumns is more than any table of nodes has. Each costs a drop-down.
	mostColumns = 100
)

// columnsView shows how a table is read: each heading, its meaning as a drop-down, and the first rows.
type columnsView struct {
	*fyne.Container
	chosen func(source int, choices format.Choices)

	attempt attempt
	shown   int // the source, among several tables
	strip   *container.Scroll
}

func newColumnsView(chosen func(source int, choices format.Choices)) *columnsView {
	v := &columnsView{Container: container.NewStack(), chosen: chosen, strip: container.NewHScroll(container.NewHBox())}
	v.Hide()
	return v
}

// mappings returns for each source how it was read, or nil if it is no table or was not reached.
func (a attempt) mappings() []*format.Mapping {
	mappings := make([]*format.Mapping, len(a.sources))
	for i, b := range a.batches {
		mappings[i] = b.Mapping
	}
	if refusal, ok := errors.AsType[*format.TableError](a.err); ok && a.batches == nil {
		mappings[a.refused] = refusal.Mapping
	}
	return mappings
}

func (v *columnsView) show(a attempt) {
	v.attempt = a
	mappings := a.mappings()
	var tables []int
	for i, m := range mappings {
		if m != nil {
			tables = append(tables, i)
		}
	}
	kit.ShowIf(v.Container, tables != nil)
	if tables == nil {
		return
	}
	if !slices.Contains(tables, v.shown) {
		v.shown = tables[0]
	}
	m := mappings[v.shown]
	pickers := container.NewHBox()
	if len(tables) > 1 {
		name := func(source int) string { return strconv.Itoa(source+1) + ". " + a.sources[source].Name }
		pickers.Add(kit.Wide(220, kit.Choice(&v.shown, tables, name, func() { v.show(a) })))
	}
	if len(m.Sheets) > 1 {
		pickers.Add(kit.Wide(260, kit.Row(i18n.T("Sheet"), "", v.sheetChoice(m))))
	}
	columns, meanings := container.NewHBox(), format.Meanings()
	for i, c := range m.Columns[:min(len(m.Columns), mostColumns)] {
		columns.Add(kit.Wide(columnWidth, v.column(i, c, meanings)))
	}
	v.strip.Content = kit.Inset(4, 4, columns) // the same scroll, which keeps its place
	v.strip.Refresh()
	caption := kit.Inset(4, 0, kit.Caption(i18n.T("How the columns are read. Change any that is wrong.")))
	kit.Swap(v.Container, container.NewVBox(container.NewBorder(nil, nil, nil, pickers, caption), v.strip, widget.NewSeparator()))
}

func (v *columnsView) sheetChoice(m *format.Mapping) fyne.CanvasObject {
	name := m.Sheet
	return kit.Choice(&name, m.Sheets, func(name string) string { return name }, func() {
		v.chosen(v.shown, format.Choices{Sheet: name}) // the columns chosen were another sheet's
	})
}

func (v *columnsView) column(index int, c format.MappedColumn, meanings []model.Choice) fyne.CanvasObject {
	meaning := model.Choice{Value: c.Meaning, Label: c.Meaning} // what only an export has keeps its key
	if i := slices.IndexFunc(meanings, func(m model.Choice) bool { return m.Value == c.Meaning }); i >= 0 {
		meaning = meanings[i]
	}
	picker := kit.Choice(&meaning, meanings, func(m model.Choice) string { return m.Label }, func() {
		v.choose(index, meaning.Value)
	})
	heading := kit.Heading(cmp.Or(c.Heading, "#"+strconv.Itoa(index+1)))
	if c.Why != "" {
		heading.Colour = theme.ColorNameWarning
	}
	column := container.NewVBox(kit.Inset(4, 0, heading), picker)
	for _, cell := range c.Cells {
		text := kit.NewText(cell)
		if c.Meaning == format.Skipped {
			text.Colour = kit.Muted
		}
		column.Add(kit.Inset(4, 0, text))
	}
	return column
}

// choose gives a column a meaning, which any column that the user gave it before then loses.
func (v *columnsView) choose(index int, meaning string) {
	choices := v.attempt.sources[v.shown].Choices
	columns := map[string]string{}
	maps.Copy(columns, choices.Columns)
	maps.DeleteFunc(columns, func(_, earlier string) bool { return earlier == meaning && meaning != format.Skipped })
	columns[strconv.Itoa(index+1)] = meaning
	v.chosen(v.shown, format.Choices{Sheet: v.attempt.mappings()[v.shown].Sheet, Columns: columns})
}

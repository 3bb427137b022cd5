package kit

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// TableColumn is one column of a Table.
type TableColumn[Row any] struct {
	Title   string
	Help    string  // the title's tooltip
	Width   float32 // zero shares what the others leave
	Right   bool    // for numbers
	Under   bool    // on a second line, in the place of the column before it
	Text    func(Row) string
	Colour  func(Row) fyne.ThemeColorName // may be nil
	Compare func(a, b Row) int            // nil if the column does not sort
	// Whisker, unless it is nil, gives a bar to draw under the text, and what the pointer shows there.
	Whisker func(Row) (_ Whisker, tip string)
}

// Table is a list of any length with columns, sorted by a click on a title or by the Left and Right keys.
type Table[Row any] struct {
	widget.BaseWidget
	OnSelected func(Row)

	columns  []TableColumn[Row]
	rows     []Row
	list     *keyedList
	titles   []*Text
	sortedBy int // a column, or -1
	reversed bool
}

// NewTable returns an empty table.
func NewTable[Row any](columns ...TableColumn[Row]) *Table[Row] {
	t := &Table[Row]{columns: columns, sortedBy: -1}
	t.list = newKeyedList(func() int { return len(t.rows) }, t.newRow, t.fillRow)
	t.list.onKey = t.sortByKey
	t.list.HideSeparators = !columnLayout[Row](columns).twoLines()
	t.list.OnSelected = func(index int) {
		if t.OnSelected != nil {
			t.OnSelected(t.rows[index])
		}
	}
	t.ExtendBaseWidget(t)
	return t
}

// SetRows shows other rows, in the order that the user chose.
func (t *Table[Row]) SetRows(rows []Row) {
	t.rows = slices.Clone(rows)
	if t.sortedBy >= 0 {
		slices.SortStableFunc(t.rows, t.columns[t.sortedBy].Compare)
		if t.reversed {
			slices.Reverse(t.rows)
		}
	}
	t.list.UnselectAll()
	t.list.Refresh()
}

// Rows returns the rows as they are shown.
func (t *Table[Row]) Rows() []Row { return t.rows }

// Select highlights a row and reports it, as a click would.
func (t *Table[Row]) Select(index int) { t.list.Select(index) }

// HeightFor is the height in which so many rows show without scrolling.
func (t *Table[Row]) HeightFor(rows int) float32 {
	header := columnLayout[Row](t.columns).MinSize(nil).Height
	return header + theme.Padding() + float32(rows)*(t.newRow().MinSize().Height+theme.Padding())
}

// ScrollTo brings a row into view.
func (t *Table[Row]) ScrollTo(index int) { t.list.ScrollTo(index) }

// Focus gives the rows the keys.
func (t *Table[Row]) Focus(c fyne.Canvas) { c.Focus(t.list) }

func (t *Table[Row]) rowList() *keyedList { return t.list }

// sortByKey steps through the orders: each column rising, then falling.
func (t *Table[Row]) sortByKey(key fyne.KeyName) {
	step, sorts := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}[key]
	orders, order := 2*len(t.columns), 2*t.sortedBy
	if t.reversed || t.sortedBy < 0 {
		order++
	}
	for tries := 0; sorts && tries < orders; tries++ {
		order = (order + step + orders) % orders
		if t.columns[order/2].Compare != nil {
			t.sortBy(order/2, order%2 == 1)
			return
		}
	}
}

func (t *Table[Row]) sortBy(column int, reversed bool) {
	t.sortedBy, t.reversed = column, reversed
	for i, title := range t.titles {
		title.Set(t.columns[i].Title, Muted)
	}
	arrow := " ↑"
	if reversed {
		arrow = " ↓"
	}
	t.titles[column].Set(t.columns[column].Title+arrow, theme.ColorNamePrimary)
	t.SetRows(t.rows)
}

func (t *Table[Row]) newCell(column int) *Text {
	cell := NewText("")
	if t.columns[column].Right {
		cell.Align = fyne.TextAlignTrailing
	}
	return cell
}

func (t *Table[Row]) newRow() fyne.CanvasObject {
	row := container.New(columnLayout[Row](t.columns))
	for i, column := range t.columns {
		if column.Whisker != nil {
			row.Add(newWhiskerCell(t.newCell(i)))
		} else {
			row.Add(t.newCell(i))
		}
	}
	return row
}

func (t *Table[Row]) fillRow(index int, row fyne.CanvasObject) {
	for i, object := range row.(*fyne.Container).Objects {
		colour := theme.ColorNameForeground
		if t.columns[i].Colour != nil {
			colour = t.columns[i].Colour(t.rows[index])
		}
		if cell, ok := object.(*whiskerCell); ok {
			cell.show(t.columns[i].Whisker(t.rows[index]))
			object = cell.text
		}
		object.(*Text).Set(t.columns[i].Text(t.rows[index]), colour)
	}
}

// CreateRenderer implements fyne.Widget.
func (t *Table[Row]) CreateRenderer() fyne.WidgetRenderer {
	header := container.New(columnLayout[Row](t.columns))
	t.titles = nil
	for i, column := range t.columns {
		title := t.newCell(i)
		title.SizeName = theme.SizeNameCaptionText
		title.Set(column.Title, Muted)
		t.titles = append(t.titles, title)
		var sort func()
		if column.Compare != nil {
			sort = func() { t.sortBy(i, i == t.sortedBy && !t.reversed) }
		}
		header.Add(Tappable(title, cmp.Or(column.Help, column.Title), sort))
	}
	band := container.NewStack(canvas.NewRectangle(theme.Color(theme.ColorNameHeaderBackground)), header)
	return widget.NewSimpleRenderer(container.NewBorder(band, nil, nil, nil, t.list))
}

type columnLayout[Row any] []TableColumn[Row]

const cellGap = 8

func (l columnLayout[Row]) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	spare, sharing := size.Width-cellGap, float32(0)
	for _, column := range l {
		if column.Under {
			continue
		}
		spare -= column.Width + cellGap
		if column.Width == 0 {
			sharing++
		}
	}
	x, height := float32(cellGap), size.Height
	if l.twoLines() {
		height = size.Height/2 - 1
	}
	for i, cell := range cells {
		if l[i].Under {
			cell.Move(cells[i-1].Position().AddXY(0, height))
			cell.Resize(cells[i-1].Size())
			continue
		}
		width := cmp.Or(l[i].Width, max(spare/max(sharing, 1), 24))
		cell.Move(fyne.NewPos(x, 0))
		cell.Resize(fyne.NewSize(width, height))
		x += width + cellGap
	}
}

func (l columnLayout[Row]) twoLines() bool {
	return slices.ContainsFunc(l, func(column TableColumn[Row]) bool { return column.Under })
}

func (l columnLayout[Row]) MinSize([]fyne.CanvasObject) fyne.Size {
	if l.twoLines() {
		return fyne.NewSize(60, 34)
	}
	return fyne.NewSize(60, 20)
}

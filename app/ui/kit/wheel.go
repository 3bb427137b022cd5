package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// FormColumn is a Column of fields. The wheel scrolls it even over an entry, which would keep it.
// Over a table, the wheel scrolls that first.
func FormColumn(objects ...fyne.CanvasObject) *container.Scroll {
	column := Column(objects...)
	catcher := &wheelCatcher{column: column}
	catcher.ExtendBaseWidget(catcher)
	column.Content = container.NewStack(column.Content, catcher)
	return column
}

type wheelCatcher struct {
	widget.BaseWidget
	column *container.Scroll
}

func (c *wheelCatcher) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(layout.NewSpacer())
}

func (c *wheelCatcher) Scrolled(e *fyne.ScrollEvent) {
	if list := listAt(c.column.Content, c.column.Content.Position().Y+e.Position.Y); list != nil {
		before := list.GetScrollOffset()
		list.ScrollToOffset(before - e.Scrolled.DY)
		if list.GetScrollOffset() != before {
			return
		}
	}
	c.column.Scrolled(e)
}

// listAt finds the rows of a table at a height, which is measured as the object's own position is.
func listAt(object fyne.CanvasObject, y float32) *keyedList {
	y -= object.Position().Y
	if !object.Visible() || y < 0 || y > object.Size().Height {
		return nil
	}
	switch o := object.(type) {
	case interface{ rowList() *keyedList }:
		return o.rowList()
	case *fyne.Container:
		for _, child := range o.Objects {
			if list := listAt(child, y); list != nil {
				return list
			}
		}
	}
	return nil
}

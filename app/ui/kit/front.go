package kit

import (
	"slices"

	"fyne.io/fyne/v2"
)

// Front is the index of the page that shows.
func (p *Pages) Front() int { return slices.Index(p.pages, p.Body.Objects[0]) }

// Focus gives the rows the keys.
func (t *Table[Row]) Focus(c fyne.Canvas) { c.Focus(t.list) }

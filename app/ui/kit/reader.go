package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Reader is a Column of text that takes the focus, so that the arrow and page keys can scroll it.
type Reader struct {
	Content *fyne.Container

	column *container.Scroll
	keys   *readerKeys
}

// readerKeys lies under the text, and outlines it while it has the focus.
type readerKeys struct {
	widget.BaseWidget
	column  *container.Scroll
	outline *canvas.Rectangle
}

// NewReader returns a reader with nothing to read.
func NewReader() *Reader {
	column := Column()
	keys := &readerKeys{column: column, outline: canvas.NewRectangle(color.Transparent)}
	keys.outline.StrokeWidth = 2
	keys.ExtendBaseWidget(keys)
	return &Reader{container.NewStack(keys, column), column, keys}
}

// Set shows other objects, from their top.
func (r *Reader) Set(objects ...fyne.CanvasObject) {
	r.column.Content, r.column.Offset = Column(objects...).Content, fyne.Position{}
	r.column.Refresh()
}

// Focus gives the reader the keys.
func (r *Reader) Focus(c fyne.Canvas) { c.Focus(r.keys) }

// Focused reports whether the reader has the keys.
func (r *Reader) Focused(c fyne.Canvas) bool { return c.Focused() == r.keys }

func (k *readerKeys) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(k.outline) }
func (k *readerKeys) FocusGained()                        { k.draw(theme.Color(theme.ColorNamePrimary)) }
func (k *readerKeys) FocusLost()                          { k.draw(color.Transparent) }
func (k *readerKeys) TypedRune(rune)                      {}

func (k *readerKeys) draw(outline color.Color) {
	k.outline.StrokeColor = outline
	k.outline.Refresh()
}

func (k *readerKeys) TypedKey(e *fyne.KeyEvent) {
	if !passKey(k, e) {
		turnPage(k.column, e.Name)
	}
}

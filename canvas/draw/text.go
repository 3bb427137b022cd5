package draw

import (
	"image"

	"meshplan/canvas/paint"
)

// TextStyle is the look of a label.
type TextStyle paint.TextStyle

type textKey struct {
	text  string
	style TextStyle
}

var labels = paint.NewMemo[textKey, *Texture](2048)

// Texture returns the text drawn on its halo.
func (s TextStyle) Texture(text string) *Texture {
	return labels.Get(textKey{text, s}, func() *Texture { return NewTexture(paint.TextStyle(s).Label(text)) })
}

// Size is the size of a label's texture, found without drawing it.
func (s TextStyle) Size(text string) image.Point { return paint.TextStyle(s).Size(text) }

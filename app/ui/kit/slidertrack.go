package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// WithTrack shows a slider in the accent colour, on a track that can be seen. Fyne paints the track
// like the inside of a field, which is nearly the colour of a panel.
func WithTrack(slider *widget.Slider) fyne.CanvasObject {
	return container.NewThemeOverride(slider, sliderTheme{fyne.CurrentApp().Settings().Theme()})
}

type sliderTheme struct{ fyne.Theme }

func (t sliderTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch name {
	case theme.ColorNameInputBackground:
		name = theme.ColorNameInputBorder
	case theme.ColorNameForeground:
		name = theme.ColorNamePrimary
	}
	return t.Theme.Color(name, variant)
}

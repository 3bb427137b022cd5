package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Slider is a slider that leaves the window its own keys.
type Slider struct{ widget.Slider }

// NewSlider returns a slider that moves from low to high in steps.
func NewSlider(low, high, step float64) *Slider {
	s := &Slider{}
	s.Min, s.Max, s.Step, s.Value = low, high, step, low
	s.ExtendBaseWidget(s)
	return s
}

// TypedKey implements fyne.Focusable.
func (s *Slider) TypedKey(e *fyne.KeyEvent) {
	if !passKey(s, e) {
		s.Slider.TypedKey(e)
	}
}

// WithTrack shows a slider in the accent colour, on a track that can be seen. Fyne paints the track
// like the inside of a field, which is nearly the colour of a panel.
func WithTrack(slider *Slider) fyne.CanvasObject {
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

// Package kit is the window's theme and the widgets that its panels share. A widget here shows a
// value and reports a gesture; it knows nothing of the open scene.
package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"meshplan/assets"
	"meshplan/canvas/draw"
	"meshplan/canvas/paint"
)

// Muted is the colour of secondary text.
const Muted = theme.ColorNamePlaceHolder

// Theme is compact, to leave a small laptop's screen to the map.
type Theme struct{ Dark bool }

// colours holds each colour in the light theme and in the dark one, as 0xRRGGBBAA.
var colours = map[fyne.ThemeColorName][2]uint32{
	theme.ColorNameBackground:          shared(paint.Panel, 0xFF),
	theme.ColorNameForeground:          shared(paint.Ink, 0xFF),
	Muted:                              shared(paint.Muted, 0xFF),
	theme.ColorNameDisabled:            {0x9AA3ADFF, 0x666F7AFF},
	theme.ColorNamePrimary:             shared(paint.Accent, 0xFF),
	theme.ColorNameHyperlink:           shared(paint.Accent, 0xFF),
	theme.ColorNameForegroundOnPrimary: {0xFFFFFFFF, 0x0A1F1EFF},
	theme.ColorNameFocus:               shared(paint.Accent, 0x40),
	theme.ColorNameSelection:           shared(paint.Accent, 0x30),
	theme.ColorNameButton:              {0xE6E9EDFF, 0x2D333BFF},
	theme.ColorNameDisabledButton:      {0xEFF1F4FF, 0x22272DFF},
	theme.ColorNameHeaderBackground:    {0xECEFF2FF, 0x242930FF},
	theme.ColorNameInputBackground:     {0xFFFFFFFF, 0x13161AFF},
	theme.ColorNameInputBorder:         {0xA3ACB6FF, 0x58616CFF},
	theme.ColorNameMenuBackground:      {0xFFFFFFFF, 0x262B32FF},
	theme.ColorNameOverlayBackground:   {0xF7F8FAFF, 0x21262CFF},
	theme.ColorNameSeparator:           {0xDCE0E5FF, 0x343B44FF},
	theme.ColorNameShadow:              {0x10182038, 0x000000A8},
	theme.ColorNameScrollBar:           shared(paint.Ink, 0x58),
	theme.ColorNameError:               {0xB3261EFF, 0xFF8178FF},
	theme.ColorNameWarning:             {0xA85400FF, 0xFFB02EFF},
	theme.ColorNameSuccess:             shared(paint.Solid, 0xFF),
}

// shared is a colour of the maps and the charts, with an opacity.
func shared(c paint.Colour, opacity uint32) [2]uint32 {
	return [2]uint32{c.Light<<8 | opacity, c.Dark<<8 | opacity}
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText: 13, theme.SizeNameCaptionText: 11.5, theme.SizeNameSubHeadingText: 15, theme.SizeNameHeadingText: 19,
	theme.SizeNamePadding: 3, theme.SizeNameInnerPadding: 4, theme.SizeNameLineSpacing: 2, theme.SizeNameInlineIcon: 17,
	theme.SizeNameScrollBar: 10, theme.SizeNameScrollBarSmall: 4, theme.SizeNameSplitThickness: 4,
	theme.SizeNameInputRadius: 4, theme.SizeNameButtonRadius: 4, theme.SizeNameSelectionRadius: 3,
	theme.SizeNameModalBlurRadius: 0, // a blur costs software OpenGL most of a second
}

// Color implements fyne.Theme. The variant is ours to choose, so the system's is ignored.
func (t Theme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	index, variant := 0, theme.VariantLight
	if t.Dark {
		index, variant = 1, theme.VariantDark
	}
	pair, found := colours[name]
	if !found {
		return theme.DefaultTheme().Color(name, variant)
	}
	c := draw.RGB(pair[index] >> 8)
	c.A = uint8(pair[index])
	return c
}

// Font implements fyne.Theme.
func (Theme) Font(style fyne.TextStyle) fyne.Resource { return theme.DefaultTheme().Font(style) }

// Icon implements fyne.Theme.
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }

// Size implements fyne.Theme.
func (Theme) Size(name fyne.ThemeSizeName) float32 {
	if size, found := sizes[name]; found {
		return size
	}
	return theme.DefaultTheme().Size(name)
}

// Dark reports whether the dark theme is in use.
func Dark() bool { return fyne.CurrentApp().Settings().Theme() == Theme{Dark: true} }

// Icon returns one of the files in assets/icons, in the theme's colour.
func Icon(name string) fyne.Resource {
	svg, err := assets.Icons.ReadFile("icons/" + name + ".svg")
	if err != nil {
		panic(err) // built in
	}
	return theme.NewThemedResource(fyne.NewStaticResource(name+".svg", svg))
}

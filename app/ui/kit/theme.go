// Package kit is the window's theme and the widgets that its panels share. A widget here shows a
// value and reports a gesture; it knows nothing of the open scene.
package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"meshplan/assets"
	"meshplan/canvas/draw"
)

// Muted is the colour of secondary text.
const Muted = theme.ColorNamePlaceHolder

// Theme is compact, to leave a small laptop's screen to the map.
type Theme struct{ Dark bool }

// colours holds each colour in the light theme and in the dark one, as 0xRRGGBBAA.
var colours = map[fyne.ThemeColorName][2]uint32{
	theme.ColorNameBackground:          {0xF7F8FAFF, 0x1B1F24FF},
	theme.ColorNameForeground:          {0x1C2530FF, 0xE4E8ECFF},
	Muted:                              {0x5F6B77FF, 0x98A2AEFF},
	theme.ColorNameDisabled:            {0x9AA3ADFF, 0x666F7AFF},
	theme.ColorNamePrimary:             {0x0B7A75FF, 0x3CC4BCFF},
	theme.ColorNameHyperlink:           {0x0B7A75FF, 0x3CC4BCFF},
	theme.ColorNameForegroundOnPrimary: {0xFFFFFFFF, 0x0A1F1EFF},
	theme.ColorNameFocus:               {0x0B7A7540, 0x3CC4BC48},
	theme.ColorNameSelection:           {0x0B7A7530, 0x3CC4BC38},
	theme.ColorNameButton:              {0xE6E9EDFF, 0x2D333BFF},
	theme.ColorNameDisabledButton:      {0xEFF1F4FF, 0x22272DFF},
	theme.ColorNameHeaderBackground:    {0xECEFF2FF, 0x242930FF},
	theme.ColorNameInputBackground:     {0xFFFFFFFF, 0x13161AFF},
	theme.ColorNameInputBorder:         {0xA3ACB6FF, 0x58616CFF},
	theme.ColorNameMenuBackground:      {0xFFFFFFFF, 0x262B32FF},
	theme.ColorNameOverlayBackground:   {0xF7F8FAFF, 0x21262CFF},
	theme.ColorNameSeparator:           {0xDCE0E5FF, 0x343B44FF},
	theme.ColorNameShadow:              {0x10182038, 0x000000A8},
	theme.ColorNameScrollBar:           {0x1C253058, 0xE4E8EC58},
	theme.ColorNameError:               {0xB3261EFF, 0xFF8178FF},
	theme.ColorNameWarning:             {0xA85400FF, 0xFFB02EFF},
	theme.ColorNameSuccess:             {0x0A5DB0FF, 0x5CB1FFFF},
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

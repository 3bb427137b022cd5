package sitingplot

import (
	"image/color"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

func areaColour(theme *canvas.Theme, purpose model.AreaPurpose) color.NRGBA {
	return [...]color.NRGBA{theme.Text, theme.Accent, theme.Unlikely}[purpose]
}

// areaStroke tells the purposes apart by dash as well as by colour.
func areaStroke(theme *canvas.Theme, purpose model.AreaPurpose) draw.Stroke {
	return draw.Stroke{Colour: areaColour(theme, purpose), Width: 1.8, Dash: [...]float64{0, 8, 3}[purpose]}
}

func drawArea(p *canvas.Pen, area model.Area) {
	stroke := areaStroke(p.Theme, area.Purpose)
	switch len(area.Outline) {
	case 0:
	case 1:
		p.Marker(area.Outline[0], [...]draw.Shape{draw.Square, draw.Diamond, draw.Cross}[area.Purpose], 5, stroke.Colour)
	default:
		p.Polygon(area.Outline, draw.Fade(stroke.Colour, [...]float64{0.04, 0.15, 0.2}[area.Purpose]), stroke)
	}
}

// Areas shows a scene's areas, with a legend of their purposes.
func Areas(areas []model.Area, theme *canvas.Theme) canvas.Overlay {
	if len(areas) == 0 {
		return canvas.Overlay{}
	}
	legend := &canvas.Legend{Title: i18n.T("Areas")}
	for _, purpose := range model.AreaPurposes {
		if slices.ContainsFunc(areas, func(a model.Area) bool { return a.Purpose == purpose }) {
			entry := canvas.LegendEntry{Label: purpose.Label().String(), Stroke: areaStroke(theme, purpose)}
			legend.Entries = append(legend.Entries, entry)
		}
	}
	return canvas.Overlay{Legend: legend, Under: func(p *canvas.Pen) {
		for _, area := range areas {
			drawArea(p, area)
		}
	}}
}

// Sketch shows an area that is being drawn, with its corners so far.
func Sketch(area model.Area) canvas.Layer {
	return func(p *canvas.Pen) {
		drawArea(p, area)
		for _, corner := range area.Outline {
			p.Marker(corner, draw.Square, 3.5, areaColour(p.Theme, area.Purpose))
		}
	}
}

// MostHandles is the most corners of an outline that is shown with handles. More would hide the outline.
const MostHandles = 200

// Midpoints returns the middle of each side of an outline, the first after its first corner.
func Midpoints(outline []orb.Point) []orb.Point {
	if len(outline) < 2 {
		return nil
	}
	middles := make([]orb.Point, len(outline))
	for i, corner := range outline {
		middles[i] = geo.Between(corner, outline[(i+1)%len(outline)], 0.5)
	}
	return middles
}

// Handles picks out an outline, with a handle at each corner and a smaller one in the middle of each side.
func Handles(outline []orb.Point) canvas.Layer {
	return func(p *canvas.Pen) {
		stroke := draw.Stroke{Colour: p.Theme.Selection, Width: 3}
		if len(outline) == 1 {
			p.Ring(outline[0], 9, stroke)
			return
		}
		p.List.Loop(p.Pixels(outline...), p.Scaled(stroke))
		if len(outline) > MostHandles {
			return
		}
		for _, middle := range Midpoints(outline) {
			p.Marker(middle, draw.Circle, 3.5, p.Theme.Selection)
		}
		for _, corner := range outline {
			p.Marker(corner, draw.Square, 5, p.Theme.Selection)
		}
	}
}

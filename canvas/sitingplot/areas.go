package sitingplot

import (
	"image/color"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
)

func areaColour(theme *canvas.Theme, purpose model.AreaPurpose) color.NRGBA {
	return [...]color.NRGBA{theme.Text, theme.Accent, theme.Unlikely, theme.Muted}[purpose]
}

// areaStroke tells the purposes apart by dash as well as by colour.
func areaStroke(theme *canvas.Theme, purpose model.AreaPurpose) draw.Stroke {
	if purpose == model.Route {
		return draw.Stroke{Colour: areaColour(theme, purpose), Width: 3}
	}
	return draw.Stroke{Colour: areaColour(theme, purpose), Width: 1.8, Dash: [...]float64{0, 8, 3}[purpose]}
}

func drawArea(p *canvas.Pen, area model.Area) {
	stroke := areaStroke(p.Theme, area.Purpose)
	switch {
	case len(area.Outline) == 0:
	case area.Purpose == model.Route:
		p.Line(p.Casing(stroke), area.Outline...)
		p.Line(stroke, area.Outline...)
		p.Marker(area.Outline[0], draw.Square, 3, stroke.Colour)
	case len(area.Outline) == 1:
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
	legend := &canvas.Legend{}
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

// Sides is how many sides an outline has, each after the corner with its index.
func Sides(area model.Area) int {
	if area.Purpose == model.Route || len(area.Outline) == 1 {
		return len(area.Outline) - 1
	}
	return len(area.Outline)
}

// Midpoints returns the middle of each side of an outline.
func Midpoints(area model.Area) (middles []orb.Point) {
	for i := range Sides(area) {
		middles = append(middles, geo.Between(area.Outline[i], area.Outline[(i+1)%len(area.Outline)], 0.5))
	}
	return middles
}

// HasHandles reports whether few enough corners are in view for each to get a handle. More would hide the outline.
func HasHandles(area model.Area, camera canvas.Camera) bool {
	const mostHandles = 200
	view, count := camera.Bound(), 0
	for _, corner := range area.Outline {
		if geo.Contains(view, corner) {
			count++
		}
	}
	return count <= mostHandles
}

// Handles picks out an outline, with a handle at each corner and a smaller one in the middle of each side.
func Handles(area model.Area) canvas.Layer {
	middles := Midpoints(area)
	return func(p *canvas.Pen) {
		stroke := draw.Stroke{Colour: p.Theme.Selection, Width: 3}
		switch {
		case len(area.Outline) == 1:
			p.Ring(area.Outline[0], 9, stroke)
			return
		case area.Purpose == model.Route:
			p.Line(stroke, area.Outline...)
		default:
			p.List.Loop(p.Pixels(area.Outline...), p.Scaled(stroke))
		}
		if !HasHandles(area, p.Camera) {
			return
		}
		for _, middle := range middles {
			p.Marker(middle, draw.Circle, 3.5, p.Theme.Selection)
		}
		for _, corner := range area.Outline {
			p.Marker(corner, draw.Square, 5, p.Theme.Selection)
		}
	}
}

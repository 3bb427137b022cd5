package sitingplot

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"meshplan/canvas"
	"meshplan/canvas/coverageplot"
	"meshplan/canvas/draw"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/covering"
)

// Pale colours, for what should not draw the eye.
var (
	shortColour    = color.NRGBA{R: 0xb0, G: 0x90, B: 0xc8, A: 0x90}
	existingColour = color.NRGBA{R: 0xb4, G: 0xd6, B: 0xee, A: 0xff}
)

// HeatMap is a search's map. It is painted when it is first drawn, which a command without a picture never does.
type HeatMap struct {
	heat    *siting.Heat
	title   i18n.Msg
	classes []coverageplot.Class // from the greatest values down; the last is for missing terrain
	used    []bool               // some cell has that class
	texture func() *draw.Texture
	runs    []bandRun // of routes, by class; they are drawn in place of cells that would be too thin to see
}

// WeakerLegMap colours the ground by the margin that a relay there would have.
func WeakerLegMap(h *siting.Heat) *HeatMap {
	classes := decibelClasses(30, 20, link.SolidDB, 0, -link.ModelErrorDB)
	classes[len(classes)-1].Colour = shortColour
	return newHeatMap(h, i18n.Msg("Margin of the weaker leg"), classes)
}

// GainMap colours the ground by what a node gains from moving there.
func GainMap(h *siting.Heat) *HeatMap {
	return newHeatMap(h, i18n.Msg("Gain from moving"), decibelClasses(30, 20, 10, siting.WorthMovingDB))
}

// CoveredByMap colours each place by the first that covers it: the existing mesh, or one of the new sites.
func CoveredByMap(plan *covering.Plan) *HeatMap {
	classes := []coverageplot.Class{{Label: i18n.Msg("Existing nodes").String, Colour: existingColour}}
	for i, site := range plan.Sites() {
		class := coverageplot.Class{Label: site.Node.Label, Colour: coverageplot.Distinct(i + 1), From: float32(-1 - i)}
		classes = append(classes, class)
	}
	m := newHeatMap(plan.Heat, i18n.Msg("Covered by"), classes)
	m.runs = bandRuns(plan.Stops, func(stop covering.Stop) int {
		cell, _ := m.heat.Cell(stop.At)
		return m.class(m.heat.Values[m.heat.Index(cell)])
	})
	return m
}

// decibelClasses takes the classes' lower ends, from the greatest down.
func decibelClasses(fromDB ...int) []coverageplot.Class {
	classes := make([]coverageplot.Class, len(fromDB))
	for i, from := range fromDB {
		classes[i] = coverageplot.Class{Colour: coverageplot.Shade(i), From: float32(from), Label: func() string {
			if i == 0 {
				return i18n.T("%d dB or more", from)
			}
			return i18n.T("%d to %d dB", from, fromDB[i-1])
		}}
	}
	return classes
}

// newHeatMap goes over every cell, so it belongs with the search and not with the words.
func newHeatMap(h *siting.Heat, title i18n.Msg, classes []coverageplot.Class) *HeatMap {
	m := &HeatMap{heat: h, title: title, classes: append(classes, coverageplot.UnknownClass())}
	m.used = make([]bool, len(m.classes))
	for _, value := range h.Values {
		if class := m.class(value); class >= 0 {
			m.used[class] = true
		}
	}
	m.texture = sync.OnceValue(m.paint)
	return m
}

// class is the place of a value among the classes, or −1.
func (m *HeatMap) class(value float32) int {
	unknown := len(m.classes) - 1
	if math.IsNaN(float64(value)) {
		return unknown
	}
	for class := range unknown {
		if value >= m.classes[class].From {
			return class
		}
	}
	return -1
}

func (m *HeatMap) paint() *draw.Texture {
	picture := image.NewRGBA(image.Rectangle{Max: m.heat.Rect.Size()})
	width := m.heat.Rect.Dx()
	var colours []color.RGBA
	for _, class := range m.classes {
		colours = append(colours, color.RGBAModel.Convert(class.Colour).(color.RGBA))
	}
	for i, value := range m.heat.Values {
		if class := m.class(value); class >= 0 {
			picture.SetRGBA(i%width, i/width, colours[class])
		}
	}
	return draw.NewTexture(picture)
}

func (m *HeatMap) draw(p *canvas.Pen) {
	const opacity, routeWidth = 0.6, 6
	if m.runs == nil {
		p.Raster(m.texture(), m.heat.Bound(), opacity)
	}
	for _, run := range m.runs {
		if run.band >= 0 {
			p.Line(draw.Stroke{Colour: m.classes[run.band].Colour, Width: routeWidth}, covering.Places(run.stops)...)
		}
	}
}

// Overlay shows the map with its legend, and over it some links that do not exist yet.
func (m *HeatMap) Overlay(legs ...siting.Leg) canvas.Overlay {
	overlay := canvas.Overlay{DimLinks: true, Under: func(p *canvas.Pen) {
		m.draw(p)
		drawLegs(p, legs)
	}}
	if !slices.Contains(m.used, true) {
		return overlay
	}
	overlay.Legend = &canvas.Legend{Title: m.title.String()}
	for i, class := range m.classes {
		if m.used[i] {
			overlay.Legend.Entries = append(overlay.Legend.Entries, canvas.LegendEntry{Label: class.Label(), Colour: class.Colour})
		}
	}
	return overlay
}

package siting

import (
	"image"
	"image/color"
	"math"

	"meshplan/model/coverage"
	"meshplan/model/i18n"
)

// Heat is a search's map: a value for each cell, and the classes that colour them.
type Heat struct {
	coverage.Grid
	Title  i18n.Msg
	Values []float32        // NaN where terrain is missing; −Inf where nothing was judged
	Legend []coverage.Class // from the greatest values down; the last is for missing terrain
}

// Pale colours, for what should not draw the eye.
var (
	shortColour    = color.NRGBA{0xb0, 0x90, 0xc8, 0x90}
	existingColour = color.NRGBA{0xb4, 0xd6, 0xee, 0xff}
)

// newHeat returns a map on which nothing is judged yet.
func newHeat(g coverage.Grid, title i18n.Msg, legend []coverage.Class) *Heat {
	h := &Heat{g, title, make([]float32, g.Len()), append(legend, coverage.UnknownClass())}
	for i := range h.Values {
		h.Values[i] = float32(unjudged)
	}
	return h
}

// steps returns classes of decibels, given their lower ends from the greatest down.
func steps(fromDB ...int) []coverage.Class {
	classes := make([]coverage.Class, len(fromDB))
	for i, from := range fromDB {
		classes[i] = coverage.Class{Colour: coverage.Shade(i), From: float32(from), Label: func() string {
			if i == 0 {
				return i18n.T("%d dB or more", from)
			}
			return i18n.T("%d to %d dB", from, fromDB[i-1])
		}}
	}
	return classes
}

func isUnknown(value float32) bool { return math.IsNaN(float64(value)) }

// class is the place in the Legend of a value, or coverage.NoClass.
func (h *Heat) class(value float32) int {
	unknown := len(h.Legend) - 1
	if isUnknown(value) {
		return unknown
	}
	for class := range unknown {
		if value >= h.Legend[class].From {
			return class
		}
	}
	return coverage.NoClass
}

// Image draws the map with a pixel for each cell, transparent where there is no class.
func (h *Heat) Image() *image.RGBA {
	picture, width := image.NewRGBA(image.Rectangle{Max: h.Rect.Size()}), h.Rect.Dx()
	var colours []color.RGBA
	for _, class := range h.Legend {
		colours = append(colours, color.RGBAModel.Convert(class.Colour).(color.RGBA))
	}
	for i, value := range h.Values {
		if class := h.class(value); class != coverage.NoClass {
			picture.SetRGBA(i%width, i/width, colours[class])
		}
	}
	return picture
}

// unknownShare is the share of the cells that should have been judged and lack the terrain for it.
func (h *Heat) unknownShare() float64 {
	var unknown, judged float64
	for _, value := range h.Values {
		if isUnknown(value) {
			unknown++
		} else if value > float32(unjudged) {
			judged++
		}
	}
	return unknown / max(unknown+judged, 1)
}

// Shown lists the classes that some cell has.
func (h *Heat) Shown() (classes []coverage.Class) {
	used := make([]bool, len(h.Legend))
	for _, value := range h.Values {
		if class := h.class(value); class != coverage.NoClass {
			used[class] = true
		}
	}
	for i, class := range h.Legend {
		if used[i] {
			classes = append(classes, class)
		}
	}
	return classes
}

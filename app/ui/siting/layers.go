package siting

import (
	"slices"
	"strconv"

	"github.com/paulmach/orb"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model/coverage"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
)

// heatMap is a search's map, painted.
type heatMap struct {
	*siting.Heat
	texture *draw.Texture
	classes []coverage.Class
}

// newHeatMap goes over every cell, so it belongs in the search.
func newHeatMap(h *siting.Heat) heatMap { return heatMap{h, draw.NewTexture(h.Image()), h.Shown()} }

func (h heatMap) overlay() canvas.Overlay {
	const opacity = 0.6
	legend := &canvas.Legend{Title: h.Title.String()}
	for _, class := range h.classes {
		legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: class.Label(), Colour: class.Colour})
	}
	overlay := canvas.Overlay{DimLinks: true, Under: func(p *canvas.Pen) { p.Raster(h.texture, h.Bound(), opacity) }}
	if len(legend.Entries) > 0 {
		overlay.Legend = legend
	}
	return overlay
}

// withLegs adds links that do not exist yet to an overlay, and lets the others step back.
func withLegs(overlay canvas.Overlay, legs []siting.Leg) canvas.Overlay {
	if len(legs) == 0 {
		return overlay
	}
	ground := overlay.Under
	overlay.DimLinks, overlay.Under = true, func(p *canvas.Pen) {
		if ground != nil {
			ground(p)
		}
		for _, leg := range legs {
			stroke := draw.Stroke{Colour: p.Theme.GradeColour(link.GradeOf(leg.MarginDB)), Width: 2.6}
			p.Line(p.Casing(stroke), leg.A.At, leg.B.At)
			p.Line(stroke, leg.A.At, leg.B.At)
		}
	}
	return overlay
}

// drawSites numbers some sites, and picks out those for which chosen holds.
func drawSites(p *canvas.Pen, sites []*link.Site, chosen func(index int) bool) {
	for _, onTop := range []bool{false, true} {
		for i, site := range slices.Backward(sites) {
			if fill := p.Theme.Muted; chosen(i) == onTop {
				if onTop {
					fill = p.Theme.Warning
				}
				p.Badge(site.At, draw.Point{}, strconv.Itoa(i+1), fill)
			}
		}
	}
}

func positions(sites ...*link.Site) []orb.Point {
	points := make([]orb.Point, len(sites))
	for i, site := range sites {
		points[i] = site.At
	}
	return points
}

package coverageplot

import (
	"image"
	"image/color"
	"math"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/i18n"
)

// longestSidePx is a size of texture that any graphics card takes.
const longestSidePx = 4096

// rimStroke marks where the calculation ends, so that ground beyond it is not taken for ground with no signal.
var rimStroke = draw.Stroke{Colour: unknownGrey, Width: 1.6, Dash: 6}

// Overlay lays the map on the ground, under the links.
func (p *Plot) Overlay(opacity float64) canvas.Overlay {
	overlay := canvas.Overlay{Legend: p.briefLegend(), Under: func(pen *canvas.Pen) {
		drawn := p.drawn()
		pen.Raster(drawn.texture, p.Bound(), opacity)
		for _, points := range drawn.rim {
			pen.Line(rimStroke, points...)
		}
	}}
	if p.Request.Quantity == coverage.BestServer {
		overlay.NodeColours = map[model.NodeID]color.NRGBA{}
		for i, site := range p.Sites {
			overlay.NodeColours[site.Node.ID] = p.Legend[i].Colour
		}
	}
	return overlay
}

func (p *Plot) texture() *draw.Texture {
	cells := p.Image()
	colours := make([]color.RGBA, len(cells.Palette))
	for i, c := range cells.Palette {
		colours[i] = color.RGBAModel.Convert(c).(color.RGBA)
	}
	from := cells.Rect.Size()
	size := image.Pt(min(from.X, longestSidePx), min(from.Y, longestSidePx))
	img := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		row := cells.Pix[y*from.Y/size.Y*cells.Stride:]
		for x := range size.X {
			img.SetRGBA(x, y, colours[row[x*from.X/size.X]])
		}
	}
	return draw.NewTexture(img)
}

// briefLegend fits one line of the map. The answer's table has the whole one.
func (p *Plot) briefLegend() *canvas.Legend {
	quantity := p.Request.Quantity
	legend := &canvas.Legend{Title: quantity.Label().String()}
	switch quantity {
	case coverage.Signal:
		legend.Title += ", " + i18n.T("dBm")
	case coverage.Margin, coverage.TwoWay:
		legend.Title += ", " + i18n.T("dB")
	case coverage.BestServer:
		legend.Title = i18n.T("Best server: each area has the colour of its node")
	case coverage.NodesHeard, coverage.Chance:
	}
	for i, class := range p.Classes {
		label := i18n.Number(float64(class.From), 0)
		switch {
		case !p.Possible(i):
			continue
		case class.Unknown:
			label = i18n.T("no terrain")
		case quantity == coverage.BestServer:
			continue
		case quantity == coverage.Chance:
			label = i18n.Chance(float64(class.From)) + "+"
		case math.IsInf(float64(class.From), -1):
			label = i18n.T("weaker")
		case i == 0 || quantity != coverage.NodesHeard:
			label += "+" // the built-in font has no ≥
		}
		legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: label, Colour: p.Legend[i].Colour})
	}
	legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: i18n.T("calculated up to here"), Stroke: rimStroke})
	return legend
}

package coveragepanel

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

const (
	overlayKey = "coverage"
	// longestSidePx is a size of texture that any graphics card takes.
	longestSidePx = 4096
)

// picture is a map, ready to be drawn.
type picture struct {
	*coverage.Map
	texture *draw.Texture
}

func newPicture(m *coverage.Map) *picture {
	cells := m.Image()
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
	return &picture{m, draw.NewTexture(img)}
}

func (p *panel) showOnMap() {
	if p.shown == nil {
		p.Map.Set(overlayKey, canvas.Overlay{})
		return
	}
	m, opacity := p.shown, p.opacity
	overlay := canvas.Overlay{
		Under:  func(pen *canvas.Pen) { pen.Raster(m.texture, m.Bound(), opacity) },
		Legend: briefLegend(m.Map), DimLinks: true,
	}
	if m.Request.Quantity == coverage.BestServer {
		overlay.NodeColours = map[model.NodeID]color.NRGBA{}
		for i, site := range m.Sites {
			overlay.NodeColours[site.Node.ID] = m.Legend[i].Colour
		}
	}
	p.Map.Set(overlayKey, overlay)
}

// briefLegend fits one line of the map. The panel has the whole one.
func briefLegend(m *coverage.Map) *canvas.Legend {
	quantity := m.Request.Quantity
	legend := &canvas.Legend{Title: quantity.Label().String()}
	switch quantity {
	case coverage.Signal:
		legend.Title += ", " + i18n.T("dBm")
	case coverage.Margin, coverage.TwoWay:
		legend.Title += ", " + i18n.T("dB")
	case coverage.BestServer:
		legend.Title = i18n.T("Best server: each area has the colour of its node")
	case coverage.NodesHeard:
	}
	for i, class := range m.Legend {
		label := i18n.Number(float64(class.From), 0)
		switch {
		case class.Unknown && m.UnknownKm2 > 0:
			label = i18n.T("no terrain")
		case class.Unknown || quantity == coverage.BestServer || !possible(m, class):
			continue
		case math.IsInf(float64(class.From), -1):
			label = i18n.T("weaker")
		case i == 0 || quantity != coverage.NodesHeard:
			label += "+" // the built-in font has no ≥
		}
		legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: label, Colour: class.Colour})
	}
	return legend
}

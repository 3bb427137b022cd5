package compare

import (
	"image"
	"image/color"

	"meshplan/app/question/simulated"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model/i18n"
	"meshplan/model/plan/whatif"
)

// servedColours are for each whatif.Served. What did not change is faint.
var servedColours = [...]color.NRGBA{
	whatif.OnlyBefore: simulated.Worst, whatif.OnlyAfter: simulated.Best, whatif.Always: faint(simulated.Neutral),
}

func faint(c color.NRGBA) color.NRGBA {
	c.A /= 2
	return c
}

func footprintTexture(f *whatif.Footprint) *draw.Texture {
	img := image.NewRGBA(image.Rectangle{Max: f.Rect.Size()})
	for i, served := range f.Cells {
		if served != whatif.Never {
			img.Set(i%f.Rect.Dx(), i/f.Rect.Dx(), servedColours[served])
		}
	}
	return draw.NewTexture(img)
}

func (v *versions) footprintOverlay() canvas.Overlay {
	const opacity = 0.6
	f := v.footprint
	entry := func(served whatif.Served, label string) canvas.LegendEntry {
		return canvas.LegendEntry{Label: label + ", " + simulated.Km2(f.Km2[served]), Colour: servedColours[served]}
	}
	return canvas.Overlay{
		Under: func(p *canvas.Pen) { p.Raster(v.texture, f.Bound(), opacity) },
		Legend: &canvas.Legend{Title: i18n.T("Handheld coverage"), Entries: []canvas.LegendEntry{
			entry(whatif.OnlyAfter, i18n.T("only after")),
			entry(whatif.OnlyBefore, i18n.T("only before")),
			entry(whatif.Always, i18n.T("before and after")),
		}},
		DimLinks: true,
	}
}

package canvas

import (
	"image"
	"image/color"
	"math"

	"github.com/paulmach/orb/maptile"

	"meshplan/canvas/draw"
	"meshplan/canvas/relief"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// Legend explains one layer's colours.
type Legend struct {
	Title   string
	Entries []LegendEntry
}

// LegendEntry is a label beside a sample: a stroke or a symbol if either is set, else a patch of Colour.
type LegendEntry struct {
	Label  string
	Colour color.NRGBA
	Stroke draw.Stroke // in display units
	Arrow  bool        // on the stroke
	Symbol draw.Symbol // in display units
}

// drawLegends stacks legends on a card at the top left, in further columns if the map is low.
func drawLegends(p *Pen, legends []Legend) {
	px := func(units float64) int { return int(p.Px(units)) }
	plain := draw.TextStyle{SizePx: p.Px(11), Colour: p.Theme.Text}
	title := draw.TextStyle{SizePx: p.Px(11), Colour: p.Theme.Muted, Bold: true}
	rowPx, samplePx, padPx := px(15), px(26), px(6)
	at, columnRight := image.Pt(px(8), px(8)), 0
	for _, legend := range legends {
		size := image.Pt(0, len(legend.Entries)*rowPx+2*padPx)
		if legend.Title != "" {
			size = image.Pt(title.Size(legend.Title).X, size.Y+rowPx)
		}
		for _, e := range legend.Entries {
			size.X = max(size.X, samplePx+plain.Size(e.Label).X)
		}
		if at.Y+size.Y > p.Camera.Size.Y-px(40) && columnRight > 0 {
			at = image.Pt(columnRight+px(4), px(8))
		}
		card := image.Rectangle{at, at.Add(size).Add(image.Pt(2*padPx, 0))}
		p.List.Rect(card, draw.Fade(p.Theme.Card, 0.88))
		row := at.Add(image.Pt(padPx, padPx-px(1)))
		if legend.Title != "" {
			p.List.Sprite(title.Texture(legend.Title), row, draw.White)
			row.Y += rowPx
		}
		for _, e := range legend.Entries {
			drawSample(p, e, draw.At(row).Add(draw.Point{X: p.Px(12), Y: p.Px(8.5)}))
			p.List.Sprite(plain.Texture(e.Label), row.Add(image.Pt(samplePx, 0)), draw.White)
			row.Y += rowPx
		}
		at.Y, columnRight = card.Max.Y+px(4), max(columnRight, card.Max.X)
	}
}

func drawSample(p *Pen, e LegendEntry, centre draw.Point) {
	half := draw.Point{X: p.Px(10)}
	switch {
	case e.Stroke.Width > 0:
		p.List.Line(centre.Sub(half), centre.Add(half), p.Scaled(e.Stroke))
		if e.Arrow {
			p.List.Chevron(centre.Add(half.Mul(0.35)), half, p.Px(6), p.Scaled(e.Stroke))
		}
	case e.Symbol.RadiusPx > 0:
		e.Symbol.RadiusPx, e.Symbol.RimPx = p.Px(e.Symbol.RadiusPx*0.8), p.Px(e.Symbol.RimPx*0.8)
		p.List.Symbol(centre, e.Symbol)
	default:
		half.Y = p.Px(6)
		p.List.Rect(image.Rectangle{centre.Sub(half).Round(), centre.Add(half).Round()}, e.Colour)
	}
}

// drawScaleBar draws a round distance at the bottom left, true for the middle of the map.
func drawScaleBar(p *Pen) {
	pixelM := p.Camera.MetresPerPixel(p.Camera.Middle())
	unit, mostM := i18n.LongUnit(), p.Px(130)*pixelM
	if mostM < unit.SizeM {
		unit = i18n.ShortUnit()
	}
	length := math.Pow(10, math.Floor(math.Log10(mostM/unit.SizeM)))
	for _, step := range []float64{5, 2} {
		if length*step*unit.SizeM <= mostM {
			length *= step
			break
		}
	}
	left := draw.Point{X: math.Floor(p.Px(12)), Y: float64(p.Camera.Size.Y) - math.Floor(p.Px(10))}
	right, tick := left.Add(draw.Point{X: math.Round(length * unit.SizeM / pixelM)}), draw.Point{Y: -p.Px(6)}
	bar := draw.Stroke{Colour: p.Theme.Text, Width: 2}
	for _, s := range []draw.Stroke{p.Casing(bar), bar} {
		p.List.Path([]draw.Point{left.Add(tick), left, right, right.Add(tick)}, p.Scaled(s))
	}
	style := draw.TextStyle{SizePx: p.Px(11), Colour: p.Theme.Text, Halo: p.Theme.Halo}
	label := style.Texture(i18n.Number(length, 1) + " " + unit.Symbol.String())
	size := label.Image.Rect.Size()
	p.List.Sprite(label, left.Toward(right, 0.5).Round().Sub(image.Pt(size.X/2, size.Y+int(p.Px(2)))), draw.White)
}

// Credits returns the lines that name the sources of what a camera sees: a basemap's, if there is
// one, and the terrain's.
func Credits(ground *terrain.Map, camera Camera, basemap string) []string {
	credits := ground.Credits(camera.Bound())
	if basemap != "" {
		return append(credits, basemap)
	}
	if len(credits) == 0 {
		return []string{terrain.OutlineCredit}
	}
	if intervalM := relief.ContourIntervalM(maptile.Zoom(camera.projection().tileZoom())); intervalM > 0 {
		credits[0] = i18n.T("Contours every %s", i18n.Height(intervalM)) + "  ·  " + credits[0]
	}
	return credits
}

// drawCredits lists the data's sources at the bottom right, a line each.
func drawCredits(p *Pen, credits []string) {
	corner := p.Camera.Size
	for _, credit := range credits {
		label := draw.TextStyle{SizePx: p.Px(9.5), Colour: p.Theme.Muted}.Texture(credit)
		box := image.Rectangle{corner.Sub(label.Image.Rect.Size()), corner}
		p.List.Rect(box, draw.Fade(p.Theme.Card, 0.75))
		p.List.Sprite(label, box.Min, draw.White)
		corner.Y = box.Min.Y
	}
}

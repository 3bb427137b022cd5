package canvas

import (
	"image"

	"github.com/paulmach/orb/maptile"

	"meshplan/canvas/draw"
	"meshplan/canvas/relief"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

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
func drawCredits(p *Pen, credits []string, footPx int) {
	corner := image.Pt(p.Camera.Size.X, footPx)
	for _, credit := range credits {
		label := draw.TextStyle{SizePx: p.Px(9.5), Colour: p.Theme.Muted}.Texture(credit)
		box := image.Rectangle{corner.Sub(label.Image.Rect.Size()), corner}
		p.List.Rect(box, draw.Fade(p.Theme.Card, 0.75))
		p.List.Sprite(label, box.Min, draw.White)
		corner.Y = box.Min.Y
	}
}

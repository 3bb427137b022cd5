package canvas

import (
	"image"
	"slices"
	"strings"

	"meshplan/canvas/draw"
	"meshplan/canvas/paint"
	"meshplan/model/i18n"
)

const creditUnits = 9.5

// creditsOf says how far apart the contours of some tiles are, and whose data they show.
func creditsOf(tiles []*paintedTile) string {
	var credits []string
	intervalM := 0.0
	for _, tile := range tiles {
		credits, intervalM = append(credits, tile.Credits...), max(intervalM, tile.ContoursM)
	}
	slices.Sort(credits)
	all := slices.Compact(credits)
	credits = slices.DeleteFunc(slices.Clone(all), func(credit string) bool {
		includes := func(longer string) bool { return longer != credit && strings.Contains(longer, credit) }
		return slices.ContainsFunc(all, includes)
	})
	if intervalM > 0 {
		credits = slices.Insert(credits, 0, i18n.T("Contours every %s", i18n.Height(intervalM)))
	}
	return strings.ReplaceAll(strings.Join(credits, "  ·  "), "© ", "©\u00a0")
}

// creditLines breaks texts into lines that leave room for the scale bar. They are stacked upwards, so the
// last line of the first text comes first.
func creditLines(texts []string, camera Camera) (lines []string) {
	style := paint.TextStyle{SizePx: creditUnits * camera.Scale}
	roomPx := float64(camera.Size.X) - (scaleBarUnits+24)*camera.Scale
	for _, text := range texts {
		first, line := len(lines), ""
		for word := range strings.SplitAfterSeq(text, " ") {
			if line != "" && style.Width(line+word) > roomPx {
				lines, line = append(lines, strings.Trim(line, " ·")), ""
			}
			line += word
		}
		if line != "" {
			lines = append(lines, strings.Trim(line, " ·"))
		}
		slices.Reverse(lines[first:])
	}
	return lines
}

// drawCredits stacks lines at the bottom right.
func drawCredits(p *Pen, lines []string, footPx int) {
	corner := image.Pt(p.Camera.Size.X, footPx)
	for _, line := range lines {
		label := draw.TextStyle{SizePx: p.Px(creditUnits), Colour: p.Theme.Muted}.Texture(line)
		box := image.Rectangle{corner.Sub(label.Image.Rect.Size()), corner}
		p.List.Rect(box, draw.Fade(p.Theme.Card, 0.75))
		p.List.Sprite(label, box.Min, draw.White)
		corner.Y = box.Min.Y
	}
}

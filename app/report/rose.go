package report

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"meshplan/canvas"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/storage/paper"
)

// drawable is as many of a site's links as a rose or a small map can show.
func drawable(pairs []link.Pair) []link.Pair { return pairs[:min(len(pairs), 12)] }

// dial is a circle on the page, with north at the top.
type dial struct{ x, y float64 }

func (d dial) at(bearingDeg, radius float64) (x, y float64) {
	sin, cos := math.Sincos(bearingDeg * math.Pi / 180)
	return d.x + radius*sin, d.y - radius*cos
}

// hubRadius keeps the rose off the spot itself.
const hubRadius = 3.5

// rose lays a compass card over a site's close-up, so that an antenna can be aimed past a house or along a street.
// It has a numbered ray to each neighbour, and the pattern of a directional antenna.
func (w *writer) rose(d dial, site *link.Site, pairs []link.Pair) {
	const radius, rimWidth = 24, 7.5
	if !site.Beam.Even() {
		w.lobe(d, site, radius)
	}
	w.Circle(d.x, d.y, radius+rimWidth/2, rimWidth, seeThrough(canvas.Light.Card, 0.7))
	w.Circle(d.x, d.y, radius, 0.3, paper.Muted)
	for deg := 0; deg < 360; deg += 10 {
		length := 0.8
		if deg%30 == 0 {
			length = 1.6
			w.dialLabel(d, float64(deg), radius+4.5, paper.Style{SizePt: 6.5, Colour: paper.Ink}, strconv.Itoa(deg)+"°")
		}
		x1, y1 := d.at(float64(deg), radius)
		x2, y2 := d.at(float64(deg), radius+length)
		w.Line(x1, y1, x2, y2, 0.2, paper.Muted)
	}
	w.rays(d, pairs, radius)
	w.Circle(d.x, d.y, hubRadius, 0.4, paper.Ink)
}

func seeThrough(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// rays shortens a ray whose number would fall on an earlier one's.
func (w *writer) rays(d dial, pairs []link.Pair, radius float64) {
	const labelMM, shortest = 4.2, 7
	type tip struct{ bearingDeg, reach float64 }
	var tips []tip
	pairs = slices.DeleteFunc(slices.Clone(pairs), func(pair link.Pair) bool { return !aimable(&pair) })
	for i := range pairs {
		t := tip{geo.BearingDeg(pairs[i].A.At, pairs[i].B.At), radius - 3}
		crowded := func(other tip) bool {
			x1, y1 := d.at(t.bearingDeg, t.reach)
			x2, y2 := d.at(other.bearingDeg, other.reach)
			return math.Hypot(x1-x2, y1-y2) < labelMM
		}
		for t.reach > shortest && slices.ContainsFunc(tips, crowded) {
			t.reach--
		}
		tips = append(tips, t)
		x1, y1 := d.at(t.bearingDeg, hubRadius)
		x2, y2 := d.at(t.bearingDeg, radius)
		w.Line(x1, y1, x2, y2, 0.35, verdictColour(&pairs[i]))
	}
	for i, t := range slices.Backward(tips) {
		x, y := d.at(t.bearingDeg, t.reach)
		w.Disc(x, y, labelMM/2, verdictColour(&pairs[i]))
		style := paper.Style{SizePt: 6, Bold: true, Colour: paper.Tint}
		w.dialLabel(d, t.bearingDeg, t.reach, style, number(w.index(pairs[i].B)))
	}
}

func (w *writer) dialLabel(d dial, bearingDeg, radius float64, style paper.Style, text string) {
	const room = 12
	x, y := d.at(bearingDeg, radius)
	w.Block(x-room/2, y-style.Leading()/2, room, 1, style.Aligned(paper.Centre), text)
}

// lobe puts the peak gain at the rim, and 30 dB less at the centre.
func (w *writer) lobe(d dial, site *link.Site, radius float64) {
	const rangeDB = 30
	var outline [][2]float64
	for deg := 0.0; deg < 360; deg += 2 {
		x, y := d.at(deg, radius*max(0, 1-(site.Beam.PeakDBi-site.Beam.GainDBi(deg))/rangeDB))
		outline = append(outline, [2]float64{x, y})
	}
	w.Polygon(outline, seeThrough(paper.Accent, 0.25))
}

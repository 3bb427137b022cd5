package report

import (
	"math"
	"slices"
	"strconv"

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

// rose draws a compass card with a numbered ray to each neighbour, over the pattern of a directional antenna.
func (w *writer) rose(site *link.Site, pairs []link.Pair) {
	const radius, height = 25, 66
	d := dial{w.Left + w.Wide/2, w.Y + 2 + height/2}
	if !site.Beam.Even() {
		w.lobe(d, site, radius)
	}
	w.Circle(d.x, d.y, radius, 0.3, paper.Muted)
	for deg := 0; deg < 360; deg += 10 {
		length := 1.0
		if deg%30 == 0 {
			length = 2
			w.dialLabel(d, float64(deg), radius+5, paper.Small, strconv.Itoa(deg)+"°")
		}
		x1, y1 := d.at(float64(deg), radius)
		x2, y2 := d.at(float64(deg), radius+length)
		w.Line(x1, y1, x2, y2, 0.2, paper.Muted)
	}
	w.rays(d, pairs, radius)
	w.Disc(d.x, d.y, 0.8, paper.Ink)
	w.Y += height
}

// rays shortens a ray whose number would fall on an earlier one's.
func (w *writer) rays(d dial, pairs []link.Pair, radius float64) {
	const labelMM, shortest = 4.2, 7
	type tip struct{ bearingDeg, reach float64 }
	var tips []tip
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
		x, y := d.at(t.bearingDeg, radius)
		w.Line(d.x, d.y, x, y, 0.35, verdictColour(&pairs[i]))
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
	w.Polygon(outline, paper.Rule)
}

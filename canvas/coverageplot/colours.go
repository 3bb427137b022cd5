package coverageplot

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"meshplan/canvas/paint"
	"meshplan/model/coverage"
	"meshplan/model/geo"
)

var (
	// Steps of viridis, which rises evenly in lightness for every kind of colour vision.
	ramp = colours(0xfde725, 0x7ad151, 0x22a884, 0x2a788e, 0x414487, 0x440154)
	// Okabe and Ito's colours for colour-blind readers, and four of Paul Tol's.
	distinct = colours(0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442, 0x332288, 0x882255, 0x999933, 0x117733)
	// The chance goes from teal to yellow, and fades as it falls.
	fading = []color.NRGBA{{G: 0x9b, B: 0xa8, A: 0xb4}, {R: 0xff, G: 0xc8, B: 0x1e, A: 0xc8}, {R: 0xff, G: 0xdc, B: 0x64, A: 0x50}}

	shortfall   = paint.RGB(0xc9b3d9)
	unknownGrey = paint.RGB(0x8c8c8c)
)

func colours(hexes ...uint32) (all []color.NRGBA) {
	for _, hex := range hexes {
		all = append(all, paint.RGB(hex))
	}
	return all
}

// Shade is a step of the colours of a quantity, from 0 for the best to 5.
func Shade(step int) color.NRGBA { return ramp[step] }

// Distinct is the colour of the site with this index, on a map that tells sites apart.
func Distinct(index int) color.NRGBA { return distinct[index%len(distinct)] }

func (p *Plot) colour(index int) color.NRGBA {
	switch p.Request.Quantity {
	case coverage.BestServer:
		return Distinct(index)
	case coverage.Chance:
		return fading[index]
	case coverage.Margin, coverage.TwoWay:
		return []color.NRGBA{ramp[0], ramp[1], ramp[2], ramp[4], shortfall}[index] // a step is left out below solid
	default:
		return ramp[index]
	}
}

// recolour shares out the colours when there are more servers than colours. The largest areas each
// get one of their own, and every other takes the colour whose nearest holder is farthest away.
func (p *Plot) recolour() {
	if p.Request.Quantity != coverage.BestServer || len(p.Sites) <= len(distinct) {
		return
	}
	largestFirst := make([]int, len(p.Sites))
	for i := range largestFirst {
		largestFirst[i] = i
	}
	slices.SortStableFunc(largestFirst, func(a, b int) int { return cmp.Compare(p.Classes[b].AreaKm2, p.Classes[a].AreaKm2) })
	holders := make([][]int, len(distinct))
	for _, site := range largestFirst {
		colour, farthestM := 0, -1.0
		for c, others := range holders {
			nearestM := math.Inf(1)
			for _, other := range others {
				nearestM = min(nearestM, geo.DistanceM(p.Sites[site].At, p.Sites[other].At))
			}
			if nearestM > farthestM {
				colour, farthestM = c, nearestM
			}
		}
		holders[colour] = append(holders[colour], site)
		p.Legend[site].Colour = distinct[colour]
	}
}

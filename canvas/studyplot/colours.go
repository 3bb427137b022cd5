package studyplot

import (
	"image/color"
	"math"
	"slices"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim/study"
)

// ramp runs from well to badly. It darkens at each step, so it holds without its hues.
var ramp = [...]color.NRGBA{draw.RGB(0xFFF6B8), draw.RGB(0xFDC35C), draw.RGB(0xF5813A), draw.RGB(0xCF3A3A), draw.RGB(0x73134F)}

// Colours sorts the nodes into even classes of a figure, and gives the darker colours to those that fare worse.
func Colours(r *study.Report, f study.NodeFigure) (map[model.NodeID]color.NRGBA, *canvas.Legend) {
	measure, nodes, colours := study.NodeFigures[f], Ranked(r, f), ramp
	if len(nodes) == 0 {
		return nil, nil
	}
	value := func(n study.NodeReport) float64 { return Shown(measure, n.Estimates[f].Value).Mean }
	step := classWidth(value(nodes[0]))
	if f == study.NodeHears || f == study.NodeReach {
		step = 100 / float64(len(ramp))
		slices.Reverse(colours[:])
	}
	byNode := make(map[model.NodeID]color.NRGBA, len(nodes))
	for _, n := range nodes {
		byNode[n.Node.ID] = colours[min(int(value(n)/step), len(ramp)-1)]
	}
	legend := &canvas.Legend{Title: measure.Label.String()}
	if unit := Unit(measure); unit != "" {
		legend.Title += ", " + unit
	}
	for i, colour := range colours {
		label := i18n.Number(float64(i)*step, 3) + "–" + i18n.Number(float64(i+1)*step, 3)
		legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: label, Colour: colour})
	}
	return byNode, legend
}

// classWidth is the least round width at which the classes hold the highest value.
func classWidth(highest float64) float64 {
	least := max(highest/float64(len(ramp)), 0.01)
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, round := range []float64{1, 1.5, 2, 3, 4, 5, 6, 8} {
		if round*power >= least {
			return round * power
		}
	}
	return 10 * power
}

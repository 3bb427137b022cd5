package profile

import (
	"math"
	"slices"

	"meshplan/canvas/chart"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/propagation"
)

var (
	landColour    = chart.Colour{Light: 0xB9A582, Dark: 0x74664E}
	ridgeColour   = chart.Colour{Light: 0x6B5838, Dark: 0xC2AE88}
	clutterColour = chart.Colour{Light: 0x9CC48A, Dark: 0x47704A}
	seaColour     = chart.Colour{Light: 0x6DB1E0, Dark: 0x2F6A9B}
	zoneColour    = chart.Accent
)

// drawing is a plot with its scales worked out.
type drawing struct {
	Plot
	axes
	points                []link.ProfilePoint
	tall                  bool
	plotWidth, plotHeight float64 // in display units, roughly
	heights               chart.Span
}

func (d *drawing) last() link.ProfilePoint { return d.foot(B) }

// surfaceM is the height at which the ground is drawn.
func surfaceM(p link.ProfilePoint) float64 { return p.GroundM + p.BulgeM }

// fitHeights returns a scale that shows everything and leaves room for the labels.
func (d *drawing) fitHeights() chart.Span {
	lowM, highM := math.Inf(1), math.Inf(-1)
	for _, p := range d.points {
		lowM, highM = min(lowM, p.GroundM, p.RayM-p.FresnelM), max(highM, surfaceM(p)+p.ClutterM, p.RayM+p.FresnelM)
	}
	const edge, leastM = 6, 5
	worstM, label := surfaceM(d.Link.Profile.WorstPoint()), d.labelUnits()
	overM, underM := lowM, worstM // what has the worst point's label over it, or under it
	if d.blocked() {
		overM, underM = worstM, highM
	}
	span := chart.Span{Min: lowM, Max: max(highM, lowM+leastM)}
	for range 6 { // making room shrinks the scale, which asks for a little more room
		unitM := (span.Max - span.Min) / d.plotHeight
		span.Min = min(lowM-2*edge*unitM, underM-label*unitM)
		span.Max = max(highM+edge*unitM, max(overM, d.flagM(A, unitM), d.flagM(B, unitM))+label*unitM, lowM+leastM)
	}
	return chart.Span{Min: span.Min / d.up.SizeM, Max: span.Max / d.up.SizeM}
}

// labelUnits is the height that a label takes, with its distance from its point.
func (d *drawing) labelUnits() float64 {
	if d.tall {
		return 42
	}
	return 25
}

func (d *drawing) blocked() bool {
	worst := d.Link.Profile.WorstPoint()
	return worst.Known && worst.ClearanceM() < 0
}

// flagM is the height above which a mast's label hides nothing, where a display unit is unitM high.
func (d *drawing) flagM(end End, unitM float64) float64 {
	const labelWidth, obstacleLabel = 170, 17
	foot := d.foot(end)
	within := func(p link.ProfilePoint, units float64) bool {
		return math.Abs(p.DistanceM-foot.DistanceM) <= d.last().DistanceM*units/d.plotWidth
	}
	heightM := foot.RayM
	for _, p := range d.points {
		if within(p, labelWidth) {
			heightM = max(heightM, surfaceM(p)+p.ClutterM, p.RayM)
		}
	}
	if worst := d.Link.Profile.WorstPoint(); d.blocked() && within(worst, 1.6*labelWidth) {
		heightM = max(heightM, surfaceM(worst)+obstacleLabel*unitM)
	}
	return heightM
}

// trace returns a height at every point that passes a test, with gaps at the others.
func (d *drawing) trace(keep func(link.ProfilePoint) bool, heightM func(link.ProfilePoint) float64) []chart.Point {
	line := make([]chart.Point, len(d.points))
	for i, p := range d.points {
		if line[i] = d.at(p, heightM(p)); !keep(p) {
			line[i].Y = math.NaN()
		}
	}
	return line
}

// nameIf returns a name for the legend, if the profile has such a point.
func (d *drawing) nameIf(has func(link.ProfilePoint) bool, name string) string {
	if slices.ContainsFunc(d.points, has) {
		return name
	}
	return ""
}

func known(p link.ProfilePoint) bool     { return p.Known }
func unknown(p link.ProfilePoint) bool   { return !p.Known }
func sea(p link.ProfilePoint) bool       { return p.Sea }
func cluttered(p link.ProfilePoint) bool { return p.Known && p.ClutterM > 0 }

func (d *drawing) ground() []chart.Mark {
	surface := d.trace(known, surfaceM)
	canopy := d.trace(known, func(p link.ProfilePoint) float64 { return surfaceM(p) + p.ClutterM })
	limitM := func(p link.ProfilePoint) float64 { return min(p.RayM-link.ClearShare*p.FresnelM, surfaceM(p)) }
	return []chart.Mark{
		chart.Area{Name: d.nameIf(cluttered, i18n.T("trees, buildings")), Upper: canopy, Lower: surface, Colour: clutterColour},
		chart.Area{Upper: surface, Colour: landColour, Fill: chart.Faded},
		chart.Area{Name: d.nameIf(sea, i18n.T("sea")), Upper: d.trace(sea, surfaceM), Colour: seaColour},
		d.curve(),
		chart.Area{Upper: surface, Lower: d.trace(known, limitM), Colour: chart.Red, Fill: chart.Washed},
		chart.Line{Points: d.trace(func(p link.ProfilePoint) bool { return p.Known && !p.Sea }, surfaceM), Colour: ridgeColour, Width: 1.25},
		chart.Boxes{Name: d.nameIf(unknown, i18n.T("no terrain")), Boxes: d.gaps(), Colour: chart.Grey, Fill: chart.Hatched},
		chart.Line{Name: d.nameIf(unknown, i18n.T("assumed ground")), Points: d.trace(unknown, surfaceM), Colour: chart.Muted, Width: 1, Dashed: true},
	}
}

// curve shows how much of the ground's height is the earth's bulge, where that is enough to see.
func (d *drawing) curve() chart.Mark {
	const leastUnits = 4
	bulge := d.points[len(d.points)/2].BulgeM / d.up.SizeM
	if d.Link.Terrain == link.Missing || bulge/(d.heights.Max-d.heights.Min)*d.plotHeight < leastUnits {
		return chart.Area{}
	}
	floorM := d.heights.Min * d.up.SizeM
	arc := d.trace(known, func(p link.ProfilePoint) float64 { return floorM + p.BulgeM })
	return chart.Area{Name: i18n.T("earth's curve"), Upper: arc, Colour: chart.Ink, Fill: chart.Tinted}
}

// gaps returns the stretches without terrain, each reaching to the known points beside it.
func (d *drawing) gaps() []chart.Box {
	var gaps []chart.Box
	for i, p := range d.points {
		if p.Known {
			continue
		}
		if i == 0 || d.points[i-1].Known {
			gaps = append(gaps, chart.Box{X: chart.Span{Min: d.at(d.points[max(i-1, 0)], 0).X}, Y: d.heights})
		}
		gaps[len(gaps)-1].X.Max = d.at(d.points[min(i+1, len(d.points)-1)], 0).X
	}
	return gaps
}

func (d *drawing) gapNotes() []chart.Mark {
	const leastShare = 0.12
	var notes []chart.Mark
	for _, gap := range d.gaps() {
		if gap.X.Max-gap.X.Min >= leastShare*d.at(d.last(), 0).X {
			at := chart.Point{X: (gap.X.Min + gap.X.Max) / 2, Y: d.heights.Max}
			notes = append(notes, chart.Note{At: at, Text: i18n.T("No terrain here: hills are not counted"), Side: chart.Below, Bold: true})
		}
	}
	return notes
}

// ellipse returns the line that lies this many Fresnel radii above the ray.
func (d *drawing) ellipse(radii float64) []chart.Point {
	const steps = 96
	from, to, wavelengthM := d.foot(A), d.foot(B), propagation.WavelengthM(d.Link.FrequencyMHz)
	line := make([]chart.Point, steps+1)
	for i := range line {
		share := (1 - math.Cos(math.Pi*float64(i)/steps)) / 2 // closer at the tips, where it bends most
		radiusM := propagation.FresnelRadiusM(wavelengthM, share*to.DistanceM/1000, (1-share)*to.DistanceM/1000)
		line[i] = d.at(link.ProfilePoint{DistanceM: share * to.DistanceM}, from.RayM+share*(to.RayM-from.RayM)+radii*radiusM)
	}
	return line
}

func (d *drawing) zone() []chart.Mark {
	return []chart.Mark{chart.Area{Name: i18n.T("Fresnel zone"), Upper: d.ellipse(1), Lower: d.ellipse(-1), Colour: zoneColour, Fill: chart.Tinted}}
}

func (d *drawing) rays() []chart.Mark {
	from, to := d.foot(A), d.foot(B)
	return []chart.Mark{
		chart.Line{Points: d.ellipse(1), Colour: zoneColour, Width: 0.8},
		chart.Line{Points: d.ellipse(-1), Colour: zoneColour, Width: 0.8},
		chart.Line{Name: i18n.T("60 %% of the zone"), Points: d.ellipse(-link.ClearShare), Colour: zoneColour, Width: 1.1, Dashed: true},
		chart.Line{Name: i18n.T("line of sight"), Points: []chart.Point{d.at(from, from.RayM), d.at(to, to.RayM)}, Colour: chart.Ink, Width: 1.4},
	}
}

// joint is what parts a label's heading from the rest.
func (d *drawing) joint() string {
	if d.tall {
		return "\n"
	}
	return " · "
}

func (d *drawing) masts() []chart.Mark {
	const mostLetters = 28 // so that a long name leaves room for the height
	var marks []chart.Mark
	for _, end := range []End{A, B} {
		foot, site := d.foot(end), d.Site(end)
		top, name := d.at(foot, foot.RayM), []rune(site.Node.Label())
		if len(name) > mostLetters {
			name = append(name[:mostLetters-1], '…')
		}
		flag := d.at(foot, d.flagM(end, (d.heights.Max-d.heights.Min)*d.up.SizeM/d.plotHeight))
		flag.Y = min(flag.Y, d.heights.Max) // a dragged mast may leave a fixed scale
		marks = append(marks,
			chart.Line{Points: []chart.Point{top, flag}, Colour: chart.Muted, Width: 0.6},
			chart.Line{Points: []chart.Point{d.at(foot, foot.GroundM), top}, Colour: chart.Ink, Width: 2.5},
			chart.Scatter{Dots: []chart.Dot{{At: top}}, Colour: chart.Accent, Radius: 4.5},
			chart.Note{At: flag, Text: string(name) + d.joint() + i18n.Height(site.HeightM), Bold: true},
		)
	}
	return marks
}

// worst marks where the ground reaches furthest into the zone, unless that ground is only assumed.
func (d *drawing) worst() []chart.Mark {
	p := d.Link.Profile.WorstPoint()
	if !p.Known {
		return nil
	}
	foot, colour := d.at(p, surfaceM(p)), chart.Green
	note := chart.Note{At: foot, Side: chart.Below, Bold: d.tall}
	note.Text = i18n.T("Clearance %s", i18n.Height(p.ClearanceM())) + d.joint() + i18n.T("%.0f %% of the zone", 100*p.ClearanceShare())
	switch {
	case d.blocked():
		colour, note.Side, note.Colour, note.Bold = chart.Red, chart.Above, chart.Red, true
		note.Text = i18n.T("Blocked by %s", i18n.Height(-p.ClearanceM()))
	case p.ClearanceShare() < link.ClearShare:
		colour = chart.Orange
	}
	return []chart.Mark{
		chart.Line{Points: []chart.Point{foot, d.at(p, p.RayM)}, Colour: colour, Width: 1.5},
		chart.Scatter{Dots: []chart.Dot{{At: foot}}, Colour: colour, Shape: chart.Diamond, Radius: 3.5},
		note,
	}
}

func (d *drawing) hover() []chart.Mark {
	if !d.Hover.Set {
		return nil
	}
	p := d.Link.Profile.Nearest(d.Hover.Value)
	foot, text := d.at(p, surfaceM(p)), i18n.Distance(p.DistanceM)+" · "+i18n.T("no terrain")
	if p.Known {
		text = i18n.T("%s · ground %s\nclearance %s", i18n.Distance(p.DistanceM), i18n.Height(p.GroundM), i18n.Height(p.ClearanceM()))
	}
	side := chart.RightOf
	if p.DistanceM > d.last().DistanceM/2 {
		side = chart.LeftOf
	}
	return []chart.Mark{
		chart.Rule{At: foot.X, Upright: true},
		chart.Scatter{Dots: []chart.Dot{{At: foot}}, Colour: chart.Ink, Radius: 3.5},
		chart.Note{At: foot, Text: text, Side: side},
	}
}

package profile

import (
	"math"
	"slices"

	"meshplan/canvas/chart"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
)

var (
	landColour    = chart.Colour{Light: 0xB9A582, Dark: 0x74664E}
	ridgeColour   = chart.Colour{Light: 0x6B5838, Dark: 0xC2AE88}
	treeColour    = chart.Colour{Light: 0x7DB86C, Dark: 0x3F7545}
	builtColour   = chart.Colour{Light: 0xD99A90, Dark: 0x8A5250}
	assumedColour = chart.Colour{Light: 0xBFC4BC, Dark: 0x555C58}
	waterColour   = chart.Colour{Light: 0x6DB1E0, Dark: 0x2F6A9B}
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

// topM is the height at which an obstacle is marked.
func topM(o link.Obstacle) float64 { return surfaceM(o.ProfilePoint) + o.TopM() }

// fitHeights returns a scale that shows everything and leaves room for the labels.
func (d *drawing) fitHeights() chart.Span {
	lowM, highM := math.Inf(1), math.Inf(-1)
	for _, p := range d.points {
		lowM, highM = min(lowM, p.GroundM, p.RayM-p.FresnelM), max(highM, surfaceM(p)+p.ClutterM, p.RayM+p.FresnelM)
	}
	const edge, leastM = 6, 5
	worstM, label := topM(d.Link.Profile.Obstacle), d.labelUnits()
	overM, underM := lowM, worstM // what has the obstacle's label over it, or under it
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
	o := d.Link.Profile.Obstacle
	return o.Known && o.GapM() < 0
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
	if o := d.Link.Profile.Obstacle; d.blocked() && within(o.ProfilePoint, 1.6*labelWidth) {
		heightM = max(heightM, topM(o)+obstacleLabel*unitM)
	}
	return heightM
}

// trace returns a height at every point that passes a test, with gaps at the others.
func (d *drawing) trace(keep func(link.ProfilePoint) bool, heightM func(link.ProfilePoint) float64) []chart.Point {
	line := make([]chart.Point, len(d.points))
	for i, p := range d.points {
		line[i] = d.at(p, heightM(p))
		if !keep(p) {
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

func known(p link.ProfilePoint) bool   { return p.Known }
func unknown(p link.ProfilePoint) bool { return !p.Known }

// band fills between two heights wherever points pass a test. It reaches on to the next point, so that
// neighbouring bands meet and a single point shows.
func (d *drawing) band(
	name string, colour chart.Colour, has func(link.ProfilePoint) bool, upperM, lowerM func(link.ProfilePoint) float64,
) chart.Area {
	area := chart.Area{Name: d.nameIf(has, name), Colour: colour, Upper: d.trace(known, upperM), Lower: d.trace(known, lowerM)}
	for i, p := range d.points {
		if !has(p) && (i == 0 || !has(d.points[i-1])) {
			area.Upper[i].Y = math.NaN()
		}
	}
	return area
}

// bedM is the height down to which water is drawn. Its depth is not known, so a lake is only a stripe.
func (d *drawing) bedM(p link.ProfilePoint) float64 {
	const stripeUnits = 6
	if p.Sea {
		return d.heights.Min * d.up.SizeM
	}
	return surfaceM(p) - stripeUnits*(d.heights.Max-d.heights.Min)*d.up.SizeM/d.plotHeight
}

// clutter draws what stands on the ground, in a colour for each kind.
func (d *drawing) clutter(name string, colour chart.Colour, kind terrain.Cover) chart.Area {
	canopyM := func(p link.ProfilePoint) float64 { return surfaceM(p) + p.ClutterM }
	area := d.band("", colour, func(p link.ProfilePoint) bool { return p.ClutterKind == kind }, canopyM, surfaceM)
	area.Name = d.nameIf(func(p link.ProfilePoint) bool {
		return p.Known && p.ClutterKind == kind && p.ClutterM >= link.VisibleClutterM
	}, name)
	return area
}

func (d *drawing) ground() []chart.Mark {
	surface := d.trace(known, surfaceM)
	limitM := func(p link.ProfilePoint) float64 { return min(p.RayM-link.ClearShare*p.FresnelM, surfaceM(p)) }
	return []chart.Mark{
		d.clutter(i18n.T("assumed trees or buildings"), assumedColour, terrain.UnknownCover),
		d.clutter(i18n.T("trees"), treeColour, terrain.Trees),
		d.clutter(i18n.T("buildings"), builtColour, terrain.Built),
		chart.Area{Upper: surface, Colour: landColour, Fill: chart.Faded},
		d.band(i18n.T("water"), waterColour, link.ProfilePoint.Water, surfaceM, d.bedM),
		d.curve(),
		chart.Area{Upper: surface, Lower: d.trace(known, limitM), Colour: chart.Red, Fill: chart.Washed},
		chart.Line{Points: d.trace(func(p link.ProfilePoint) bool { return p.Known && !p.Water() }, surfaceM), Colour: ridgeColour, Width: 1.25},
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
		chart.Line{Name: i18n.T("direct ray"), Points: []chart.Point{d.at(from, from.RayM), d.at(to, to.RayM)}, Colour: chart.Ink, Width: 1.4},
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

// obstacle marks the point that the link's words speak of, unless its ground is only assumed.
func (d *drawing) obstacle() []chart.Mark {
	o := d.Link.Profile.Obstacle
	if !o.Known {
		return nil
	}
	top, colour := d.at(o.ProfilePoint, topM(o)), chart.Green
	note := chart.Note{At: d.at(o.ProfilePoint, surfaceM(o.ProfilePoint)), Side: chart.Below, Bold: d.tall}
	note.Text = i18n.T("Clearance %s", i18n.Height(o.GapM())) + d.joint() + i18n.T("%.0f %% of the zone", 100*o.GapShare())
	switch o.View {
	case link.BlockedView:
		colour = chart.Red
		note = chart.Note{At: top, Side: chart.Above, Colour: colour, Bold: true, Text: i18n.T("Blocked by %s", i18n.Height(-o.GapM()))}
	case link.ThroughClutter:
		colour = chart.Orange
		note = chart.Note{At: top, Side: chart.Above, Bold: true, Text: through(o.ClutterKind)}
	case link.NarrowedView:
		colour = chart.Orange
	case link.ClearView:
	}
	return []chart.Mark{
		chart.Line{Points: []chart.Point{top, d.at(o.ProfilePoint, o.RayM)}, Colour: colour, Width: 1.5},
		chart.Scatter{Dots: []chart.Dot{{At: top}}, Colour: colour, Shape: chart.Diamond, Radius: 3.5},
		note,
	}
}

func through(kind terrain.Cover) string {
	switch kind {
	case terrain.Trees:
		return i18n.T("Through trees")
	case terrain.Built:
		return i18n.T("Through buildings")
	default:
		return i18n.T("Through trees or buildings")
	}
}

// costliest marks the point that costs most, where that is not the highest. The legend names it, because
// it often lies close to a mast and its label.
func (d *drawing) costliest() []chart.Mark {
	p := d.Link.Profile.Costliest.Value
	if !d.Link.Profile.Costliest.Set || !p.Known {
		return nil
	}
	dot := chart.Dot{At: d.at(p, surfaceM(p)+p.ClutterM)}
	return []chart.Mark{
		chart.Scatter{Name: i18n.T("costs most"), Dots: []chart.Dot{dot}, Colour: chart.Orange, Shape: chart.Diamond, Radius: 5},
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
	if p.Known && p.ClutterM >= link.VisibleClutterM {
		text += " · " + i18n.T("clutter %s", i18n.Height(p.ClutterM))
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

package coverage

import (
	"context"
	"image"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Limits on where a signal grid may reach.
const (
	MaxRadiusM     = 500_000
	MaxLatitudeDeg = 85
)

// Receiver is the antenna that stands in every cell.
type Receiver struct {
	HeightM      float64
	Surroundings model.Opt[model.Environment] // else each cell's own, as for a node
}

// SignalGrid is the signal of one site at an outdoor antenna of 0 dBi. It never changes.
type SignalGrid struct {
	Grid     // the cells of the grid asked for that the radius reaches
	Site     *link.Site
	RadiusM  float64
	Receiver Receiver
	// RSSIDBm is NaN where the cell's ground or any on the way to it is unknown, and −Inf beyond the radius.
	RSSIDBm []float32
}

var beyond = float32(math.Inf(-1))

// At is the signal in any cell of the grid that the signal was traced on, if it has one there.
func (g *SignalGrid) At(cell image.Point) (rssiDBm float64, ok bool) {
	if !cell.In(g.Rect) {
		return 0, false
	}
	value := g.RSSIDBm[g.Index(cell)]
	return float64(value), value > beyond
}

// TwoWayMarginDB is the margin of the weaker direction between the site and a station in a cell with
// this signal. The station's antenna counts with its peak gain.
func (g *SignalGrid) TwoWayMarginDB(rssiDBm float64, other *model.Station) float64 {
	site, gainDBi := &g.Site.Station, other.Beam.PeakDBi
	lossDB := link.SentDBm(site, 0) - rssiDBm // less the site's gain, which is the same both ways
	thereDBm := link.ReceivedDBm(other, gainDBi, rssiDBm)
	backDBm := link.ReceivedDBm(site, 0, link.SentDBm(other, gainDBi)-lossDB)
	return min(link.MarginDB(site, other, thereDBm), link.MarginDB(other, site, backDBm))
}

func checkReach(site *link.Site, radiusM float64) error {
	if !(radiusM > 0 && radiusM <= MaxRadiusM) {
		return i18n.Errorf("the radius of a coverage map must be more than zero and at most %s", i18n.Distance(MaxRadiusM))
	}
	if math.Abs(site.At.Lat())+radiusM/geo.MetresPerDegree > MaxLatitudeDeg {
		return i18n.Errorf("coverage cannot be mapped beyond latitude %d°, and that of %s would reach there", MaxLatitudeDeg, site.Node.Label())
	}
	return nil
}

// Trace calculates a site's signal on all cores. The cost goes with the area, and falls as cells grow.
func Trace(ctx context.Context, site *link.Site, grid Grid, radiusM float64, rx Receiver, progress work.Progress) (*SignalGrid, error) {
	if err := checkReach(site, radiusM); err != nil {
		return nil, err
	}
	return new(tracing).trace(ctx, SignalGrid{Grid: grid, Site: site, RadiusM: radiusM, Receiver: rx}, progress)
}

// trace fills in a grid's signal. It writes over any that the grid comes with.
func (t *tracing) trace(ctx context.Context, g SignalGrid, progress work.Progress) (*SignalGrid, error) {
	t.SignalGrid, t.fan = &g, newFan(g.Grid, g.Site.At, g.RadiusM)
	t.beam, t.traits = model.OmniBeam(0), propagation.TraitsOf(g.Site.Scene().Model)
	t.Rect = t.Rect.Intersect(t.fan.window)
	t.RSSIDBm = slices.Grow(t.RSSIDBm[:0], t.Len())[:t.Len()]
	t.summit = slices.Grow(t.summit[:0], t.Len())[:t.Len()]
	clear(t.summit)
	const rowShare = 0.15
	err := inBundles(ctx, t.Rect.Min.Y, t.Rect.Max.Y, progress.Part(0, rowShare), t.surveyRows)
	if err == nil && t.RadiusM >= sweptFromM {
		err = inBundles(ctx, 0, t.fan.radials(), progress.Part(rowShare, 1), t.sweepRadials)
	}
	if err != nil {
		return nil, err
	}
	return t.SignalGrid, nil
}

// inBundles shares out rows or radials among the cores. Neighbours go together, because they read
// the same ground. A bundle of a wide map takes seconds, so do gives up when ctx ends.
func inBundles(ctx context.Context, from, to int, progress work.Progress, do func(ctx context.Context, w *worker, from, to int)) error {
	const bundle = 24
	return work.EachWith(ctx, (to-from+bundle-1)/bundle, progress, func(w *worker, i int) error {
		do(ctx, w, from+i*bundle, min(from+(i+1)*bundle, to))
		return ctx.Err()
	})
}

// Cells nearer than this are calculated as links.
const sweptFromM = 2 * propagation.NearM

// tracing is a signal grid being calculated. A cell holds its ground height until it is given its signal.
type tracing struct {
	*SignalGrid
	fan    *fan
	summit []uint16   // each cell's link.Around.Summit, of fullSummit
	beam   model.Beam // the receiver's
	traits propagation.Traits
}

const fullSummit = 1 << 15

// worker is one core's buffers.
type worker struct {
	samples  terrain.Profile
	means    terrain.Means
	tracer   link.Tracer
	models   propagation.Models
	stops    []stop
	around   link.Around
	receiver propagation.End
}

func (t *tracing) surveyRows(ctx context.Context, w *worker, from, to int) {
	box := t.centre(image.Pt(t.Rect.Min.X, from)).Bound().Extend(t.centre(image.Pt(t.Rect.Max.X, to)))
	w.means.Start(t.Site.Ground(), box, propagation.NearM)
	for y := from; y < to && ctx.Err() == nil; y++ {
		t.surveyRow(w, y)
	}
}

// surveyRow notes the ground and the summits of a row, and finishes the cells that no radial will.
func (t *tracing) surveyRow(w *worker, y int) {
	values := t.RSSIDBm[t.Index(image.Pt(t.Rect.Min.X, y)):][:t.Rect.Dx()]
	distanceM := func(i int) float64 { return t.fan.offset(image.Pt(t.Rect.Min.X+i, y)).distanceM() }
	from, to := 0, len(values)
	for ; from < to && distanceM(from) > t.RadiusM; from++ {
		values[from] = beyond
	}
	for ; from < to && distanceM(to-1) > t.RadiusM; to-- {
		values[to-1] = beyond
	}
	if from == to {
		return
	}
	t.Site.Ground().SampleRow(&w.samples, t.Centre(image.Pt(t.Rect.Min.X+from, y)), t.StepLonDeg, to-from)
	if t.looksAround() {
		t.findSummits(w, image.Pt(t.Rect.Min.X+from, y))
	}
	for i := from; i < to; i++ {
		values[i] = float32(w.samples.HeightsM[i-from])
		if distanceM(i) < sweptFromM {
			t.linkCell(w, image.Pt(t.Rect.Min.X+i, y))
		}
	}
}

// looksAround reports whether the ground around a cell matters to the receiver in it.
func (t *tracing) looksAround() bool { return t.traits.Surroundings && !t.Receiver.Surroundings.Set }

// findSummits notes how much of a summit each of the cells just sampled is.
func (t *tracing) findSummits(w *worker, first image.Point) {
	summit := t.summit[t.Index(first):]
	for i, meanM := range w.means.Row(t.centre(first), t.StepLonDeg, len(w.samples.HeightsM)) {
		summit[i] = uint16(fullSummit*propagation.SummitShare(w.samples.HeightsM[i]-meanM) + 0.5)
	}
}

// receiver is the end in the cell with this index. It lasts until the worker's next.
func (t *tracing) receiver(w *worker, index int, cover terrain.Shares) *propagation.End {
	if t.traits.Surroundings {
		w.around.Summit, w.around.Cover = float64(t.summit[index])*(1.0/fullSummit), cover
		w.around.Surround(&w.receiver, t.Site.Scene(), t.Receiver.Surroundings)
	}
	w.receiver.HeightM = t.Receiver.HeightM
	return &w.receiver
}

// tiltLossDB is the gain that both antennas lose in the vertical plane, with the receiver on this ground.
func (t *tracing) tiltLossDB(groundM, distanceM float64) float64 {
	if !t.traits.Tilt {
		return 0
	}
	riseM := groundM + t.Receiver.HeightM - t.Site.Around.GroundM.Value - t.Site.HeightM
	thereDeg, backDeg := propagation.ElevationsDeg(riseM, distanceM)
	return t.Site.Beam.TiltLossDB(thereDeg) + t.beam.TiltLossDB(backDeg)
}

// linkCell calculates a cell as a link.
func (t *tracing) linkCell(w *worker, cell image.Point) {
	i, at := t.Index(cell), t.Centre(cell)
	var cover terrain.Shares
	if t.looksAround() {
		cover = t.Site.Ground().Shares(at)
	}
	path := w.tracer.PathTo(t.Site, link.Place{At: at, End: *t.receiver(w, i, cover)})
	if path.Terrain != link.Complete {
		path.LossDB = math.NaN()
	}
	gainDBi := t.Site.GainDBi(at) - t.tiltLossDB(float64(t.RSSIDBm[i]), path.DistanceM)
	t.RSSIDBm[i] = float32(link.SentDBm(&t.Site.Station, gainDBi) - path.LossDB)
}

func (t *tracing) sweepRadials(ctx context.Context, w *worker, from, to int) {
	for radial := from; radial < to && ctx.Err() == nil; radial++ {
		t.sweepRadial(w, radial)
	}
}

// sweepRadial calculates the cells of a wedge from the profile along its middle.
func (t *tracing) sweepRadial(w *worker, radial int) {
	w.stops = t.fan.wedge(w.stops[:0], radial, t.Rect, sweptFromM, t.RadiusM)
	if len(w.stops) == 0 {
		return
	}
	site, bearingDeg, lengthM := t.Site, t.fan.bearingDeg(radial), w.stops[len(w.stops)-1].distanceM
	site.Ground().Sample(&w.samples, site.At, geo.Destination(site.At, bearingDeg, lengthM))
	heightsM, knownM := w.samples.HeightsM, math.Inf(1)
	stepM := lengthM / float64(len(heightsM)-1)
	if w.samples.Unknown > 0 {
		// A cell takes the place of the point nearest to it, so that one need not be known.
		knownM = (float64(slices.IndexFunc(heightsM, math.IsNaN)) + 0.49) * stepM
	}
	if w.samples.Coarse() {
		knownM = min(knownM, (float64(w.samples.FirstCoarse)+0.49)*stepM)
	}
	sweep := w.models.Tune(propagation.SettingsOf(site.Scene(), site.Tuning.FrequencyMHz)).Sweep(&w.samples, site.End)
	sentDBm := link.SentDBm(&site.Station, site.Beam.GainDBi(bearingDeg)) - site.Scene().LossOffsetDB
	startM := propagation.SweepStartM(stepM)
	var cover terrain.ShareReader
	if t.looksAround() {
		cover = w.samples.ShareReader()
	}
	for _, s := range w.stops {
		i := t.Index(s.cell)
		switch groundM := float64(t.RSSIDBm[i]); {
		case s.distanceM < startM:
			t.linkCell(w, s.cell)
		case s.distanceM > knownM || math.IsNaN(groundM):
			t.RSSIDBm[i] = float32(math.NaN())
		default:
			latDeg, lonDeg := t.latDeg(s.cell.Y), float64(s.cell.X)*t.StepLonDeg
			at := propagation.Stop{DistanceM: s.distanceM, GroundM: groundM, LatitudeDeg: (site.At.Lat() + latDeg) / 2}
			lossDB := sweep.LossDB(at, t.receiver(w, i, cover.At(latDeg, lonDeg)))
			t.RSSIDBm[i] = float32(sentDBm - t.tiltLossDB(groundM, s.distanceM) - lossDB)
		}
	}
}

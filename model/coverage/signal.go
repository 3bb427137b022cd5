package coverage

import (
	"context"
	"image"
	"math"
	"slices"
	"sync"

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
	g := &SignalGrid{Grid: grid, Site: site, RadiusM: radiusM, Receiver: rx}
	t := tracing{tracer: newTracer(grid, site, rx, false), each: work.Each}
	if err := t.trace(ctx, g, progress); err != nil {
		return nil, err
	}
	return g, nil
}

// Cells nearer than this are calculated as links.
const sweptFromM = 2 * propagation.NearM

// tracing calculates signal grids, one after another. A cell holds its ground height until it is given
// its signal.
type tracing struct {
	*tracer
	each func(context.Context, int, work.Progress, func(int) error) error // work.Each or inTurn

	*SignalGrid
	fan    *fan
	summit []uint16 // as in a patch
}

// inTurn is work.Each on one core, and without progress.
func inTurn(_ context.Context, count int, _ work.Progress, do func(int) error) (err error) {
	for i := 0; i < count && err == nil; i++ {
		err = do(i)
	}
	return err
}

// tracer is what all signal grids of a map share.
type tracer struct {
	survey      *survey
	beam        model.Beam // the receiver's
	traits      propagation.Traits
	looksAround bool      // the ground around a cell matters to the receiver in it
	idle        sync.Pool // of *worker
}

// worker is one core's buffers.
type worker struct {
	samples  terrain.Profile
	means    terrain.Means
	patch    patch
	tracer   link.Tracer
	models   propagation.Models
	stops    []stop
	cells    []surveyed // of the stops
	around   link.Around
	receiver propagation.End
}

// newTracer prepares for grids with these steps, of one site or of several in its scene.
func newTracer(grid Grid, site *link.Site, rx Receiver, several bool) *tracer {
	t := &tracer{beam: model.OmniBeam(0), traits: propagation.TraitsOf(site.Scene().Model)}
	t.looksAround = t.traits.Surroundings && !rx.Surroundings.Set
	t.survey = newSurvey(grid, site.Ground(), t.looksAround, several)
	t.idle.New = func() any { return new(worker) }
	return t
}

// trace fills in a grid's signal. It writes over any that the grid comes with.
func (t *tracing) trace(ctx context.Context, g *SignalGrid, progress work.Progress) error {
	t.SignalGrid, t.fan = g, newFan(g.Grid, g.Site.At, g.RadiusM)
	t.Rect = t.Rect.Intersect(t.fan.window)
	t.RSSIDBm = slices.Grow(t.RSSIDBm[:0], t.Len())[:t.Len()]
	t.summit = slices.Grow(t.summit[:0], t.Len())[:t.Len()]
	const surveyShare = 0.15
	chunks := terrain.Chunks(t.Rect, t.survey.size)
	err := t.inBundles(ctx, len(chunks), 2, progress.Part(0, surveyShare), func(w *worker, i int) { t.layPatch(w, chunks[i]) })
	if err == nil && t.RadiusM >= sweptFromM {
		err = t.inBundles(ctx, t.fan.radials(), 16, progress.Part(surveyShare, 1), t.sweepRadial)
	}
	return err
}

// inBundles shares out patches or radials among the cores. Neighbours go together, because they read
// the same ground.
func (t *tracing) inBundles(ctx context.Context, count, bundle int, progress work.Progress, do func(*worker, int)) error {
	return t.each(ctx, (count+bundle-1)/bundle, progress, func(number int) error {
		w := t.idle.Get().(*worker)
		defer t.idle.Put(w)
		for i := number * bundle; i < min((number+1)*bundle, count) && ctx.Err() == nil; i++ {
			do(w, i)
		}
		return ctx.Err()
	})
}

// layPatch notes the ground and the summits of a patch, and finishes the cells that no radial will.
func (t *tracing) layPatch(w *worker, chunk image.Point) {
	var p *patch // read only if the radius reaches it
	shared := terrain.ChunkRect(chunk, t.survey.size).Intersect(t.Rect)
	for y := shared.Min.Y; y < shared.Max.Y; y++ {
		for x := shared.Min.X; x < shared.Max.X; x++ {
			cell := image.Pt(x, y)
			i, distanceM := t.Index(cell), t.fan.offset(cell).distanceM()
			if distanceM > t.RadiusM {
				t.RSSIDBm[i] = beyond
				continue
			}
			if p == nil {
				p = t.survey.patch(w, chunk)
			}
			from := p.Index(cell)
			t.RSSIDBm[i], t.summit[i] = p.groundM[from], p.summit[from]
			if distanceM < sweptFromM {
				t.linkCell(w, cell)
			}
		}
	}
}

// receiver is the end in a cell. It lasts until the worker's next.
func (t *tracer) receiver(w *worker, g *SignalGrid, summit uint16, cover terrain.Shares) *propagation.End {
	if t.traits.Surroundings {
		w.around.Summit, w.around.Cover = float64(summit)*(1.0/fullSummit), cover
		w.around.Surround(&w.receiver, g.Site.Scene(), g.Receiver.Surroundings)
	}
	w.receiver.HeightM = g.Receiver.HeightM
	return &w.receiver
}

// tiltLossDB is the gain that both antennas lose in the vertical plane, with the receiver on this ground.
func (t *tracer) tiltLossDB(g *SignalGrid, groundM, distanceM float64) float64 {
	if !t.traits.Tilt {
		return 0
	}
	riseM := groundM + g.Receiver.HeightM - g.Site.Around.GroundM.Value - g.Site.HeightM
	thereDeg, backDeg := propagation.ElevationsDeg(riseM, distanceM)
	return g.Site.Beam.TiltLossDB(thereDeg) + t.beam.TiltLossDB(backDeg)
}

// linkDBm calculates the signal in a cell as a link.
func (t *tracer) linkDBm(w *worker, g *SignalGrid, cell image.Point, groundM float32, summit uint16) float32 {
	at := g.Centre(cell)
	var cover terrain.Shares
	if t.looksAround {
		cover = g.Site.Ground().Shares(at)
	}
	path := w.tracer.PathTo(g.Site, link.Place{At: at, End: *t.receiver(w, g, summit, cover)})
	if path.Terrain != link.Complete {
		path.LossDB = math.NaN()
	}
	gainDBi := g.Site.GainDBi(at) - t.tiltLossDB(g, float64(groundM), path.DistanceM)
	return float32(link.SentDBm(&g.Site.Station, gainDBi) - path.LossDB)
}

func (t *tracing) linkCell(w *worker, cell image.Point) {
	i := t.Index(cell)
	t.RSSIDBm[i] = t.linkDBm(w, t.SignalGrid, cell, t.RSSIDBm[i], t.summit[i])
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
	wideWedge := t.StepLatDeg*geo.MetresPerDegree > 1.5*stepM // its cells may lie steps away from the radial
	var cover terrain.ShareReader
	if t.looksAround {
		cover = w.samples.ShareReader()
	}
	t.gather(w)
	for n, s := range w.stops {
		i := w.cells[n].index
		switch groundM := float64(w.cells[n].groundM); {
		case s.distanceM < startM:
			t.linkCell(w, s.cell)
		case s.distanceM > knownM || math.IsNaN(groundM):
			t.RSSIDBm[i] = float32(math.NaN())
		default:
			latDeg, lonDeg := t.latDeg(s.cell.Y), float64(s.cell.X)*t.StepLonDeg
			at := propagation.Stop{DistanceM: s.distanceM, GroundM: groundM, LatitudeDeg: (site.At.Lat() + latDeg) / 2}
			if wideWedge {
				at.AboveRadialM = groundM - heightAlong(heightsM, s.distanceM/stepM, groundM)
			}
			lossDB := sweep.LossDB(at, t.receiver(w, t.SignalGrid, w.cells[n].summit, cover.At(latDeg, lonDeg)))
			t.RSSIDBm[i] = float32(sentDBm - t.tiltLossDB(t.SignalGrid, groundM, s.distanceM) - lossDB)
		}
	}
}

// surveyed is what the survey has left in a cell.
type surveyed struct {
	index   int
	groundM float32
	summit  uint16
}

// gather fetches the cells of the worker's stops. They lie far apart in memory, and in a loop this short the
// processor waits for many of them at once.
func (t *tracing) gather(w *worker) {
	w.cells = slices.Grow(w.cells[:0], len(w.stops))[:len(w.stops)]
	for n := range w.stops {
		i, c := t.Index(w.stops[n].cell), &w.cells[n]
		c.index, c.groundM, c.summit = i, t.RSSIDBm[i], t.summit[i]
	}
}

// heightAlong interpolates a profile at any number of steps from its start.
func heightAlong(heightsM []float64, steps, ifUnknownM float64) float64 {
	before := min(int(steps), len(heightsM)-2)
	heightM := heightsM[before] + (heightsM[before+1]-heightsM[before])*(steps-float64(before))
	if math.IsNaN(heightM) {
		return ifUnknownM
	}
	return heightM
}

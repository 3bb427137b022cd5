package coverage

// A signal grid is traced in two passes. The first goes patch by patch, and leaves in each cell its ground
// height. The second goes radial by radial, and replaces that height with the signal.

import (
	"context"
	"image"
	"math"
	"slices"
	"sync"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Cells nearer than this are calculated as links.
const sweptFromM = 2 * propagation.NearM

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
	samples terrain.Profile
	means   terrain.Means
	patch   patch
	tracer  link.Tracer
	models  propagation.Models
	sheaf   sheaf
	stops   []propagation.Stop
	cells   []int // the index of each of those
}

// newTracer prepares for grids with these steps, of one site or of several in its scene.
func newTracer(grid Grid, site *link.Site, rx Receiver, several bool) *tracer {
	t := &tracer{beam: model.OmniBeam(0), traits: propagation.TraitsOf(site.Scene().Model)}
	t.looksAround = t.traits.Surroundings && !rx.Surroundings.Set
	t.survey = newSurvey(grid, site.Ground(), t.looksAround, several)
	t.idle.New = func() any { return new(worker) }
	return t
}

// surround makes an end the receiver in a cell.
func (t *tracer) surround(end *propagation.End, g *SignalGrid, summit uint16, cover terrain.Shares) {
	end.HeightM = g.Receiver.HeightM
	if t.traits.Surroundings {
		around := link.Around{Summit: float64(summit) * (1.0 / fullSummit), Cover: cover}
		around.Surround(end, g.Site.Scene(), g.Receiver.Surroundings)
	}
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
	place := link.Place{At: g.Centre(cell)}
	var cover terrain.Shares
	if t.looksAround {
		cover = g.Site.Ground().Shares(place.At)
	}
	t.surround(&place.End, g, summit, cover)
	path := w.tracer.PathTo(g.Site, place)
	if path.Terrain != link.Complete {
		path.LossDB = math.NaN()
	}
	gainDBi := g.Site.GainDBi(place.At) - t.tiltLossDB(g, float64(groundM), path.DistanceM)
	return float32(link.SentDBm(&g.Site.Station, gainDBi) - path.LossDB)
}

// tracing calculates signal grids, one after another.
type tracing struct {
	*tracer
	each func(context.Context, int, work.Progress, func(int) error) error // work.Each or inTurn

	*SignalGrid
	fan    *fan
	summit []uint16 // as in a patch
}

// inTurn is work.Each on one core, and without progress.
func inTurn(ctx context.Context, count int, _ work.Progress, do func(int) error) error {
	for i := 0; i < count && ctx.Err() == nil; i++ {
		if err := do(i); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// trace fills in a grid's signal. It writes over any that the grid comes with.
func (t *tracing) trace(ctx context.Context, g *SignalGrid, progress work.Progress) error {
	const surveyShare = 0.2
	t.SignalGrid, t.fan = g, newFan(g.Grid, g.Site.At, g.RadiusM)
	t.Rect = t.Rect.Intersect(t.fan.window)
	t.RSSIDBm, t.summit = resized(t.RSSIDBm, t.Len()), resized(t.summit, t.Len())

	// The cores take patches from two halves in turn. Side by side they would wait for the same ground to be read.
	chunks := terrain.Chunks(t.Rect, t.survey.size)
	err := t.share(ctx, len(chunks), progress.Part(0, surveyShare), func(w *worker, i int) {
		t.layPatch(w, chunks[i/2+i%2*((len(chunks)+1)/2)])
	})
	if err != nil || t.RadiusM < sweptFromM {
		return err
	}
	return t.share(ctx, t.fan.sheaves(), progress.Part(surveyShare, 1), func(w *worker, number int) {
		t.fan.bind(&w.sheaf, number, t.Rect, sweptFromM, t.RadiusM)
		for i, wedge := range w.sheaf.wedges {
			t.sweepRadial(w, t.fan.bearingDeg(w.sheaf.first+i), wedge)
		}
	})
}

// resized reuses a buffer that is large enough. Unlike slices.Grow it leaves new memory untouched, so that
// all cores share the cost of its first use.
func resized[T any](buffer []T, length int) []T {
	if cap(buffer) < length {
		return make([]T, length)
	}
	return buffer[:length]
}

// share shares out patches or sheaves among the cores.
func (t *tracing) share(ctx context.Context, count int, progress work.Progress, do func(*worker, int)) error {
	return t.each(ctx, count, progress, func(i int) error {
		w := t.idle.Get().(*worker)
		defer t.idle.Put(w)
		do(w, i)
		return nil
	})
}

// layPatch notes the ground and the summits of a patch, and finishes the cells that no radial will.
func (t *tracing) layPatch(w *worker, chunk image.Point) {
	var p *patch // read only if the radius reaches it
	shared := terrain.ChunkRect(chunk, t.survey.size).Intersect(t.Rect)
	for first := shared.Min; first.Y < shared.Max.Y; first.Y++ {
		rssiDBm := t.RSSIDBm[t.Index(first):][:shared.Dx()]
		from, to := t.fan.within(first, len(rssiDBm), t.RadiusM)
		if from < to {
			if p == nil {
				p = t.survey.patch(w, chunk)
			}
			copy(rssiDBm, p.groundM[p.Index(first):])
			copy(t.summit[t.Index(first):][:len(rssiDBm)], p.summit[p.Index(first):])
		}
		for i := range from {
			rssiDBm[i] = beyond
		}
		for i := to; i < len(rssiDBm); i++ {
			rssiDBm[i] = beyond
		}
		from, to = t.fan.within(first, len(rssiDBm), min(t.RadiusM, math.Nextafter(sweptFromM, 0)))
		for i := from; i < to; i++ {
			t.linkCell(w, first.Add(image.Pt(i, 0)))
		}
	}
}

func (t *tracing) linkCell(w *worker, cell image.Point) {
	i := t.Index(cell)
	t.RSSIDBm[i] = t.linkDBm(w, t.SignalGrid, cell, t.RSSIDBm[i], t.summit[i])
}

// sweepRadial calculates the cells of a wedge from the profile along its middle.
func (t *tracing) sweepRadial(w *worker, bearingDeg float64, wedge []stop) {
	if len(wedge) == 0 {
		return
	}
	site := t.Site
	site.Ground().Sample(&w.samples, site.At, geo.Destination(site.At, bearingDeg, wedge[len(wedge)-1].distanceM))
	t.listStops(w, wedge)
	if len(w.stops) == 0 {
		return
	}
	w.models.Tune(propagation.SettingsOf(site.Scene(), site.Tuning.FrequencyMHz)).Sweep(&w.samples, site.End, w.stops)
	sentDBm := link.SentDBm(&site.Station, site.Beam.GainDBi(bearingDeg)) - site.Scene().LossOffsetDB
	for n, i := range w.cells {
		at := &w.stops[n]
		t.RSSIDBm[i] = float32(sentDBm - t.tiltLossDB(t.SignalGrid, at.GroundM, at.DistanceM) - at.LossDB)
	}
}

// listStops turns the cells of a wedge into stops on the worker's profile, and finishes those that cannot be.
func (t *tracing) listStops(w *worker, wedge []stop) {
	heightsM := w.samples.HeightsM
	stepM := wedge[len(wedge)-1].distanceM / float64(len(heightsM)-1)
	// A cell takes the place of the point nearest to it, so that one need not be known.
	startM, knownM := propagation.SweepStartM(stepM), (float64(w.samples.Trusted())+0.49)*stepM
	wide := t.StepLatDeg*geo.MetresPerDegree > 1.5*stepM // its cells may lie steps away from the radial
	var cover terrain.ShareReader
	if t.looksAround {
		cover = w.samples.ShareReader()
	}
	stops, cells := slices.Grow(w.stops[:0], len(wedge)), w.cells[:0]
	for _, s := range wedge {
		i := t.Index(s.cell)
		groundM := float64(t.RSSIDBm[i])
		switch {
		case s.distanceM < startM:
			t.linkCell(w, s.cell)
		case s.distanceM > knownM || math.IsNaN(groundM):
			t.RSSIDBm[i] = float32(math.NaN())
		default:
			stops, cells = stops[:len(stops)+1], append(cells, i)
			at, latDeg := &stops[len(stops)-1], t.latDeg(s.cell.Y)
			at.DistanceM, at.GroundM, at.LatitudeDeg, at.AboveRadialM = s.distanceM, groundM, (t.Site.At.Lat()+latDeg)/2, 0
			if wide {
				at.AboveRadialM = groundM - heightAlong(heightsM, s.distanceM/stepM, groundM)
			}
			t.surround(&at.End, t.SignalGrid, t.summit[i], cover.At(latDeg, float64(s.cell.X)*t.StepLonDeg))
		}
	}
	w.stops, w.cells = stops, cells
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

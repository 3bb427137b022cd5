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

// Limits on where a field may reach.
const (
	MaxRadiusM     = 500_000
	MaxLatitudeDeg = 85
)

// Receiver is the antenna that stands in every cell.
type Receiver struct {
	HeightM      float64
	Surroundings model.Opt[model.Environment] // else the scene's, or open on a summit, as for a node
}

// Field is the signal of one site at an outdoor antenna of 0 dBi. It never changes.
type Field struct {
	Grid     // the cells of the grid asked for that the radius reaches
	Site     *link.Site
	RadiusM  float64
	Receiver Receiver
	// RSSIDBm is NaN where the cell's ground or any on the way to it is unknown, and −Inf beyond the radius.
	RSSIDBm []float32
}

var beyond = float32(math.Inf(-1))

// At is the signal in any cell of the grid that the field was traced on, if it has one there.
func (f *Field) At(cell image.Point) (rssiDBm float64, ok bool) {
	if !cell.In(f.Rect) {
		return 0, false
	}
	value := f.RSSIDBm[f.Index(cell)]
	return float64(value), value > beyond
}

// TwoWayMarginDB is the margin of the weaker direction between the site and a station in a cell with
// this signal. The station's antenna counts with its peak gain.
func (f *Field) TwoWayMarginDB(rssiDBm float64, other *model.Station) float64 {
	thereDBm := rssiDBm + other.Beam.PeakDBi - other.LossDB()
	backDBm := thereDBm - f.Site.TxPowerDBm + other.TxPowerDBm
	return min(thereDBm-other.NoiseFloorDBm-f.Site.Tuning.SNRFloorDB(), backDBm-f.Site.NoiseFloorDBm-other.Tuning.SNRFloorDB())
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

// Trace calculates a site's field on all cores. The cost goes with the area, and falls as cells grow.
func Trace(ctx context.Context, site *link.Site, grid Grid, radiusM float64, rx Receiver, progress work.Progress) (*Field, error) {
	if err := checkReach(site, radiusM); err != nil {
		return nil, err
	}
	t := tracing{Field: &Field{grid, site, radiusM, rx, nil}, fan: newFan(grid, site.At, radiusM)}
	t.Rect = grid.Rect.Intersect(t.fan.window)
	t.RSSIDBm, t.summit = make([]float32, t.Len()), make([]bool, t.Len())
	rowShare := 1.0
	t.sweptFromM = math.Inf(1) // the classic model's cost is flat as it is
	if site.Scene().Model == model.TerrainModel {
		rowShare, t.sweptFromM = 0.15, propagation.SweepStartM(0)
	}
	err := work.EachWith(ctx, t.Rect.Dy(), progress.Part(0, rowShare), func(w *worker, row int) error {
		t.surveyRow(w, t.Rect.Min.Y+row)
		return nil
	})
	if err == nil && radiusM >= t.sweptFromM {
		const bundle = 16 // neighbouring radials share cache lines
		err = work.EachWith(ctx, (t.fan.radials()+bundle-1)/bundle, progress.Part(rowShare, 1), func(w *worker, i int) error {
			for radial := i * bundle; radial < min((i+1)*bundle, t.fan.radials()); radial++ {
				t.sweepRadial(w, radial)
			}
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	return t.Field, nil
}

// tracing is a field being calculated. A cell holds its ground height until it is given its signal.
type tracing struct {
	*Field
	fan        *fan
	summit     []bool
	sweptFromM float64 // nearer cells are calculated as links
}

// worker is one core's buffers.
type worker struct {
	samples terrain.Profile
	means   terrain.Means
	tracer  link.Tracer
	sweep   propagation.Sweep
	stops   []stop
}

// closeCallM is how far a row of means may be from the mean that a node in the cell would find.
const closeCallM = 0.3

// surveyRow notes the ground and the summits of a row, and finishes the cells that no radial will.
func (t *tracing) surveyRow(w *worker, y int) {
	start := t.Index(image.Pt(t.Rect.Min.X, y))
	values, summit := t.RSSIDBm[start:][:t.Rect.Dx()], t.summit[start:][:t.Rect.Dx()]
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
	scene, ground, first := t.Site.Scene(), t.Site.Ground(), t.Centre(image.Pt(t.Rect.Min.X+from, y))
	ground.SampleRow(&w.samples, first, t.StepLonDeg, to-from)
	if scene.Model == model.TerrainModel && t.receiver(true) != t.receiver(false) {
		for i, meanM := range w.means.Row(ground, first, t.StepLonDeg, to-from, propagation.NearM) {
			spareM := w.samples.HeightsM[i] - meanM - propagation.SummitRiseM
			if summit[from+i] = spareM >= 0; math.Abs(spareM) < closeCallM {
				summit[from+i] = link.IsSummit(ground, t.Centre(image.Pt(t.Rect.Min.X+from+i, y)))
			}
		}
	}
	for i := from; i < to; i++ {
		values[i] = float32(w.samples.HeightsM[i-from])
		if distanceM(i) < t.sweptFromM {
			t.linkCell(w, image.Pt(t.Rect.Min.X+i, y))
		}
	}
}

func (t *tracing) receiver(summit bool) propagation.End {
	return propagation.End{HeightM: t.Receiver.HeightM, Surroundings: link.Surroundings(t.Site.Scene(), t.Receiver.Surroundings, summit)}
}

// linkCell calculates a cell as a link.
func (t *tracing) linkCell(w *worker, cell image.Point) {
	i, at := t.Index(cell), t.Centre(cell)
	path := w.tracer.PathTo(t.Site, link.Place{At: at, End: t.receiver(t.summit[i])})
	if path.Terrain != link.Complete {
		path.LossDB = math.NaN()
	}
	t.RSSIDBm[i] = float32(t.Site.TxPowerDBm - t.Site.LossDB() + t.Site.GainDBi(at) - path.LossDB)
}

// sweepRadial calculates the cells of a wedge from the profile along its middle.
func (t *tracing) sweepRadial(w *worker, radial int) {
	if w.stops = t.fan.wedge(w.stops[:0], radial, t.Rect, t.sweptFromM, t.RadiusM); len(w.stops) == 0 {
		return
	}
	site, bearingDeg, lengthM := t.Site, t.fan.bearingDeg(radial), w.stops[len(w.stops)-1].distanceM
	site.Ground().Sample(&w.samples, site.At, geo.Destination(site.At, bearingDeg, lengthM))
	heightsM, knownM := w.samples.HeightsM, math.Inf(1)
	stepM := lengthM / float64(len(heightsM)-1)
	if w.samples.Unknown > 0 {
		knownM = (float64(slices.IndexFunc(heightsM, math.IsNaN)) - 1) * stepM
	}
	w.sweep.Tune(site.Tuning.FrequencyMHz, site.Scene().Environment)
	w.sweep.Start(&propagation.Ground{LengthM: lengthM, HeightM: heightsM, NearSea: w.samples.NearSea}, site.End)
	sentDBm := site.TxPowerDBm - site.LossDB() + site.Beam.GainDBi(bearingDeg) - site.Scene().LossOffsetDB
	startM, plain, summit := propagation.SweepStartM(stepM), t.receiver(false), t.receiver(true)
	for _, s := range w.stops {
		i := t.Index(s.cell)
		switch groundM := float64(t.RSSIDBm[i]); {
		case s.distanceM < startM:
			t.linkCell(w, s.cell)
		case s.distanceM > knownM || math.IsNaN(groundM):
			t.RSSIDBm[i] = float32(math.NaN())
		default:
			rx := plain
			if t.summit[i] {
				rx = summit
			}
			spot := propagation.Spot{DistanceM: s.distanceM, GroundM: groundM, LatitudeDeg: (site.At.Lat() + t.latDeg(s.cell.Y)) / 2}
			loss := w.sweep.Loss(spot, rx)
			t.RSSIDBm[i] = float32(sentDBm - loss.TotalDB())
		}
	}
}

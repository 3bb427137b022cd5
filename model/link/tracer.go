package link

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
)

// Terrain is how much of the ground under a path is known.
type Terrain uint8

// Gaps in partial terrain are bridged by straight lines. Without any, the terrain model takes a
// smooth earth and the classic model adds no diffraction.
const (
	Complete Terrain = iota
	Partial
	Missing
)

func (t Terrain) String() string { return [...]string{"complete", "partial", "missing"}[t] }

// Label is the state of the terrain for people.
func (t Terrain) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Terrain known"), i18n.Msg("Terrain partly missing"), i18n.Msg("No terrain")}[t]
}

// Path is what lies between two places. It is the same in both directions.
type Path struct {
	DistanceM     float64
	LossDB        float64 // by the scene's model, with its calibration
	DiffractionDB float64 // the part of the loss that the ground and the clutter on the way cause
	Terrain       Terrain
}

// Tracer calculates paths without allocating. Its zero value is ready; each goroutine needs its own.
type Tracer struct {
	samples terrain.Profile
	model   propagation.Model
}

// Path is the path between two sites of one scene.
func (t *Tracer) Path(a, b *Site) Path {
	p := t.trace(a.scene, a.ground, a.Place, b.Place, frequencyMHz(a, b))
	p.LossDB += a.scene.LossOffsetDB
	return p
}

// PathTo is the path from a site to a place where a radio on the same frequency might stand.
func (t *Tracer) PathTo(from *Site, to Place) Path {
	other := Site{Station: from.Station, Place: to}
	return t.Path(from, &other)
}

// MarginDB is the calculated margin of the weaker direction, whether or not the radios are compatible.
func (t *Tracer) MarginDB(a, b *Site) float64 {
	lossDB := t.Path(a, b).LossDB
	return min(Receive(a, b, lossDB).MarginDB, Receive(b, a, lossDB).MarginDB)
}

// frequencyMHz is the frequency of a path. Radios that can hear or disturb each other are so close
// in frequency that one loss serves both directions.
func frequencyMHz(a, b *Site) float64 { return (a.Tuning.FrequencyMHz + b.Tuning.FrequencyMHz) / 2 }

// westFirst puts the ends of a path in one order, so that even the rounding is the same both ways.
func westFirst(a, b Place) (west, east Place) {
	if b.At[0] < a.At[0] || b.At[0] == a.At[0] && b.At[1] < a.At[1] {
		return b, a
	}
	return a, b
}

// inSight reports whether the ends of the path that was last traced see each other.
func (t *Tracer) inSight(a, b *Site) bool {
	west, east := westFirst(a.Place, b.Place)
	if a.scene.Model == model.ClassicModel { // which sampled only a few points
		t.sample(a.ground, west.At, east.At)
	}
	g := propagation.Ground{LengthM: max(t.samples.DistanceM, shortestM), HeightM: t.samples.HeightsM}
	return g.InSight(west.HeightM, east.HeightM)
}

// trace is the path before calibration.
func (t *Tracer) trace(scene *model.Scene, ground *terrain.Map, a, b Place, frequencyMHz float64) Path {
	a, b = westFirst(a, b)
	if scene.Model == model.ClassicModel {
		loss, known := t.classicLoss(ClassicModel(scene, frequencyMHz), ground, a, b)
		return Path{t.samples.DistanceM, loss.TotalDB(), loss.EdgeDB, known}
	}
	t.model.Tune(frequencyMHz, scene.Environment)
	g, known := t.sample(ground, a.At, b.At)
	loss := t.model.Loss(&g, a.End, b.End)
	return Path{t.samples.DistanceM, loss.TotalDB(), loss.EdgeDB + loss.SphereDB, known}
}

// shortestM is the least distance that a loss is calculated for.
const shortestM = 1

// sample returns the ground between two points at its own resolution, with any gaps bridged.
func (t *Tracer) sample(ground *terrain.Map, a, b orb.Point) (propagation.Ground, Terrain) {
	ground.Sample(&t.samples, a, b)
	return propagation.Ground{
		LengthM: max(t.samples.DistanceM, shortestM), HeightM: t.samples.HeightsM,
		NearSea: t.samples.NearSea && t.samples.Unknown < len(t.samples.HeightsM), LatitudeDeg: (a.Lat() + b.Lat()) / 2,
	}, bridge(&t.samples)
}

// ClassicModel is the classic model with the figures that a scene sets.
func ClassicModel(scene *model.Scene, frequencyMHz float64) propagation.Classic {
	c := propagation.Classic{
		WavelengthM: propagation.WavelengthM(frequencyMHz),
		ReferenceDB: scene.ReferenceLossDB.Value, Exponent: scene.Exponent.Or(scene.Environment.Exponent()),
	}
	if !scene.ReferenceLossDB.Set {
		c.ReferenceDB = model.FreeSpaceAtOneMetreDB(frequencyMHz)
	}
	return c
}

func (t *Tracer) classicLoss(c propagation.Classic, ground *terrain.Map, a, b Place) (propagation.ClassicLoss, Terrain) {
	var heightsM []float64
	known := Missing
	if t.samples.DistanceM = geo.DistanceM(a.At, b.At); ground.MayKnow(a.At, b.At, t.samples.DistanceM) {
		ground.SampleN(&t.samples, a.At, b.At, propagation.ClassicPoints)
		known = bridge(&t.samples)
	}
	if known != Missing {
		heightsM = t.samples.HeightsM
	}
	return c.Loss(max(t.samples.DistanceM, shortestM), heightsM, a.HeightM, b.HeightM), known
}

// bridge gives unknown points heights: along a straight line between known ones, level beyond them,
// and zero if there are none.
func bridge(p *terrain.Profile) Terrain {
	heightsM := p.HeightsM
	switch p.Unknown {
	case 0:
		return Complete
	case len(heightsM):
		clear(heightsM)
		return Missing
	}
	last := -1
	for i, toM := range heightsM {
		if math.IsNaN(toM) {
			continue
		}
		fromM := toM
		if last >= 0 {
			fromM = heightsM[last]
		}
		for k := last + 1; k < i; k++ {
			heightsM[k] = fromM + (toM-fromM)*float64(k-last)/float64(i-last)
		}
		last = i
	}
	for k := last + 1; k < len(heightsM); k++ {
		heightsM[k] = heightsM[last]
	}
	return Partial
}

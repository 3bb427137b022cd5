package link

import (
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
)

// Completeness is how much of the ground under a path is known.
type Completeness uint8

// Gaps in partial terrain are bridged by straight lines. Without any, the terrain model takes a
// smooth earth and the classic model adds no diffraction.
const (
	Complete Completeness = iota
	Partial
	Missing
	Coarse // none is missing, but some has cells over terrain.CoarsestKnownM
)

func (t Completeness) String() string {
	return [...]string{"complete", "partial", "missing", "coarse"}[t]
}

// Label is the state of the terrain for people.
func (t Completeness) Label() i18n.Msg {
	return [...]i18n.Msg{
		i18n.Msg("Terrain known"), i18n.Msg("Terrain partly missing"), i18n.Msg("No terrain"), i18n.Msg("Terrain too coarse"),
	}[t]
}

// CompletenessOf tells how much of a profile is known.
func CompletenessOf(ground *terrain.Profile) Completeness {
	switch ground.Unknown {
	case len(ground.HeightsM):
		return Missing
	case 0:
		if ground.Coarse() {
			return Coarse
		}
		return Complete
	}
	return Partial
}

// Path is what lies between two places. It is the same in both directions.
type Path struct {
	DistanceM     float64
	LossDB        float64 // by the scene's model, with its calibration
	DiffractionDB float64 // the part of the loss that the ground and the clutter on the way cause
	Terrain       Completeness
}

// Tracer calculates paths without allocating. Its zero value is ready; each goroutine needs its own.
type Tracer struct {
	samples terrain.Profile
	models  propagation.Models
}

// Path is the path between two sites of one scene.
func (t *Tracer) Path(a, b *Site) Path {
	p := t.trace(a.ground, a, b)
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
func westFirst(a, b *Site) (west, east *Site) {
	if b.At[0] < a.At[0] || b.At[0] == a.At[0] && b.At[1] < a.At[1] {
		return b, a
	}
	return a, b
}

// settings are those of the model for the path between two sites.
func settings(a, b *Site) propagation.Settings {
	return propagation.SettingsOf(a.scene, frequencyMHz(a, b))
}

// trace is the path before calibration.
func (t *Tracer) trace(ground *terrain.Map, a, b *Site) Path {
	m := t.models.Tune(settings(a, b))
	a, b = westFirst(a, b)
	m.Sample(&t.samples, ground, a.At, b.At)
	t.samples.Bridge()
	loss := m.Loss(&t.samples, a.End, b.End)
	return Path{
		DistanceM: t.samples.DistanceM, LossDB: loss.TotalDB, DiffractionDB: loss.DiffractionDB,
		Terrain: CompletenessOf(&t.samples),
	}
}

// inSight reports whether the ends of the path that was last traced see each other.
func (t *Tracer) inSight(a, b *Site) bool {
	west, east := westFirst(a, b)
	if !t.samples.Full { // the model sampled only a few points
		a.ground.Sample(&t.samples, west.At, east.At)
		t.samples.Bridge()
	}
	return propagation.InSight(&t.samples, west.HeightM, east.HeightM)
}

// explain breaks down what a kind of model makes of the path from a to b.
func (t *Tracer) explain(kind model.PropagationModel, a, b *Site) propagation.Terms {
	s := settings(a, b)
	s.Kind = kind
	m := t.models.Tune(s)
	m.Sample(&t.samples, a.ground, a.At, b.At)
	t.samples.Bridge()
	return m.Explain(&t.samples, a.End, b.End)
}

// Package propagation calculates the loss between two isotropic antennas over the ground.
//
// There are two Models. The terrain model is ITU-R P.1812-6 at the median, with the terminal correction of
// P.2108 and Okumura-Hata for city streets. The classic model is a power law with one knife edge.
//
// The code of P.1812 here is built for speed. A whole profile (whole.go) and a sweep along a radial
// (sweep.go) each reduce the ground to the same few horizons and sums (path.go), and one set of formulas
// turns those into a loss (median.go). To learn the method, read package p1812, which the tests hold
// this one to.
//
// As in the Recommendations, distances along a path are in km, heights in m, slopes in m per km and
// angles in mrad. Symbols and equation numbers in comments are those of P.1812-6.
package propagation

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/terrain"
)

// Model is a way of calculating path loss. It reuses buffers, so each goroutine needs its own.
// The profiles that it is given have their gaps bridged.
type Model interface {
	// Sample reads the ground between two points as closely as the model examines it.
	Sample(into *terrain.Profile, ground *terrain.Map, a, b orb.Point)
	// Loss is the median loss over such a profile. It is the same in both directions.
	Loss(ground *terrain.Profile, tx, rx End) Loss
	// Explain breaks that loss down.
	Explain(ground *terrain.Profile, tx, rx End) Terms
	// Obstacles is what the model takes to stand in the way, along a profile with any number of points.
	Obstacles(ground *terrain.Profile, tx, rx End) Obstacles
	// Sweep gives each stop the Loss of the radial up to there, at a cost that hardly grows with its distance.
	// The radial has the terrain's own resolution, and the nearest stop comes first.
	Sweep(radial *terrain.Profile, tx End, stops []Stop)
}

// Loss is a path's loss.
type Loss struct {
	TotalDB       float64
	DiffractionDB float64 // the part that the ground and the clutter on the way cause
}

// Terms are the parts that a loss adds up from: a *TerrainLoss or a *ClassicLoss.
type Terms interface{ TotalDB() float64 }

// Obstacles is a path as a model sees it.
type Obstacles struct {
	ClutterM             []float64 // on each point, above the ground
	TxHeightM, RxHeightM float64   // the heights above the ground that the path is calculated between
}

// Stop is a receiver on a radial.
type Stop struct {
	End
	DistanceM   float64 // from SweepStartM to the radial's length
	GroundM     float64
	LatitudeDeg float64 // halfway there
	// AboveRadialM is how far the ground of a place well beside the radial lies above the radial's own.
	AboveRadialM float64

	LossDB float64 // which Sweep fills in
}

// SweepStartM is the least distance at which a Sweep with this step applies. Nearer, the profile
// needs more points, and the transmitter's own terms depend on the distance.
func SweepStartM(stepM float64) float64 { return max(2*NearM, (terrain.MinPoints-1)*stepM) }

// ShortestM is the least distance that a loss is calculated for.
const ShortestM = 1

func lengthKm(ground *terrain.Profile) float64 { return atLeast(ground.DistanceM, ShortestM) / 1000 }

func stepKm(ground *terrain.Profile) float64 {
	return lengthKm(ground) / float64(len(ground.HeightsM)-1)
}

// Settings are all that a loss depends on, apart from the ground and the ends. They can be compared.
type Settings struct {
	Kind                  model.PropagationModel
	FrequencyMHz          float64
	Environment           model.Environment
	Exponent, ReferenceDB model.Opt[float64]
}

// SettingsOf returns a scene's settings at a frequency.
func SettingsOf(scene *model.Scene, frequencyMHz float64) Settings {
	return Settings{
		Kind: scene.Model, FrequencyMHz: frequencyMHz, Environment: scene.Environment,
		Exponent: scene.Exponent, ReferenceDB: scene.ReferenceLossDB,
	}
}

// Models holds one model of each kind. Its zero value is ready; each goroutine needs its own.
type Models struct {
	settings Settings
	tuned    Model
	terrain  terrainModel
	classic  classicModel
}

// Tune returns the model with these settings. It lasts until the next call.
func (m *Models) Tune(s Settings) Model {
	if m.tuned != nil && s == m.settings {
		return m.tuned
	}
	m.settings = s
	switch s.Kind {
	case model.TerrainModel:
		m.terrain.tune(s)
		m.tuned = &m.terrain
	case model.ClassicModel:
		m.classic.tune(s)
		m.tuned = &m.classic
	}
	return m.tuned
}

// Traits are what others need to know of a kind of model.
type Traits struct {
	// Surroundings tells whether the loss depends on what is around the ends.
	Surroundings bool
	// Tilt tells whether antennas lose gain towards what is above or below them.
	Tilt bool
	// PowerLaw tells whether it depends on a scene's exponent and reference loss.
	PowerLaw bool
	// SmoothEarth tells whether missing terrain is taken as a smooth earth. If not, it costs nothing.
	SmoothEarth bool
	// Bounded tells whether a Scout can put a floor under its losses.
	Bounded bool
	// BeyondHorizonM is how far past the horizons of both ends a signal might still be of any use.
	BeyondHorizonM float64
}

var traits = [...]Traits{
	// Even the smoothest path so far past the horizon loses more than 180 dB at 869 MHz.
	model.TerrainModel: {Surroundings: true, Tilt: true, SmoothEarth: true, Bounded: true, BeyondHorizonM: 150_000},
	model.ClassicModel: {PowerLaw: true, BeyondHorizonM: math.Inf(1)},
}

// TraitsOf describes a kind of model.
func TraitsOf(kind model.PropagationModel) Traits { return traits[kind] }

package model

import (
	"math"

	"meshplan/model/i18n"
)

// Environment is what stands on the ground.
type Environment uint8

// The environments. The first four run from the least clutter to the most.
const (
	Open Environment = iota
	Suburban
	Urban
	DenseUrban
	Forest
)

// Environments lists every environment.
var Environments = []Environment{Open, Suburban, Urban, DenseUrban, Forest}

func (e Environment) String() string {
	return [...]string{"open", "suburban", "urban", "dense-urban", "forest"}[e]
}

// Label is the environment's name for people.
func (e Environment) Label() i18n.Msg {
	return [...]i18n.Msg{
		i18n.Msg("Open country"), i18n.Msg("Suburban"), i18n.Msg("Urban"), i18n.Msg("Dense urban"), i18n.Msg("Forest"),
	}[e]
}

// Exponent is the classic model's path loss exponent here. That model knows no forest, and takes it as suburban.
func (e Environment) Exponent() float64 { return [...]float64{2.7, 3.0, 3.2, 3.5, 3.0}[e] }

// TopM is the height of what stands here: R in ITU-R P.1812.
func (e Environment) TopM() float64 { return [...]float64{10, 10, 15, 20, 20}[e] }

// PropagationModel chooses how path loss is calculated.
type PropagationModel uint8

// The models: ITU-R P.1812 with clutter, and log-distance with one knife edge.
const (
	TerrainModel PropagationModel = iota
	ClassicModel
)

// PropagationModels lists every model.
var PropagationModels = []PropagationModel{TerrainModel, ClassicModel}

func (m PropagationModel) String() string { return [...]string{"terrain", "classic"}[m] }

// Label is the model's name for people.
func (m PropagationModel) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Terrain (P.1812)"), i18n.Msg("Classic")}[m]
}

// Placement is what the antenna is inside.
type Placement uint8

// The placements, from the least loss to the most.
const (
	Outdoors Placement = iota
	Balcony
	AtWindow
	InVehicle
	Indoors
	Basement
)

// Placements lists every placement.
var Placements = []Placement{Outdoors, Balcony, AtWindow, InVehicle, Indoors, Basement}

func (p Placement) String() string {
	return [...]string{"outdoors", "balcony", "window", "vehicle", "indoors", "basement"}[p]
}

// Label is the placement's name for people.
func (p Placement) Label() i18n.Msg {
	return [...]i18n.Msg{
		i18n.Msg("Outdoors"), i18n.Msg("On a balcony"), i18n.Msg("At a window"),
		i18n.Msg("In a vehicle"), i18n.Msg("Indoors"), i18n.Msg("Basement"),
	}[p]
}

// LossDB is a planning default, not a measurement.
func (p Placement) LossDB() float64 { return [...]float64{0, 0, 5, 7, 14, 25}[p] }

// FreeSpaceAtOneMetreDB is 20 log(4π / λ), the classic model's reference loss unless the scene sets one.
func FreeSpaceAtOneMetreDB(frequencyMHz float64) float64 {
	const lightMPerMicrosecond = 299.792458
	return 20 * math.Log10(4*math.Pi*frequencyMHz/lightMPerMicrosecond)
}

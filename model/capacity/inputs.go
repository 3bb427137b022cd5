// Package capacity is a design study of one TDMA cell: a coordinator serves its members, each in a
// time slot of its own. It finds how many packets a second the cell carries, and how many members
// it reaches, under four rules for choosing the spreading factor. Meshtastic does not work this way.
//
// The model follows the Loomwave study of June 2026; docs/capacity.md states it in full.
package capacity

import (
	"math"

	"meshplan/model/lora"
)

// Inputs is everything that the study can be told. The question that asks for it checks their ranges.
type Inputs struct {
	Members int
	RadiusM float64
	Draws   int // geometries, without churn
	Seed    uint64

	MarginDB float64
	StaticSF int
	WideToo  bool // twice the bandwidth is a second choice

	TxPowerDBm, ReferenceLossDB, Exponent float64
	NoiseDBm                              float64 // in studyBandwidthKHz
	FloorDB, FloorStepDB                  float64 // at SF7, and the fall with each further SF

	FrameBytes, CR, PreambleSymbols int
	BandwidthKHz                    float64
	ImplicitHeader, NoCRC           bool
	LowDataRateMS                   float64 // the symbol length from which the optimisation is on

	Churn                         bool
	Runs, Ticks                   int
	HysteresisDB, FadingDB, StepM float64
	NearestM                      float64
	CorrelationTicks              float64 // zero is fresh fading at every tick

	Overhead                         bool
	BeaconBytes, GrantBytes, SFBytes int
	GuardMS, SlotGridMS              float64
}

// The spreading factors that the study chooses from.
const (
	FastestSF = 7
	SlowestSF = 12
)

// studyBandwidthKHz is the bandwidth in which the noise is given.
const studyBandwidthKHz = 125

// Defaults returns the inputs of the published study, with enough draws for about 1 % of error.
func Defaults() Inputs {
	return Inputs{
		Members: 50, RadiusM: 6000, Draws: 4000, Seed: 1,
		MarginDB: 6, StaticSF: 9,
		TxPowerDBm: 17, ReferenceLossDB: 40, Exponent: 2.7, NoiseDBm: -117,
		FloorDB: lora.SNRFloorDB(FastestSF), FloorStepDB: lora.SNRFloorDB(FastestSF) - lora.SNRFloorDB(FastestSF+1),
		FrameBytes: 162, CR: 5, PreambleSymbols: 16, BandwidthKHz: studyBandwidthKHz, LowDataRateMS: 16,
		Runs: 100, Ticks: 500, HysteresisDB: 2.5, FadingDB: 6, StepM: 150, NearestM: 50,
		BeaconBytes: 16, GrantBytes: 2, SFBytes: 1, GuardMS: 10, SlotGridMS: 50,
	}
}

// budget is the study's link budget.
type budget struct {
	atMetreDB float64 // the SNR at 1 m
	slopeDB   float64 // lost each time that the distance grows e-fold
}

func (in *Inputs) budget() budget {
	noiseDBm := in.NoiseDBm + 10*math.Log10(in.BandwidthKHz/studyBandwidthKHz)
	return budget{in.TxPowerDBm - in.ReferenceLossDB - noiseDBm, 10 * in.Exponent / math.Ln10}
}

func (b budget) snrDB(distanceM float64) float64 {
	return b.atMetreDB - b.slopeDB*math.Log(max(distanceM, 1))
}

// SNRDB is the SNR of the study's link at a distance.
func (in *Inputs) SNRDB(distanceM float64) float64 { return in.budget().snrDB(distanceM) }

// RangeM is the distance at which the study's link has fallen to an SNR.
func (in *Inputs) RangeM(snrDB float64) float64 {
	b := in.budget()
	return math.Exp((b.atMetreDB - snrDB) / b.slopeDB)
}

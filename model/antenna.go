package model

import (
	"math"

	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// AntennaKind is a family of antennas with typical figures.
type AntennaKind uint8

// The kinds of antenna.
const (
	Omni AntennaKind = iota
	Yagi
	Moxon
	Panel
	CustomAntenna
)

// AntennaKinds lists every kind.
var AntennaKinds = []AntennaKind{Omni, Yagi, Moxon, Panel, CustomAntenna}

// The figures are planning defaults for small antennas of each kind; no maker's pattern stands behind them.
var antennaKinds = [...]struct {
	name    string
	label   i18n.Msg
	typical Beam
}{
	Omni:          {"omni", i18n.Msg("Omnidirectional"), Beam{PeakDBi: 2, BeamwidthDeg: 360}},
	Yagi:          {"yagi", i18n.Msg("Yagi"), Beam{PeakDBi: 10, BeamwidthDeg: 50, FrontToBackDB: 18}},
	Moxon:         {"moxon", i18n.Msg("Moxon"), Beam{PeakDBi: 5.5, BeamwidthDeg: 130, FrontToBackDB: 20}},
	Panel:         {"panel", i18n.Msg("Panel"), Beam{PeakDBi: 8, BeamwidthDeg: 70, FrontToBackDB: 20}},
	CustomAntenna: {"custom", i18n.Msg("Custom pattern"), Beam{PeakDBi: 6, BeamwidthDeg: 90, FrontToBackDB: 20}},
}

func (k AntennaKind) String() string { return antennaKinds[k].name }

// Label is the kind's name for people.
func (k AntennaKind) Label() i18n.Msg { return antennaKinds[k].label }

// Antenna is a node's antenna as the user described it.
type Antenna struct {
	Kind          AntennaKind
	GainDBi       Opt[float64] // else the kind's; for Omni, the device's own antenna
	AzimuthDeg    float64
	BeamwidthDeg  Opt[float64] // between the half-power points
	FrontToBackDB Opt[float64]
	Pattern       *Pattern // counts for CustomAntenna only
}

// Pattern is the loss below the peak in dB, for each whole degree clockwise from the boresight.
type Pattern [360]float64

// Beam is an antenna with every figure filled in.
type Beam struct {
	PeakDBi, AzimuthDeg, BeamwidthDeg, FrontToBackDB float64
	Pattern                                          *Pattern
	VerticalDeg                                      float64 // the beamwidth up and down
	Building                                         Building
}

func (a Antenna) beam(device Device) Beam {
	b := antennaKinds[a.Kind].typical
	if a.Kind == Omni {
		return OmniBeam(a.GainDBi.Else(device.GainDBi).Or(b.PeakDBi))
	}
	b = Beam{
		PeakDBi: a.GainDBi.Or(b.PeakDBi), AzimuthDeg: a.AzimuthDeg,
		BeamwidthDeg: a.BeamwidthDeg.Or(b.BeamwidthDeg), FrontToBackDB: a.FrontToBackDB.Or(b.FrontToBackDB),
	}
	if a.Kind == CustomAntenna {
		b.Pattern = a.Pattern
	}
	b.VerticalDeg = b.verticalDeg()
	return b
}

// OmniBeam is an omnidirectional antenna with this gain.
func OmniBeam(peakDBi float64) Beam {
	b := Beam{PeakDBi: peakDBi, BeamwidthDeg: 360}
	b.VerticalDeg = b.verticalDeg()
	return b
}

// HorizontalDeg is the width of the bearings that get at least half of the peak power.
func (b Beam) HorizontalDeg() float64 {
	const halfPowerDB = 3
	if b.Pattern == nil {
		if b.FrontToBackDB < halfPowerDB {
			return 360
		}
		return b.BeamwidthDeg
	}
	widthDeg := 0.0
	for _, lossDB := range b.Pattern {
		if lossDB <= halfPowerDB {
			widthDeg++
		}
	}
	return max(widthDeg, 1)
}

// verticalDeg estimates the vertical beamwidth: gain that an antenna does not get by being narrow from
// side to side, it gets by being flat. The figure for an omni is that of ITU-R F.1336.
func (b Beam) verticalDeg() float64 {
	const omniDeg, squareDeg, widestDeg = 107.6, 31_000, 90
	gain, horizontalDeg := math.Pow(10, b.PeakDBi/10), b.HorizontalDeg()
	if horizontalDeg >= 360 {
		return min(omniDeg/gain, widestDeg)
	}
	return min(squareDeg/gain/horizontalDeg, widestDeg)
}

// MostTiltLossDB is the most gain that is lost above or below the beam. Side lobes and reflections fill in the rest.
const MostTiltLossDB = 15

// TiltLossDB is the gain that is lost towards something this far above or below the horizontal.
func (b *Beam) TiltLossDB(elevationDeg float64) float64 {
	off := elevationDeg / b.VerticalDeg
	if lossDB := 12 * off * off; lossDB < MostTiltLossDB {
		return lossDB
	}
	return MostTiltLossDB
}

// Directional reports whether the antenna itself has a direction, in which it can be aimed.
func (b Beam) Directional() bool { return b.FrontToBackDB > 0 || b.Pattern != nil }

// Even reports whether the gain is the same on every bearing.
func (b *Beam) Even() bool {
	return b.FrontToBackDB <= 0 && b.Pattern == nil && !b.Building.FacingDeg.Set
}

// GainDBi is the gain towards a true bearing, less the loss of a building on that side.
func (b Beam) GainDBi(bearingDeg float64) float64 {
	return b.antennaDBi(bearingDeg) - b.Building.LossDB(bearingDeg)
}

func (b *Beam) antennaDBi(bearingDeg float64) float64 {
	if !b.Directional() {
		return b.PeakDBi
	}
	if b.Pattern != nil {
		whole, part := math.Modf(geo.Compass(bearingDeg - b.AzimuthDeg))
		return b.PeakDBi - b.Pattern[int(whole)%360]*(1-part) - b.Pattern[(int(whole)+1)%360]*part
	}
	off := geo.WrapLon(bearingDeg-b.AzimuthDeg) / b.BeamwidthDeg
	return b.PeakDBi - min(12*off*off, b.FrontToBackDB)
}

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
}

func (a Antenna) beam(device Device) Beam {
	b := antennaKinds[a.Kind].typical
	if a.Kind == Omni {
		b.PeakDBi = a.GainDBi.Else(device.GainDBi).Or(b.PeakDBi)
		return b
	}
	b = Beam{a.GainDBi.Or(b.PeakDBi), a.AzimuthDeg, a.BeamwidthDeg.Or(b.BeamwidthDeg), a.FrontToBackDB.Or(b.FrontToBackDB), nil}
	if a.Kind == CustomAntenna {
		b.Pattern = a.Pattern
	}
	return b
}

// Directional reports whether the gain depends on the bearing.
func (b Beam) Directional() bool { return b.FrontToBackDB > 0 || b.Pattern != nil }

// GainDBi is the gain towards a true bearing.
func (b Beam) GainDBi(bearingDeg float64) float64 {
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

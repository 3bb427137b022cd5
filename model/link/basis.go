package link

import (
	"meshplan/model"
	"meshplan/model/i18n"
)

// Basis is what a figure rests on.
type Basis uint8

// The bases. Source data is what the user, a catalogue or an elevation file supplied.
const (
	Firmware Basis = iota
	Standard
	Model
	SourceData
)

// Bases lists every basis.
var Bases = []Basis{Firmware, Standard, Model, SourceData}

func (b Basis) String() string { return [...]string{"firmware", "standard", "model", "source data"}[b] }

// Label is the basis for people.
func (b Basis) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("firmware"), i18n.Msg("standard"), i18n.Msg("model"), i18n.Msg("source data")}[b]
}

// Tenths rounds a figure as it is shown, and never to minus zero.
func Tenths(value float64) float64 { return model.Round(value, 1) }

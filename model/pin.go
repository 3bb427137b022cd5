package model

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// Pin fixes one direction of a link at a measured SNR, in place of the prediction.
//
// A measurement tells only of the radios as they were. What follows by arithmetic, another bandwidth or
// power, is allowed for. Any other change at an end makes the pin lapse until the change is taken back.
type Pin struct {
	From, To NodeID
	SNRDB    float64
	Setup    Opt[PinSetup] // absent until both nodes have positions
}

// PinSetup is how the two ends stood when their link was pinned.
type PinSetup struct {
	FromAt, ToAt           orb.Point
	FromHeightM, ToHeightM float64
	FrequencyMHz           float64
	BandwidthKHz           float64
	TxPowerDBm             float64
	GainDB                 float64 // of both antennas towards each other, less cables and placements
}

// Changes up to these leave a pin in force.
const (
	pinSlackM       = 30 // about the error of a GPS fix
	pinHeightSlackM = 0.5
	pinGainSlackDB  = 1
	pinBandSlack    = 0.1 // of the frequency, so that 868 and 915 MHz are one band
)

// Lapse is why a pin no longer holds.
type Lapse uint8

// The lapses. The zero value is none.
const (
	PinHolds Lapse = iota
	PinMoved
	PinRaised
	PinRefitted
	PinRetuned
)

func (l Lapse) String() string { return [...]string{"", "moved", "height", "antenna", "band"}[l] }

// Label is the change that made a pin lapse.
func (l Lapse) Label() i18n.Msg {
	return [...]i18n.Msg{
		PinMoved:    i18n.Msg("an end has moved"),
		PinRaised:   i18n.Msg("an antenna is at another height"),
		PinRefitted: i18n.Msg("an antenna, cable or placement has changed"),
		PinRetuned:  i18n.Msg("the band has changed"),
	}[l]
}

func setupOf(from, to *Station) PinSetup {
	a, b := from.Node.Position.Value, to.Node.Position.Value
	return PinSetup{
		FromAt: a, ToAt: b, FromHeightM: from.Node.HeightM, ToHeightM: to.Node.HeightM,
		FrequencyMHz: from.Tuning.FrequencyMHz, BandwidthKHz: to.Tuning.BandwidthKHz, TxPowerDBm: from.TxPowerDBm,
		GainDB: from.Beam.GainDBi(geo.BearingDeg(a, b)) + to.Beam.GainDBi(geo.BearingDeg(b, a)) - from.LossDB() - to.LossDB(),
	}
}

// Now is the SNR that the pin stands for between its stations as they are now, unless it has lapsed.
func (p Pin) Now(from, to *Station) (snrDB float64, lapse Lapse) {
	if !p.Setup.Set {
		return p.SNRDB, PinHolds
	}
	then, now := p.Setup.Value, setupOf(from, to)
	switch {
	case movedFrom(from.Node, then.FromAt) || movedFrom(to.Node, then.ToAt):
		return 0, PinMoved
	case max(math.Abs(now.FromHeightM-then.FromHeightM), math.Abs(now.ToHeightM-then.ToHeightM)) > pinHeightSlackM:
		return 0, PinRaised
	case math.Abs(now.GainDB-then.GainDB) > pinGainSlackDB:
		return 0, PinRefitted
	case math.Abs(now.FrequencyMHz/then.FrequencyMHz-1) > pinBandSlack:
		return 0, PinRetuned
	}
	return p.SNRDB + (now.TxPowerDBm - then.TxPowerDBm) - 10*math.Log10(now.BandwidthKHz/then.BandwidthKHz), PinHolds
}

// movedFrom allows a coarse position to wander within its cell.
func movedFrom(n *Node, at orb.Point) bool {
	return !n.Position.Set || geo.DistanceM(n.Position.Value, at) > max(pinSlackM, n.UncertaintyM())
}

// PinState is a pin in the scene as it is now.
type PinState struct {
	Pin
	Sender, Receiver *Node
	NowDB            float64 // the SNR that it stands for, unless it has lapsed
	Lapse            Lapse
}

// PinStates lists the pins between nodes of the scene, in order.
func (s *Scene) PinStates() []PinState { return s.statesOf(s.Pins) }

// PinState returns the pin of one direction, lapsed or not.
func (s *Scene) PinState(from, to NodeID) (state PinState, found bool) {
	i := slices.IndexFunc(s.Pins, func(p Pin) bool { return p.From == from && p.To == to })
	if i < 0 {
		return state, false
	}
	states := s.statesOf(s.Pins[i : i+1])
	if len(states) == 0 {
		return PinState{Pin: s.Pins[i], NowDB: s.Pins[i].SNRDB}, true // of nodes that are only being tried
	}
	return states[0], true
}

// PinnedSNR returns the SNR that this direction is pinned to, if it is and the pin holds.
func (s *Scene) PinnedSNR(from, to NodeID) Opt[float64] {
	state, found := s.PinState(from, to)
	return Opt[float64]{Value: state.NowDB, Set: found && state.Lapse == PinHolds}
}

func (s *Scene) statesOf(pins []Pin) (states []PinState) {
	stations := s.stationsOf(pins)
	for _, pin := range pins {
		from, to := stations[pin.From], stations[pin.To]
		if from != nil && to != nil {
			nowDB, lapse := pin.Now(from, to)
			states = append(states, PinState{Pin: pin, Sender: from.Node, Receiver: to.Node, NowDB: nowDB, Lapse: lapse})
		}
	}
	return states
}

// stationsOf resolves the ends of some pins, each once.
func (s *Scene) stationsOf(pins []Pin) map[NodeID]*Station {
	if len(pins) == 0 {
		return nil
	}
	stations := map[NodeID]*Station{}
	for _, pin := range pins {
		stations[pin.From], stations[pin.To] = nil, nil
	}
	for _, n := range s.Nodes {
		if _, wanted := stations[n.ID]; wanted {
			stations[n.ID] = new(s.Resolve(n))
		}
	}
	return stations
}

// WithPin returns the scene with a direction pinned, or with an absent SNR released.
func (s *Scene) WithPin(from, to NodeID, snrDB Opt[float64]) *Scene {
	if snrDB.Set {
		return s.WithPins(Pin{From: from, To: to, SNRDB: snrDB.Value})
	}
	return s.With(func(s *Scene) {
		s.Pins = slices.DeleteFunc(slices.Clone(s.Pins), func(p Pin) bool { return p.From == from && p.To == to })
	})
}

// WithPins returns the scene with these pins, in place of any that it had for the same directions.
func (s *Scene) WithPins(pins ...Pin) *Scene {
	replaced := make(map[[2]NodeID]bool, len(pins))
	for _, pin := range pins {
		replaced[[2]NodeID{pin.From, pin.To}] = true
	}
	kept := slices.DeleteFunc(slices.Clone(s.Pins), func(pin Pin) bool { return replaced[[2]NodeID{pin.From, pin.To}] })
	return s.With(func(s *Scene) { s.Pins = slices.Concat(kept, pins) }).WithPinSetups()
}

// WithPinSetups gives each pin that lacks a setup that of its nodes as they stand. If there is none to give,
// it returns the scene itself.
func (s *Scene) WithPinSetups() *Scene {
	if !slices.ContainsFunc(s.Pins, func(p Pin) bool { return !p.Setup.Set }) {
		return s
	}
	stations, pins := s.stationsOf(s.Pins), slices.Clone(s.Pins)
	for i, pin := range pins {
		from, to := stations[pin.From], stations[pin.To]
		if !pin.Setup.Set && from != nil && to != nil && from.Node.Position.Set && to.Node.Position.Set {
			pins[i].Setup = Some(setupOf(from, to))
		}
	}
	if slices.Equal(pins, s.Pins) {
		return s
	}
	return s.With(func(s *Scene) { s.Pins = pins })
}

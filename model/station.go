package model

import (
	"math"
	"slices"
	"strings"

	"meshplan/model/lora"
)

// NoiseBandwidthKHz is the bandwidth in which noise floors are given.
const NoiseBandwidthKHz = 250

// Station is a node with everything that it inherits filled in: what its radio really does.
type Station struct {
	Node            *Node
	Device          Device
	Tuning          lora.Tuning
	Channels        []lora.Channel // effective names and keys, the primary first
	HopLimit        int
	Rebroadcast     lora.RebroadcastMode
	DutyPct         float64 // 100 where no limit applies
	TxPowerDBm      float64
	Beam            Beam
	PlacementLossDB float64
	NoiseFloorDBm   float64 // in the radio's own bandwidth
	Power           Power
}

// Resolve works out a node's station. The node need not be in the scene, so a trial site resolves too.
func (s *Scene) Resolve(n *Node) Station {
	device, radio := s.Device(n.Device), s.RadioOf(n)
	st := Station{
		Node:            n,
		Device:          device,
		Tuning:          radio.tune(s.Region),
		HopLimit:        radio.HopLimit.Value,
		Rebroadcast:     n.rebroadcast(),
		DutyPct:         s.Region.DutyPct,
		TxPowerDBm:      s.txPowerDBm(n, device),
		Beam:            n.Antenna.beam(device),
		PlacementLossDB: n.PlacementLossDB.Or(n.Placement.LossDB()),
		Power: Power{
			ListenMA:   n.Power.ListenMA.Else(device.Power.ListenMA),
			SendMA:     n.Power.SendMA.Else(device.Power.SendMA),
			BatteryMAh: n.Power.BatteryMAh.Else(device.Power.BatteryMAh),
			PanelW:     n.Power.PanelW.Else(device.Power.PanelW),
		},
	}
	st.Beam.Building = n.building()
	st.Tuning.RoundsUp = strings.HasPrefix(device.Chip, "SX127")
	st.Channels = st.Tuning.Effective(radio.Channels)
	st.NoiseFloorDBm = n.NoiseFloorDBm.Or(s.NoiseFloorDBm) + 10*math.Log10(st.Tuning.BandwidthKHz/NoiseBandwidthKHz)
	if n.OverrideDutyCycle || n.Licensed {
		st.DutyPct = 100
	}
	if n.Licensed { // F-48
		for i := range st.Channels {
			st.Channels[i].Key = lora.Key{}
		}
	}
	return st
}

// RadioOf returns a node's LoRa settings with those of the scene filled in, as they are configured.
func (s *Scene) RadioOf(n *Node) Radio { return n.Radio.over(s.Radio) }

// Tuning is what a node that overrides nothing is tuned to.
func (s *Scene) Tuning() lora.Tuning { return s.Radio.tune(s.Region) }

// LossDB is what the cable and the placement take from a signal, in either direction.
func (st *Station) LossDB() float64 { return st.Node.CableLossDB + st.PlacementLossDB }

// Decrypts reports whether this station reads what the other sends on its primary channel (F-13).
func (st *Station) Decrypts(sender *Station) bool {
	return slices.ContainsFunc(st.Channels, func(c lora.Channel) bool { return c.Decrypts(sender.Channels[0]) })
}

// over fills in what r leaves open from base. A preset of r's own leaves base's custom modem behind.
func (r Radio) over(base Radio) Radio {
	if r.Preset.Set {
		base.SF, base.BandwidthKHz, base.CR = Opt[int]{}, Opt[float64]{}, Opt[int]{}
	}
	if r.Slot.Set {
		base.FrequencyMHz = Opt[float64]{}
	}
	if len(r.Channels) == 0 {
		r.Channels = base.Channels
	}
	return Radio{
		Preset:       r.Preset.Else(base.Preset),
		SF:           r.SF.Else(base.SF),
		BandwidthKHz: r.BandwidthKHz.Else(base.BandwidthKHz),
		CR:           r.CR.Else(base.CR),
		Slot:         r.Slot.Else(base.Slot),
		FrequencyMHz: r.FrequencyMHz.Else(base.FrequencyMHz),
		HopLimit:     r.HopLimit.Else(base.HopLimit),
		Channels:     r.Channels,
	}
}

func (r Radio) tune(region lora.Region) lora.Tuning {
	return lora.Tune(region, lora.Config{
		Preset: r.Preset.Value, Custom: r.SF.Set || r.BandwidthKHz.Set, SF: r.SF.Value, CR: r.CR.Value,
		BandwidthKHz: lora.BandwidthFromCode(r.BandwidthKHz.Value), Slot: r.Slot.Value, OverrideMHz: r.FrequencyMHz.Value,
	}, r.Channels[0].Name)
}

func (n *Node) rebroadcast() lora.RebroadcastMode {
	mode := n.Rebroadcast.Or(n.Role.DefaultRebroadcast())
	switch {
	case n.Licensed: // F-48
		return lora.RebroadcastLocalOnly
	case mode == lora.RebroadcastNone && n.Role.IsRouter(): // F-49
		return lora.RebroadcastAll
	}
	return mode
}

// PresetOf is the preset that a node uses, unless it has a custom modem.
func (s *Scene) PresetOf(n *Node) Opt[lora.Preset] {
	tuning := s.RadioOf(n).tune(s.Region)
	if tuning.Custom {
		return Opt[lora.Preset]{}
	}
	return Some(tuning.Preset)
}

// InBand reports whether a tuning's whole bandwidth lies within the scene's region.
func (s *Scene) InBand(t lora.Tuning) bool {
	const roundingHz = 500
	centreHz, halfHz := t.FrequencyMHz*1e6, t.BandwidthKHz*500-roundingHz
	return centreHz-halfHz >= float64(s.Region.StartHz) && centreHz+halfHz <= float64(s.Region.EndHz)
}

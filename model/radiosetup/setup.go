// Package radiosetup turns a planned node into the settings that its radio must be given, and compares a
// real radio with them.
package radiosetup

import (
	"math"
	"strings"

	"github.com/paulmach/orb"
	"github.com/rivo/uniseg"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// The longest names that a radio holds.
const (
	MaxNameBytes      = 39
	MaxShortNameBytes = 4
)

// Setup is a node as a radio takes it.
type Setup struct {
	model.Station
	Region          lora.Region
	Name, ShortName string         // cut to fit; empty leaves the radio's own
	Configured      []lora.Channel // as they are entered: the default name is empty
	BandwidthCode   int            // of a custom modem
	Slot            int            // zero leaves it to the primary channel's name
	OverrideMHz     float64
	PowerSetting    model.PowerSetting

	NodeInfoS, PositionS, TelemetryS int // zero is never

	Fixed model.Opt[orb.Point] // unset for a node that moves, or whose place is not known well
}

// Of returns a node's setup, or says why no radio can be set as it is planned.
func Of(scene *model.Scene, n *model.Node) (Setup, error) {
	s := describe(scene, n)
	var err error
	if s.PowerSetting, err = scene.PowerSetting(&s.Station); err != nil {
		return s, err
	}
	if s.Tuning.Custom && lora.BandwidthFromCode(float64(s.BandwidthCode)) != s.Tuning.BandwidthKHz {
		return s, i18n.Errorf("firmware 2.7.26 has no setting for a bandwidth of %s kHz", i18n.Number(s.Tuning.BandwidthKHz, 3))
	}
	return s, nil
}

func describe(scene *model.Scene, n *model.Node) Setup {
	station, radio := scene.Resolve(n), scene.RadioOf(n)
	timetable := scene.Timetable(&station)
	s := Setup{
		Station: station, Region: scene.Region,
		Name: cut(n.Name, MaxNameBytes), ShortName: cut(n.ShortName, MaxShortNameBytes),
		OverrideMHz: radio.FrequencyMHz.Value,
		NodeInfoS:   timetable.NodeInfoS(n.NodeInfoIntervalS),
		PositionS:   timetable.PositionS(n.PositionIntervalS),
		TelemetryS:  timetable.TelemetryS(n.TelemetryIntervalS),
	}
	for _, c := range radio.Channels {
		if n.Licensed { // F-48
			c.Key = lora.Key{}
		}
		s.Configured = append(s.Configured, c)
	}
	if radio.Slot.Value > 0 {
		s.Slot = s.Tuning.Slot // within the band, as the apps require
	}
	if s.Tuning.Custom {
		s.BandwidthCode = bandwidthCode(s.Tuning.BandwidthKHz)
	}
	if !Moves(n) && n.UncertaintyM() == 0 && !n.Doubtful() {
		s.Fixed = n.Position
	}
	return s
}

// Moves reports whether a node is meant to travel, so that fixing its position would defeat it.
func Moves(n *model.Node) bool {
	tracks := n.Role == lora.Tracker || n.Role == lora.TAKTracker || n.Role == lora.LostAndFound
	return tracks || n.Placement == model.InVehicle
}

// bandwidthCode is the inverse of lora.BandwidthFromCode, for the bandwidths that have one (F-4).
func bandwidthCode(bandwidthKHz float64) int {
	wide := math.Round(bandwidthKHz * 1600 / 1625)
	if wide != bandwidthKHz && lora.BandwidthFromCode(wide) == bandwidthKHz {
		return int(wide)
	}
	return int(bandwidthKHz)
}

// cut shortens a name to one line of so many bytes, without splitting a letter or an emoji.
func cut(name string, mostBytes int) string {
	name = strings.Join(strings.Fields(name), " ")
	end := 0
	for letters := uniseg.NewGraphemes(name); letters.Next(); {
		_, next := letters.Positions()
		if next > mostBytes {
			break
		}
		end = next
	}
	return strings.TrimSpace(name[:end])
}

// Private returns the channels, by their effective names, whose keys the scene does not hold.
func (s *Setup) Private() (channels []lora.Channel) {
	for i, c := range s.Configured {
		if c.Key.Private() {
			channels = append(channels, s.Channels[i])
		}
	}
	return channels
}

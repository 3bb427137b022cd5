package model

import (
	"slices"

	"meshplan/model/lora"
)

const (
	minuteS = 60
	hourS   = 60 * minuteS
	dayS    = 24 * hourS
)

// MaxIntervalS is the longest time between broadcasts. A radio that is set to more sends none, in effect.
const MaxIntervalS = 7 * dayS

// Timetable is what decides how often a node makes its periodic broadcasts. Each method takes the interval
// that the user chose, if any, and returns the seconds that the firmware keeps to, or zero for never: the
// role's default (F-78), raised to the least that is allowed (F-79).
type Timetable struct {
	Role        lora.Role
	Licensed    bool
	Tuning      lora.Tuning
	DefaultSlot bool
	Channels    []lora.Channel // effective names and keys, the primary first
}

// Timetable returns that of a station of the scene.
func (s *Scene) Timetable(st *Station) Timetable {
	return Timetable{
		Role: st.Node.Role, Licensed: st.Node.Licensed, Tuning: st.Tuning,
		DefaultSlot: st.Tuning.OnDefaultSlot(s.Region), Channels: st.Channels,
	}
}

// NodeInfoS is the interval of the node's introduction.
func (t Timetable) NodeInfoS(chosen Opt[int]) int {
	usual, shortest := 3*hourS, hourS
	switch {
	case t.Role == lora.ClientHidden:
		usual = 0
	case t.Licensed:
		usual, shortest = 10*minuteS, 10*minuteS
	case t.Role == lora.TAK || t.Role == lora.TAKTracker:
		usual = dayS
	}
	return atLeast(chosen.Or(usual), shortest)
}

// PositionS is the interval of its position.
func (t Timetable) PositionS(chosen Opt[int]) int {
	usual := hourS
	switch t.Role {
	case lora.ClientHidden:
		usual = 0
	case lora.Router:
		usual = 12 * hourS
	case lora.TAK:
		usual = dayS
	case lora.LostAndFound:
		usual = 5 * minuteS
	case lora.TAKTracker:
		usual = 3 * minuteS
	default:
	}
	return atLeast(chosen.Or(usual), t.shortestS(t.isPublic(t.Channels[0]), hourS))
}

// TelemetryS is the interval of telemetry, which goes on air only if it is given one.
func (t Timetable) TelemetryS(chosen Opt[int]) int {
	return atLeast(chosen.Value, t.shortestS(t.DefaultSlot && slices.ContainsFunc(t.Channels, t.isPublic), 30*minuteS))
}

func atLeast(intervalS, shortestS int) int {
	if intervalS == 0 {
		return 0
	}
	return max(intervalS, shortestS)
}

// shortestS protects the public channel.
func (t Timetable) shortestS(public bool, forClientsS int) int {
	switch {
	case !public:
		return 0
	case t.Role.IsRouter():
		return 12 * hourS
	}
	return forClientsS
}

func (t Timetable) isPublic(c lora.Channel) bool {
	return c == lora.Channel{Name: t.Tuning.ChannelName(""), Key: lora.DefaultKey}
}

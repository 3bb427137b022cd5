package lora

import "meshplan/model/enum"

// Role is a device role. The values are the firmware's.
type Role uint8

// The roles of F-49. Numbers 3 and 4 are retired and read as Client.
const (
	Client       Role = 0
	ClientMute   Role = 1
	Router       Role = 2
	Tracker      Role = 5
	Sensor       Role = 6
	TAK          Role = 7
	ClientHidden Role = 8
	LostAndFound Role = 9
	TAKTracker   Role = 10
	RouterLate   Role = 11
	ClientBase   Role = 12
)

// Roles lists the roles that a user can choose, the usual ones first.
var Roles = []Role{
	Client, ClientMute, ClientBase, Router, RouterLate, Tracker, Sensor, ClientHidden, LostAndFound, TAK, TAKTracker,
}

var roleNames = [...]string{
	Client: "CLIENT", ClientMute: "CLIENT_MUTE", Router: "ROUTER", Tracker: "TRACKER", Sensor: "SENSOR",
	TAK: "TAK", ClientHidden: "CLIENT_HIDDEN", LostAndFound: "LOST_AND_FOUND", TAKTracker: "TAK_TRACKER",
	RouterLate: "ROUTER_LATE", ClientBase: "CLIENT_BASE",
}

func (r Role) String() string { return roleNames[r] }

// RoleNumbered returns the role with the firmware's number, if 2.7.26 has it.
func RoleNumbered(number int) (Role, bool) {
	if number < 0 || number >= len(roleNames) {
		return Client, false
	}
	if roleNames[number] == "" {
		return Client, true
	}
	return Role(number), true
}

// ParseRole reads ROUTER_LATE, "router late" and the like.
func ParseRole(name string) (Role, error) {
	if folded := enum.Fold(name); folded == "routerclient" || folded == "repeater" {
		return Client, nil
	}
	return enum.Parse(name, Roles)
}

// IsRouter reports whether the role is ROUTER or ROUTER_LATE, which always relay.
func (r Role) IsRouter() bool { return r == Router || r == RouterLate }

// DefaultRebroadcast is the mode that choosing the role sets (F-49).
func (r Role) DefaultRebroadcast() RebroadcastMode {
	switch r {
	case Router:
		return RebroadcastCorePortsOnly
	case ClientHidden:
		return RebroadcastLocalOnly
	default:
		return RebroadcastAll
	}
}

// RebroadcastMode says which packets a node relays (F-46). The values are the firmware's.
type RebroadcastMode uint8

// The modes of F-46.
const (
	RebroadcastAll RebroadcastMode = iota
	RebroadcastAllSkipDecoding
	RebroadcastLocalOnly
	RebroadcastKnownOnly
	RebroadcastNone
	RebroadcastCorePortsOnly
)

// RebroadcastModes lists every mode by its number.
var RebroadcastModes = []RebroadcastMode{
	RebroadcastAll, RebroadcastAllSkipDecoding, RebroadcastLocalOnly, RebroadcastKnownOnly, RebroadcastNone,
	RebroadcastCorePortsOnly,
}

func (m RebroadcastMode) String() string {
	return [...]string{"ALL", "ALL_SKIP_DECODING", "LOCAL_ONLY", "KNOWN_ONLY", "NONE", "CORE_PORTNUMS_ONLY"}[m]
}

// ParseRebroadcastMode reads LOCAL_ONLY, "local only" and the like.
func ParseRebroadcastMode(name string) (RebroadcastMode, error) {
	return enum.Parse(name, RebroadcastModes)
}

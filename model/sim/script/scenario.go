// Package script runs small meshes whose links, losses and draws are given, so that the firmware
// rules can be compared frame for frame with recordings of the real firmware.
package script

// Everyone is the destination of a broadcast in a scenario.
const Everyone = "*"

// Scenario is a scripted mesh on LONG_FAST. Nodes refer to each other by name.
type Scenario struct {
	Nodes []Node `json:"nodes"`
	Links []Link `json:"links"`
	Drops []Drop `json:"drops"`
	Sends []Send `json:"sends"`
	// Introductions lets nodes exchange NodeInfo with strangers (F-82, F-83).
	Introductions bool `json:"introductions"`
}

// Node is a node's settings. Only the name and the number are required.
type Node struct {
	Name        string          `json:"name"`
	Number      uint32          `json:"num"`
	Role        string          `json:"role"`
	Rebroadcast string          `json:"rebroadcast_mode"`
	Favourites  []string        `json:"favourites"`
	NextHops    map[string]byte `json:"next_hops"`
	Draw        *float64        `json:"draw"` // every U(n) returns floor(n · draw); else draws are random

	Channel       string   `json:"channel"` // the name of its only channel; else the default one
	Strangers     []string `json:"strangers"`
	Ignored       []string `json:"ignored"`
	Licensed      bool     `json:"licensed"`
	DutyPct       float64  `json:"duty_pct"` // 0 is no limit
	AirtimeUsedMS uint32   `json:"airtime_used_ms"`
}

// Link is one direction. Nodes without a link neither hear nor disturb each other.
type Link struct {
	From  string  `json:"from"`
	To    string  `json:"to"`
	SNRDB float64 `json:"snr_db"`
}

// Drop makes To miss the Frame-th frame, counted from 1, that From transmits.
type Drop struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Frame int    `json:"frame"`
}

// Send is a message from a node's application.
type Send struct {
	AtMS       int64  `json:"at_ms"`
	From       string `json:"from"`
	To         string `json:"to"`
	TextBytes  int    `json:"text_bytes"`
	WantAck    bool   `json:"want_ack"`
	HopLimit   *int   `json:"hop_limit"`
	Traceroute bool   `json:"traceroute"`
}

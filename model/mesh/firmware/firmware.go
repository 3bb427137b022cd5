// Package firmware names the firmware that Meshplan follows. Everything else reaches its rules through
// here, so another version is a package beside fw27 and a change of this file.
package firmware

import (
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/mesh/fw27"
)

// Version is the release of Meshtastic whose rules these are.
const Version = "2.7.26"

// Boot starts a node. It is a mesh.Firmware.
func Boot(config *mesh.Config, host mesh.Host) mesh.Node { return fw27.Boot(config, host) }

// NeverRelays gives the reason why a node relays nothing at all, or mesh.NoCause.
func NeverRelays(c *mesh.Config) mesh.Cause { return fw27.NeverRelays(c) }

// KeepsHopLimit reports whether a node relays free of charge what it hears from the relay with this last byte.
func KeepsHopLimit(c *mesh.Config, relay byte) bool { return fw27.KeepsHopLimit(c, relay) }

// IsInfrastructure reports whether a role can relay for a favourite without spending a hop.
func IsInfrastructure(role lora.Role) bool { return fw27.IsInfrastructure(role) }

package model

// The plan gives a node's power at the antenna socket. A radio has a setting, tx_power, which is the same
// number on most boards, but not on all:
//
//   - Zero asks for the region's limit, and a radio stores that limit in place of the zero (F-8).
//   - On a board with an amplifier the firmware takes the amplifier's gain off, so that the setting is still the
//     output. It does not for a licensed operator, nor ever on a Station G2. The setting is then the chip's drive.

import (
	"math"
	"strings"

	"meshplan/model/i18n"
)

// GenericTxPowerDBm is what most boards send when they may, and the most that a chip sends without an amplifier.
const GenericTxPowerDBm = 22

// Drive describes an amplifier that the firmware does not allow for. The zero Drive is none.
type Drive struct {
	GainDB  float64 // before it compresses, so an output worked out from it is never too low
	FullDBm int     // the setting that gives full power
}

// Amplified reports whether the device sends more than a chip can.
func (d Device) Amplified() bool { return d.MaxTxPowerDBm.Value > GenericTxPowerDBm }

// leastGainDB is the gain of a device's amplifier at full power, where it is least.
func (d Device) leastGainDB() float64 { return max(d.MaxTxPowerDBm.Value-GenericTxPowerDBm, 0) }

// SetsDrive reports whether the radio's power setting is its amplifier's drive, and not its output.
func (st *Station) SetsDrive() bool {
	return st.Device.Drive != Drive{} || st.Node.Licensed && st.Device.Amplified()
}

// txPowerDBm follows F-8: zero asks for the region's limit, and the device caps the result.
func (s *Scene) txPowerDBm(n *Node, device Device) float64 {
	limit := s.Region.PowerLimitDBm
	power := n.TxPowerDBm.Or(min(device.MaxTxPowerDBm.Or(GenericTxPowerDBm), limit))
	if power == 0 || power > limit+device.Drive.GainDB && !n.Licensed {
		power = limit + device.Drive.GainDB // the firmware limits the setting, not what comes out
	}
	return min(power, device.MaxTxPowerDBm.Or(power))
}

// PowerFromSetting returns the node's power for a radio that is set to a number. The power is unset where the
// number only says "as much as you may", since a board of unknown make then sends what most boards do.
func PowerFromSetting(settingDBm, limitDBm float64, device Device, licensed bool) Opt[float64] {
	if settingDBm == 0 || settingDBm > limitDBm && !licensed {
		settingDBm = limitDBm
	}
	switch {
	case device.Drive != Drive{}:
		return Some(min(settingDBm+device.Drive.GainDB, device.MaxTxPowerDBm.Value))
	case licensed && device.Amplified():
		return Some(min(settingDBm+device.leastGainDB(), device.MaxTxPowerDBm.Value))
	case settingDBm == limitDBm:
		return Opt[float64]{}
	}
	return Some(settingDBm)
}

// PowerSetting is the number to type on a radio, and the output that it gives.
type PowerSetting struct {
	Number    int
	OutputDBm float64
}

// PowerSetting returns the highest setting whose output is above neither the plan nor, without a licence,
// the region's limit. It is never zero.
func (s *Scene) PowerSetting(st *Station) (PowerSetting, error) {
	device, mostDBm := st.Device, st.TxPowerDBm
	if !st.Node.Licensed {
		mostDBm = min(mostDBm, s.Region.PowerLimitDBm)
	}
	if st.SetsDrive() && mostDBm >= device.MaxTxPowerDBm.Value {
		full := device.Drive.FullDBm
		if full == 0 {
			full = GenericTxPowerDBm
		}
		return PowerSetting{Number: full, OutputDBm: mostDBm}, nil
	}
	if st.SetsDrive() && device.Drive == (Drive{}) {
		return PowerSetting{}, i18n.Errorf("for a licensed operator the firmware does not allow for the amplifier of a %s, so only its full power, %s dBm, is known; plan for that",
			device.Label(), i18n.Number(device.MaxTxPowerDBm.Value, 1))
	}
	number := math.Floor(mostDBm - device.Drive.GainDB)
	if number == 0 {
		number = -1
	}
	if number < device.leastSettingDBm() {
		return PowerSetting{}, i18n.Errorf("a %s cannot be set as low as %s dBm; raise the planned power or choose another device",
			device.Label(), i18n.Number(mostDBm, 1))
	}
	return PowerSetting{Number: int(number), OutputDBm: number + device.Drive.GainDB}, nil
}

// leastSettingDBm comes from the chips' data sheets.
func (d Device) leastSettingDBm() float64 {
	const leastSX127x, leastOthers = 2, -9
	switch {
	case strings.HasPrefix(d.Chip, "SX127"):
		return leastSX127x
	case d.Drive != Drive{}:
		return leastOthers
	}
	return leastOthers + d.leastGainDB()
}

// Package radiofile writes a radio's settings in the two forms that Meshtastic's own programs take: a channel
// link for the phone apps, and YAML for meshtastic --configure. It never talks to a radio.
package radiofile

import (
	"encoding/base64"
	"math"

	"google.golang.org/protobuf/encoding/protowire"

	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/radiosetup"
)

const linkStem = "https://meshtastic.org/e/#"

// PositionBits is how precisely a new radio tells its position on the primary channel: to about 6 km.
const PositionBits = 13

// Link returns the channel link, which replaces a radio's channels and all its LoRa settings. It makes none
// unless it has the key of every private channel.
func Link(s *radiosetup.Setup, keys Keys) (string, error) {
	if lacking := keys.Lacking(s); len(lacking) > 0 {
		return "", i18n.Errorf("the private key of the channel %s is needed", lacking[0].Name)
	}
	var set message // a ChannelSet
	for i, c := range s.Configured {
		secret := keys[c.Key]
		if !c.Key.Private() {
			secret = []byte{c.Key.Public()}
		}
		if c.Key == (lora.Key{}) && i > 0 {
			secret = nil // it borrows the primary's (F-12)
		}
		settings := message{}.bytes(2, secret).bytes(3, []byte(c.Name))
		if i == 0 {
			settings = settings.child(7, message{}.number(1, positionBits(s)))
		}
		set = set.child(1, settings)
	}
	return linkStem + base64.RawURLEncoding.EncodeToString(set.child(2, loraConfig(s))), nil
}

func positionBits(s *radiosetup.Setup) int {
	if s.PositionS == 0 {
		return 0 // shares none
	}
	return PositionBits
}

// loraConfig is a Config.LoRaConfig. What it leaves out the radio takes as zero, so it repeats what a new
// radio has switched on. It gives a preset's coding rate too, which would otherwise become 4/5 (F-3).
func loraConfig(s *radiosetup.Setup) message {
	m := message{}.flag(1, !s.Tuning.Custom)
	if s.Tuning.Custom {
		m = m.number(3, s.BandwidthCode).number(4, s.Tuning.SF)
	} else {
		m = m.number(2, int(s.Tuning.Preset))
	}
	m = m.number(5, s.Tuning.CR)
	m = m.number(7, s.Region.Number())
	m = m.number(8, s.HopLimit)
	m = m.flag(9, true) // tx_enabled
	m = m.number(10, s.PowerSetting.Number)
	m = m.number(11, s.Slot)
	m = m.flag(12, s.Node.OverrideDutyCycle)
	m = m.flag(13, true) // sx126x_rx_boosted_gain, on which the planned sensitivity rests
	m = m.float(14, s.OverrideMHz)
	return m.flag(104, s.Region.DutyPct < 100) // ignore_mqtt (F-44)
}

// message is a protobuf message being written. As the format asks, zero values are left out.
type message []byte

func (m message) number(field protowire.Number, value int) message {
	if value == 0 {
		return m
	}
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(int64(value)))
}

func (m message) flag(field protowire.Number, on bool) message {
	if !on {
		return m
	}
	return m.number(field, 1)
}

func (m message) float(field protowire.Number, value float64) message {
	if value == 0 {
		return m
	}
	return protowire.AppendFixed32(protowire.AppendTag(m, field, protowire.Fixed32Type), math.Float32bits(float32(value)))
}

func (m message) bytes(field protowire.Number, value []byte) message {
	if len(value) == 0 {
		return m
	}
	return m.child(field, value)
}

// child writes a message even if it is empty, since its presence counts.
func (m message) child(field protowire.Number, child message) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), child)
}

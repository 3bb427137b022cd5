package format

import (
	"math"
	"strconv"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"meshplan/model"
	"meshplan/model/lora"
)

// message is a protobuf message, split into its fields. The numbers are those of Meshtastic's
// mesh.proto, config.proto, channel.proto and apponly.proto.
type message []field

type field struct {
	number protowire.Number
	scalar uint64
	bytes  []byte
}

// parseMessage reports whether the data is well formed, and returns nothing if not.
func parseMessage(data []byte) (message, bool) {
	var m message
	for len(data) > 0 {
		number, kind, tagSize := protowire.ConsumeTag(data)
		if tagSize < 0 {
			return nil, false
		}
		f, size := field{number: number}, -1
		switch data = data[tagSize:]; kind {
		case protowire.VarintType:
			f.scalar, size = protowire.ConsumeVarint(data)
		case protowire.Fixed32Type:
			var bits uint32
			bits, size = protowire.ConsumeFixed32(data)
			f.scalar = uint64(bits)
		case protowire.Fixed64Type:
			f.scalar, size = protowire.ConsumeFixed64(data)
		case protowire.BytesType:
			f.bytes, size = protowire.ConsumeBytes(data)
		default: // groups, which Meshtastic never uses
		}
		if size < 0 {
			return nil, false
		}
		m, data = append(m, f), data[size:]
	}
	return m, true
}

// get returns the last field with this number, as protobuf asks.
func (m message) get(number protowire.Number) (found field) {
	for _, f := range m {
		if f.number == number {
			found = f
		}
	}
	return found
}

func (m message) has(number protowire.Number) bool { return m.get(number).number != 0 }

func (m message) flag(number protowire.Number) bool { return m.get(number).scalar != 0 }

func (m message) signed(number protowire.Number) float64 {
	return float64(int32(m.get(number).scalar))
}

func (m message) enum(number protowire.Number) string {
	return strconv.FormatUint(m.get(number).scalar, 10)
}

// nodeID is the node that a message is from or about, which always comes first.
func (m message) nodeID() model.NodeID { return model.NodeID(m.get(1).scalar) }

// float returns the shortest decimal that the 32-bit float stands for: 869.1, not 869.0999755859375.
func (m message) float(number protowire.Number) float64 {
	value, finite := decimal(strconv.FormatFloat(float64(math.Float32frombits(uint32(m.get(number).scalar))), 'g', -1, 32))
	if !finite {
		return 0
	}
	return value
}

// text mends a name that the firmware cut in the middle of a letter.
func (m message) text(number protowire.Number) string {
	return strings.ToValidUTF8(string(m.get(number).bytes), "")
}

func (m message) child(number protowire.Number) message {
	child, _ := parseMessage(m.get(number).bytes)
	return child
}

func (m message) children(number protowire.Number) []message {
	var children []message
	for _, f := range m {
		if f.number != number {
			continue
		}
		if child, ok := parseMessage(f.bytes); ok {
			children = append(children, child)
		}
	}
	return children
}

// nodeIDs reads a repeated uint32, packed or not.
func (m message) nodeIDs(number protowire.Number) (ids []model.NodeID) {
	for _, f := range m {
		if f.number != number {
			continue
		}
		if f.scalar != 0 {
			ids = append(ids, model.NodeID(f.scalar))
		}
		for packed := f.bytes; len(packed) > 0; {
			id, size := protowire.ConsumeVarint(packed)
			if size < 0 {
				break
			}
			ids, packed = append(ids, model.NodeID(id)), packed[size:]
		}
	}
	return ids
}

func (m message) unsigned(number protowire.Number) float64 {
	return float64(uint32(m.get(number).scalar))
}

// asLoRaConfig reads a Config.LoRaConfig.
func (m message) asLoRaConfig() loraConfig {
	return loraConfig{
		usePreset: m.flag(1), preset: m.enum(2), bandwidthCode: m.signed(3), sf: m.signed(4), cr: m.signed(5),
		region: m.enum(7), hopLimit: model.Some(m.signed(8)), txPowerDBm: m.signed(10), slot: m.signed(11),
		overrideDutyCycle: m.flag(12), frequencyMHz: m.float(14),
		offsetMHz: m.float(6), silent: m.has(7) && !m.flag(9), ignored: m.nodeIDs(103),
	}
}

// asChannel reads a ChannelSettings. The key becomes a digest here, and goes no farther.
func (m message) asChannel() (lora.Channel, error) {
	key, err := lora.NewKey(m.get(2).bytes)
	return lora.Channel{Name: m.text(3), Key: key}, err
}

// asFix reads a Position.
func (m message) asFix() Fix {
	fix := wireFix(m.signed(1), m.signed(2))
	fix.coarsen(int(m.signed(23)))
	return fix
}

// configValues reads a Config or a LocalConfig, which number the device and LoRa parts alike. The
// parts that hold secrets, security and network, are never opened.
func (b *Batch) configValues(config message) (values []Value) {
	if device := config.child(1); config.has(1) {
		values = []Value{{"role", roleName(device.enum(1))}, {"rebroadcast_mode", rebroadcastName(device.enum(6))}}
		values = append(values, intervalValue("nodeinfo_interval_s", device.unsigned(7)))
	}
	if config.has(2) {
		values = append(values, intervalValue("position_interval_s", config.child(2).unsigned(1)))
	}
	if config.has(6) {
		values = append(values, b.loraValues(config.child(6).asLoRaConfig())...)
	}
	return values
}

// moduleValues reads a ModuleConfig or a LocalModuleConfig. Only telemetry is opened; MQTT holds a password.
func moduleValues(modules message) []Value {
	if !modules.has(6) {
		return nil
	}
	telemetry := modules.child(6)
	return []Value{telemetryValue(telemetry.flag(14), telemetry.unsigned(1))}
}

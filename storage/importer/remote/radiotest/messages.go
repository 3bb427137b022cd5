package radiotest

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"google.golang.org/protobuf/encoding/protowire"
)

// Number is a field that holds a whole number. A message is its fields, one after another.
func Number(field protowire.Number, value uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.VarintType), value)
}

// Fixed is a field of 32 bits.
func Fixed(field protowire.Number, value uint32) []byte {
	return protowire.AppendFixed32(protowire.AppendTag(nil, field, protowire.Fixed32Type), value)
}

// Nested is a field that holds a message or a text.
func Nested(field protowire.Number, parts ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, field, protowire.BytesType), slices.Concat(parts...))
}

// Position is a place, the Unix time at which it was found, and any further fields.
func Position(at orb.Point, found uint32, more ...[]byte) []byte {
	units := func(deg float64) uint32 { return uint32(int32(math.Round(deg * 1e7))) }
	return slices.Concat(Fixed(1, units(at.Lat())), Fixed(2, units(at.Lon())), Fixed(4, found), slices.Concat(more...))
}

// Node is an entry of the database. Its position may be nil.
func Node(id uint32, name string, position []byte, more ...[]byte) []byte {
	return Nested(4, Number(1, uint64(id)), Nested(2, Nested(2, []byte(name))), Nested(3, position), slices.Concat(more...))
}

// Packet is a packet on a port, with any further fields.
func Packet(from uint32, port uint64, payload []byte, more ...[]byte) []byte {
	return Nested(2, Fixed(1, from), Fixed(2, math.MaxUint32), Nested(4, Number(1, port), Nested(2, payload)), slices.Concat(more...))
}

// Direct is the fields of a packet that came straight from its sender.
func Direct(snrDB float32) []byte {
	return slices.Concat(Fixed(8, math.Float32bits(snrDB)), Number(9, 3), Number(15, 3))
}

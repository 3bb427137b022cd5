package vectormap

import (
	"iter"

	"google.golang.org/protobuf/encoding/protowire"
)

// field is a protobuf field: a number, or bytes.
type field struct {
	number uint64
	bytes  []byte
}

func (d *decoder) fields(message []byte) iter.Seq2[protowire.Number, field] {
	return func(yield func(protowire.Number, field) bool) {
		for len(message) > 0 && d.err == nil {
			number, f, size := nextField(message)
			if size < 0 {
				d.fail(ErrDamaged)
				return
			}
			message = message[size:]
			if !yield(number, f) {
				return
			}
		}
	}
}

// nextField returns a negative size for a field that is damaged.
func nextField(message []byte) (number protowire.Number, f field, size int) {
	number, wire, tagSize := protowire.ConsumeTag(message)
	if tagSize < 0 {
		return 0, f, -1
	}
	switch rest := message[tagSize:]; wire {
	case protowire.VarintType:
		f.number, size = protowire.ConsumeVarint(rest)
	case protowire.BytesType:
		f.bytes, size = protowire.ConsumeBytes(rest)
	case protowire.Fixed64Type:
		f.number, size = protowire.ConsumeFixed64(rest)
	case protowire.Fixed32Type:
		var bits uint32
		bits, size = protowire.ConsumeFixed32(rest)
		f.number = uint64(bits)
	default:
		size = -1
	}
	if size < 0 {
		return 0, f, -1
	}
	return number, f, tagSize + size
}

// word takes one number off a packed list.
func (d *decoder) word(list *[]byte) uint64 {
	word, size := protowire.ConsumeVarint(*list)
	if size < 0 {
		d.fail(ErrDamaged)
		size = len(*list)
	}
	*list = (*list)[size:]
	return word
}

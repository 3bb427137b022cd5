// Package tiffout encodes the header and the directory of a little-endian GeoTIFF that holds one
// band. Its callers write the pixels between the two.
package tiffout

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/paulmach/orb"
)

// Order is the byte order of the file, its pixels included.
var Order = binary.LittleEndian

// Field is an entry of a directory.
type Field struct {
	tag, kind uint16
	count     int
	data      []byte
}

func numbers[N uint16 | uint32 | uint64 | float64](tag, kind uint16, values []N) Field {
	data, _ := binary.Append(nil, Order, values) // numbers of a fixed size always encode
	return Field{tag: tag, kind: kind, count: len(values), data: data}
}

// Shorts is a field of 16-bit numbers.
func Shorts(tag uint16, values ...uint16) Field { return numbers(tag, 3, values) }

// Longs is a field of 32-bit numbers.
func Longs(tag uint16, values ...uint32) Field { return numbers(tag, 4, values) }

// Longs8 is a field of 64-bit numbers, which only Big may hold.
func Longs8(tag uint16, values ...uint64) Field { return numbers(tag, 16, values) }

// Doubles is a field of floating-point numbers.
func Doubles(tag uint16, values ...float64) Field { return numbers(tag, 12, values) }

// Text is a field of text.
func Text(tag uint16, value string) Field {
	return Field{tag: tag, kind: 2, count: len(value) + 1, data: append([]byte(value), 0)}
}

// Floats returns the fields of one band of Float32.
func Floats(size image.Point) []Field {
	return []Field{
		Longs(256, uint32(size.X)),
		Longs(257, uint32(size.Y)),
		Shorts(258, 32), // bits per sample
		Shorts(262, 1),  // black is zero
		Shorts(277, 1),  // samples per pixel
		Shorts(339, 3),  // floating point
	}
}

// Place returns the fields that place a band in latitude and longitude by its north-west corner.
func Place(corner orb.Point, stepLonDeg, stepLatDeg float64) []Field {
	return []Field{
		Doubles(33550, stepLonDeg, stepLatDeg, 0),
		Doubles(33922, 0, 0, 0, corner.Lon(), corner.Lat(), 0),
		Shorts(34735, 1, 1, 0, 3, // three GeoKeys:
			1024, 0, 1, 2, // latitude and longitude
			1025, 0, 1, 1, // a pixel is an area
			2048, 0, 1, 4326),
	}
}

// Band is Floats and Place together.
func Band(size image.Point, corner orb.Point, stepLonDeg, stepLatDeg float64) []Field {
	return append(Floats(size), Place(corner, stepLonDeg, stepLatDeg)...)
}

// Format is a variety of TIFF.
type Format struct {
	magic                   string
	countBytes, offsetBytes int
}

// The formats. Every program reads Classic, but it ends at 4 GB.
var (
	Classic = Format{"II*\x00", 2, 4}
	Big     = Format{"II+\x00\x08\x00\x00\x00", 8, 8}
)

func appendNumber(data []byte, number int64, width int) []byte {
	return Order.AppendUint64(data, uint64(number))[:len(data)+width]
}

// HeaderBytes is the length of the header, and so where the pixels begin.
func (f Format) HeaderBytes() int64 { return int64(len(f.magic) + f.offsetBytes) }

// Header is the start of a file.
func (f Format) Header(directoryAt int64) []byte {
	return appendNumber([]byte(f.magic), directoryAt, f.offsetBytes)
}

// Directory encodes fields for an even place in the file. Values too long for their entries follow it.
func (f Format) Directory(fields []Field, at int64) []byte {
	entries := appendNumber(nil, int64(len(fields)), f.countBytes)
	valuesAt := at + int64(f.countBytes+len(fields)*(4+2*f.offsetBytes)+f.offsetBytes)
	var values []byte
	for _, field := range slices.SortedFunc(slices.Values(fields), func(a, b Field) int { return int(a.tag) - int(b.tag) }) {
		entries = appendNumber(Order.AppendUint16(Order.AppendUint16(entries, field.tag), field.kind), int64(field.count), f.offsetBytes)
		if spare := f.offsetBytes - len(field.data); spare >= 0 {
			entries = slices.Concat(entries, field.data, make([]byte, spare))
			continue
		}
		entries = appendNumber(entries, valuesAt+int64(len(values)), f.offsetBytes)
		values = append(append(values, field.data...), make([]byte, len(field.data)%2)...)
	}
	return append(appendNumber(entries, 0, f.offsetBytes), values...)
}

package rasterout

import (
	"encoding/binary"
	"encoding/xml"
	"html"
	"io"
	"math"
	"strconv"
	"strings"

	"meshplan/model/coverage"
)

// noData marks the cells that have no value.
const noData = -9999

var order = binary.LittleEndian

// field is an entry of a TIFF directory.
type field struct {
	tag, kind uint16
	count     int
	data      []byte
}

func numbers[N uint16 | uint32 | float64](tag, kind uint16, values []N) field {
	data, _ := binary.Append(nil, order, values) // numbers of a fixed size always encode
	return field{tag, kind, len(values), data}
}

func shorts(tag uint16, values ...uint16) field   { return numbers(tag, 3, values) }
func longs(tag uint16, values ...uint32) field    { return numbers(tag, 4, values) }
func doubles(tag uint16, values ...float64) field { return numbers(tag, 12, values) }
func text(tag uint16, value string) field {
	return field{tag, 2, len(value) + 1, append([]byte(value), 0)}
}

const headerBytes = 8

// writeGeoTIFF writes one band of Float32, a row to a strip, and then the directory.
func writeGeoTIFF(w io.Writer, m *coverage.Map) error {
	fields, err := describeTIFF(m)
	if err != nil {
		return err
	}
	directoryAt := headerBytes + 4*m.Len()
	row := order.AppendUint32([]byte("II*\x00"), uint32(directoryAt))
	for start := 0; start < m.Len(); start += m.Rect.Dx() {
		for i := start; i < start+m.Rect.Dx(); i++ {
			value, ok := m.Value(i)
			if !ok {
				value = noData
			}
			row = order.AppendUint32(row, math.Float32bits(value))
		}
		if _, err := w.Write(row); err != nil {
			return err
		}
		row = row[:0]
	}
	_, err = w.Write(directory(fields, directoryAt))
	return err
}

func describeTIFF(m *coverage.Map) ([]field, error) {
	width, height, corner := uint32(m.Rect.Dx()), uint32(m.Rect.Dy()), m.Corner(m.Rect.Min)
	offsets, sizes := make([]uint32, height), make([]uint32, height)
	for y := range height {
		offsets[y], sizes[y] = headerBytes+4*width*y, 4*width
	}
	items := []gdalItem{
		{Name: "TITLE", Text: m.Title()}, {Name: "QUANTITY", Text: m.Request.Quantity.String()},
		{Name: "NOTES", Text: strings.Join(notes(m), " ")},
	}
	for i, class := range m.Legend[:len(m.Legend)-1] {
		if m.Request.Quantity == coverage.BestServer {
			items = append(items, gdalItem{Name: "NODE_" + strconv.Itoa(i+1), Text: class.Label()})
		}
	}
	for i := range items {
		items[i].Text = html.EscapeString(items[i].Text) // GDAL unescapes these twice
	}
	metadata, err := xml.Marshal(struct {
		XMLName xml.Name   `xml:"GDALMetadata"`
		Items   []gdalItem `xml:"Item"`
	}{Items: items})
	return []field{
		longs(256, width),
		longs(257, height),
		shorts(258, 32), // bits per sample
		shorts(259, 1),  // no compression
		shorts(262, 1),  // black is zero
		longs(273, offsets...),
		shorts(277, 1), // samples per pixel
		longs(278, 1),  // rows per strip
		longs(279, sizes...),
		shorts(339, 3), // floating point
		doubles(33550, m.StepLonDeg, m.StepLatDeg, 0),
		doubles(33922, 0, 0, 0, corner.Lon(), corner.Lat(), 0),
		shorts(34735, 1, 1, 0, 3, // three GeoKeys:
			1024, 0, 1, 2, // latitude and longitude
			1025, 0, 1, 1, // a pixel is an area
			2048, 0, 1, 4326),
		text(42112, string(metadata)),
		text(42113, strconv.Itoa(noData)),
	}, err
}

// directory encodes fields for this place in the file. Values of more than four bytes follow it.
func directory(fields []field, at int) []byte {
	const entryBytes = 12
	entries, valuesAt := order.AppendUint16(nil, uint16(len(fields))), at+2+entryBytes*len(fields)+4
	var values []byte
	for _, f := range fields {
		entries = order.AppendUint32(order.AppendUint16(order.AppendUint16(entries, f.tag), f.kind), uint32(f.count))
		var inline [4]byte
		if copy(inline[:], f.data) < len(f.data) {
			order.PutUint32(inline[:], uint32(valuesAt+len(values)))
			values = append(append(values, f.data...), make([]byte, len(f.data)%2)...)
		}
		entries = append(entries, inline[:]...)
	}
	return append(order.AppendUint32(entries, 0), values...)
}

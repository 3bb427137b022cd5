package rasterout

import (
	"encoding/xml"
	"html"
	"io"
	"math"
	"strconv"
	"strings"

	"meshplan/model/coverage"
	"meshplan/storage/tiffout"
)

// noData marks the cells that have no value.
const noData = -9999

// writeGeoTIFF writes one band of Float32, a row to a strip, and then the directory.
func writeGeoTIFF(w io.Writer, m *Sheet) error {
	fields, err := describeTIFF(m)
	if err != nil {
		return err
	}
	directoryAt := tiffout.Classic.HeaderBytes() + 4*int64(m.Len())
	if _, err := w.Write(tiffout.Classic.Header(directoryAt)); err != nil {
		return err
	}
	values, row := make([]float32, m.Rect.Dx()), make([]byte, 4*m.Rect.Dx())
	for start := 0; start < m.Len(); start += len(values) {
		m.Values(values, start, noData)
		for i, value := range values {
			tiffout.Order.PutUint32(row[4*i:], math.Float32bits(value))
		}
		if _, err := w.Write(row); err != nil {
			return err
		}
	}
	_, err = w.Write(tiffout.Classic.Directory(fields, directoryAt))
	return err
}

func describeTIFF(m *Sheet) ([]tiffout.Field, error) {
	width, height := uint32(m.Rect.Dx()), uint32(m.Rect.Dy())
	offsets, sizes := make([]uint32, height), make([]uint32, height)
	for y := range height {
		offsets[y], sizes[y] = uint32(tiffout.Classic.HeaderBytes())+4*width*y, 4*width
	}
	items := []gdalItem{
		{Name: "TITLE", Text: m.Title}, {Name: "QUANTITY", Text: m.Request.Quantity.String()},
		{Name: "NOTES", Text: strings.Join(m.Notes, " ")},
	}
	for i, class := range m.Legend[:len(m.Legend)-1] {
		if m.Request.Quantity == coverage.BestServer {
			items = append(items, gdalItem{Name: "NODE_" + strconv.Itoa(i+1), Text: class.Label})
		}
	}
	for i := range items {
		items[i].Text = html.EscapeString(items[i].Text) // GDAL unescapes these twice
	}
	metadata, err := xml.Marshal(struct {
		XMLName xml.Name   `xml:"GDALMetadata"`
		Items   []gdalItem `xml:"Item"`
	}{Items: items})
	return append(tiffout.Band(m.Rect.Size(), m.Corner(m.Rect.Min), m.StepLonDeg, m.StepLatDeg),
		tiffout.Shorts(259, 1), // no compression
		tiffout.Longs(273, offsets...),
		tiffout.Longs(278, 1), // rows per strip
		tiffout.Longs(279, sizes...),
		tiffout.Text(42112, string(metadata)),
		tiffout.Text(42113, strconv.Itoa(noData)),
	), err
}

package rasterout

import (
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"strings"
)

func writePNG(w io.Writer, m *Sheet) error {
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, m.Image())
}

// writeWorldFile gives the size of a pixel and the centre of the first.
func writeWorldFile(w io.Writer, m *Sheet) error {
	corner := m.Corner(m.Rect.Min)
	_, err := fmt.Fprintf(w, "%.15f\n0\n0\n%.15f\n%.12f\n%.12f\n",
		m.StepLonDeg, -m.StepLatDeg, corner.Lon()+m.StepLonDeg/2, corner.Lat()-m.StepLatDeg/2)
	return err
}

// gdalItem is a line of the metadata that GDAL and QGIS show.
type gdalItem struct {
	Key  string `xml:"key,attr,omitempty"`  // in an auxiliary file
	Name string `xml:"name,attr,omitempty"` // in a TIFF
	Text string `xml:",chardata"`
}

// writeAuxiliary says what a world file cannot: the coordinate system, and what the colours mean.
func writeAuxiliary(w io.Writer, m *Sheet) error {
	items := []gdalItem{{Key: "TITLE", Text: m.Title}, {Key: "NOTES", Text: strings.Join(m.Notes, " ")}}
	for i, class := range m.Legend {
		items = append(items, gdalItem{Key: fmt.Sprint("LEGEND_", i+1), Text: Hex(class.Colour) + " " + class.Label})
	}
	return xml.NewEncoder(w).Encode(struct {
		XMLName xml.Name   `xml:"PAMDataset"`
		SRS     string     `xml:"SRS"`
		Items   []gdalItem `xml:"Metadata>MDI"`
	}{SRS: "EPSG:4326", Items: items})
}

package rasterout

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"strings"
	"time"

	"meshplan/model/geo"
	"meshplan/model/i18n"
)

const overlayName = "coverage.png"

type kml struct {
	XMLName     xml.Name    `xml:"http://www.opengis.net/kml/2.2 kml"`
	Name        string      `xml:"Document>name"`
	Description string      `xml:"Document>description"`
	Overlay     overlay     `xml:"Document>GroundOverlay"`
	Nodes       []placemark `xml:"Document>Placemark"`
}

type overlay struct {
	Name  string  `xml:"name"`
	Tint  string  `xml:"color"`
	Image string  `xml:"Icon>href"`
	North float64 `xml:"LatLonBox>north"`
	South float64 `xml:"LatLonBox>south"`
	East  float64 `xml:"LatLonBox>east"`
	West  float64 `xml:"LatLonBox>west"`
}

type placemark struct {
	Name        string `xml:"name"`
	Coordinates string `xml:"Point>coordinates"`
}

// writeKMZ drapes the picture over the ground, with the nodes and a legend.
func writeKMZ(w io.Writer, m *Sheet) error {
	archive := zip.NewWriter(w)
	for i, name := range []string{"doc.kml", overlayName} {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			err = []encoder{writeKML, writePNG}[i](entry, m)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func writeKML(w io.Writer, m *Sheet) error {
	const seeThrough = "b3ffffff"
	box := m.Bound()
	west := geo.WrapLon(box.Left()) // across the antimeridian it is the east edge that runs on
	document := kml{
		Name: m.Title, Description: legendHTML(m),
		Overlay: overlay{
			Name: m.Title, Tint: seeThrough, Image: overlayName, North: box.Top(), South: box.Bottom(),
			East: west + box.Right() - box.Left(), West: west,
		},
	}
	for _, s := range m.Sites {
		document.Nodes = append(document.Nodes, placemark{s.Node.Label(), fmt.Sprintf("%.7f,%.7f", s.At.Lon(), s.At.Lat())})
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	return xml.NewEncoder(w).Encode(document)
}

func legendHTML(m *Sheet) string {
	var page strings.Builder
	for _, note := range m.Notes {
		fmt.Fprintf(&page, "<p>%s</p>", html.EscapeString(note))
	}
	page.WriteString("<table>")
	for i, class := range m.Legend {
		fmt.Fprintf(&page, `<tr><td width="20" bgcolor="%s"></td><td>%s</td><td>%s</td></tr>`,
			Hex(class.Colour), html.EscapeString(class.Label), i18n.Area(m.Classes[i].AreaKm2))
	}
	return page.String() + "</table>"
}

package export

import (
	"encoding/xml"
	"io"
	"time"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/storage/importer/format"
)

// The fields of these types are in the order that the GPX 1.1 schema demands.

type gpxAbout struct {
	Name        string `xml:"name,omitempty"`
	Description string `xml:"desc,omitempty"`
}

type gpxPoint struct {
	Lat string `xml:"lat,attr"`
	Lon string `xml:"lon,attr"`
	gpxAbout
}

type gpxWaypoint struct {
	gpxPoint
	Settings markup `xml:"extensions"`
}

type gpxRoute struct {
	gpxAbout
	Settings markup     `xml:"extensions"`
	Ends     []gpxPoint `xml:"rtept"`
}

func gpxAttributes() []xml.Attr {
	return []xml.Attr{
		attribute("version", "1.1"), attribute("creator", "Meshplan"),
		attribute("xmlns", "http://www.topografix.com/GPX/1/1"), attribute("xmlns:meshplan", format.Namespace),
	}
}

type gpxTrack struct {
	gpxAbout
	Settings markup     `xml:"extensions"`
	Points   []gpxPoint `xml:"trkseg>trkpt"`
}

// writeGPX writes nodes as waypoints, links as GPX routes and our routes as tracks. GPX has no areas.
func (d *document) writeGPX(w io.Writer) error {
	x := newXMLWriter(w)
	x.within("gpx", gpxAttributes(), func() {
		x.element("metadata", gpxAbout{d.title(), d.notes()})
		d.written.Nodes = len(d.Scene.Nodes)
		for _, n := range d.Scene.Nodes {
			x.element("wpt", gpxWaypoint{nodePoint(n, d.describe(n)), gpxSettings(d.nodeFields(n))})
		}
		for l := range d.eachLink() {
			ends := []gpxPoint{nodePoint(l.A.Node, ""), nodePoint(l.B.Node, "")}
			x.element("rte", gpxRoute{gpxAbout{linkName(l), describeLink(l)}, gpxSettings(linkFields(l)), ends})
		}
		for _, route := range area.All(d.Scene, model.Route) {
			track := gpxTrack{gpxAbout: gpxAbout{Name: route.Name}, Settings: gpxSettings(areaFields(route))}
			for _, at := range route.Outline {
				track.Points = append(track.Points, gpxPoint{Lat: model.FormatNumber(at.Lat()), Lon: model.FormatNumber(at.Lon())})
			}
			x.element("trk", track)
			d.written.Routes++
		}
	})
	return x.close()
}

// nodePoint puts an unplaced node at 0, 0, as a radio without a fix does: a waypoint must be somewhere.
func nodePoint(n *model.Node, description string) gpxPoint {
	at := n.Position.Or([2]float64{})
	return gpxPoint{model.FormatNumber(at.Lat()), model.FormatNumber(at.Lon()), gpxAbout{n.Label(), description}}
}

func gpxSettings(fields []field) markup {
	return markupOf(fields, `<meshplan:setting key="`, `">`, `</meshplan:setting>`)
}

// WriteTrack writes where somebody went, and when, as GPX.
func WriteTrack(w io.Writer, track []model.TrackPoint) error {
	type point struct {
		Lat  string `xml:"lat,attr"`
		Lon  string `xml:"lon,attr"`
		Time string `xml:"time"`
	}
	x := newXMLWriter(w)
	x.within("gpx", gpxAttributes(), func() {
		x.within("trk", nil, func() {
			x.within("trkseg", nil, func() {
				for _, p := range track {
					x.element("trkpt", point{model.FormatNumber(p.At.Lat()), model.FormatNumber(p.At.Lon()), p.Time.UTC().Format(time.RFC3339)})
				}
			})
		})
	})
	return x.close()
}

package format

import (
	"cmp"
	"encoding/xml"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// gpxPoint is a waypoint or a point of a track. Its elevation is above sea level, and so of no use.
type gpxPoint struct {
	Lat         string `xml:"lat,attr"`
	Lon         string `xml:"lon,attr"`
	Name        string `xml:"name"`
	Description string `xml:"desc"`
	Time        string `xml:"time"`
	Settings    []struct {
		XMLName xml.Name
		Key     string `xml:"key,attr"`
		Text    string `xml:",chardata"`
	} `xml:"extensions>setting"`
}

func (g *gpxPoint) position() (orb.Point, error) {
	lat, err := coordinate(g.Lat, 90, geo.ParseLat)
	if err != nil {
		return orb.Point{}, err
	}
	lon, err := coordinate(g.Lon, 180, geo.ParseLon)
	return geo.At(lat, lon), err
}

// gpxItem is a waypoint, a route or a track.
type gpxItem struct {
	XMLName xml.Name
	gpxPoint
	Points   gpxLine `xml:"rtept"`
	Segments []struct {
		Points gpxLine `xml:"trkpt"`
	} `xml:"trkseg"`
}

// gpxLine keeps only the positions of its points, of which there may be a million.
type gpxLine struct {
	points []orb.Point
	err    error // about the first point that is none
}

// UnmarshalXML adds one point.
func (l *gpxLine) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	var point gpxPoint
	for _, attribute := range start.Attr {
		switch attribute.Name.Local {
		case "lat":
			point.Lat = attribute.Value
		case "lon":
			point.Lon = attribute.Value
		}
	}
	at, err := point.position()
	l.points, l.err = append(l.points, at), cmp.Or(l.err, err)
	return decoder.Skip()
}

func (item *gpxItem) place(known *fields) (p place, err error) {
	p = place{fields: known, label: item.Name}
	for _, s := range item.Settings {
		if s.XMLName.Space == Namespace {
			p.setProperty(s.Key, s.Text)
		}
	}
	p.setDescription(item.Description)
	if item.XMLName.Local == "wpt" {
		at, err := item.position()
		p.points = []orb.Point{at}
		return p, err
	}
	p.lines, err = [][]orb.Point{item.Points.points}, item.Points.err
	for _, segment := range item.Segments {
		p.lines, err = append(p.lines, segment.Points.points), cmp.Or(err, segment.Points.err)
	}
	return p, err
}

// readGPX reads the waypoints, routes and tracks.
func readGPX(decoder *xml.Decoder, text string) (*Batch, error) {
	b := &Batch{Format: "GPX", Own: true}
	err := eachElement(decoder, "wpt rte trk", func(item *gpxItem) bool {
		if p, err := item.place(&b.fields); err != nil {
			b.skip(item.Name, err)
		} else {
			b.addPlace(p)
		}
		return b.overflow == nil
	})
	if err != nil {
		return nil, err
	}
	return b.finishMap(text)
}

// ReadTrack returns the points of a GPX file's tracks, or else of its routes, in order.
func ReadTrack(data []byte) ([]model.TrackPoint, error) {
	text, err := decode(data, "")
	if err != nil {
		return nil, err
	}
	for _, element := range []string{"trkpt", "rtept"} {
		root, decoder, err := openXML(text)
		if err != nil || root != "gpx" {
			return nil, i18n.Errorf("it is not a GPX file")
		}
		var track []model.TrackPoint
		var badPoint error
		err = eachElement(decoder, element, func(point *gpxPoint) bool {
			var at orb.Point
			at, badPoint = point.position()
			if badPoint == nil && !geo.Unplaced(at) {
				track = append(track, model.TrackPoint{At: at, Time: isoTime(point.Time)})
			}
			return badPoint == nil
		})
		if err = cmp.Or(err, badPoint); err != nil {
			return nil, err
		}
		if len(track) > 0 {
			return track, nil
		}
	}
	return nil, i18n.Errorf("the GPX file has no track or route")
}

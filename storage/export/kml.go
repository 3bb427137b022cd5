package export

import (
	"encoding/xml"
	"html"
	"io"
	"strings"
	"time"

	"github.com/klauspost/compress/zip"
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// placemark's description is HTML, so words in it are escaped once for that and again for XML.
type placemark struct {
	Name        string `xml:"name"`
	Description string `xml:"description,omitempty"`
	Style       string `xml:"styleUrl,omitempty"`
	Data        markup `xml:"ExtendedData"`
	Point       *kmlShape
	LineString  *kmlShape
	Polygon     *kmlPolygon
}

type kmlShape struct {
	Extrude      int    `xml:"extrude,omitempty"`
	Tessellate   int    `xml:"tessellate,omitempty"` // a line follows the ground
	AltitudeMode string `xml:"altitudeMode,omitempty"`
	Coordinates  string `xml:"coordinates"`
}

type kmlPolygon struct {
	Outline string `xml:"outerBoundaryIs>LinearRing>coordinates"`
}

type kmlStyle struct {
	ID    string `xml:"id,attr"`
	Icon  string `xml:"IconStyle>color"`
	Line  string `xml:"LineStyle>color"`
	Width int    `xml:"LineStyle>width"`
	Fill  string `xml:"PolyStyle>color"`
}

// aboveGround makes heights those of the masts, and a link the ray between their tops.
const aboveGround = "relativeToGround"

func newKMLStyle(name, rgb string) kmlStyle {
	bgr := rgb[4:6] + rgb[2:4] + rgb[0:2]
	return kmlStyle{ID: name, Icon: "ff" + bgr, Line: "ff" + bgr, Width: 2, Fill: "40" + bgr}
}

func (d *document) writeKMZ(w io.Writer) error {
	archive := zip.NewWriter(w)
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: "doc.kml", Method: zip.Deflate, Modified: time.Now()})
	if err != nil {
		return err
	}
	if err := d.writeKML(entry); err != nil {
		return err
	}
	return archive.Close()
}

func (d *document) writeKML(w io.Writer) error {
	x := newXMLWriter(w)
	x.within("kml", []xml.Attr{attribute("xmlns", "http://www.opengis.net/kml/2.2")}, func() {
		x.within("Document", nil, func() {
			x.element("name", d.title())
			x.element("description", html.EscapeString(d.notes()))
			for _, s := range []lineStyle{solidLine, marginalLine, unlikelyLine, unknownLine, undecryptedLine, {"off", "6b7580"}} {
				x.element("Style", newKMLStyle(s.name, s.rgb))
			}
			for _, purpose := range model.AreaPurposes {
				s := areaStyle(purpose)
				x.element("Style", newKMLStyle(s.name, s.rgb))
			}
			d.writeFolders(x)
		})
	})
	return x.close()
}

func (d *document) writeFolders(x *xmlWriter) {
	folder := func(name string, count int, fill func()) {
		if count > 0 {
			x.within("Folder", nil, func() {
				x.element("name", name)
				fill()
			})
		}
	}
	d.written.Nodes = len(d.Scene.Nodes)
	d.countOutlines()
	folder(i18n.T("Nodes"), d.written.Nodes, func() {
		for _, n := range d.Scene.Nodes {
			x.element("Placemark", d.nodeMark(n))
		}
	})
	folder(i18n.T("Areas and routes"), len(d.Scene.Areas), func() {
		for _, a := range d.Scene.Areas {
			x.element("Placemark", areaMark(a))
		}
	})
	links := d.eachLink()
	folder(i18n.T("Links"), d.written.Links, func() {
		for l := range links {
			x.element("Placemark", d.linkMark(l))
		}
	})
}

func (d *document) nodeMark(n *model.Node) placemark {
	mark := placemark{Name: n.Label(), Description: html.EscapeString(d.describe(n)), Data: extendedData(d.nodeFields(n))}
	if !n.Enabled {
		mark.Style = "#off"
	}
	if n.Position.Set {
		mark.Point = &kmlShape{Extrude: 1, AltitudeMode: aboveGround, Coordinates: raised(n.Position.Value, n.HeightM)}
	}
	return mark
}

func areaMark(a model.Area) placemark {
	mark := placemark{
		Name: a.Name, Description: html.EscapeString(a.Purpose.Label().String()),
		Style: "#" + areaStyle(a.Purpose).name, Data: extendedData(areaFields(a)),
	}
	switch {
	case a.Purpose == model.Route:
		mark.LineString = &kmlShape{Tessellate: 1, Coordinates: tuples(a.Outline)}
	case len(a.Outline) == 1:
		mark.Point = &kmlShape{Coordinates: tuple(a.Outline[0])}
	default:
		mark.Polygon = &kmlPolygon{tuples(closed(a))}
	}
	return mark
}

func tuples(points []orb.Point) string {
	texts := make([]string, len(points))
	for i, p := range points {
		texts[i] = tuple(p)
	}
	return strings.Join(texts, " ")
}

func (d *document) linkMark(l *link.Link) placemark {
	return placemark{
		Name: linkName(l), Description: html.EscapeString(describeLink(l)), Style: "#" + styleOf(l).name, Data: extendedData(linkFields(l)),
		LineString: &kmlShape{AltitudeMode: aboveGround, Coordinates: raised(l.A.At, l.A.HeightM) + " " + raised(l.B.At, l.B.HeightM)},
	}
}

func extendedData(fields []field) markup {
	return markupOf(fields, `<Data name="`, `"><value>`, `</value></Data>`)
}

func tuple(p orb.Point) string {
	return model.FormatNumber(p.Lon()) + "," + model.FormatNumber(p.Lat())
}

func raised(p orb.Point, heightM float64) string { return tuple(p) + "," + model.FormatNumber(heightM) }

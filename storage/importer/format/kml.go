package format

import (
	"encoding/xml"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/i18n"
)

type kmlPlacemark struct {
	Name        string `xml:"name"`
	Description string `xml:"description"`
	Data        []struct {
		Name  string `xml:"name,attr"`
		Value string `xml:"value"`
	} `xml:"ExtendedData>Data"`
	SchemaData []struct {
		Name  string `xml:"name,attr"`
		Value string `xml:",chardata"`
	} `xml:"ExtendedData>SchemaData>SimpleData"`
	kmlGeometry
}

type kmlGeometry struct {
	Points []struct {
		AltitudeMode string `xml:"altitudeMode"`
		Coordinates  string `xml:"coordinates"`
	} `xml:"Point"`
	Polygons []struct {
		Outline string     `xml:"outerBoundaryIs>LinearRing>coordinates"`
		Holes   []struct{} `xml:"innerBoundaryIs"`
	} `xml:"Polygon"`
	Lines []struct {
		Coordinates string `xml:"coordinates"`
	} `xml:"LineString"`
	Tracks []struct {
		Points []string `xml:"coord"` // with spaces between their numbers
	} `xml:"Track"`
	TrackSets []kmlGeometry `xml:"MultiTrack"`
	Parts     []kmlGeometry `xml:"MultiGeometry"`
}

// readKML reads the placemarks of every folder. It follows no network link.
func readKML(decoder *xml.Decoder, text string) (*Batch, error) {
	b := &Batch{Format: "KML", Own: true}
	err := eachElement(decoder, "Placemark", func(mark *kmlPlacemark) bool {
		p := place{fields: &b.fields, label: mark.Name}
		for _, d := range mark.Data {
			p.setProperty(d.Name, d.Value)
		}
		for _, d := range mark.SchemaData {
			p.setProperty(d.Name, d.Value)
		}
		p.setDescription(mark.Description)
		if err := b.readKMLGeometry(&p, mark.kmlGeometry); err != nil {
			b.skip(mark.Name, err)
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

func (b *Batch) readKMLGeometry(p *place, g kmlGeometry) error {
	for _, line := range g.Lines {
		points, err := kmlLine(kmlTuples(line.Coordinates))
		if err != nil {
			return err
		}
		p.lines = append(p.lines, points)
	}
	for _, track := range g.Tracks {
		points, err := kmlLine(slices.Values(track.Points))
		if err != nil {
			return err
		}
		p.lines = append(p.lines, points)
	}
	for _, point := range g.Points {
		at, altitudeM, err := kmlTuple(point.Coordinates)
		if err != nil {
			return err
		}
		// Any other altitude is above sea level, or ignored.
		p.points = append(p.points, at)
		if strings.TrimSpace(point.AltitudeMode) == "relativeToGround" && altitudeM > 0 {
			p.setProperty("height_m", model.FormatNumber(altitudeM))
		}
	}
	for _, polygon := range g.Polygons {
		outline, err := kmlLine(kmlTuples(polygon.Outline))
		if err != nil {
			return err
		}
		p.outlines = append(p.outlines, outline)
		if len(polygon.Holes) > 0 {
			b.noteHoles()
		}
	}
	for _, part := range slices.Concat(g.Parts, g.TrackSets) {
		if err := b.readKMLGeometry(p, part); err != nil {
			return err
		}
	}
	return nil
}

var spacedComma = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s*,\s*`) })

func kmlTuples(coordinates string) iter.Seq[string] {
	return strings.FieldsSeq(spacedComma().ReplaceAllString(coordinates, ","))
}

func kmlLine(tuples iter.Seq[string]) (points []orb.Point, _ error) {
	for tuple := range tuples {
		if strings.TrimSpace(tuple) == "" { // a moment of a track without a fix
			continue
		}
		point, _, err := kmlTuple(tuple)
		if err != nil {
			return nil, err
		}
		points = append(points, point)
	}
	return points, nil
}

// kmlTuple reads longitude, latitude and perhaps altitude.
func kmlTuple(text string) (at orb.Point, altitudeM float64, _ error) {
	numbers, err := Numbers(text)
	if err != nil || len(numbers) < 2 || len(numbers) > 3 {
		return at, 0, i18n.Errorf("its coordinates are not a longitude and a latitude")
	}
	return orb.Point{numbers[0], numbers[1]}, append(numbers, 0)[2], nil
}

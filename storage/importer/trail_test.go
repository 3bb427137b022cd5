package importer

import (
	"fmt"
	"testing"

	"meshplan/model"
)

func TestATrailsWaypointsBecomeNodesOnlyOnRequest(t *testing.T) {
	const (
		hut    = `<wpt lat="42.51" lon="1.5"><name>Hut</name><desc>Open in summer</desc></wpt>`
		mast   = `<wpt lat="42.53" lon="1.5"><extensions><setting xmlns="urn:meshplan:1" key="height_m">9</setting></extensions></wpt>`
		sketch = `<rte><rtept lat="42.5" lon="1.5"/><rtept lat="42.52" lon="1.51"/></rte>`
	)
	var points, coordinates string
	for i := range 11 {
		points += fmt.Sprintf(`<trkpt lat="42.%02d" lon="1.5"/>`, i)
		coordinates += fmt.Sprintf("1.5,42.%02d ", i)
	}
	track := "<trk><trkseg>" + points + "</trkseg></trk>"
	kml := `<kml><Placemark><name>Hut</name><Point><coordinates>1.5,42.51</coordinates></Point></Placemark>
		<Placemark><LineString><coordinates>` + coordinates + `</coordinates></LineString></Placemark></kml>`
	for name, c := range map[string]struct {
		file                string
		options             Options
		nodes, routes, left int
	}{
		"a trail":            {file: "<gpx>" + hut + track + "</gpx>", routes: 1, left: 1},
		"a trail in KML":     {file: kml, routes: 1, left: 1},
		"on request":         {file: "<gpx>" + hut + track + "</gpx>", options: Options{Waypoints: model.Some(true)}, nodes: 1, routes: 1},
		"sites and a sketch": {file: "<gpx>" + hut + sketch + "</gpx>", nodes: 1, routes: 1},
		"only the route":     {file: "<gpx>" + mast + sketch + "</gpx>", options: Options{Waypoints: model.Some(false)}, routes: 1, left: 1},
		"no route":           {file: "<gpx>" + hut + "</gpx>", nodes: 1},
		"one has a setting":  {file: "<gpx>" + hut + mast + track + "</gpx>", nodes: 2, routes: 1},
	} {
		p := mustImport(t, model.NewScene(), c.options, text(c.file))
		if len(p.Scene.Nodes) != c.nodes || p.Routes != c.routes || p.WaypointsLeft != c.left {
			t.Errorf("%s: %d nodes, %d routes, %d points left out", name, len(p.Scene.Nodes), p.Routes, p.WaypointsLeft)
		}
	}
}

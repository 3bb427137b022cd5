package importer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/storage/importer/format"
	"meshplan/storage/sheet"
)

func TestNodeTablesAsPeopleWriteThem(t *testing.T) {
	for _, table := range []string{
		"name,lat,lon,height_m,role\nЁжик 🦔,59.94,30.32,30.48,ROUTER\n",
		"Наши узлы\r\n\r\nИмя;Широта;Долгота;Высота антенны, м;Роль;Хозяин\r\nЁжик 🦔;59,94;30,32;30,48;router;Х\r\n",
		"[Draft] plan\nNode\tCoordinates\tHeight (ft)\tROLE\nЁжик 🦔\t59,94 30,32\t100\tRouter\n",
		"Name|Latitude|Longitude|Height|Role|Notes\nЁжик 🦔|59.94N|30.32E|100 ft|ROUTER|https://meshtastic.org/e/#CgMSAQE\n",
	} {
		n := fresh(t, text(table)).Nodes[0]
		expect(t, n, "name=Ёжик 🦔", "position=59.94, 30.32", "height_m=30.48", "role=ROUTER", "enabled=true", "device=generic")
		if len(n.Assumed) != 0 {
			t.Errorf("assumed %v", n.Assumed)
		}
	}
	n := fresh(t, text("name;lat;lon;altitude\nA;59°56′24″N;5E-05;120\n")).Nodes[0]
	near(t, "latitude", n.Position.Value.Lat(), 59.94, 1e-9)
	near(t, "longitude", n.Position.Value.Lon(), 0.00005, 0)
	if n.HeightM != 2 || !n.IsAssumed("height_m") {
		t.Errorf("an altitude gave the height %v", n.HeightM)
	}
}

func TestOneNameInTwoSpellingsIsOneNode(t *testing.T) {
	scene := fresh(t, text("name,lat,lon\nЁж 2,1,1\nSaved in May\n"), text("name,lat,lon\nЕ\u0308ж\u00a02,1.01,1\n"))
	expect(t, scene.Nodes[0], "name=Ёж 2", "position=1.01, 1")
	if len(scene.Nodes) != 1 {
		t.Errorf("%d nodes", len(scene.Nodes))
	}
}

func TestFavouritesMayBeNamedBeforeTheirRow(t *testing.T) {
	expect(t, fresh(t, text("id,name,favourites\n!1,A,B\n!2,B,\n")).Nodes[0], "favourites=!00000002")
}

func TestABadValueFailsTheUsersOwnTable(t *testing.T) {
	for table, want := range map[string]string{
		"name,lat,lon,Height\nA,1,1,2\n\nB,1,1,tall\n":  "line 4, column Height: \"tall\" is not a length",
		"name,lat,lon\nA,91,1\n":                        "line 2, column lat: latitude 91 is outside",
		"name,lat,lon\nA,59,\n":                         "line 2, column lon",
		"name,lat,lon\nA,NaN,1\n":                       "line 2, column lat",
		"name,lat,lon\nA,59,94,30,32\n":                 "line 2: there are more cells",
		"name,lat,lon,role\nA,1,1,KING\n":               "column role: \"KING\" is not one of",
		"name,lat,lon,id\nA,1,1,!1\nB,1,1,!1\n":         "line 3, column id: the same node number",
		"name,lat,lon,height_m\nA,1,1,42949664\n":       "outside 0 to 3000",
		"name,y,x,role\nA,1,1,ROUTER\n":                 "the columns lat and lon are missing",
		"name,lat,lon,height_m\nA,1.5,1,\"1,200\"\n":    "could be thousands",
		"name,lat,lon\nA,1,(30.4)\n":                    "column lon",
		"name,lat\nA,1\n":                               "the column lon is missing",
		"name,lat,lon\n":                                "no rows",
		"name,lat,lon,channels\nA,1,1,X:not*a*secret\n": "column channels: a channel key is base64",
	} {
		_, err := tryImport(t, model.NewScene(), Options{}, text(table))
		wantError(t, err, want)
	}
}

// writers put nodes, with every setting, into each of the user's own formats.
var writers = map[string]func(n *model.Node, values []format.Value) string{
	"CSV": func(_ *model.Node, values []format.Value) string {
		var header, row []string
		for _, v := range values {
			header, row = append(header, v.Key), append(row, sheet.Text(v.Text))
		}
		var file bytes.Buffer
		_ = sheet.Write(&file, header, [][]string{row})
		return file.String()
	},
	"GeoJSON": func(n *model.Node, values []format.Value) string {
		properties := map[string]string{}
		for _, v := range values {
			properties[v.Key] = v.Text
		}
		encoded, _ := json.Marshal(properties)
		return fmt.Sprintf(`{"type":"Feature","geometry":{"type":"Point","coordinates":[%v,%v]},"properties":%s}`, n.Position.Value[0], n.Position.Value[1], encoded)
	},
	"KML": func(n *model.Node, values []format.Value) string {
		return fmt.Sprintf(`<kml><Placemark><name>%s</name><ExtendedData>%s</ExtendedData><Point><coordinates>%v,%v</coordinates></Point></Placemark></kml>`,
			html.EscapeString(n.Label()), elements(`<Data name="%s"><value>%s</value></Data>`, values), n.Position.Value[0], n.Position.Value[1])
	},
	"GPX": func(n *model.Node, values []format.Value) string {
		return fmt.Sprintf(`<gpx xmlns="http://www.topografix.com/GPX/1/1" xmlns:meshplan="urn:meshplan:1"><wpt lon="%v" lat="%v"><name>%s</name><extensions>%s</extensions></wpt></gpx>`,
			n.Position.Value[0], n.Position.Value[1], html.EscapeString(n.Label()), elements(`<meshplan:setting key="%s">%s</meshplan:setting>`, values))
	},
}

func elements(layout string, values []format.Value) (all string) {
	for _, v := range values {
		all += fmt.Sprintf(layout, v.Key, html.EscapeString(v.Text))
	}
	return all
}

func TestEverySettingComesBackFromEveryOwnFormat(t *testing.T) {
	candidates := map[model.Kind][]string{
		model.TextKind:     {`=HYPERLINK("x")`, "<b>&", "0123", "Ёжик 🦔", "a,\"b\"\nc", "!0badf00d", ""},
		model.SwitchKind:   {"true", "false"},
		model.PositionKind: {"-16.8, -179.9", "51.48, 0.0000001"},
		model.ChannelsKind: {"", "Default; Дача:0xf0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"},
		model.NodesKind:    {"", "!00000005; !00000006"},
		model.PatternKind:  {"", strings.Repeat("1.5 ", 360)},
	}
	rapid.Check(t, func(rt *rapid.T) {
		scene, n := model.NewScene(), model.NewNode(7, "")
		for _, s := range model.NodeSettings.All() {
			texts, listed := candidates[s.Kind]
			if s.Kind == model.ChoiceKind {
				for _, c := range s.Choices(scene) {
					texts = append(texts, c.Value)
				}
			} else if !listed {
				texts = []string{"", "0", "7", "12.125", "-100", "868.1"}
			}
			_ = s.Set(scene, n, rapid.SampledFrom(texts).Draw(rt, s.Key)) // one that it refuses leaves the default
		}
		var values []format.Value
		for _, s := range model.NodeSettings.All() {
			values = append(values, format.Value{Key: s.Key, Text: s.Get(n)})
		}
		for name, write := range writers {
			back := fresh(t, text(write(n, values))).Nodes[0]
			for _, v := range values {
				if got := model.NodeSettings.Find(v.Key).Get(back); got != v.Text {
					rt.Fatalf("%s: %s came back as %q, not %q", name, v.Key, got, v.Text)
				}
			}
		}
	})
}

func TestMarksOfDoubtComeBack(t *testing.T) {
	n := fresh(t, text("name,lat,lon,height_m,role,assumed,uncertainty_m,doubtful\nA,1,1,2,CLIENT,height_m; role,730,true\n")).Nodes[0]
	if !slices.Equal(n.Assumed, []string{"height_m", "role"}) || n.UncertaintyM() != 730 || !n.Doubtful() {
		t.Errorf("%v, %+v", n.Assumed, n.Source)
	}
}

func TestMapFiles(t *testing.T) {
	for _, name := range []string{"garmin.gpx", "yandex.gpx", "yandex.geojson", "google_earth.kml", "google_earth.kmz"} {
		scene := fresh(t, sample(t, name))
		height := "2"
		if strings.HasPrefix(name, "google") {
			height = "30"
		}
		expect(t, scene.Nodes[0], "name=Маяк Север", "height_m="+height, "enabled=true")
		expect(t, scene.Nodes[1], "name=Крыша & Ко", "height_m=2", "position=59.95, 30.4")
	}
	scene := fresh(t,
		text("<?xml version=\"1.0\" encoding=\"windows-1251\"?><gpx><wpt lat=\"1\" lon=\"2\"><name>\xa8\xe6</name></wpt></gpx>"),
		text(`{"type":"FeatureCollection","features":[{"type":"Feature","properties":{"id":"!00000009","name":"Unplaced"},"geometry":null},
			{"type":"Feature","properties":{"id":9,"name":"Foreign","height":"tall"},"geometry":{"type":"Point","coordinates":[30,60,120]}}]}`))
	expect(t, scene.Nodes[0], "name=Ёж")
	expect(t, scene.Nodes[1], "id=!00000009", "position=")
	expect(t, scene.Nodes[2], "name=Foreign", "height_m=2")
}

func TestPolygonsBecomeAreas(t *testing.T) {
	kml := text(`<kml><Placemark><name>Park</name><MultiGeometry><Polygon><outerBoundaryIs><LinearRing>
		<coordinates>30,60,0 31, 60,0
		31,61,0 30,60,0</coordinates></LinearRing></outerBoundaryIs></Polygon></MultiGeometry></Placemark></kml>`)
	geoJSON := text(`{"type":"Feature","properties":{"purpose":"no-go"},"geometry":{"type":"MultiPolygon","coordinates":[[[[1,1],[2,1],[2,2],[1,1]]]]}}`)
	areas := mustImport(t, model.NewScene(), Options{Purpose: model.PermittedArea}, kml, geoJSON, kml).Scene.Areas
	if len(areas) != 2 || areas[0].Name != "Park" || areas[0].Purpose != model.PermittedArea || areas[1].Purpose != model.NoGoArea ||
		len(areas[0].Outline) != 3 || areas[0].Outline[1] != geo.At(60, 31) {
		t.Errorf("%+v", areas)
	}
}

func TestAFloorGivesTheHeightUnlessANewHeightIsGiven(t *testing.T) {
	const first = "Имя;Широта;Долгота;Этаж\nA;1;1;9\n"
	if n := fresh(t, text(first)).Nodes[0]; n.HeightM != 25.5 || n.IsAssumed("height_m") {
		t.Errorf("on the ninth floor: %+v", n)
	}
	expect(t, fresh(t, text("name,lat,lon,height,floor\nA,1,1,30,9\n")).Nodes[0], "height_m=30", "floor=")
	for row, want := range map[string]string{"25.5,2": "height_m=4.5", "40,9": "height_m=40"} {
		expect(t, fresh(t, text(first), text("name,lat,lon,height,floor\nA,1,1,"+row+"\n")).Nodes[0], want)
	}
}

func TestRussianHeadingsOfEveryReleaseAreRead(t *testing.T) {
	for _, headings := range []string{"Номер узла;Включён;Лимит переходов;Фактор SF", "Номер ноды;Включена;Лимит хопов;SF"} {
		n := fresh(t, text("Имя;Широта;Долгота;"+headings+"\nДача;59,94;30,32;!da5ce840;нет;5;9\n")).Nodes[0]
		expect(t, n, "id=!da5ce840", "enabled=false", "hop_limit=5", "spreading_factor=9")
	}
}

// A floor is 3 m high, and an antenna stands 1.5 m above its own.
func TestFloorsAreCountedAsTheirWriterCountsThem(t *testing.T) {
	for _, c := range []struct {
		heading, cells, chosen string
		heightsM               []float64
		note                   string
	}{
		{heading: "floor", cells: "0 1 9", heightsM: []float64{1.5, 4.5, 28.5}, note: "ground floor as 0"},
		{heading: "Floor", cells: "2nd G Ground", heightsM: []float64{7.5, 1.5, 1.5}, note: "ground floor as 0"},
		{heading: "Etage", cells: "1 3.OG", heightsM: []float64{4.5, 10.5}, note: "ground floor as 0"},
		{heading: "Floor", cells: "1 9th", heightsM: []float64{1.5, 25.5}, note: "ground floor as 1"},
		{heading: "Этаж", cells: "0 1 5/9 9-й", heightsM: []float64{1.5, 1.5, 13.5, 25.5}},
		{heading: "Floor", cells: "1 2", chosen: "floor_from_0", heightsM: []float64{4.5, 7.5}},
		{heading: "Floor", cells: "G 2", chosen: "floor", heightsM: []float64{1.5, 4.5}},
	} {
		table := "name,lat,lon," + c.heading + "\n"
		for i, cell := range strings.Fields(c.cells) {
			table += fmt.Sprintf("N%d,50,10,%s\n", i, cell)
		}
		source := text(table)
		if c.chosen != "" {
			source.Choices.Columns = map[string]string{c.heading: c.chosen}
		}
		p := mustImport(t, model.NewScene(), Options{}, source)
		for i, n := range p.Scene.Nodes {
			near(t, c.heading+" "+c.cells, n.HeightM, c.heightsM[i], 0)
		}
		notes := strings.Join(p.Notes, " ")
		if !strings.Contains(notes, c.note) || c.note == "" && strings.Contains(notes, "floor") {
			t.Errorf("%s %s: the notes are %q", c.heading, c.cells, notes)
		}
	}
	for _, cell := range []string{"-1", "B1", "roof", "2.5"} {
		_, err := tryImport(t, model.NewScene(), Options{}, text("name,lat,lon,floor\nA,50,10,"+cell+"\n"))
		wantError(t, err, "is not a floor")
	}
}

package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/storage/importer/format"
)

// reading is a file, the nodes that it must give, and words that the preview must have.
type reading struct {
	file  string
	nodes []string // each as "key=value|key=value"
	says  string
}

func said(p *Preview) string {
	all := strings.Join(p.Notes, "\n")
	for _, e := range p.Entries {
		all += "\n" + e.Detail()
	}
	return all
}

func checkReadings(t *testing.T, readings []reading) {
	t.Helper()
	for _, r := range readings {
		t.Run(strings.SplitN(r.file, "\n", 2)[0], func(t *testing.T) {
			p := mustImport(t, model.NewScene(), Options{}, text(r.file))
			if len(p.Scene.Nodes) != len(r.nodes) || !strings.Contains(said(p), r.says) {
				t.Fatalf("%d nodes, and the preview says: %s", len(p.Scene.Nodes), said(p))
			}
			for i, settings := range r.nodes {
				expect(t, p.Scene.Nodes[i], strings.Split(settings, "|")...)
			}
		})
	}
}

const (
	mill = "name=Mill|position=47.31, 8.52"
	dock = "name=Dock|position=47.29, 8.61"
)

func TestANumberedTableIsNoSplatFile(t *testing.T) {
	three := []string{"name=Маяк|position=59.94, 30.32|height_m=25", "name=Дача|height_m=8", "name=Школа|position=59.87, 30.41"}
	const rows = "1;Маяк;59,94;30,32;25\n2;Дача;60,05;30,11;8\n3;Школа;59,87;30,41;15\n"
	checkReadings(t, []reading{
		{"№;Название;Широта;Долгота;Высота\n" + rows, three, "not used: №"},
		{"Узлы сети\n№ п/п;Объект;Широта, с.ш.;Долгота, в.д.;Высота подвеса, м\n" + rows + "Итого;;;;48\n", three, "totals"},
		{"N;Нода;Широта (WGS84);Долгота (WGS84);Мачта, м\n" + rows, three, ""},
		{"№;Пункт;N;E;Высота антенны (м)\n" + rows, three, "“N” was read as the latitude"},
		{"Nr.;Standort;Breite;Länge;Höhe\n" + rows, three, ""},
		{";Site;Lat;Long;Mast\n" + rows, three, "#1"},
	})
}

func TestAColumnOfIDsIsReadInOneBase(t *testing.T) {
	checkReadings(t, []reading{
		{"Node ID,Lat,Lon\n7c3be1f0,1,1\n43591234,1,2\nda5c0a18,1,3\n", []string{"id=!7c3be1f0", "id=!43591234", "id=!da5c0a18"}, ""},
		{"ID;Имя\n43591234;A\n7C3BE1F0;B\n", []string{"id=!43591234", "id=!7c3be1f0"}, ""},
		{"id,name\n!7c3be1f0,A\n43591234,B\n", []string{"id=!7c3be1f0", "id=!43591234"}, ""},
		{"Node ID (hex),name\n43591234,A\n", []string{"id=!43591234"}, ""},
		{"num,name\n2084299248,A\n43591234,B\n-631445440,C\n", []string{"id=!7c3be1f0", "id=!02992642", "id=!da5ce840"}, ""},
		{"ID,Node ID,name\n1,\"2,084,299,248\",A\n", []string{"id=!7c3be1f0"}, "row numbers"},
		{`[{"node_id":"43591234","name":"A"},{"node_id":"7c3be1f0","name":"B"}]`, []string{"id=!43591234", "id=!7c3be1f0"}, ""},
	})
}

func TestRowNumbersAndSiteCodesAreNotNodeNumbers(t *testing.T) {
	for _, ids := range [][3]string{{"ID", "1", "2"}, {"Node ID", "101", "102"}, {"id", "A1", "B2"}, {"Site ID", "RPT-01", "RPT-02"}, {"ID", "20260001", "20260002"}} {
		north := text(fmt.Sprintf("%s,Name,Lat,Lon\n%s,Chapel,47.31,8.52\n%s,Silo,47.35,8.58\n", ids[0], ids[1], ids[2]))
		south := text(fmt.Sprintf("%s,Name,Lat,Lon\n%s,Farm,46.91,8.12\n%s,School,46.95,8.18\n", ids[0], ids[1], ids[2]))
		p := mustImport(t, fresh(t, north), Options{}, south)
		if len(p.Scene.Nodes) != 4 || !strings.Contains(said(p), "row numbers or codes") {
			t.Errorf("%v: %d nodes; %s", ids, len(p.Scene.Nodes), said(p))
		}
	}
	checkReadings(t, []reading{
		{"ID,Lat,Lon\nRPT-01,47.31,8.52\n", []string{"name=RPT-01"}, ""},
		{`{"Mill":{"lat":47.31,"lon":8.52},"Dock":{"lat":47.29,"lon":8.61}}`, []string{mill, dock}, ""},
	})
}

// withColumn is a table of Mill and Dock with one more column.
func withColumn(heading, first, second string) string {
	return fmt.Sprintf("%s;name;lat;lon\n%s;Mill;47.31;8.52\n%s;Dock;47.29;8.61\n", heading, first, second)
}

func TestAColumnIsTakenOnlyWhenItsMeaningIsClear(t *testing.T) {
	var readings []reading
	for _, c := range [][5]string{
		{"Hops", "0", "2", "hop_limit=", "hop limit"},
		{"Hops Away", "0", "2", "hop_limit=", "Hops Away"},
		{"Хопы", "1", "2", "hop_limit=", "hop limit"},
		{"Power", "0.1", "0.05", "tx_power_dbm=", "watts"},
		{"Мощность", "1", "5", "tx_power_dbm=", "watts"},
		{"TX power", "100", "500", "tx_power_dbm=", "milliwatts"},
		{"Power", "Solar", "Mains", "tx_power_dbm=", "Solar"},
		{"Height", "869", "742", "height_m=2", "sea level"},
		{"Высота, м", "156", "171", "height_m=2", "sea level"},
		{"Height (m)", "1869", "3742", "height_m=2", "sea level"},
		{"Height (m ASL)", "40", "35", "height_m=2", "Height (m ASL)"},
		{"Высота над уровнем моря, м", "40", "35", "height_m=2", "sea level"},
		{"Site height", "40", "35", "height_m=2", "sea level"},
		{"Antenna height", "320", "12", "height_m=320", "sea level"},
		{"Battery", "88%", "41%", "battery_mah=", "capacity"},
		{"Battery", "88", "101", "battery_mah=", "capacity"},
		{"Battery (%)", "88", "41", "battery_mah=", "capacity"},
		{"Аккумулятор", "4,1 V", "3,9 V", "battery_mah=", "capacity"},
		{"Battery", "3000", "6000", "battery_mah=3000", ""},
		{"Antenna", "Alfa fibreglass", "the one from the box", "gain_dbi=", "Alfa"},
		{"Location", "Old mill, roof", "Pier 3", "position=47.31, 8.52", "Location"},
		{"Type", "Rooftop", "Pole", "role=CLIENT", "Rooftop"},
		{"Type", "Router", "Client", "role=ROUTER", ""},
	} {
		readings = append(readings, reading{withColumn(c[0], c[1], c[2]), []string{mill + "|" + c[3], dock}, c[4]})
	}
	checkReadings(t, readings)
}

func TestUnitsInHeadingsAndCells(t *testing.T) {
	var readings []reading
	for _, c := range [][6]string{
		{"Tx Power", "20 dBm", "50 mW", "tx_power_dbm", "20", "16.99"},
		{"Power (W)", "0.1", "1", "tx_power_dbm", "20", "30"},
		{"Мощность, мВт", "100", "25", "tx_power_dbm", "20", "13.98"},
		{"Мощность", "0,5 Вт", "22дБм", "tx_power_dbm", "26.99", "22"},
		{"txPowerW", "0.1", "0.001", "tx_power_dbm", "20", "0.01"},
		{"Power", "22", "+17", "tx_power_dbm", "22", "17"},
		{"Gain", "5.8 dBi", "3 dBd", "gain_dbi", "5.8", "5.15"},
		{"Усиление, дБд", "3", "6 дБи", "gain_dbi", "5.15", "6"},
		{"Antenna (dBi)", "3", "n/a", "gain_dbi", "3", ""},
		{"Mast height in feet", "100", "10 m", "height_m", "30.48", "10"},
		{"Height", "30'", "12 метров", "height_m", "9.144", "12"},
		{"Height (m AGL)", "30", "—", "height_m", "30", "2"},
		{"height_ft", "500", "400", "height_m", "152.4", "121.92"},
		{"Azimuth (deg)", "90°", "270", "azimuth_deg", "90", "270"},
		{"Cable loss", "1.5 dB", "2", "cable_loss_db", "1.5", "2"},
		{"Frequency (kHz)", "869525", "868.1 MHz", "frequency_mhz", "869.525", "868.1"},
	} {
		readings = append(readings, reading{withColumn(c[0], c[1], c[2]), []string{c[3] + "=" + c[4], c[3] + "=" + c[5]}, ""})
	}
	checkReadings(t, readings)
}

func TestAValueSpreadOverSeveralCells(t *testing.T) {
	checkReadings(t, []reading{
		{"Name,Lat,Lon,Height,Power\n,deg,°,ft,W\nMill,47.31,8.52,100,0.1\n", []string{mill + "|height_m=30.48|tx_power_dbm=20"}, ""},
		{"Name,Lat,Lon,Height,Units\nMill,47.31,8.52,100,ft\n", []string{mill + "|height_m=30.48"}, "the unit of"},
		{"Name,Height,Unit,Lat,Lon\nMill,30,ft,47.31,8.52\nDock,9,m,47.29,8.61\n", []string{"height_m=2", dock}, "from row to row"},
		{"Name,Lat D,Lat M,Lat S,Lon D,Lon M,Lon S\nMill,47,30,0,8,15,0\n", []string{"position=47.5, 8.25"}, ""},
		{"Name,Lat,Lon,Hemisphere\nMill,33.42,70.61,SW\n", []string{"position=-33.42, -70.61"}, ""},
		{`[{"name":"Mill","geometry":{"type":"Point","coordinates":[8.52,47.31]}}]`, []string{mill}, "longitude first"},
		{`[{"name":"Mill","latlng":[47.31,8.52]}]`, []string{mill}, "latitude first"},
		{`{"name":"Mill","lat":47.31,"lon":8.52}`, []string{mill}, ""},
		{"Name,Lat,Lon,Role\nMill,47.31,8.52,Gateway\nDock,47.29,8.61,Base\nTotal,94.6,17.13,\n", []string{mill, dock}, "Gateway"},
	})
}

func TestPositionsInEveryNotation(t *testing.T) {
	santiago := geo.At(-33.42, -70.61)
	cleveland, linz := geo.At(41.51, -81.69), geo.At(48.5, 15)
	for file, want := range map[string][2]float64{
		"Name,Lat,N/S,Lon,E/W\nA,33.42,S,70.61,W\n":                                                santiago,
		"Name,Lat,,Lon,\nA,33.42,South,70.61,West\n":                                               santiago,
		"LatRef,LonRef,Lat,Lon\nS,W,33.42,70.61\n":                                                 santiago,
		"Name,Lat,Lat (N/S),Lon,Lon (W/E)\nA,33.42,s,70.61,w\n":                                    santiago,
		"Name,Latitude (°S),Longitude (°W)\nA,33.42,70.61\n":                                       santiago,
		"Имя;Широта, ю.ш.;Долгота, з.д.\nA;33,42;70,61\n":                                          santiago,
		"Имя;Широта;Полушарие;Долгота;Полушарие\nA;33,42;Ю;70,61;З\n":                              santiago,
		"Name,X,Y\nA,-70.61,-33.42\n":                                                              santiago,
		"latitude_i,longitude_i\n-334200000,-706100000\n":                                          santiago,
		"WKT,name\n\"POINT (-70.61 -33.42)\",A\n\"LINESTRING (1 1, 2 2)\",Path\n":                  santiago,
		"geometry\nPOINT Z (-70.61 -33.42 500)\n":                                                  santiago,
		"Coordinates\n-33.42, -70.61\n":                                                            santiago,
		"name,lat,lon\nA,41-30-36N,081-41-24W\n":                                                   cleveland,
		"name,GPS Latitude (DMS),GPS Longitude (DMS)\nA,41:30:36,-81:41:24\n":                      cleveland,
		"Lat Deg,Lat Min,Lat Sec,Lat Dir,Lon Deg,Lon Min,Lon Sec,Lon Dir\n41,30,36,N,81,41,24,W\n": cleveland,
		"name,position\nA,33U 500000 5371876\n":                                                    linz,
		"name,Zone,Easting (m),Northing (m)\nA,33U,500000,5371876\n":                               linz,
		"name;X;Y;UTM zone;Hemisphere\nA;500 000;5 371 876;33;N\n":                                 linz,
		"Callsign,QTH locator\nXX1AAA,JN47gh\n":                                                    geo.At(47.3125, 8.541667),
		"Call,Grid\nXX1AAA,JN47\n":                                                                 geo.At(47.5, 9),
	} {
		p, err := tryImport(t, model.NewScene(), Options{}, text(file))
		if err != nil {
			t.Errorf("%q: %v", file, err)
		} else if nodes := p.Scene.Nodes; len(nodes) != 1 || geo.DistanceM(nodes[0].Position.Value, want) > 1 {
			t.Errorf("%q: %d nodes, the first at %v", file, len(nodes), nodes[0].Position)
		}
	}
	near(t, "a locator's square", fresh(t, text("name,locator\nA,JN47gh\n")).Nodes[0].UncertaintyM(), 6280, 20) // 5′ at 47.3° N
}

func TestATableNeedsNoNameColumn(t *testing.T) {
	bare := text("lat,lon,rxh\n47.31,8.52,10\n47.29,8.61,4\n")
	if p := mustImport(t, fresh(t, bare), Options{}, bare); len(p.Scene.Nodes) != 2 || !strings.Contains(said(p), "rxh") {
		t.Errorf("%d nodes after two imports; %s", len(p.Scene.Nodes), said(p))
	}
	checkReadings(t, []reading{
		{"Callsign,Band,Latitude (DD),Longitude (DD)\nXX1AAA,70cm,47.31,8.52\n", []string{"name=XX1AAA"}, "Band"},
		{"Callsign,Site name,Decimal Latitude,Decimal Longitude\nXX1AAA,Mill,47.31,8.52\n", []string{mill}, "Callsign"},
	})
}

func TestOneUnusablePartLeavesTheRest(t *testing.T) {
	checkReadings(t, []reading{
		{
			"Long Name,Node ID,Hardware,Role,Hops Away,SNR (dB),Latitude,Longitude\nMill,!7c3be1f0,Heltec V3,Router,0,5.2,47.31,8.52\n" +
				"Dock,!da5c0a18,Made Up 9,Client,1,,47.29,8.61\nShed,!da5c0a19,Unset,Client Mute,2,,N/A,N/A\nFar,!da5c0a20,43,99,2,,95,8\n",
			[]string{mill + "|device=heltec-v3|role=ROUTER", dock + "|device=generic", "position=|role=CLIENT_MUTE", "position=|device=heltec-v3"},
			"Made Up 9",
		},
		{"Имя;Широта;Долгота;Плата\nMill;47,31;8,52;самодельная\nShed;н/д;н/д;RAK4631\n", []string{mill, "position="}, "самодельная"},
		{"name,lat,lon,role\nMill,47.31,8.52,Repeater\n", []string{"role=CLIENT"}, "REPEATER is retired"},
		{"name,lat,lon,Роль\nMill,47.31,8.52,router client\nDock,47.29,8.61,роутер\n", []string{"role=CLIENT", "role=ROUTER"}, "ROUTER_CLIENT"},
		{`[{"node_id":"!7c3be1f0","role":4}]`, []string{"role=CLIENT"}, "REPEATER is retired"},
		{"owner: Mill\nchannel_url: https://www.meshtastic.org/d/#CgUYAiIBAQ\nlocation:\n  lat: 47.31\n  lon: 8.52\n", []string{mill}, "link"},
		{"owner: Mill\nchannel_url: https://meshtastic.org/e/#Cg\nlocation:\n  lat: 47.31\n  lon: 8.52\n", []string{mill}, "damaged"},
		{
			`{"type":"Feature","properties":{"name":"Mill","height":869,"hops":0,"doubtful":"perhaps"},"geometry":{"type":"Point","coordinates":[8.52,47.31]}}`,
			[]string{mill + "|height_m=2|hop_limit="}, "not used: height, hops",
		},
	})
	site := Source{Name: "site.qth", data: []byte("Mill\n47.31\n-8.52\n18 m\n")}
	elevation := Source{Name: "site.el", data: []byte("0.0 0.0\n-10 0.5\n0 1.0\n90 0.1\n")}
	p := mustImport(t, model.NewScene(), Options{}, site, elevation)
	expect(t, p.Scene.Nodes[0], "position=47.31, 8.52", "height_m=18")
	if !strings.Contains(said(p), "elevation pattern") {
		t.Error(said(p))
	}
}

func TestJSONLists(t *testing.T) {
	const entry = `{"nodeNum":2084299248,"longName":"Mill","role":2,"latitude":47.31,"longitude":8.52,"colour":"red"}`
	heard := []string{mill + "|id=!7c3be1f0|role=ROUTER|enabled=false"}
	planned := []string{mill + "|height_m=18|enabled=true"}
	checkReadings(t, []reading{
		{`[{"id":"!7c3be1f0","name":"Mill","lat":47.31,"lng":8.52,"height_m":18,"owner":"X"}]`, planned, "owner"},
		{`{"sites":[{"id":1,"Название":"Mill","Широта":"47,31","Долгота":"8,52","Высота":18}]}`, planned, "row numbers"},
		{`[{"label":"Mill","location":{"lat":47.31,"lon":8.52},"antenna":{"height":18}}]`, planned, ""},
		{`[["name","lat","lon","height"],["Mill",47.31,8.52,18]]`, planned, ""},
		{"{\"name\":\"Mill\",\"lat\":47.31,\"lon\":8.52}\n{\"name\":\"Dock\",\"lat\":47.29,\"lon\":8.61}\n", []string{mill, dock}, ""},
		{`[{"node_id":"!7c3be1f0","name":"Mill","role":"ROUTER","latitude_i":473100000,"longitude_i":85200000}]`, heard, ""},
		{`{"success":true,"data":[` + entry + `]}`, heard, "not used: colour"},
		{`{"meta":{"tags":[{"name":"x"}]},"result":{"page":1,"items":[` + entry + `]}}`, heard, ""},
		{`{"data":{"!7c3be1f0":` + entry + `}}`, heard, ""},
		{
			"origin:\n  lat: 47.31\n  lon: 8.52\nseen:\n" + strings.Repeat("  - {from: 0, to: 1, snr: 0.0}\n", 1000) +
				"nodes:\n  0:\n    x: 0\n    y: 0\n    z: 12\n    isRouter: true\n",
			[]string{"height_m=12|role=ROUTER"}, "",
		},
	})
	const database = `{"my_node_num":2084299248,"nodes":[{"num":2084299248},{"num":3663465000,"snr":-4,"hops_away":0},
		{"num":3663465001,"snr":5.5,"hopsAway":0,"via_mqtt":true},{"num":3663465002,"snr":0,"rssi":0,"hopsAway":0}]}`
	if measured := fresh(t, text(database)).Measured; len(measured) != 1 || measured[0].SNRDB != -4 {
		t.Errorf("%+v", measured)
	}
}

func TestLogsAsPeopleKeepThem(t *testing.T) {
	const firmware = "time,from,sender name,sender lat,sender long,rx lat,rx long,rx elevation,rx snr,distance,hop limit,payload,rx rssi\n"
	const row = "09:00:00,2084299248,Mill,47.310000,8.520000,47.320000,8.520000,410,%s,1112,0,\"seq 1\""
	for _, c := range []struct{ file, day, says string }{
		{"date,from,rx lat,rx long,rx snr,rssi,weather\n2026-04-02,2084299248,47.32,8.52,-6.25,-118,rain\n", "2026-04-02", "weather"},
		{"Дата;Время;Отправитель;Широта приёмника;Долгота приёмника;SNR, дБ;RSSI, дБм\n2.04.2026;9:05;7c3be1f0;47,32;8,52;-6,25;-118\n", "2026-04-02", ""},
		{"Timestamp,Sender ID,TX lat,TX lon,Lat,Lon,SNR,RSSI\n2026-04-02T12:00:00Z,!7c3be1f0,47.31,8.52,47.32,8.52,-6.25 dB,-118 dBm\n", "2026-04-02", ""},
		{`{"packets":[{"from":2084299248,"rxSnr":-6.25,"rxRssi":-118,"rxTime":1775131200,"rx":{"lat":47.32,"lon":8.52}},
			{"from":2084299248,"rxSnr":5,"rxRssi":-50,"viaMqtt":true}]}`, "2026-04-02", "MQTT"},
		{firmware + fmt.Sprintf(row+",-118\n"+row+",0\n", "-6.25", "0.00"), "", "no radio received"},
		{firmware + fmt.Sprintf(row+"\n0,"+row+"\n-118,", "0.00", "-6.25"), "", "no radio received"},
	} {
		p := mustImport(t, model.NewScene(), Options{}, text(c.file))
		if len(p.Scene.Measured) != 1 || !strings.Contains(said(p), c.says) || strings.Contains(said(p), "Dates") {
			t.Fatalf("%q: %+v; %s", c.file, p.Scene.Measured, said(p))
		}
		m := p.Scene.Measured[0]
		dated := c.day == "" && m.Time.IsZero() || m.Time.Local().Format("2006-01-02") == c.day
		if m.From != 0x7c3be1f0 || m.SNRDB != -6.25 || m.RSSIDBm.Value != -118 || m.ToAt.Value != geo.At(47.32, 8.52) || !dated {
			t.Errorf("%q: %+v", c.file, m)
		}
	}
}

func TestAnUnreadableRSSIIsReported(t *testing.T) {
	checkReadings(t, []reading{{"from,snr,rssi\n!7c3be1f0,2,(84)\n", []string{"id=!7c3be1f0"}, "RSSI values"}})
}

func TestTheUserCorrectsTheMapping(t *testing.T) {
	source := text("Mill;47,31;8,52;500;0,1\nDock;47,29;8,61;400;1\n")
	_, err := tryImport(t, model.NewScene(), Options{}, source)
	refusal, ok := errors.AsType[*format.TableError](err)
	if !ok || len(refusal.Mapping.Columns) != 5 || !slices.Equal(refusal.Mapping.Columns[1].Cells, []string{"47,31", "47,29"}) {
		t.Fatalf("%v, %+v", err, refusal)
	}
	source.Choices.Columns = map[string]string{"1": "name", "2": "lat", "#3": "lon", "4": "height_ft", "5": "tx_power_w"}
	expect(t, fresh(t, source).Nodes[0], "name=Mill", "position=47.31, 8.52", "height_m=152.4", "tx_power_dbm=20")

	source = text("Kohteet\nNimi,Leveys,Pituus,Height,Role,ID\nMill,47.31,8.52,869,KING,7\n")
	source.Choices.Columns = map[string]string{"nimi": "name", "Leveys": "lat", "Pituus": "lon", "Height": "height_m", "Role": "skip", "ID": "id"}
	expect(t, fresh(t, source).Nodes[0], "name=Mill", "position=47.31, 8.52", "height_m=869", "id=!00000007")

	for _, meaning := range format.Meanings() {
		source := text("a,name,position\n,A,JN47gh\n")
		source.Choices.Columns = map[string]string{"a": meaning.Value}
		var mapping *format.Mapping
		if b, err := source.Read(""); err == nil {
			mapping = b.Mapping
		} else if refusal, ok := errors.AsType[*format.TableError](err); ok {
			mapping = refusal.Mapping
		}
		if got := mapping.Columns[0].Meaning; got != meaning.Value {
			t.Errorf("choosing %s gave %s", meaning.Value, got)
		}
	}
}

func TestThePreviewShowsNoKeys(t *testing.T) {
	b, err := text("name,lat,lon,channels,PSK,Join\nA,1,1,X:0xf0f1f2f3f4f5f6f7f8f9fafbfcfdfeff,f0f1f2,https://meshtastic.org/e/#f0f1f2\n").Read("")
	if err != nil || strings.Contains(fmt.Sprint(b.Mapping), "f0f1") {
		t.Errorf("%+v, %v", b, err)
	}
}

func TestNamesakesFarApartAreTwoNodes(t *testing.T) {
	home := func(file, lat string) Source {
		return Source{Name: file, data: []byte("name,lat,lon\nHome," + lat + ",30.3\n")}
	}
	anna := fresh(t, home("anna.csv", "59.9"))
	for what, c := range map[string]struct {
		scene *model.Scene
		want  int
	}{
		"33 km apart":               {fresh(t, home("anna.csv", "59.9"), home("boris.csv", "60.2")), 2},
		"in two files of one name":  {fresh(t, home("sites.csv", "59.9"), home("sites.csv", "60.2")), 2},
		"110 m apart":               {mustImport(t, anna, Options{}, home("survey.csv", "59.901")).Scene, 1},
		"corrected in its own file": {mustImport(t, anna, Options{}, home("anna.csv", "60.2")).Scene, 1},
		"moved by hand since":       {mustImport(t, edit(t, anna, "Home", "position=61, 30"), Options{}, home("copy.csv", "59.9")).Scene, 1},
	} {
		if len(c.scene.Nodes) != c.want {
			t.Errorf("%s: %d nodes", what, len(c.scene.Nodes))
		}
	}
}

func workbook(tb testing.TB, sheets map[string][][]any) Source {
	book := excelize.NewFile()
	twoPlaces, err := book.NewStyle(&excelize.Style{NumFmt: 2})
	for name, rows := range sheets {
		_, sheetErr := book.NewSheet(name)
		err = errors.Join(err, sheetErr, book.SetColStyle(name, "A:F", twoPlaces))
		for i, row := range rows {
			err = errors.Join(err, book.SetSheetRow(name, fmt.Sprint("B", i+3), &row))
		}
	}
	file, writeErr := book.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		tb.Fatal(err)
	}
	return Source{Name: "sites.xlsx", data: file.Bytes()}
}

func TestWorkbooks(t *testing.T) {
	source := workbook(t, map[string][][]any{
		"Costs": {{"Name", "Device", "Role", "Notes", "Price"}, {"Mill", "rak4631", "ROUTER", "", 40}},
		"Sites": {{"Our mesh"}, {}, {"Name", "Lat", "Lon", "Height (ft)"}, {"Mill", 47.314159, 8.52, 100}},
		"Log":   {{"Date", "Time", "From", "SNR"}, {46114, 0.375, 2084299248, 2.5}},
	})
	p := mustImport(t, model.NewScene(), Options{}, source)
	expect(t, p.Scene.Nodes[0], "position=47.314159, 8.52", "height_m=30.48")
	if !strings.Contains(said(p), "“Sites” was read") {
		t.Error(said(p))
	}
	source.Choices.Sheet = "log"
	if m := fresh(t, source).Measured[0]; m.From != 0x7c3be1f0 || m.Time.Local().Format("2006-01-02 15:04") != "2026-04-02 09:00" {
		t.Errorf("%+v", m)
	}
	source.Choices.Sheet = "Budget"
	_, err := source.Read("")
	wantError(t, err, "the sheets are")
	_, err = tryImport(t, model.NewScene(), Options{}, workbook(t, map[string][][]any{"Sites": {{"lat", "lon"}, {91, 1}}}))
	wantError(t, err, "row 4, column lat")
}

func BenchmarkWorkbook(b *testing.B) {
	rows := [][]any{{"name", "lat", "lon", "height_m"}}
	for i := range 50_000 {
		rows = append(rows, []any{fmt.Sprint("n", i), 59 + float64(i)/1e5, 30.3, 12.5})
	}
	source := workbook(b, map[string][][]any{"Sites": rows})
	for b.Loop() {
		fresh(b, source)
	}
}

func TestEveryAntennaFormatGivesTheSameBeam(t *testing.T) {
	// A beam of 60°, which is 3 dB down at 30° to the right, 12 dB at 60°, and never more than 20 dB. It is sharper on the left.
	lossDB := func(deg int) float64 {
		if deg > 180 {
			return min(24*float64((360-deg)*(360-deg))/3600, 20)
		}
		return min(12*float64(deg*deg)/3600, 20)
	}
	lines := func(line func(deg int) string) (all string) {
		for deg := range 360 {
			all += line(deg) + "\r\n"
		}
		return all
	}
	msi := func(gain string, value func(lossDB float64) float64) string {
		return "NAME Yagi\nGAIN " + gain + "\nHORIZONTAL 360\n" + lines(func(deg int) string { return fmt.Sprint(deg, "\t", value(lossDB(deg))) })
	}
	adf := func(units string, peak float64) string {
		cut := lines(func(i int) string { return fmt.Sprintf("%d,%.2f,", i-179, peak-lossDB((i+181)%360)) })
		return "REVNUM:,TIA/EIA-804-B\nGUNITS:," + units + "\nMDGAIN:,9\nPATCUT:,V\nNUPOIN:,2\n0,0\n90,-40\n" +
			"PATCUT:,H\nPOLARI:,V/H\nNUPOIN:,2\n0,-30\n90,-30\nPATCUT:,H\nPOLARI:,V/V\nNUPOIN:,360\nFSTLST:,-179,180\n" + cut + "ENDFIL:,EOF\n"
	}
	ant := lines(func(deg int) string { return fmt.Sprintf("%.2f", -lossDB(deg)) })
	scene := fresh(t, text("name,lat,lon\nA,47.31,8.52\n"))
	for what, c := range map[string][2]string{
		"MSI losses":              {msi("9 dBi", func(loss float64) float64 { return loss }), "9"},
		"MSI gains":               {msi("9 dBi", func(loss float64) float64 { return -loss }), "9"},
		"MSI absolute":            {msi("9 dBi", func(loss float64) float64 { return 9 - loss }), "9"},
		"MSI absolute, above 0":   {msi("21.85", func(loss float64) float64 { return 24 - loss }), "24"},
		"ADF":                     {adf("DBI/DBR", 0), "9"},
		"ADF absolute, in dBd":    {adf("DBD/DBD", 9), "11.15"},
		"ANT":                     {ant + strings.Repeat("-40\n", 360), ""},
		"ANT with decimal commas": {strings.ReplaceAll(ant, ".", ","), ""},
	} {
		n := mustImport(t, scene, Options{ToNodes: model.IDs(scene.Nodes)}, text(c[0])).Scene.Nodes[0]
		expect(t, n, "gain_dbi="+c[1])
		for deg, want := range map[int]float64{0: 0, 30: 3, 60: 12, 180: 20, 330: 6} {
			near(t, fmt.Sprint(what, " at ", deg), n.Antenna.Pattern[deg], want, 0.01)
		}
	}
}

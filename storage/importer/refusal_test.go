package importer

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/storage/importer/format"
)

// archive returns a zip with one empty file that claims this size.
func archive(t *testing.T, name string, claimedBytes uint64) string {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	if _, err := w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: claimedBytes}); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range [][2]string{
		{"", "it is empty"},
		{"Dear all,\nhello.\n", "not recognised"},
		{"<!DOCTYPE html><html><body>Sign in</body></html>", "web page"},
		{"\x89PNG\r\n\x1a\n\x00\x00", "image/png"},
		{"SQLite format 3\x00", "open it instead"},
		{"name,lat,lon\n\xa8\xe6,1,1\n", "encoding"},
		{`{"nodes":[{"node_id":"!1"},`, "cut short"},
		{"{\n\"nodes\": oops}", "line 2"},
		{`[{"name":"A"},]`, "damaged at line 1"},
		{`{"error":"busy"}`, "no list of nodes"},
		{`{"nodes":[]}`, "empty"},
		{"<gpx>\n<wpt lat=\"1\" lon=\"1\"><name>A</wpt>", "line 2"},
		{`<!DOCTYPE gpx [<!ENTITY a "b">]><gpx><wpt lat="1" lon="1"><name>&a;</name></wpt></gpx>`, "XML is damaged"},
		{`{"type":"Point","coordinates":[3374000,8386000]}`, "outside"},
		{"https://meshtastic.org/d/#CgUYAyIBAQ", "1.x"},
		{"https://meshtastic.org/v/#CgUYAyIBAQ", "contact"},
		{"owner: A\nconfig:\n  security: *hunter2\n", "YAML is damaged"},
		{"GAIN 8\nHORIZONTAL 360\n0 0\n1 0\n", "cut short"},
		{archive(t, "xl/workbook.xml", 0), "damaged"},
		{archive(t, "xl/workbook.xml", 1<<40), "limit of 128 MB"},
		{archive(t, "content.xml", 1<<40), "limit of 128 MB"},
		{archive(t, "sites.csv", 0), "unpack it"},
		{"\xd0\xcf\x11\xe0\xa1\xb1", "save it as .xlsx"},
		{`<kml><Document><NetworkLink><Link><href>club.kml</href></Link></NetworkLink></Document></kml>`, "only a network link"},
		{`<kml><GroundOverlay><name>Cover</name></GroundOverlay></kml>`, "only a picture"},
		{`<kml><Document/></kml>`, "nothing on it"},
		{`<gpx><trk><trkseg><trkpt lat="1" lon="1"/></trkseg></trk></gpx>`, "at least two different points"},
		{"0.0 0.0\n-10 0.5\n0 1.0\n90 0.1\n", "elevation pattern"},
		{strings.Repeat("-1.5\n", 200), "360 or 720 lines"},
		{"GUNITS:,DBI/DBR\nMDGAIN:,10\nPATCUT:,V\nNUPOIN:,2\n0,0\n90,-20\n", "no horizontal pattern"},
		{"channel_url: https://meshtastic.org/d/#CgUYAiIBAQ\n", "1.x"},
		{"Lat,Lon,RSSI,SNR\n47.32,8.52,-101,4\n", "does not name the sender"},
		{"Время;Широта;Долгота;RSSI\n09:00;47,32;8,52;-101\n", "does not name the sender"},
		{"from,rx lat,rx lon,rssi\n!7c3be1f0,47.32,8.52,-101\n", "without their SNR"},
		{"from,lat,lon,snr\n!7c3be1f0,47.32,8.52,4\n", "could be the receiver's"},
		{"name,x,y\nMill,500000,5371876\n", "for UTM, add a column"},
		{"name,easting,northing\nMill,500000,5371876\n", "utm_zone is missing"},
		{"name,lat,lon\nMill,5371876,500000\n", "is outside"},
		{"name,lat,NS,lon\nMill,-33.4,N,70.6\n", "not the hemisphere"},
		{"lat,lon,lat,lon\n1,2,3,4\n", "both mean lat"},
		{"№;Что;Где\n1;Маяк;там\n2;Дача;тут\n3;Школа;здесь\n", "none of these is known to hold a position"},
		{"№;Что\n1;Маяк\n2;Дача\n3;Школа\n", "none of these is known to hold a position"},
		{archive(t, "doc.kml", 1<<40), "limit of 128 MB"},
		{"name,lat,lon\n" + strings.Repeat(",", 2<<20), "line is longer"},
		{"name,favourites\nA," + strings.Repeat("!1;", 1e4), "value is longer"},
		{strings.Repeat("[", 1e6), "nested deeper"},
		{"<kml><Placemark>" + strings.Repeat("<MultiGeometry>", 1e4), "nested deeper"},
		{"Nodes in mesh: " + strings.Repeat(`{"user":`, 1e4), "nested deeper"},
		{"[" + strings.Repeat(`{"num":1},`, model.MaxNodes) + `{"num":1}]`, "more entries than the limit"},
	} {
		_, err := tryImport(t, model.NewScene(), Options{}, text(c[0]))
		wantError(t, err, c[1])
		if err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%v repeats a secret", err)
		}
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.json")
	if err := os.WriteFile(path, nil, 0o600); err != nil || os.Truncate(path, format.MaxBytes+1) != nil {
		t.Fatal(err)
	}
	_, err := Loader{}.Load(t.Context(), path)
	wantError(t, err, "huge.json: it is larger than the limit")
}

// FuzzImport holds every reader to one promise: whatever comes in, the scene stays valid.
func FuzzImport(f *testing.F) {
	files, err := os.ReadDir(samples)
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range files {
		f.Add(sample(f, file.Name()).data, false)
		f.Add(sample(f, file.Name()).data, true)
	}
	f.Add([]byte("name;lat;lon;role;favourites\nA;59,9;30,3;ROUTER;A\n"), false)
	f.Add([]byte("ID;X;Y;zone;Power (W)\n7c3be1f0;500000;5371876;33U;1\n"), false)
	f.Add([]byte(`{"data":[{"from":1,"snr":2,"rx":{"lat":1.5,"lon":2.5},"time":1790000000}]}`), false)
	f.Add([]byte("GUNITS:,DBD/LIN\nMDGAIN:,10\nPATCUT:,H\nNUPOIN:,2\n0,1\n90,0.1\n"), true)
	f.Add([]byte(strings.Repeat("-1\n", 360)), true)
	start := fresh(f, sample(f, "garmin.gpx"))
	f.Fuzz(func(t *testing.T, data []byte, toNode bool) {
		options := Options{Origin: model.Some(geo.At(60, 30))}
		if toNode {
			options.ToNodes = []model.NodeID{start.Nodes[0].ID}
		}
		_, _ = format.ReadTrack(data) // only that it returns
		p, err := tryImport(t, start, options, Source{data: data})
		if err != nil {
			return
		}
		if _, err := model.NewScene().Add(p.Scene.Nodes...); err != nil {
			t.Error(err)
		}
		for _, n := range p.Scene.Nodes {
			for _, s := range model.NodeSettings.All() {
				if err := s.Set(p.Scene, new(model.Node), s.Get(n)); err != nil {
					t.Error(err)
				}
			}
		}
		for _, m := range p.Scene.Measured {
			if !(m.SNRDB >= -32 && m.SNRDB <= 32) || geo.Check(m.FromAt.Value) != nil || geo.Check(m.ToAt.Value) != nil {
				t.Errorf("%+v", m)
			}
		}
	})
}

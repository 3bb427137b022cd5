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
		{`{"error":"busy"}`, "no list of nodes"},
		{`{"nodes":[]}`, "empty"},
		{"<gpx>\n<wpt lat=\"1\" lon=\"1\"><name>A</wpt>", "line 2"},
		{`<!DOCTYPE gpx [<!ENTITY a "b">]><gpx><wpt lat="1" lon="1"><name>&a;</name></wpt></gpx>`, "XML is damaged"},
		{`{"type":"Point","coordinates":[3374000,8386000]}`, "outside"},
		{"https://meshtastic.org/d/#CgUYAyIBAQ", "1.x"},
		{"https://meshtastic.org/v/#CgUYAyIBAQ", "contact"},
		{"owner: A\nconfig:\n  security: *hunter2\n", "YAML is damaged"},
		{"GAIN 8\nHORIZONTAL 360\n0 0\n1 0\n", "cut short"},
		{archive(t, "xl/workbook.xml", 0), "save the sheet as CSV"},
		{archive(t, "doc.kml", 1<<40), "limit of 128 MB"},
		{"name,lat,lon\n" + strings.Repeat(",", 2<<20), "line is longer"},
		{"name,favourites\nA," + strings.Repeat("!1;", 1e4), "value is longer"},
		{strings.Repeat("[", 1e6), "nested deeper"},
		{"<kml><Placemark>" + strings.Repeat("<MultiGeometry>", 1e4), "nested deeper"},
		{"Nodes in mesh: " + strings.Repeat(`{"user":`, 1e4), "nested deeper"},
		{"[" + strings.Repeat(`{"num":1},`, model.MaxNodes) + `{"num":1}]`, "more entries than the limit"},
	} {
		_, err := tryImport(t, model.NewScene(), Options{}, text(c[0]))
		if wantError(t, err, c[1]); err != nil && strings.Contains(err.Error(), "hunter2") {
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

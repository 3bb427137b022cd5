package exports

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/uitest"
	"meshplan/model/demo"
)

func TestFileMenuWritesEachKind(t *testing.T) {
	w := uitest.Open(t, demo.Scene(), Install)
	w.Picture() // the map learns its size from its first frame
	saveAs := func(name, start string) {
		t.Helper()
		path := filepath.Join(t.TempDir(), name)
		w.Settle()
		w.Window.Canvas().Focused().(*kit.Entry).SetText(path)
		w.Tap("Save")
		w.Settle()
		if content, err := os.ReadFile(path); err != nil || !strings.HasPrefix(string(content), start) {
			t.Errorf("%s starts with %.20q: %v", name, content, err)
		}
	}
	w.Settle()
	for _, c := range [][3]string{
		{"Export nodes…", "nodes.csv", "\ufeffname,lat,lon"}, {"Export the table of links…", "links.csv", "\ufeffa,b,"},
		{"Export nodes and links…", "mesh.kmz", "PK"}, {"Export nodes and links…", "mesh.gpx", "<?xml"}, {"Save the map as PNG…", "map.png", "\x89PNG"},
	} {
		w.Command(c[0])
		saveAs(c[1], c[2])
	}
	w.Command("Field report…")
	w.Fill("Site sheets, at most", "1")
	w.Fill("Link profiles, at most", "1")
	w.Tap("Save as PDF…")
	saveAs("report.pdf", "%PDF")
}

func TestAnExportIsNamedAfterTheScenesFile(t *testing.T) {
	w := uitest.Open(t, demo.Scene(), Install)
	save := w.Doc.BeginSave(filepath.Join(t.TempDir(), "two valleys.meshplan"))
	if err := save.Write(); err != nil {
		t.Fatal(err)
	}
	w.Doc.FinishSave(save)
	w.Command("Export nodes…")
	w.Settle()
	if name := w.Window.Canvas().Focused().(*kit.Entry).Text; name != "two-valleys-nodes" {
		t.Errorf("the name offered is %q", name)
	}
}

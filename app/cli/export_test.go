package cli

import (
	"image/png"
	"os"
	"testing"

	"meshplan/model/demo"
)

func TestExport(t *testing.T) {
	sh := newShell(t)
	scene := sh.save(demo.Scene())
	var usable linkListing
	sh.json(&usable, "links", scene)
	for _, c := range []struct {
		args         []string
		nodes, links int
	}{
		{[]string{"nodes.csv"}, 15, 0}, {[]string{"links.csv", "--links"}, 0, len(usable.Links)},
		{[]string{"all.KMZ"}, 15, len(usable.Links)}, {[]string{"nodes.gpx", "--no-links"}, 15, 0},
	} {
		var got exported
		sh.json(&got, append([]string{"export", scene, sh.path(c.args[0])}, c.args[1:]...)...)
		if got.Nodes != c.nodes || got.Links != c.links {
			t.Errorf("%v wrote %+v", c.args, got)
		}
	}
	sh.ok("export", scene, sh.path("map.png"), "--width", "800", "--height", "400")
	file, err := os.Open(sh.path("map.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if size, err := png.DecodeConfig(file); err != nil || size.Width != 800 || size.Height != 400 {
		t.Errorf("the map is %+v, %v", size, err)
	}
	sh.fails(".geojson", "export", scene, sh.path("x.xlsx"))
	sh.fails("report command", "export", scene, sh.path("x.pdf"))
	sh.fails("either", "export", scene, sh.path("x.csv"), "--links", "--no-links")
}

package cli

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/vectormap"
	"meshplan/model/vectormap/vectortest"
	"meshplan/storage/fetch/fetchtest"
	"meshplan/storage/refdata"
	"meshplan/storage/tiles/tiletest"
)

func readFile(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// serveMapAndCover serves a town on a map and trees as land cover, both at 51.48° N 0.03° E.
func serveMapAndCover(t *testing.T) (host string) {
	town := vectortest.Tile(vectortest.Feature{
		Layer: "landuse", Tags: map[string]string{"kind": "residential"},
		Shape: vectormap.Area, Parts: [][]int{{0, 0, 4096, 0, 4096, 4096, 0, 4096}},
	})
	tiles, middle := map[maptile.Tile][]byte{}, maptile.At(geo.At(51.48, 0.03), 14)
	for i := range uint32(9) {
		tiles[maptile.New(middle.X-1+i%3, middle.Y-1+i/3, 14)] = town
	}
	server := fetchtest.Serve(t)
	server.Put("ESA_WorldCover_10m_2021_v200_N51E000_Map.tif", readFile(t, "../../storage/elevation/testdata/cover-trees.tif"))
	t.Setenv("MESHPLAN_MAP_URL", server.Put("planet.pmtiles", tiletest.PMTiles(tiles)))
	t.Setenv("MESHPLAN_COVER_URL", server.URL)
	return strings.TrimPrefix(server.URL, "http://")
}

func TestAPackedSceneLooksAndCalculatesTheSameWithAnEmptyFolder(t *testing.T) {
	sh := newShell(t)
	scene := sh.path("andorra.meshplan")
	sh.ok("new", scene, "--region", "EU_868")
	sh.ok("add", scene, "Ordino", "--at", "42.556,1.533")
	sh.ok("add", scene, "Massana", "--at", "42.544,1.516")
	sh.ok("terrain", "add", refdata.Path(t, "terrain/srtm/N42E001.hgt.zip"))
	uncovered := sh.ok("link", scene, "Ordino", "Massana", "--json").stdout
	sh.ok("terrain", "add", refdata.Path(t, "landcover/andorra-from-osm.tif"))
	results := func() (links string, picture []byte) {
		sh.ok("export", scene, sh.path("map.png"), "--force")
		return sh.ok("link", scene, "Ordino", "Massana", "--json").stdout, readFile(t, sh.path("map.png"))
	}
	sh.ok("basemap", "add", refdata.Path(t, "maps/andorra-protomaps-style.pmtiles"))
	links, picture := results()
	if links == uncovered {
		t.Fatal("land cover does not change the link")
	}
	sh.ok("pack", scene)
	for _, dataDir := range []string{os.Getenv("MESHPLAN_DATA"), t.TempDir()} {
		t.Setenv("MESHPLAN_DATA", dataDir)
		packedLinks, packedPicture := results()
		if packedLinks != links || !bytes.Equal(packedPicture, picture) {
			t.Errorf("the same picture: %v; the link before:\n%s\nand packed:\n%s", bytes.Equal(packedPicture, picture), links, packedLinks)
		}
	}
}

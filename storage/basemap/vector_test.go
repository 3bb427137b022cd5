package basemap

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/vectormap"
	"meshplan/model/vectormap/vectortest"
	"meshplan/storage/refdata"
	"meshplan/storage/tiles/tiletest"
)

func TestVectorMapsOfEverySchemaServeTogether(t *testing.T) {
	l := Library{DataDir: t.TempDir()}
	paths, _ := filepath.Glob(filepath.Join(refdata.Path(t, "maps"), "*tiles"))
	for _, path := range slices.Concat(paths, paths) {
		entry, err := l.AddFile(t.Context(), path, "", nil)
		if err != nil || entry.Damage != nil || !entry.Vector || !strings.Contains(entry.Attribution, "OpenStreetMap") {
			t.Errorf("%s: %+v, %v", path, entry, err)
		}
	}
	maps, problems := l.Vectors()
	if len(maps) != 9 || problems != nil {
		t.Fatalf("%d maps, %v", len(maps), problems)
	}
	var names []string
	for _, m := range maps {
		tile, err := vectormap.Read(m, maptile.At(geo.At(42.5069, 1.5212), 14))
		if err != nil {
			t.Error(err)
		}
		if tile != nil && len(tile.Of(vectormap.Building)) > 0 {
			names = append(names, m.About().Name)
		}
	}
	slices.Sort(names)
	if want := []string{"andorra-openmaptiles", "andorra-protomaps-style", "andorra-shortbread"}; !slices.Equal(names, want) {
		t.Errorf("Andorra la Vella has buildings in %q", names)
	}
}

func roadTile(layer, key string) []byte {
	return vectortest.Tile(vectortest.Feature{
		Layer: layer, Tags: map[string]string{key: "highway"}, Shape: vectormap.Line, Parts: [][]int{{0, 0, 9, 9}},
	})
}

func change(t *testing.T, path, statement string) string {
	db, err := sql.Open("sqlite3", path)
	if err == nil {
		_, err = db.Exec(statement)
	}
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestVectorMapsThatAreRefused(t *testing.T) {
	sound := roadTile("roads", "kind")
	of := func(data []byte) string { return tiletest.MBTiles(t, "", map[maptile.Tile][]byte{{}: data}) }
	archive := func(edit func([]byte) []byte) string {
		path := filepath.Join(t.TempDir(), "map.pmtiles")
		if err := os.WriteFile(path, edit(tiletest.PMTiles(map[maptile.Tile][]byte{{}: sound})), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	const tileTypeAt = 99
	for _, c := range []struct{ cause, path string }{
		{"the layers (parcels) are not those of", of(roadTile("parcels", "kind"))},
		{"too old a Protomaps map", of(roadTile("roads", "pmap:kind"))},
		{"tile 0/0/0: it is damaged", of(sound[:len(sound)-3])},
		{"larger than 16 MB", of(append(sound, make([]byte, 16<<20)...))},
		{"MapLibre Tiles", change(t, of(sound), `INSERT INTO metadata VALUES ('format', 'mlt')`)},
		{"MapLibre Tiles", archive(func(file []byte) []byte { return slices.Replace(file, tileTypeAt, tileTypeAt+1, 6) })},
		{"cut short", archive(func(file []byte) []byte { return file[:len(file)-1] })},
	} {
		l := Library{DataDir: t.TempDir()}
		_, err := l.AddFile(t.Context(), c.path, "", nil)
		tiletest.WantError(t, err, c.cause)
		if len(l.List()) != 1 {
			t.Errorf("%s: the library holds %+v", c.cause, l.List())
		}
	}
}

func TestOneDamagedTileDoesNotRefuseAMap(t *testing.T) {
	sound := roadTile("roads", "kind")
	path := tiletest.MBTiles(t, "", map[maptile.Tile][]byte{{}: sound, {Z: 1}: sound[:9]})
	entry, err := Library{DataDir: t.TempDir()}.AddFile(t.Context(), path, "", nil)
	if err != nil {
		t.Fatal(err)
	}
	tiletest.WantError(t, entry.Damage, "tile 1/0/0: it is damaged")
}

func TestALargeFileIsLinkedAndNotCopied(t *testing.T) {
	l := Library{DataDir: t.TempDir()}
	path := filepath.Join(l.DataDir, "country.pmtiles")
	content := tiletest.PMTiles(map[maptile.Tile][]byte{{}: roadTile("roads", "kind")})
	if err := errors.Join(os.WriteFile(path, content, 0o600), os.Truncate(path, linkFromBytes)); err != nil {
		t.Fatal(err)
	}
	entry, err := l.AddFile(t.Context(), path, "", nil)
	original, _ := os.Stat(path)
	stored, _ := os.Stat(entry.Path)
	if err != nil || !os.SameFile(original, stored) {
		t.Fatalf("%+v, %v", entry, err)
	}
	err = l.Remove(entry.Name)
	if _, statErr := os.Stat(path); errors.Join(err, statErr) != nil {
		t.Errorf("removing the map: %v; the original: %v", err, statErr)
	}
}

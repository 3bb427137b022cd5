package elevation

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/storage/refdata"
)

// countryFolder is a data folder with 42 SRTM tiles, which fill one map tile of zoom 6.
func countryFolder(b *testing.B) string {
	dataDir, tile, source := b.TempDir(), must(os.ReadFile(refdata.Path(b, "terrain/srtm/N44W072.hgt"))), b.TempDir()
	for i := range 42 {
		must(0, os.WriteFile(filepath.Join(source, fmt.Sprintf("N%02dE%03d.hgt", 47+i/7, 11+i%7)), tile, 0o600))
	}
	must(must(Open(dataDir)).Add(b.Context(), []string{source}, nil))
	return dataDir
}

// BenchmarkFirstUse opens the store anew each time, as a command or a new window does.
func BenchmarkFirstUse(b *testing.B) {
	dataDir, at := countryFolder(b), geo.At(50, 14)
	for name, use := range map[string]func(*terrain.Map){
		"open":    func(*terrain.Map) {},
		"height":  func(m *terrain.Map) { m.HeightM(at) },
		"zoom 6":  func(m *terrain.Map) { m.Tile(maptile.At(at, 6), 256, 2) },
		"zoom 9":  func(m *terrain.Map) { m.Tile(maptile.At(at, 9), 256, 2) },
		"zoom 12": func(m *terrain.Map) { m.Tile(maptile.At(at, 12), 256, 2) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				use(must(must(Open(dataDir)).Map(nil)))
			}
		})
	}
}

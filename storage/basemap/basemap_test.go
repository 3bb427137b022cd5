package basemap

import (
	"errors"
	"image/color"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/paulmach/orb/maptile"

	"meshplan/storage/refdata"
	"meshplan/storage/tiles"
	"meshplan/storage/tiles/tiletest"
)

var paper, water = color.RGBA{242, 239, 233, 255}, color.RGBA{170, 211, 223, 255}

func open(t *testing.T, l Library, name string, online bool) Source {
	t.Helper()
	source, err := l.Open(name, online)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func wantColour(t *testing.T, source Source, tile maptile.Tile, want color.RGBA) {
	t.Helper()
	picture, err := source.Tile(t.Context(), tile, 256)
	if err != nil {
		t.Errorf("tile %s: %v", tiles.Name(tile), err)
	} else if got := picture.RGBAAt(100, 100); got != want {
		t.Errorf("tile %s is %v, want %v", tiles.Name(tile), got, want)
	}
}

func TestFileIsAddedEnlargedAndRemoved(t *testing.T) {
	l, tile := Library{DataDir: t.TempDir()}, maptile.New(2, 1, 3)
	path := tiletest.MBTiles(t, "Survey", map[maptile.Tile][]byte{tile: tiletest.PNG(func(x, y int) color.RGBA {
		if x >= 128 && y < 128 {
			return water
		}
		return paper
	})})
	for range 2 {
		if _, err := l.AddFile(t.Context(), path, "../Town", nil); err != nil {
			t.Fatal(err)
		}
	}
	_, err := l.AddFile(t.Context(), tiletest.MBTiles(t, "", map[maptile.Tile][]byte{tile: tiletest.Plain(250, 0, 0)}), "town", nil)
	tiletest.WantError(t, err, "already called")

	source := open(t, l, "Town", false)
	wantColour(t, source, tile, paper)
	wantColour(t, source, maptile.New(5, 2, 4), water)
	wantColour(t, source, maptile.New(4, 3, 4), paper)
	wantColour(t, source, maptile.New(2<<6+50, 1<<6+10, 9), water)
	if _, err := source.Tile(t.Context(), maptile.New(0, 0, 3), 256); !errors.Is(err, ErrNoTile) || source.Attribution() != "© Survey" {
		t.Errorf("%v, %q", err, source.Attribution())
	}
	if err := l.Remove("Town"); err != nil || len(l.List()) != 1 {
		t.Errorf("%v, leaving %+v", err, l.List())
	}
}

func TestPublishedFiles(t *testing.T) {
	l := Library{DataDir: t.TempDir()}
	for name, cause := range map[string]string{
		"basemap/world_cities.mbtiles": "the layers (cities) are not", "basemap/vector_fixture_1.pmtiles": "schema is unknown",
		"terrain/terrarium/near-badschandau-z10-11.pmtiles": "as terrain", "terrain/srtm/N44W072.hgt": "neither",
	} {
		_, err := l.AddFile(t.Context(), refdata.Path(t, name), "", nil)
		tiletest.WantError(t, err, cause)
	}
	for _, name := range []string{"geography-class-png.mbtiles", "stamen_toner_z3.pmtiles"} {
		if _, err := l.AddFile(t.Context(), refdata.Path(t, "basemap/"+name), "", nil); err != nil {
			t.Fatal(err)
		}
	}
	toner := open(t, l, "stamen_toner_z3", false)
	wantColour(t, toner, maptile.New(0, 4, 3), color.RGBA{0, 0, 0, 255})        // the Pacific
	wantColour(t, toner, maptile.New(25, 7, 5), color.RGBA{255, 255, 255, 255}) // Siberia
	if _, err := open(t, l, "geography-class-png", false).Tile(t.Context(), maptile.New(1, 0, 1), 512); err != nil || len(l.List()) != 3 {
		t.Errorf("%v, %+v", err, l.List())
	}
}

func TestViewedTilesAreKeptAndNothingElseIsFetched(t *testing.T) {
	var down atomic.Bool
	mock := tiletest.Serve(t, func(w http.ResponseWriter, r *http.Request, _ maptile.Tile) {
		if !strings.HasPrefix(r.UserAgent(), "Meshplan/") || r.Header.Get("Cache-Control") != "" || down.Load() {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		tiletest.Reply(w, http.StatusOK, tiletest.Plain(water.R, water.G, water.B))
	})
	l, tile := Library{t.TempDir(), mock.Address}, maptile.New(3, 0, 12)
	if _, err := open(t, l, OpenStreetMap, false).Tile(t.Context(), tile, 256); !errors.Is(err, ErrNoTile) || mock.Requests.Load() != 0 {
		t.Fatalf("offline: %v after %d requests", err, mock.Requests.Load())
	}
	var group sync.WaitGroup
	source := open(t, l, OpenStreetMap, true)
	for x := range uint32(8) {
		group.Go(func() { wantColour(t, source, maptile.New(x, 0, 12), water) })
	}
	group.Wait()
	wantColour(t, open(t, l, OpenStreetMap, true), tile, water)
	wantColour(t, open(t, l, OpenStreetMap, false), tile.Children()[0], water)
	if mock.Requests.Load() != 8 || mock.Busiest.Load() > 2 || source.Attribution() != "© OpenStreetMap contributors" {
		t.Errorf("%d requests, %d at once, for 8 tiles of %q", mock.Requests.Load(), mock.Busiest.Load(), source.Attribution())
	}

	// After a week the server is asked again, and if it refuses the old tile still serves.
	cache := tiles.Dir(l.List()[0].cache)
	file, err := cache.Stat(tile)
	if err := errors.Join(err, os.Chtimes(file.Path, time.Time{}, time.Now().Add(-8*24*time.Hour))); err != nil {
		t.Fatal(err)
	}
	down.Store(true)
	wantColour(t, source, tile, water)
	if mock.Requests.Load() != 9 {
		t.Errorf("%d requests", mock.Requests.Load())
	}
	trim(cache, 7*file.Bytes)
	if _, err := cache.Stat(tile); !errors.Is(err, ErrNoTile) || len(cache.Files()) != 7 {
		t.Errorf("trimming left %d tiles, and the oldest: %v", len(cache.Files()), err)
	}
	if err := l.Remove(OpenStreetMap); err != nil || l.List()[0].Bytes != 0 {
		t.Errorf("%v, %+v", err, l.List())
	}
}

func TestBadAnswersAreNotShownOrKept(t *testing.T) {
	for cause, status := range map[string]int{"HTTP 403": 403, "web page": 200} {
		mock := tiletest.Serve(t, func(w http.ResponseWriter, _ *http.Request, _ maptile.Tile) {
			tiletest.Reply(w, status, map[int][]byte{403: tiletest.Plain(255, 255, 0), 200: []byte("<html>Log in</html>")}[status])
		})
		l := Library{DataDir: t.TempDir()}
		if _, err := l.AddAddress("Topo", Web{Address: mock.Address}); err != nil {
			t.Fatal(err)
		}
		source := open(t, l, "topo", true)
		for x := range uint32(3) {
			_, err := source.Tile(t.Context(), maptile.New(x, 0, 5), 256)
			tiletest.WantError(t, err, cause)
		}
		if l.List()[1].Bytes != 0 || mock.Requests.Load() != 1 {
			t.Errorf("%s: %+v after %d requests", cause, l.List()[1], mock.Requests.Load())
		}
	}
}

func TestAnExpiredTileIsAskedForOnlyIfItHasChanged(t *testing.T) {
	var sent atomic.Int64
	mock := tiletest.Serve(t, func(w http.ResponseWriter, r *http.Request, _ maptile.Tile) {
		if _, err := http.ParseTime(r.Header.Get("If-Modified-Since")); err == nil {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		sent.Add(1)
		tiletest.Reply(w, http.StatusOK, tiletest.Plain(water.R, water.G, water.B))
	})
	l, tile := Library{DataDir: t.TempDir(), OpenStreetMapAddress: mock.Address}, maptile.New(3, 0, 12)
	source := open(t, l, OpenStreetMap, true)
	wantColour(t, source, tile, water)
	file, err := tiles.Dir(l.List()[0].cache).Stat(tile)
	if err := errors.Join(err, os.Chtimes(file.Path, time.Time{}, time.Now().Add(-8*24*time.Hour))); err != nil {
		t.Fatal(err)
	}
	wantColour(t, source, tile, water)
	wantColour(t, source, tile, water) // now good for another week
	wantColour(t, source, maptile.New(4, 0, 12), water)
	if sent.Load() != 2 || mock.Requests.Load() != 3 {
		t.Errorf("%d tiles sent for %d requests, want 2 for 3", sent.Load(), mock.Requests.Load())
	}
}

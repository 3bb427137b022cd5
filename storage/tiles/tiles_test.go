package tiles

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image/color"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/paulmach/orb/maptile"
	"pgregory.net/rapid"

	"meshplan/storage/refdata"
	"meshplan/storage/tiles/tiletest"
)

func TestHilbertIDsMatchTheSpecification(t *testing.T) {
	for id, tile := range map[uint64]maptile.Tile{
		0: {}, 1: {Z: 1}, 2: {Z: 1, Y: 1}, 3: {Z: 1, X: 1, Y: 1}, 4: {Z: 1, X: 1}, 5: {Z: 2}, 19078479: {Z: 12, X: 3423, Y: 1763},
	} {
		if got := hilbertID(tile); got != id {
			t.Errorf("%s has id %d, want %d", Name(tile), got, id)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.Uint64Max(1<<48).Draw(t, "id")
		if tile, err := hilbertTile(id); err != nil || hilbertID(tile) != id {
			t.Errorf("id %d is tile %v, %v", id, tile, err)
		}
	})
}

// pmtilesFile has a root directory and a leaf directory, both as lists of varints.
func pmtilesFile(t *testing.T, root, leaf []byte, data string) Set {
	header := pmHeader{Magic: [7]byte([]byte("PMTiles")), Version: 3, IndexCompression: 1, TileCompression: 1, TileType: 2}
	header.Root = pmSection{127, uint64(len(root))}
	header.Leaves = pmSection{127 + header.Root.Length, uint64(len(leaf))}
	header.Tiles = pmSection{header.Leaves.Offset + header.Leaves.Length, uint64(len(data))}
	head, err := binary.Append(nil, binary.LittleEndian, header)
	path := filepath.Join(t.TempDir(), "made.pmtiles")
	if err := errors.Join(err, os.WriteFile(path, slices.Concat(head, root, leaf, []byte(data)), 0o600)); err != nil {
		t.Fatal(err)
	}
	set, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestPMTilesLeavesAndRuns(t *testing.T) {
	// Ids 1 and 2 share "aa", and id 4 is "bbb".
	set := pmtilesFile(t, []byte{1, 1, 0, 9, 1}, []byte{2, 1, 3, 2, 1, 2, 3, 1, 0}, "aabbb")
	var got []string
	for tile, listErr := range set.All() {
		data, err := set.Read(tile)
		if err := errors.Join(err, listErr); err != nil {
			t.Fatal(err)
		}
		got = append(got, Name(tile)+" "+string(data))
	}
	if want := []string{"1/0/0 aa", "1/0/1 aa", "1/1/0 bbb"}; !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
	for _, absent := range []maptile.Tile{{}, {Z: 1, X: 1, Y: 1}, {Z: 5}} {
		if _, err := set.Read(absent); !errors.Is(err, ErrNoTile) {
			t.Errorf("%s: %v", Name(absent), err)
		}
	}
}

func TestPMTilesDirectoryThatHoldsItself(t *testing.T) {
	loop := []byte{1, 0, 0, 5, 1}
	set := pmtilesFile(t, loop, loop, "")
	_, err := set.Read(maptile.Tile{})
	tiletest.WantError(t, err, "index")
	_, err = Survey(set)
	tiletest.WantError(t, err, "index")
}

func TestSurveyOfPublishedFiles(t *testing.T) {
	for name, want := range map[string]string{
		"terrain/terrarium": "elevation", "terrain/terrarium/near-badschandau-z10-11.pmtiles": "elevation",
		"basemap/geography-class-png.mbtiles": "map", "basemap/stamen_toner_z3.pmtiles": "map",
		"basemap/world_cities.mbtiles": "vector", "basemap/vector_fixture_1.pmtiles": "vector",
	} {
		set, err := Open(refdata.Path(t, name))
		elevation := false
		if err == nil {
			elevation, err = Survey(set)
		}
		if errors.Is(err, ErrVector) != (want == "vector") || (err == nil) == (want == "vector") || elevation != (want == "elevation") {
			t.Errorf("%s: elevation %v, %v; want %s", name, elevation, err, want)
		}
	}
}

func TestOtherPicturesAreNotTerrarium(t *testing.T) {
	for cause, data := range map[string][]byte{
		"picture of a map":  tiletest.Plain(170, 211, 223),
		"relief in colours": tiletest.PNG(func(x, y int) color.RGBA { return color.RGBA{uint8(130 + x/16), uint8(170 - y/16), 110, 255} }),
		"Terrain-RGB":       tiletest.Plain(1, 140, 20),
		"not Terrarium":     tiletest.PNG(func(x, y int) color.RGBA { return color.RGBA{uint8(110 + x*y%23), 120, 90, 255} }),
	} {
		picture, err := Decode(data)
		if err == nil {
			_, err = Terrarium(picture, maptile.New(0, 0, 12))
		}
		tiletest.WantError(t, err, cause)
	}
}

func TestMBTilesUnderAnAwkwardName(t *testing.T) {
	tile, path := maptile.New(2, 1, 3), filepath.Join(t.TempDir(), "карта #1 100%.mbtiles")
	if err := os.Rename(tiletest.MBTiles(t, "Someone", map[maptile.Tile][]byte{tile: []byte("data")}), path); err != nil {
		t.Fatal(err)
	}
	set, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if data, err := set.Read(tile); string(data) != "data" || set.Info().Attribution != "© Someone" {
		t.Errorf("%q, %v, %+v", data, err, set.Info())
	}
}

func quickServer(t *testing.T, address string) *Server {
	server, err := NewServer(address + "?key=SECRET")
	if err != nil {
		t.Fatal(err)
	}
	server.FirstRetry, server.Tries = time.Millisecond, 3
	return server
}

func TestFetchRetriesWhatMayPass(t *testing.T) {
	var mock *tiletest.Server
	mock = tiletest.Serve(t, func(w http.ResponseWriter, r *http.Request, _ maptile.Tile) {
		switch mock.Requests.Load() {
		case 1:
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		case 2:
			w.Header().Set("Content-Length", "1000") // and the connection breaks
			tiletest.Reply(w, http.StatusOK, []byte("half"))
		default:
			tiletest.Reply(w, http.StatusOK, []byte(r.UserAgent()))
		}
	})
	if data, err := quickServer(t, mock.Address).Fetch(t.Context(), maptile.Tile{}); !bytes.HasPrefix(data, []byte("Meshplan/")) {
		t.Errorf("%q, %v", data, err)
	}
}

func TestFetchExplainsFailures(t *testing.T) {
	for status, want := range map[int]struct {
		cause    string
		requests int64
	}{403: {"refused the request (HTTP 403)", 1}, 404: {"no such tile", 1}, 503: {"HTTP 503", 3}, 0: {"too long", -1}} {
		mock := tiletest.Serve(t, func(w http.ResponseWriter, r *http.Request, _ maptile.Tile) {
			if status == 0 {
				<-r.Context().Done()
				return
			}
			tiletest.Reply(w, status, tiletest.Plain(128, 0, 0))
		})
		server := quickServer(t, mock.Address)
		if status == 0 {
			server.Timeout = 20 * time.Millisecond
		}
		_, err := server.Fetch(t.Context(), maptile.Tile{})
		tiletest.WantError(t, err, want.cause)
		if strings.Contains(err.Error(), "SECRET") {
			t.Errorf("the key is in %q", err)
		}
		if got := mock.Requests.Load(); want.requests > 0 && got != want.requests {
			t.Errorf("HTTP %d was asked %d times, want %d", status, got, want.requests)
		}
	}
}

func TestFetchStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	mock := tiletest.Serve(t, func(_ http.ResponseWriter, r *http.Request, _ maptile.Tile) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := quickServer(t, mock.Address).Fetch(ctx, maptile.Tile{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestAddresses(t *testing.T) {
	for address, cause := range map[string]string{"file:///{z}/{x}/{y}": "http://", "example.org/{z}/{x}/{y}": "http://", "https://example.org/tiles": "{z}"} {
		_, err := NewServer(address)
		tiletest.WantError(t, err, cause)
	}
	server, err := NewServer(" https://{s}.example.org/{z}/{x}/{-y}{r}.png ")
	if err != nil || server.url(maptile.New(2, 1, 3)) != "https://a.example.org/3/2/6.png" {
		t.Errorf("%+v, %v", server, err)
	}
}

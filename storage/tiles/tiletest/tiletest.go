// Package tiletest makes tiles, tile files and loopback tile servers for tests.
package tiletest

import (
	"bytes"
	"database/sql"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync/atomic"
	"testing"

	_ "github.com/mattn/go-sqlite3" // the driver
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"
)

// PNG encodes a tile of 256 pixels.
func PNG(colourAt func(x, y int) color.RGBA) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		picture.SetRGBA(i%256, i/256, colourAt(i%256, i/256))
	}
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture) // a bytes.Buffer cannot fail
	return file.Bytes()
}

// Plain is a tile of one colour.
func Plain(r, g, b uint8) []byte {
	return PNG(func(int, int) color.RGBA { return color.RGBA{r, g, b, 255} })
}

// Terrarium encodes the heights at the centres of a tile's pixels.
func Terrarium(tile maptile.Tile, heightM func(orb.Point) float64) []byte {
	var centres [256]orb.Point // of the diagonal; a pixel is a tile of eight zoom levels more
	for i := range uint32(256) {
		centres[i] = maptile.New(tile.X*256+i, tile.Y*256+i, tile.Z+8).Bound().Center()
	}
	return PNG(func(x, y int) color.RGBA {
		code := int(math.Round((heightM(orb.Point{centres[x].Lon(), centres[y].Lat()}) + 32768) * 256))
		return color.RGBA{uint8(code >> 16), uint8(code >> 8), uint8(code), 255}
	})
}

// MBTiles writes a file and returns its path.
func MBTiles(tb testing.TB, name string, tiles map[maptile.Tile][]byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "tiles.mbtiles")
	db, err := sql.Open("sqlite3", path)
	if err != nil {
		tb.Fatal(err)
	}
	defer db.Close()
	run := func(statement string, args ...any) {
		if _, err := db.Exec(statement, args...); err != nil {
			tb.Fatal(err)
		}
	}
	run(`CREATE TABLE metadata (name, value); CREATE TABLE tiles (zoom_level, tile_column, tile_row, tile_data)`)
	run(`INSERT INTO metadata VALUES ('attribution', ?)`, `<a href="https://example.org">&copy; `+name+`</a>`)
	for tile, data := range tiles {
		run(`INSERT INTO tiles VALUES (?, ?, ?, ?)`, tile.Z, tile.X, 1<<tile.Z-1-tile.Y, data)
	}
	return path
}

// Server is a tile server on the loopback interface.
type Server struct {
	Address  string // with {z}, {x} and {y}
	Requests atomic.Int64
	Busiest  atomic.Int64 // the most requests in progress at once
}

// Serve starts a server that lasts as long as the test.
func Serve(tb testing.TB, answer func(w http.ResponseWriter, r *http.Request, tile maptile.Tile)) *Server {
	var s Server
	var busy atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.Requests.Add(1)
		defer busy.Add(-1)
		for now, most := busy.Add(1), s.Busiest.Load(); now > most && !s.Busiest.CompareAndSwap(most, now); {
			most = s.Busiest.Load()
		}
		var tile maptile.Tile
		if _, err := fmt.Sscanf(r.URL.Path, "/%d/%d/%d.png", &tile.Z, &tile.X, &tile.Y); err != nil || !tile.Valid() {
			tb.Errorf("a request for %s, which is no tile", r.URL.Path)
		}
		answer(w, r, tile)
	}))
	tb.Cleanup(server.Close)
	s.Address = server.URL + "/{z}/{x}/{y}.png"
	return &s
}

// ServeGround starts a server of Terrarium tiles.
func ServeGround(tb testing.TB, heightM func(orb.Point) float64) *Server {
	return Serve(tb, func(w http.ResponseWriter, _ *http.Request, tile maptile.Tile) {
		Reply(w, http.StatusOK, Terrarium(tile, heightM))
	})
}

// Reply sends an answer.
func Reply(w http.ResponseWriter, status int, body []byte) {
	w.WriteHeader(status)
	_, _ = w.Write(body) // the client may have given up
}

// WantError fails the test unless an error mentions a cause.
func WantError(tb testing.TB, err error, cause string) {
	tb.Helper()
	if err == nil || !bytes.Contains([]byte(err.Error()), []byte(cause)) {
		tb.Errorf("error %v, want one that says %q", err, cause)
	}
}

// Package tiles reads Web Mercator tiles from folders, MBTiles and PMTiles files and web servers.
// Nothing in it holds a file open between calls, so there is nothing to close and a file in use
// can be deleted on any system.
package tiles

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"
	"golang.org/x/net/html"

	"meshplan/model/i18n"
	"meshplan/storage/safefile"
)

// Limits on what is read.
const (
	MaxZoom      = 24
	maxTileBytes = 16 << 20
)

// ErrNoTile means that a set or a server has no such tile.
var ErrNoTile = i18n.Errorf("there is no such tile")

// ErrNotTiles means that a file is neither MBTiles nor PMTiles.
var ErrNotTiles = i18n.Errorf("it is neither an MBTiles nor a PMTiles file")

var errMapLibre = i18n.Errorf("its tiles are MapLibre Tiles (MLT), which cannot be read; get the same map as Mapbox Vector Tiles (MVT)")

// Format is how a set of tiles is stored.
type Format string

// The formats.
const (
	Folder  Format = "folder"
	MBTiles Format = "MBTiles"
	PMTiles Format = "PMTiles"
)

// Info is what a set says about itself.
type Info struct {
	Format           Format
	Vector           bool   // the tiles are Mapbox Vector Tiles, not pictures
	Attribution      string // plain text
	MinZoom, MaxZoom int
	Bound            orb.Bound // zero if not stated

	metadata    []byte // of PMTiles, as JSON
	compression uint8  // of the tiles in PMTiles
}

// Set is tiles on this computer. It is safe for concurrent use.
type Set interface {
	Info() Info
	// Read returns a tile, or ErrNoTile. A vector tile may still be gzipped.
	Read(tile maptile.Tile) ([]byte, error)
	// Has reports whether there is a tile, without reading it.
	Has(tile maptile.Tile) bool
	// All lists the tiles. An error ends the list.
	All() iter.Seq2[maptile.Tile, error]
}

// Open opens a folder of Z/X/Y files, or an MBTiles or PMTiles file, which it tells by content.
func Open(path string) (Set, error) {
	if IsFolder(path) {
		return Dir(path), nil
	}
	head, err := Head(path)
	switch {
	case err != nil:
		return nil, err
	case IsArchive(head):
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		return OpenArchive(safefile.At(path), info.Size())
	case bytes.HasPrefix(head, []byte("SQLite format 3")):
		return openMBTiles(path, head)
	default:
		return nil, ErrNotTiles
	}
}

// Head returns the first bytes of a file, enough to tell its format.
func Head(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, i18n.Errorf("it is not a regular file") // a pipe would block for ever
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, 32))
}

// readAtMost reads to the end, unless that is more than a limit.
func readAtMost(r io.Reader, limitBytes int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limitBytes+1))
	if int64(len(data)) > limitBytes {
		return nil, errTooLarge
	}
	return data, err
}

var errTooLarge = i18n.Errorf("a tile or its index is larger than 16 MB")

func damaged(cause error) error {
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		return ErrTruncated
	}
	return i18n.Errorf("the tile file is damaged (%v)", cause)
}

// ErrTruncated means that a file ends too early.
var ErrTruncated = i18n.Errorf("the file is cut short; copy or download it again")

// plainText drops the markup of an attribution.
func plainText(markup string) string {
	var text strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		if token := tokens.Token(); token.Type == html.TextToken {
			text.WriteString(token.Data)
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// tileAt checks numbers that came from a file.
func tileAt(zoom, x, y int64) (maptile.Tile, bool) {
	if zoom < 0 || zoom > MaxZoom || x < 0 || y < 0 || x >= 1<<zoom || y >= 1<<zoom {
		return maptile.Tile{}, false
	}
	return maptile.New(uint32(x), uint32(y), maptile.Zoom(zoom)), true
}

package tiles

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb/maptile"

	"meshplan/storage/fetch"
	"meshplan/storage/tiles/tiletest"
)

func TestAnExtractHoldsExactlyItsTiles(t *testing.T) {
	random, all := rand.New(rand.NewPCG(1, 2)), make([]byte, 4096)
	for i := range all {
		all[i] = byte(random.Uint32())
	}
	for _, count := range []int{1, 300, 12_000} { // the last needs leaf directories
		e := Extract{Of: Info{Attribution: "© Someone"}, Tiles: map[maptile.Tile]fetch.Span{}, From: bytes.NewReader(all)}
		for range count {
			tile := maptile.New(random.Uint32N(1<<14), random.Uint32N(1<<13), 14)
			e.Tiles[tile] = fetch.Span{Offset: random.Int64N(2000), Length: 1 + random.Int64N(20)}
		}
		var file bytes.Buffer
		writeErr := e.Write(&file)
		archive, err := OpenArchive(bytes.NewReader(file.Bytes()), int64(file.Len()))
		if err := errors.Join(writeErr, err); err != nil {
			t.Fatal(err)
		}
		listed := 0
		for tile, listErr := range archive.All() {
			span := e.Tiles[tile]
			if data, err := archive.Read(tile); !bytes.Equal(data, all[span.Offset:][:span.Length]) || errors.Join(err, listErr) != nil {
				t.Fatalf("tile %s is %x, %v", Name(tile), data, err)
			}
			listed++
		}
		h := archive.header
		if listed != len(e.Tiles) || archive.Info().Attribution != "© Someone" || h.Metadata.Offset > ArchiveHeadBytes {
			t.Errorf("%d of %d tiles, under the header %+v", listed, len(e.Tiles), h)
		}
	}
}

func FuzzArchive(f *testing.F) {
	f.Add(tiletest.PMTiles(map[maptile.Tile][]byte{{}: []byte("world"), {Z: 2, X: 1}: []byte("part")}))
	f.Fuzz(func(t *testing.T, file []byte) {
		archive, err := OpenArchive(bytes.NewReader(file), int64(len(file)))
		if err != nil {
			return
		}
		sample, _ := Sample(archive)
		for _, tile := range append(sample, maptile.Tile{}) {
			span, err := archive.Locate(tile)
			if err == nil && (span.Offset < 0 || span.Offset+span.Length > int64(len(file))) {
				t.Errorf("tile %s lies at %+v in %d bytes", Name(tile), span, len(file))
			}
			if data, _ := archive.Read(tile); len(data) > maxTileBytes {
				t.Errorf("tile %s has %d bytes", Name(tile), len(data))
			}
		}
	})
}

// Package vectortest makes small vector maps for tests.
package vectortest

import (
	"maps"
	"slices"

	"github.com/paulmach/orb/maptile"
	"google.golang.org/protobuf/encoding/protowire"

	"meshplan/model/vectormap"
)

// Feature is a layer with one feature in it.
type Feature struct {
	Layer string
	Tags  map[string]string
	Shape vectormap.Shape
	// Parts are x, y, x, y and so on, from 0 to 4096.
	Parts [][]int
}

// Tile encodes features.
func Tile(features ...Feature) (tile []byte) {
	for _, f := range features {
		var geometry []uint64
		for x, y, i := 0, 0, 0; i < len(f.Parts); i++ {
			const moveOnce, lineOnce = 9, 10
			command := uint64(moveOnce)
			for p := range slices.Chunk(f.Parts[i], 2) {
				dx, dy := protowire.EncodeZigZag(int64(p[0]-x)), protowire.EncodeZigZag(int64(p[1]-y))
				geometry = append(geometry, command, dx, dy)
				x, y, command = p[0], p[1], lineOnce
			}
		}
		tile = append(tile, f.Encode(geometry...)...)
	}
	return tile
}

// Encode makes a tile of the feature, with these words for its geometry.
func (f Feature) Encode(geometry ...uint64) []byte {
	layer := field(nil, 1, []byte(f.Layer))
	var tags, words []byte
	for i, key := range slices.Sorted(maps.Keys(f.Tags)) {
		layer = field(field(layer, 3, []byte(key)), 4, field(nil, 1, []byte(f.Tags[key])))
		tags = append(tags, byte(i), byte(i))
	}
	for _, word := range geometry {
		words = protowire.AppendVarint(words, word)
	}
	feature := append(protowire.AppendTag(field(nil, 2, tags), 3, protowire.VarintType), byte(f.Shape))
	return field(nil, 3, field(layer, 2, field(feature, 4, words)))
}

func field(message []byte, number protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), value)
}

// Map is a vectormap.Source in memory.
type Map map[maptile.Tile][]byte

// About gives the zoom of the finest tile.
func (m Map) About() vectormap.About {
	about := vectormap.About{Name: "test", Credit: "© Test"}
	for id := range m {
		about.LastZoom = max(about.LastZoom, id.Z)
	}
	return about
}

// Read returns a tile, or nil.
func (m Map) Read(id maptile.Tile) ([]byte, error) { return m[id], nil }

package tiletest

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/paulmach/orb/maptile"
)

// PMTiles returns an uncompressed file of vector tiles that claims the whole world. It follows the
// specification apart from the program's own writer, and has a leaf directory for every 64 tiles.
func PMTiles(tiles map[maptile.Tile][]byte) []byte {
	byID, lastZoom := map[uint64][]byte{}, maptile.Zoom(0)
	for tile, data := range tiles {
		byID[tileID(tile)], lastZoom = data, max(lastZoom, tile.Z)
	}
	var root directory
	var leaves, contents []byte
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(byID)), 64) {
		var leaf directory
		for _, id := range ids {
			contents = leaf.add(id, 1, contents, byID[id])
		}
		leaves = root.add(ids[0], 0, leaves, leaf.encode())
	}
	sections := [][]byte{root.encode(), []byte(`{"attribution":"© OpenStreetMap"}`), leaves, contents}
	file, at := []byte("PMTiles\x03"), uint64(127)
	for _, section := range sections {
		file = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(file, at), uint64(len(section)))
		at += uint64(len(section))
	}
	file = append(file, make([]byte, 24)...)           // counts
	file = append(file, 1, 1, 1, 1, 0, byte(lastZoom)) // clustered, plain index, plain tiles, vector
	file, _ = binary.Append(file, binary.LittleEndian, []int32{-180e7, -85e7, 180e7, 85e7})
	return slices.Concat(file, make([]byte, 9), slices.Concat(sections...))
}

type directory struct {
	count, lastID               uint64
	ids, runs, lengths, offsets []byte
}

// add lists some data, and appends it to its section.
func (d *directory) add(id, run uint64, section, data []byte) []byte {
	d.ids, d.runs = binary.AppendUvarint(d.ids, id-d.lastID), binary.AppendUvarint(d.runs, run)
	d.lengths = binary.AppendUvarint(d.lengths, uint64(len(data)))
	d.offsets = binary.AppendUvarint(d.offsets, uint64(len(section))+1)
	d.count, d.lastID = d.count+1, id
	return append(section, data...)
}

func (d *directory) encode() []byte {
	return slices.Concat(binary.AppendUvarint(nil, d.count), d.ids, d.runs, d.lengths, d.offsets)
}

func tileID(tile maptile.Tile) uint64 {
	side := uint64(1) << tile.Z
	id, x, y := (side*side-1)/3, uint64(tile.X), uint64(tile.Y)
	for half := side / 2; half > 0; half /= 2 {
		east, south := min(x&half, 1), min(y&half, 1)
		id += half * half * (3*east ^ south)
		if south == 0 && east == 1 {
			x, y = side-1-x, side-1-y
		}
		if south == 0 {
			x, y = y, x
		}
	}
	return id
}

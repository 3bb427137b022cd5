package landcover

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"meshplan/model/terrain"
)

// rulesVersion names the cached blocks. Raise it when the same map or file would give other cover.
const rulesVersion = 1

// Cache is a folder of blocks of cover, or empty for none. It is written without the cost of syncing,
// since a file that a crash has cut short fails its checksum and is simply made again.
//
// A file has two cells to a byte, and then its CRC-32. To unpack a compressed one would take longer than
// all else that a coverage map does with it.
type Cache string

// CacheIn returns the cache of a data folder.
func CacheIn(dataDir string) Cache { return Cache(filepath.Join(dataDir, "cache", "cover")) }

func (c Cache) path(key string) string {
	if c == "" {
		return ""
	}
	digest := sha256.Sum256([]byte(key))
	name := fmt.Sprintf("%x", digest[:16])
	return filepath.Join(string(c), name[:1], name)
}

// halves pairs each cell of the first half with one of the second. They overlap if the number is odd.
func halves(cells []terrain.Cover) (first, second []terrain.Cover) {
	return cells[:(len(cells)+1)/2], cells[len(cells)/2:]
}

const cellBits = 4

// covers takes a code that means nothing as unknown.
var covers = [1 << cellBits]terrain.Cover{terrain.UnknownCover, terrain.Bare, terrain.Trees, terrain.Built, terrain.Water}

func load(path string, cells []terrain.Cover) (ok bool) {
	first, second := halves(cells)
	data, err := os.ReadFile(path)
	if err != nil || len(data) != len(first)+crc32.Size {
		return false
	}
	pairs, checksum := data[:len(first)], data[len(first):]
	if crc32.ChecksumIEEE(pairs) != binary.LittleEndian.Uint32(checksum) {
		return false
	}
	for i, pair := range pairs {
		first[i], second[i] = covers[pair&(1<<cellBits-1)], covers[pair>>cellBits]
	}
	return true
}

// save ignores failure: in a read-only folder the cover is only slower.
func save(path string, cells []terrain.Cover) {
	if path == "" || os.MkdirAll(filepath.Dir(path), 0o755) != nil {
		return
	}
	first, second := halves(cells)
	pairs := make([]byte, len(first), len(first)+crc32.Size)
	for i := range pairs {
		pairs[i] = byte(first[i] | second[i]<<cellBits)
	}
	_ = os.WriteFile(path, binary.LittleEndian.AppendUint32(pairs, crc32.ChecksumIEEE(pairs)), 0o644)
}

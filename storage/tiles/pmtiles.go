package tiles

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"io"
	"iter"
	"os"
	"sort"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
)

// pmHeader is the first 127 bytes of a PMTiles version 3 file.
type pmHeader struct {
	Magic                             [7]byte
	Version                           uint8
	Root, Metadata, Leaves, Tiles     pmSection
	_                                 [3]uint64 // counts
	_                                 uint8     // clustered
	IndexCompression, TileCompression uint8
	TileType, MinZoom, MaxZoom        uint8
	West, South, East, North          int32 // 1e-7 degrees
	_                                 [9]byte
}

type pmSection struct{ Offset, Length uint64 }

// pmEntry is a run of tiles with the same content or, with a run of zero, a further directory.
type pmEntry struct {
	id, run uint64
	pmSection
}

const pmMaxDepth = 4

var errPMIndex = damaged(i18n.Errorf("its index makes no sense"))

type pmtiles struct {
	path        string
	header      pmHeader
	info        Info
	directories *lru.Cache[pmSection, []pmEntry]
}

func openPMTiles(path string) (*pmtiles, error) {
	p := &pmtiles{path: path}
	p.directories, _ = lru.New[pmSection, []pmEntry](16) // fails only for a size below one
	if err := p.readHeader(); err != nil {
		return nil, err
	}
	h := p.header
	p.info = Info{Format: PMTiles, MinZoom: int(h.MinZoom), MaxZoom: int(h.MaxZoom), Bound: orb.Bound{
		Min: orb.Point{float64(h.West) / 1e7, float64(h.South) / 1e7},
		Max: orb.Point{float64(h.East) / 1e7, float64(h.North) / 1e7},
	}}
	var metadata struct{ Attribution string }
	if text, err := p.read(h.Metadata, h.IndexCompression); err == nil && json.Unmarshal(text, &metadata) == nil {
		p.info.Attribution = plainText(metadata.Attribution)
	}
	return p, nil
}

func (p *pmtiles) readHeader() error {
	const vectorTiles, otherVectorTiles = 1, 6
	file, err := os.Open(p.path)
	if err != nil {
		return err
	}
	defer file.Close()
	h := &p.header
	if err := binary.Read(file, binary.LittleEndian, h); err != nil {
		return damaged(err)
	}
	if h.Version != 3 {
		return i18n.Errorf("it is PMTiles version %d; only version 3 can be read", h.Version)
	}
	if h.TileType == vectorTiles || h.TileType == otherVectorTiles {
		return ErrVector
	}
	size, err := file.Seek(0, io.SeekEnd)
	for _, s := range []pmSection{h.Root, h.Metadata, h.Leaves, h.Tiles} {
		if s.Length > uint64(size) || s.Offset > uint64(size)-s.Length {
			return ErrTruncated
		}
	}
	return err
}

func (p *pmtiles) read(s pmSection, compression uint8) ([]byte, error) {
	const unstated, none, gzipped, zstandard = 0, 1, 2, 4
	if s.Length > maxTileBytes {
		return nil, errTooLarge
	}
	file, err := os.Open(p.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, s.Length)
	if _, err := file.ReadAt(data, int64(s.Offset)); err != nil {
		return nil, damaged(err)
	}
	var unpacked io.ReadCloser
	switch compression {
	case unstated, none:
		return data, nil
	case gzipped:
		unpacked, err = gzip.NewReader(bytes.NewReader(data))
	case zstandard:
		unpacked, err = Zstandard(bytes.NewReader(data))
	default:
		return nil, i18n.Errorf("this PMTiles file uses Brotli; only gzip and Zstandard can be read")
	}
	if err == nil {
		defer unpacked.Close()
		data, err = readAtMost(unpacked, maxTileBytes)
	}
	if err != nil {
		return nil, damaged(err)
	}
	return data, nil
}

func (p *pmtiles) directory(s pmSection) ([]pmEntry, error) {
	if entries, ok := p.directories.Get(s); ok {
		return entries, nil
	}
	data, err := p.read(s, p.header.IndexCompression)
	if err != nil {
		return nil, err
	}
	entries, ok := parseDirectory(data)
	if !ok {
		return nil, errPMIndex
	}
	p.directories.Add(s, entries)
	return entries, nil
}

// parseDirectory reads a count, then a column of varints for each field of the entries.
func parseDirectory(data []byte) (entries []pmEntry, ok bool) {
	ok = true
	next := func() uint64 {
		value, size := binary.Uvarint(data)
		data, ok = data[max(size, 0):], ok && size > 0
		return value
	}
	count := next()
	if count == 0 || count > uint64(len(data)/4) {
		return nil, false
	}
	entries = make([]pmEntry, count)
	var id uint64
	for i := range entries {
		id += next()
		entries[i].id = id
	}
	for i := range entries {
		entries[i].run = next()
	}
	for i := range entries {
		entries[i].Length = next()
	}
	for i := range entries {
		if offset := next(); offset == 0 && i > 0 { // follows the entry before
			entries[i].Offset = entries[i-1].Offset + entries[i-1].Length
		} else {
			entries[i].Offset = offset - 1
		}
	}
	return entries, ok
}

func (e pmEntry) within(s pmSection) pmSection { return pmSection{s.Offset + e.Offset, e.Length} }

func (p *pmtiles) Info() Info { return p.info }

func (p *pmtiles) Read(tile maptile.Tile) ([]byte, error) {
	id, section := hilbertID(tile), p.header.Root
	for range pmMaxDepth {
		entries, err := p.directory(section)
		if err != nil {
			return nil, err
		}
		i := sort.Search(len(entries), func(i int) bool { return entries[i].id > id }) - 1
		switch {
		case i >= 0 && entries[i].run == 0:
			section = entries[i].within(p.header.Leaves)
		case i >= 0 && id-entries[i].id < entries[i].run:
			return p.read(entries[i].within(p.header.Tiles), p.header.TileCompression)
		default:
			return nil, ErrNoTile
		}
	}
	return nil, errPMIndex
}

func (p *pmtiles) All() iter.Seq2[maptile.Tile, error] {
	return func(yield func(maptile.Tile, error) bool) { p.walk(p.header.Root, pmMaxDepth, yield) }
}

func (p *pmtiles) walk(section pmSection, depthLeft int, yield func(maptile.Tile, error) bool) (more bool) {
	entries, err := p.directory(section)
	if err == nil && depthLeft == 0 {
		err = errPMIndex
	}
	if err != nil {
		yield(maptile.Tile{}, err)
		return false
	}
	for _, entry := range entries {
		if entry.run == 0 && !p.walk(entry.within(p.header.Leaves), depthLeft-1, yield) {
			return false
		}
		for n := range entry.run {
			if tile, err := hilbertTile(entry.id + n); !yield(tile, err) || err != nil {
				return false
			}
		}
	}
	return true
}

// hilbertID counts the tiles of all lower zooms, then along this zoom's Hilbert curve.
func hilbertID(tile maptile.Tile) uint64 {
	id, x, y := (uint64(1)<<(2*tile.Z)-1)/3, uint64(tile.X), uint64(tile.Y)
	for half := uint64(1) << tile.Z / 2; half > 0; half /= 2 {
		right, down := x/half, y/half
		id += half * half * (3*right ^ down)
		x, y = hilbertTurn(half, x%half, y%half, right, down)
	}
	return id
}

func hilbertTile(id uint64) (maptile.Tile, error) {
	var zoom maptile.Zoom
	for ; id >= 1<<(2*zoom); zoom++ {
		if id -= 1 << (2 * zoom); zoom == MaxZoom {
			return maptile.Tile{}, errPMIndex
		}
	}
	var x, y uint64
	for half := uint64(1); half < 1<<zoom; half, id = half*2, id/4 {
		right := id / 2 & 1
		down := (id ^ right) & 1
		x, y = hilbertTurn(half, x, y, right, down)
		x, y = x+half*right, y+half*down
	}
	return maptile.New(uint32(x), uint32(y), zoom), nil
}

// hilbertTurn mirrors a position in a quadrant, whose curve is a mirror image of the whole.
func hilbertTurn(side, x, y, right, down uint64) (turnedX, turnedY uint64) {
	switch {
	case down == 1:
		return x, y
	case right == 1:
		return side - 1 - y, side - 1 - x
	default:
		return y, x
	}
}

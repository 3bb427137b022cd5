package tiles

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"sort"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/klauspost/compress/gzip"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
	"meshplan/storage/fetch"
)

// pmHeader is the first 127 bytes of a PMTiles version 3 file.
type pmHeader struct {
	Magic                             [7]byte
	Version                           uint8
	Root, Metadata, Leaves, Tiles     pmSection
	Addressed, Entries, Contents      uint64
	Clustered                         uint8
	IndexCompression, TileCompression uint8
	TileType, MinZoom, MaxZoom        uint8
	West, South, East, North          int32 // 1e-7 degrees
	CentreZoom                        uint8
	CentreLon, CentreLat              int32
}

type pmSection struct{ Offset, Length uint64 }

// pmEntry is a run of tiles with the same content or, with a run of zero, a further directory.
type pmEntry struct {
	id, run uint64
	pmSection
}

// The format's constants and codes.
const (
	pmMagic       = "PMTiles"
	pmHeaderBytes = 127
	// ArchiveHeadBytes always holds the header and the root directory.
	ArchiveHeadBytes = 16384

	pmUnstated, pmPlain, pmGzip, pmZstandard = 0, 1, 2, 4
	pmVectorTiles, pmMapLibreTiles           = 1, 6
)

// Limits on the index. The planet's directories have about 30,000 entries each.
const (
	pmMaxDepth   = 4
	pmMaxEntries = 1 << 18
)

var errPMIndex = damaged(i18n.Errorf("its index makes no sense"))

// Archive is a PMTiles file on disk, in memory or on a server. Only the directories on the way to a tile
// are read, and the last few are kept, so its size does not matter.
type Archive struct {
	from        io.ReaderAt
	header      pmHeader
	info        Info
	directories *lru.Cache[pmSection, []pmEntry]
}

// IsArchive reports whether some bytes are the start of a PMTiles file.
func IsArchive(head []byte) bool { return bytes.HasPrefix(head, []byte(pmMagic)) }

// OpenArchive reads the header and the metadata of a PMTiles file of some size.
func OpenArchive(from io.ReaderAt, sizeBytes int64) (*Archive, error) {
	a := &Archive{from: from}
	a.directories, _ = lru.New[pmSection, []pmEntry](16) // fails only for a size below one
	if err := a.readHeader(uint64(sizeBytes)); err != nil {
		return nil, err
	}
	h := a.header
	a.info = Info{
		Format: PMTiles, Vector: h.TileType == pmVectorTiles, MinZoom: int(h.MinZoom), MaxZoom: int(h.MaxZoom),
		Bound: orb.Bound{
			Min: orb.Point{float64(h.West) / 1e7, float64(h.South) / 1e7},
			Max: orb.Point{float64(h.East) / 1e7, float64(h.North) / 1e7},
		},
		compression: h.TileCompression,
	}
	stored, err := a.read(h.Metadata)
	if err != nil && !errors.Is(err, errTooLarge) {
		return nil, err
	}
	var metadata struct{ Attribution string }
	if text, err := unpack(stored, h.IndexCompression); err == nil && json.Unmarshal(text, &metadata) == nil {
		a.info.Attribution, a.info.metadata = plainText(metadata.Attribution), text
	}
	return a, nil
}

func (a *Archive) readHeader(sizeBytes uint64) error {
	h := &a.header
	head, err := a.read(pmSection{Length: min(pmHeaderBytes, sizeBytes)})
	if err != nil {
		return err
	}
	if !IsArchive(head) {
		return i18n.Errorf("it is not a PMTiles file")
	}
	if _, err := binary.Decode(head, binary.LittleEndian, h); err != nil {
		return ErrTruncated
	}
	switch {
	case h.Version != 3:
		return i18n.Errorf("it is PMTiles version %d; only version 3 can be read", h.Version)
	case h.TileType == pmMapLibreTiles:
		return errMapLibre
	case h.MaxZoom > MaxZoom:
		return errPMIndex
	}
	for _, s := range []pmSection{h.Root, h.Metadata, h.Leaves, h.Tiles} {
		if s.Length > sizeBytes || s.Offset > sizeBytes-s.Length {
			return ErrTruncated
		}
	}
	return nil
}

func (a *Archive) read(s pmSection) ([]byte, error) {
	if s.Length > maxTileBytes {
		return nil, errTooLarge
	}
	data := make([]byte, s.Length)
	count, err := a.from.ReadAt(data, int64(s.Offset))
	switch {
	case count == len(data):
		return data, nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, ErrTruncated
	default:
		return nil, err
	}
}

func unpack(data []byte, compression uint8) (_ []byte, err error) {
	var unpacked io.ReadCloser
	switch compression {
	case pmUnstated, pmPlain:
		return data, nil
	case pmGzip:
		unpacked, err = gzip.NewReader(bytes.NewReader(data))
	case pmZstandard:
		unpacked, err = Zstandard(bytes.NewReader(data))
	default:
		return nil, i18n.Errorf("this PMTiles file uses Brotli; only gzip and Zstandard can be read")
	}
	if err == nil {
		defer unpacked.Close()
		data, err = readAtMost(unpacked, maxTileBytes)
	}
	if err != nil && !errors.Is(err, errTooLarge) {
		err = damaged(err)
	}
	return data, err
}

func (a *Archive) directory(s pmSection) ([]pmEntry, error) {
	if entries, ok := a.directories.Get(s); ok {
		return entries, nil
	}
	data, err := a.read(s)
	if err == nil {
		data, err = unpack(data, a.header.IndexCompression)
	}
	if err != nil {
		return nil, err
	}
	entries, ok := parseDirectory(data)
	if !ok {
		return nil, errPMIndex
	}
	a.directories.Add(s, entries)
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
	if count == 0 || count > min(uint64(len(data)/4), pmMaxEntries) {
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

// Info is what the file says about itself.
func (a *Archive) Info() Info { return a.info }

// Locate returns where in the file a tile lies, or ErrNoTile.
func (a *Archive) Locate(tile maptile.Tile) (fetch.Span, error) {
	id, section := hilbertID(tile), a.header.Root
	for range pmMaxDepth {
		entries, err := a.directory(section)
		if err != nil {
			return fetch.Span{}, err
		}
		i := sort.Search(len(entries), func(i int) bool { return entries[i].id > id }) - 1
		switch {
		case i >= 0 && entries[i].run == 0:
			section = entries[i].within(a.header.Leaves)
		case i >= 0 && id-entries[i].id < entries[i].run:
			return a.spanOf(entries[i])
		default:
			return fetch.Span{}, ErrNoTile
		}
	}
	return fetch.Span{}, errPMIndex
}

func (a *Archive) spanOf(e pmEntry) (fetch.Span, error) {
	all := a.header.Tiles
	switch {
	case e.Length > maxTileBytes:
		return fetch.Span{}, errTooLarge
	case e.Length > all.Length || e.Offset > all.Length-e.Length:
		return fetch.Span{}, errPMIndex
	default:
		return fetch.Span{Offset: int64(all.Offset + e.Offset), Length: int64(e.Length)}, nil
	}
}

// Has reports whether the index lists a tile.
func (a *Archive) Has(tile maptile.Tile) bool {
	_, err := a.Locate(tile)
	return err == nil
}

// Read returns a tile, or ErrNoTile.
func (a *Archive) Read(tile maptile.Tile) ([]byte, error) {
	span, err := a.Locate(tile)
	if err != nil {
		return nil, err
	}
	return a.TileIn(a.from, span)
}

// TileIn returns the tile at a place in the file from another copy of that place, such as a download.
func (a *Archive) TileIn(from io.ReaderAt, span fetch.Span) ([]byte, error) {
	data := make([]byte, span.Length)
	if count, err := from.ReadAt(data, span.Offset); count < len(data) {
		return nil, damaged(err)
	}
	if a.info.Vector && a.header.TileCompression == pmGzip { // as in MBTiles
		return data, nil
	}
	return unpack(data, a.header.TileCompression)
}

// All lists the tiles.
func (a *Archive) All() iter.Seq2[maptile.Tile, error] {
	return func(yield func(maptile.Tile, error) bool) { a.walk(a.header.Root, pmMaxDepth, yield) }
}

func (a *Archive) walk(section pmSection, depthLeft int, yield func(maptile.Tile, error) bool) (more bool) {
	entries, err := a.directory(section)
	if err == nil && depthLeft == 0 {
		err = errPMIndex
	}
	if err != nil {
		yield(maptile.Tile{}, err)
		return false
	}
	for _, entry := range entries {
		if entry.run == 0 && !a.walk(entry.within(a.header.Leaves), depthLeft-1, yield) {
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

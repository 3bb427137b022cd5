package tiles

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/klauspost/compress/gzip"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/fetch"
)

// Extract is some tiles of a vector map, on their way into a PMTiles file of their own.
type Extract struct {
	Of    Info                        // of the whole map
	Tiles map[maptile.Tile]fetch.Span // where each lies in From; equal tiles may share a place
	From  io.ReaderAt
}

// ErrExtractTooLarge means that the tiles pass the limit that Cut was given.
var ErrExtractTooLarge = i18n.Errorf("the map of this area is too large")

// Cut copies tiles of a set into memory. One that cannot be read is left out, as it is when drawn.
func Cut(ctx context.Context, set Set, wanted []maptile.Tile, limitBytes int, progress work.Progress) (Extract, error) {
	e := Extract{Of: set.Info(), Tiles: map[maptile.Tile]fetch.Span{}}
	e.Of.compression = pmGzip
	var all []byte
	for i, tile := range wanted {
		if err := ctx.Err(); err != nil {
			return e, err
		}
		progress.Report(float64(i) / float64(len(wanted)))
		data, err := set.Read(tile)
		if err != nil || len(data) == 0 {
			continue
		}
		if !isGzip(data) {
			data = gzipped(data)
		}
		if len(all)+len(data) > limitBytes {
			return e, ErrExtractTooLarge
		}
		e.Tiles[tile] = fetch.Span{Offset: int64(len(all)), Length: int64(len(data))}
		all = append(all, data...)
	}
	e.From = bytes.NewReader(all)
	return e, nil
}

// InFileOrder sorts tiles as PMTiles does, so that reading them passes through each directory once.
func InFileOrder(set maptile.Set) []maptile.Tile {
	byID := make(map[uint64]maptile.Tile, len(set))
	for tile := range set {
		byID[hilbertID(tile)] = tile
	}
	sorted := make([]maptile.Tile, 0, len(set))
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		sorted = append(sorted, byID[id])
	}
	return sorted
}

// Write writes the PMTiles file, holding one tile in memory at a time. There must be at least one.
func (e Extract) Write(w io.Writer) error {
	entries, contents := e.layOut()
	root, leaves := buildIndex(entries)
	metadata := e.Of.metadata
	if metadata == nil {
		metadata, _ = json.Marshal(map[string]string{"attribution": e.Of.Attribution}) // text always encodes
	}
	metadata = gzipped(metadata)

	h := e.header()
	h.Addressed, h.Entries, h.Contents = uint64(len(entries)), uint64(len(entries)), uint64(len(contents))
	h.Root = pmSection{Offset: pmHeaderBytes, Length: uint64(len(root))}
	h.Metadata = h.Root.followedBy(len(metadata))
	h.Leaves = h.Metadata.followedBy(len(leaves))
	h.Tiles = h.Leaves.followedBy(0)
	for _, span := range contents {
		h.Tiles.Length += uint64(span.Length)
	}
	head, _ := binary.Append(nil, binary.LittleEndian, h) // numbers of a fixed size always encode
	if _, err := w.Write(slices.Concat(head, root, metadata, leaves)); err != nil {
		return err
	}
	for _, span := range contents {
		if _, err := io.CopyN(w, io.NewSectionReader(e.From, span.Offset, span.Length), span.Length); err != nil {
			return err
		}
	}
	return nil
}

func (s pmSection) followedBy(length int) pmSection {
	return pmSection{Offset: s.Offset + s.Length, Length: uint64(length)}
}

// layOut gives each tile its entry, and lists the different contents in the order of the file.
func (e Extract) layOut() (entries []pmEntry, contents []fetch.Span) {
	for tile, span := range e.Tiles {
		from := pmSection{Offset: uint64(span.Offset), Length: uint64(span.Length)}
		entries = append(entries, pmEntry{id: hilbertID(tile), run: 1, pmSection: from})
	}
	slices.SortFunc(entries, func(a, b pmEntry) int { return cmp.Compare(a.id, b.id) })
	placed, last := map[pmSection]pmSection{}, pmSection{}
	for i, entry := range entries {
		if _, found := placed[entry.pmSection]; !found {
			last = last.followedBy(int(entry.Length))
			placed[entry.pmSection] = last
			contents = append(contents, fetch.Span{Offset: int64(entry.Offset), Length: int64(entry.Length)})
		}
		entries[i].pmSection = placed[entry.pmSection]
	}
	return entries, contents
}

// Bound is the ground of the finest tiles, within that of the whole map.
func (e Extract) Bound() orb.Bound {
	var box orb.Bound
	finest := -1
	for tile := range e.Tiles {
		if int(tile.Z) > finest {
			finest, box = int(tile.Z), tile.Bound()
		} else if int(tile.Z) == finest {
			box = box.Union(tile.Bound())
		}
	}
	if whole := e.Of.Bound; !whole.IsZero() && whole.Intersects(box) {
		box.Min = orb.Point{max(box.Left(), whole.Left()), max(box.Bottom(), whole.Bottom())}
		box.Max = orb.Point{min(box.Right(), whole.Right()), min(box.Top(), whole.Top())}
	}
	return box
}

func (e Extract) header() pmHeader {
	fixed := func(degrees float64) int32 { return int32(math.Round(degrees * 1e7)) }
	box := e.Bound()
	h := pmHeader{
		Magic: [7]byte([]byte(pmMagic)), Version: 3, Clustered: 1,
		IndexCompression: pmGzip, TileCompression: e.Of.compression, TileType: pmVectorTiles, MinZoom: MaxZoom,
		West: fixed(box.Left()), South: fixed(box.Bottom()), East: fixed(box.Right()), North: fixed(box.Top()),
		CentreLon: fixed(box.Center().Lon()), CentreLat: fixed(box.Center().Lat()),
	}
	for tile := range e.Tiles {
		h.MinZoom, h.MaxZoom = min(h.MinZoom, uint8(tile.Z)), max(h.MaxZoom, uint8(tile.Z))
	}
	h.CentreZoom = h.MaxZoom
	return h
}

// buildIndex puts the entries in the root directory or, if that would be too long, in leaves.
func buildIndex(entries []pmEntry) (root, leaves []byte) {
	const leafEntries = 4096
	root = encodeDirectory(entries)
	if len(root) <= ArchiveHeadBytes-pmHeaderBytes {
		return root, nil
	}
	var pointers []pmEntry
	for chunk := range slices.Chunk(entries, leafEntries) {
		leaf := encodeDirectory(chunk)
		place := pmSection{Offset: uint64(len(leaves)), Length: uint64(len(leaf))}
		pointers = append(pointers, pmEntry{id: chunk[0].id, pmSection: place})
		leaves = append(leaves, leaf...)
	}
	return encodeDirectory(pointers), leaves
}

func encodeDirectory(entries []pmEntry) []byte {
	var ids, runs, lengths, offsets []byte
	var last pmEntry
	for i, entry := range entries {
		offset := entry.Offset + 1
		if i > 0 && entry.Offset == last.Offset+last.Length {
			offset = 0
		}
		ids = binary.AppendUvarint(ids, entry.id-last.id)
		runs = binary.AppendUvarint(runs, entry.run)
		lengths = binary.AppendUvarint(lengths, entry.Length)
		offsets = binary.AppendUvarint(offsets, offset)
		last = entry
	}
	return gzipped(slices.Concat(binary.AppendUvarint(nil, uint64(len(entries))), ids, runs, lengths, offsets))
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	stream := gzip.NewWriter(&packed)
	_, _ = stream.Write(data) // a bytes.Buffer cannot fail
	_ = stream.Close()
	return packed.Bytes()
}

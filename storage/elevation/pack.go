package elevation

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"image"
	"maps"
	"slices"
	"sync"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/geotiff"
)

// A blob holds one source: the magic, a version byte, a line of JSON, the encoded grids one after
// another, and a CRC-32 of all that. docs/terrain.md gives the details.
const (
	blobMagic   = "MPTERRAIN"
	blobVersion = 1
)

type blobHeader struct {
	Name     string      `json:"name"`
	Credit   string      `json:"credit"`
	West     float64     `json:"west_deg"`
	North    float64     `json:"north_deg"`
	StepX    float64     `json:"step_x_deg"`
	StepY    float64     `json:"step_y_deg"`
	Mercator bool        `json:"mercator"`
	Grids    []blobEntry `json:"grids"`
}

type blobEntry struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
	Bytes  int `json:"bytes"`

	data []byte
}

func (e blobEntry) rect() image.Rectangle { return image.Rect(e.X, e.Y, e.X+e.Width, e.Y+e.Height) }

// Pack copies from a Map all the heights that a region's ground is made from. A scene that holds the
// blobs has the same heights there with an empty data folder.
func Pack(ctx context.Context, ground *terrain.Map, region terrain.Region, progress work.Progress) ([]model.TerrainBlob, error) {
	type origin struct {
		rank    int
		lattice terrain.Lattice
	}
	var mutex sync.Mutex
	headers := map[origin]*blobHeader{}
	err := ground.Extract(ctx, region, progress, func(p terrain.Patch) {
		data, rect, l := encodeGrid(p.Grid), p.Grid.Rect, p.Lattice
		mutex.Lock()
		defer mutex.Unlock()
		header := cmp.Or(headers[origin{p.Rank, l}], &blobHeader{
			Name: p.Name, Credit: p.Credit, West: l.West, North: l.North, StepX: l.StepX, StepY: l.StepY,
			Mercator: l.Mercator, Grids: nil,
		})
		header.Grids = append(header.Grids, blobEntry{
			X: rect.Min.X, Y: rect.Min.Y, Width: rect.Dx(), Height: rect.Dy(), Bytes: len(data), data: data,
		})
		headers[origin{p.Rank, l}] = header
	})
	if err != nil {
		return nil, err
	}
	var blobs []model.TerrainBlob
	for i, key := range slices.SortedFunc(maps.Keys(headers), func(a, b origin) int {
		return cmp.Or(a.rank-b.rank, cmp.Compare(a.lattice.West, b.lattice.West))
	}) {
		blobs = append(blobs, model.TerrainBlob{Name: fmt.Sprintf("%03d %s", i+1, headers[key].Name), Data: headers[key].encode()})
	}
	return blobs, nil
}

// DescribePacked describes some heights or land cover that a scene holds, as an item with no path.
func (s *Store) DescribePacked(blob model.TerrainBlob) Item {
	item := Item{Name: blob.Name, Bytes: int64(len(blob.Data))}
	if geotiff.IsTIFF(blob.Data) {
		source, err := s.unpackCover(blob)
		item.Kind, item.cover, item.Bound, item.Credit, item.Err = LandCover, &source, source.Bound, source.Credit, err
		return item
	}
	source, err := s.unpack(blob)
	item.sources, item.Credit, item.Err = []terrain.Source{source}, source.Credit, err
	if err == nil && len(source.Extents) > 0 {
		item.survey()
	}
	return item
}

func (h *blobHeader) encode() []byte {
	slices.SortFunc(h.Grids, func(a, b blobEntry) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	line, _ := json.Marshal(h) // a valid lattice holds no NaN, the only cause of failure
	data := slices.Concat([]byte(blobMagic), []byte{blobVersion}, line, []byte{'\n'})
	for _, grid := range h.Grids {
		data = append(data, grid.data...)
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func parseBlob(data []byte) (*blobHeader, error) {
	start, end := len(blobMagic)+1, len(data)-crc32.Size
	if end < start || !bytes.HasPrefix(data, []byte(blobMagic)) {
		return nil, errBadGrid
	}
	if version := data[start-1]; version > blobVersion {
		return nil, i18n.Errorf("it was packed by a newer Meshplan (terrain format %d)", version)
	}
	var header blobHeader
	line, rest, _ := bytes.Cut(data[start:end], []byte{'\n'})
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) || json.Unmarshal(line, &header) != nil {
		return nil, errBadGrid
	}
	for i, grid := range header.Grids {
		if grid.Bytes < 0 || grid.Bytes > len(rest) || min(grid.Width, grid.Height) < 1 || max(grid.Width, grid.Height) > terrain.PatchCells {
			return nil, errBadGrid
		}
		header.Grids[i].data, rest = rest[:grid.Bytes], rest[grid.Bytes:]
	}
	return &header, nil
}

func (s *Store) unpack(blob model.TerrainBlob) (terrain.Source, error) {
	h, err := parseBlob(blob.Data)
	if err != nil {
		return terrain.Source{}, err
	}
	source := terrain.Source{
		Name: h.Name, Credit: h.Credit,
		Version: fmt.Sprintf("packed %d %x", len(blob.Data), blob.Data[len(blob.Data)-crc32.Size:]),
		Lattice: terrain.Lattice{West: h.West, North: h.North, StepX: h.StepX, StepY: h.StepY, Mercator: h.Mercator},
	}
	if !source.Lattice.Valid() {
		return source, errBadGrid
	}
	size, byChunk := image.Pt(terrain.PatchCells, terrain.PatchCells), map[image.Point][]blobEntry{}
	for _, grid := range h.Grids {
		source.Extents = append(source.Extents, grid.rect())
		for _, chunk := range terrain.Chunks(grid.rect(), size) {
			byChunk[chunk] = append(byChunk[chunk], grid)
		}
	}
	source.Reader = &chunkReader{size: size, decode: func(chunk image.Point) (*terrain.Grid, error) {
		all := terrain.NewGrid(terrain.ChunkRect(chunk, size))
		for _, entry := range byChunk[chunk] {
			grid, err := decodeGrid(entry.data)
			if err != nil {
				return nil, err
			}
			all.Fill(grid)
		}
		return all, nil
	}, cache: s.chunks, version: source.Version}
	return source, nil
}

package elevation

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"sync"

	"github.com/klauspost/compress/zlib"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// A grid is stored without loss as a zlib stream of signed varints: its corner and size, the units
// per metre, and for each height the difference from what its west, north and north-west neighbours
// predict. docs/terrain.md gives the details.
const (
	floatBits   = 0 // as units per metre: heights are the bits of a float32
	unknownCode = -1 << 23
)

var errBadGrid = i18n.Errorf("its heights are damaged")

// compressors are costly to make.
var compressors = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

func encodeGrid(g *terrain.Grid) []byte {
	units := unitsPerMetre(g)
	var data []byte
	for _, n := range []int{g.Rect.Min.X, g.Rect.Min.Y, g.Rect.Dx(), g.Rect.Dy(), units} {
		data = binary.AppendVarint(data, int64(n))
	}
	codes := make([]int32, len(g.HeightsM))
	for i, h := range g.HeightsM {
		switch {
		case units == floatBits:
			codes[i] = int32(math.Float32bits(h))
		case math.IsNaN(float64(h)):
			codes[i] = unknownCode
		default:
			codes[i] = int32(h * float32(units))
		}
		data = binary.AppendVarint(data, int64(codes[i]-predict(codes, i, g.Stride)))
	}
	return deflate(data)
}

func deflate(data []byte) []byte {
	var packed bytes.Buffer
	compressor := compressors.Get().(*zlib.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&packed)
	_, _ = compressor.Write(data) // a bytes.Buffer cannot fail
	_ = compressor.Close()
	return packed.Bytes()
}

// unitsPerMetre finds the coarsest unit in which every height is a whole number.
func unitsPerMetre(g *terrain.Grid) int {
	const finest = 256
	units := 1
	for _, h := range g.HeightsM {
		for scaled := float64(h) * float64(units); scaled != math.Trunc(scaled) && !math.IsNaN(scaled); scaled *= 2 {
			units *= 2
			if units > finest {
				return floatBits
			}
		}
	}
	return units
}

func predict(codes []int32, i, width int) int32 {
	switch {
	case i == 0:
		return 0
	case i < width:
		return codes[i-1]
	case i%width == 0:
		return codes[i-width]
	default:
		return codes[i-1] + codes[i-width] - codes[i-width-1]
	}
}

func decodeGrid(packed []byte) (*terrain.Grid, error) {
	const maxBytes = (terrain.PatchCells*terrain.PatchCells + 16) * binary.MaxVarintLen32
	stream, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, errBadGrid
	}
	data, err := io.ReadAll(io.LimitReader(stream, maxBytes))
	sound := err == nil
	next := func() int {
		value, size := binary.Varint(data)
		data, sound = data[max(size, 0):], sound && size > 0
		return int(value)
	}
	corner, size, units := image.Pt(next(), next()), image.Pt(next(), next()), next()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > terrain.PatchCells {
		return nil, errBadGrid
	}
	g := terrain.NewGrid(image.Rectangle{corner, corner.Add(size)})
	codes := make([]int32, len(g.HeightsM))
	for i := range codes {
		codes[i] = int32(next()) + predict(codes, i, size.X)
		if units == floatBits {
			g.HeightsM[i] = terrain.Plausible(float64(math.Float32frombits(uint32(codes[i]))))
		} else {
			g.HeightsM[i] = terrain.Plausible(float64(codes[i]) / float64(units)) // unknownCode is far too deep
		}
	}
	if !sound {
		return nil, errBadGrid
	}
	return g, nil
}

// overviewCache is a folder of encoded grids. It is written without the cost of syncing, since a
// file that a crash has cut short fails its checksum and is simply made again.
type overviewCache string

func (c overviewCache) path(key terrain.OverviewKey) string {
	name := hex.EncodeToString(key[:16])
	return filepath.Join(string(c), name[:1], name)
}

func (c overviewCache) Get(key terrain.OverviewKey) (*terrain.Grid, bool) {
	data, err := os.ReadFile(c.path(key))
	if err != nil {
		return nil, false
	}
	grid, err := decodeGrid(data)
	return grid, err == nil
}

// Put ignores failure: in a read-only folder the relief is only slower.
func (c overviewCache) Put(key terrain.OverviewKey, grid *terrain.Grid) {
	if path := c.path(key); os.MkdirAll(filepath.Dir(path), 0o755) == nil {
		_ = os.WriteFile(path, encodeGrid(grid), 0o644)
	}
}

package elevation

import (
	"context"
	"errors"
	"image"
	"io"
	"math"
	"os"
	"slices"

	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/geotiff"
	"meshplan/storage/tiffout"
)

// tileCells is the side of the tiles of a rearranged copy.
const tileCells = 256

// unwieldy reports whether strips or tiles are so large that each small area would cost the decoding
// of a large one. GDAL's usual strips run the whole width of a mosaic.
func (g *geoTIFF) unwieldy() bool {
	const longestSide, mostSamples = 4096, 4 << 20
	return max(g.Chunk.X, g.Chunk.Y) > longestSide || g.Chunk.X*g.Chunk.Y > mostSamples
}

// retile writes the same heights as a GeoTIFF in small tiles, reading the original once.
func (g *geoTIFF) retile(ctx context.Context, path string, digest io.Writer, progress work.Progress) error {
	if g.Whole.Dx() > geotiff.MaxChunkColumns { // a row of tiles is in memory at once
		return geotiff.ErrTooWide
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	w := tileWriter{to: io.MultiWriter(io.NewOffsetWriter(file, tiffout.Big.HeaderBytes()), digest), at: tiffout.Big.HeaderBytes()}
	err = g.eachBand(tileCells, func(band *terrain.Grid) error {
		progress.Report(float64(band.Rect.Min.Y) / float64(g.Whole.Dy()))
		return w.writeBand(ctx, band)
	})
	if err != nil {
		return err
	}
	fields := slices.Concat(tiffout.Floats(g.Whole.Size()), g.PlaceFields(), geotiff.MetreFields(),
		geotiff.ChunkFields(image.Pt(tileCells, tileCells), true, w.offsets, w.sizes))
	padding := make([]byte, w.at%2)
	directoryAt := w.at + int64(len(padding))
	_, directoryErr := w.to.Write(append(padding, tiffout.Big.Directory(fields, directoryAt)...))
	_, headerErr := file.WriteAt(tiffout.Big.Header(directoryAt), 0)
	return errors.Join(directoryErr, headerErr, file.Sync())
}

// eachBand passes on the raster from north to south, some whole rows at a time, in one reused grid.
func (g *geoTIFF) eachBand(rows int, use func(*terrain.Grid) error) error {
	band, readers := terrain.NewGrid(image.Rect(0, 0, g.Whole.Dx(), rows)), make([]*heightRows, g.Across())
	for y := range g.Whole.Dy() {
		if y%rows == 0 {
			band.Rect = image.Rect(0, y, g.Whole.Dx(), min(y+rows, g.Whole.Dy()))
		}
		for i := range readers {
			if y%g.Chunk.Y == 0 {
				readers[i] = g.rows(image.Pt(i, y/g.Chunk.Y))
			}
			if err := readers[i].next(band.Sub(readers[i].Rect).Row(y)); err != nil {
				return err
			}
		}
		if y == band.Rect.Max.Y-1 {
			if err := use(band); err != nil {
				return err
			}
		}
	}
	return nil
}

// tileWriter writes tiles one after another, and notes where each lies.
type tileWriter struct {
	to             io.Writer
	at             int64
	offsets, sizes []uint64
}

func (w *tileWriter) writeBand(ctx context.Context, band *terrain.Grid) error {
	size := image.Pt(tileCells, tileCells)
	chunks := terrain.Chunks(band.Rect, size)
	packed := make([][]byte, len(chunks))
	err := work.Each(ctx, len(chunks), nil, func(i int) error {
		packed[i] = encodeTile(band.Sub(terrain.ChunkRect(chunks[i], size)))
		return nil
	})
	if err != nil {
		return err
	}
	for _, data := range packed {
		if _, err := w.to.Write(data); err != nil {
			return err
		}
		w.offsets, w.sizes, w.at = append(w.offsets, uint64(w.at)), append(w.sizes, uint64(len(data))), w.at+int64(len(data))
	}
	return nil
}

// encodeTile pads heights to a whole tile, and applies TIFF's floating-point predictor.
func encodeTile(g *terrain.Grid) []byte {
	const rowBytes = 4 * tileCells
	data := make([]byte, rowBytes*tileCells)
	for y := range g.Rect.Dy() {
		row := data[y*rowBytes:][:rowBytes]
		for x, heightM := range g.Row(g.Rect.Min.Y + y) {
			bits := math.Float32bits(heightM)
			row[x], row[tileCells+x], row[2*tileCells+x], row[3*tileCells+x] = byte(bits>>24), byte(bits>>16), byte(bits>>8), byte(bits)
		}
		for i := rowBytes - 1; i > 0; i-- {
			row[i] -= row[i-1]
		}
	}
	return deflate(data)
}

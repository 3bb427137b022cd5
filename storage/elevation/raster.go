package elevation

import (
	"bufio"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"os"
	"slices"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/image/tiff/lzw"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/tiles"
)

// TIFF's codes for compression, predictors and sample formats.
const (
	uncompressed, compressedLZW, compressedDeflate, compressedOldDeflate, compressedZstandard = 1, 5, 8, 32946, 50000

	noPredictor, integerPredictor, floatPredictor = 1, 2, 3
	unsignedSamples, signedSamples, floatSamples  = 1, 2, 3
)

// Limits on a TIFF file.
const (
	maxChunkSamples  = 40_000_000 // of a file that is read in place, since a strip or tile is decoded whole
	maxRasterSamples = 4_000_000_000
)

// raster is the pixels of a TIFF file: one number each, in strips or tiles.
type raster struct {
	path                           string
	order                          binary.ByteOrder
	whole                          image.Rectangle
	chunk                          image.Point
	offsets, sizes                 []float64 // of each chunk, row by row
	sampleBytes                    int
	format, compression, predictor int

	scaleM, offsetM float64
	noData          float32
}

func newRaster(path string, fileBytes int64, t *tiffTags) (*raster, error) {
	width, height := t.number(tagWidth, 0), t.number(tagHeight, 0)
	r := &raster{
		path: path, order: t.order, whole: image.Rectangle{Max: image.Pt(width, height)},
		chunk:   image.Pt(t.number(tagTileWidth, 0), t.number(tagTileHeight, 0)),
		offsets: t.numbers[tagTileOffsets], sizes: t.numbers[tagTileBytes],
		sampleBytes: t.number(tagBitsPerSample, 0) / 8, format: t.number(tagSampleFormat, unsignedSamples),
		compression: t.number(tagCompression, uncompressed), predictor: t.number(tagPredictor, noPredictor),
	}
	if r.offsets == nil {
		r.chunk = image.Pt(width, min(t.number(tagRowsPerStrip, height), height))
		r.offsets, r.sizes = t.numbers[tagStripOffsets], t.numbers[tagStripBytes]
	}
	switch {
	case t.number(tagSamplesPerPixel, 1) != 1 || !slices.Contains([]int{16, 32, 64}, t.number(tagBitsPerSample, 0)):
		return nil, i18n.Errorf("it is a picture, not elevation, which has one band of 16, 32 or 64 bits")
	case !slices.Contains([]int{uncompressed, compressedLZW, compressedDeflate, compressedOldDeflate, compressedZstandard}, r.compression):
		return nil, i18n.Errorf("its compression cannot be read; convert it with gdal_translate -co COMPRESS=DEFLATE")
	case r.format < unsignedSamples || r.format > floatSamples || (r.format == floatSamples && r.sampleBytes == 2):
		return nil, i18n.Errorf("its kind of number cannot be read; convert it with gdal_translate -ot Float32")
	case min(width, height, r.chunk.X, r.chunk.Y) < 1 || r.chunk.X > max(width, maxRetiledColumns) || r.predictor < noPredictor || r.predictor > floatPredictor:
		return nil, errBadTIFF
	case width*height > maxRasterSamples:
		return nil, i18n.Errorf("it has more than %d cells; crop it with gdal_translate -projwin", maxRasterSamples)
	}
	return r, r.checkChunks(fileBytes)
}

func (r *raster) across() int { return (r.whole.Dx() + r.chunk.X - 1) / r.chunk.X }

func (r *raster) checkChunks(fileBytes int64) error {
	count := r.across() * ((r.whole.Dy() + r.chunk.Y - 1) / r.chunk.Y)
	if len(r.offsets) != count || len(r.sizes) != count {
		return errBadTIFF
	}
	for i, offset := range r.offsets {
		if offset+r.sizes[i] > float64(fileBytes) {
			return tiles.ErrTruncated
		}
	}
	return nil
}

func (r *raster) decode(chunk image.Point) (*terrain.Grid, error) {
	file, err := os.Open(r.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows := r.openChunk(file, chunk)
	grid := terrain.NewGrid(rows.rect)
	for y := grid.Rect.Min.Y; y < grid.Rect.Max.Y; y++ {
		if err := rows.next(grid.Row(y)); err != nil {
			return nil, err
		}
	}
	return grid, nil
}

// rowReader reads one strip or tile from north to south.
type rowReader struct {
	*raster
	rect   image.Rectangle // without the padding of the last tiles
	stored *io.SectionReader
	done   int // rows

	stream io.ReadCloser
	data   []byte
	words  []uint64
}

func (r *raster) openChunk(file io.ReaderAt, chunk image.Point) *rowReader {
	index := chunk.Y*r.across() + chunk.X
	return &rowReader{
		raster: r, rect: terrain.ChunkRect(chunk, r.chunk).Intersect(r.whole),
		stored: io.NewSectionReader(file, int64(r.offsets[index]), int64(r.sizes[index])),
	}
}

var noHeight = float32(math.NaN())

// next gives every sample of a row its height, or NaN.
func (r *rowReader) next(row []float32) error {
	if r.stored.Size() == 0 { // left out of a sparse file
		for i := range row {
			row[i] = noHeight
		}
		return nil
	}
	if err := r.readWords(); err != nil {
		return i18n.Errorf("the TIFF file's pixels are damaged (%v)", err)
	}
	for i := range row {
		if value := r.value(r.words[i]); float32(value) != r.noData {
			row[i] = terrain.Plausible(value*r.scaleM + r.offsetM)
		} else {
			row[i] = noHeight
		}
	}
	return nil
}

func (r *rowReader) readWords() (err error) {
	if r.done == 0 {
		r.data, r.words = make([]byte, r.chunk.X*r.sampleBytes), make([]uint64, r.chunk.X)
		if r.stream, err = r.unpack(bufio.NewReader(r.stored)); err != nil {
			return err
		}
	}
	if _, err := io.ReadFull(r.stream, r.data); err != nil {
		return err
	}
	r.toWords(r.data, r.words)
	if r.done++; r.done < r.rect.Dy() {
		return nil
	}
	defer r.stream.Close()
	// The checksum comes after the rows that pad the last tiles.
	_, err = io.CopyN(io.Discard, r.stream, int64((r.chunk.Y-r.done)*len(r.data)+1))
	if errors.Is(err, io.EOF) || r.compression == compressedLZW { // which has no checksum, and often no end mark
		return nil
	}
	return err
}

func (r *raster) unpack(stored io.Reader) (io.ReadCloser, error) {
	switch r.compression {
	case compressedLZW:
		return lzw.NewReader(stored, lzw.MSB, 8), nil
	case compressedDeflate, compressedOldDeflate:
		return zlib.NewReader(stored)
	case compressedZstandard:
		return tiles.Zstandard(stored)
	default:
		return io.NopCloser(stored), nil
	}
}

// toWords undoes a row's predictor and byte order. Bits above the sample's width are left over.
func (r *raster) toWords(data []byte, words []uint64) {
	if r.predictor == floatPredictor { // differences of bytes, in planes from the highest byte down
		var sum byte
		for plane := range slices.Chunk(data, len(words)) {
			for i, difference := range plane {
				sum += difference
				words[i] = words[i]<<8 | uint64(sum)
			}
		}
		return
	}
	for i := range words {
		words[i] = unsigned(r.order, data[i*r.sampleBytes:][:r.sampleBytes])
		if r.predictor == integerPredictor && i > 0 {
			words[i] += words[i-1]
		}
	}
}

func (r *raster) value(word uint64) float64 {
	switch spare := 64 - 8*r.sampleBytes; {
	case r.format == signedSamples:
		return float64(int64(word<<spare) >> spare)
	case r.format == unsignedSamples:
		return float64(word << spare >> spare)
	case r.sampleBytes == 4:
		return float64(math.Float32frombits(uint32(word)))
	default:
		return math.Float64frombits(word)
	}
}

package geotiff

import (
	"bufio"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/image/tiff/lzw"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/fetch"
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
	maxSamples = 4_000_000_000
	// MaxChunkColumns bounds a row of a strip or tile, which is in memory whole.
	MaxChunkColumns = 250_000
)

// ErrPicture means that a TIFF file has colours, or is otherwise not one band of numbers.
var ErrPicture = i18n.Errorf("it is a picture, not elevation, which has one band of 16, 32 or 64 bits")

// Raster is the pixels of a TIFF file: one number each, in strips or tiles, which are both called chunks.
type Raster struct {
	Whole image.Rectangle
	Chunk image.Point
	Bits  int // of a sample

	from                           io.ReaderAt
	order                          binary.ByteOrder
	tiled                          bool
	offsets, sizes                 []float64 // of each chunk, row by row
	format, compression, predictor int
}

func newRaster(from io.ReaderAt, fileBytes int64, t *tiffTags) (*Raster, error) {
	width, height := t.number(tagWidth, 0), t.number(tagHeight, 0)
	r := &Raster{
		Whole: image.Rectangle{Max: image.Pt(width, height)},
		Chunk: image.Pt(t.number(tagTileWidth, 0), t.number(tagTileHeight, 0)),
		Bits:  t.number(tagBitsPerSample, 1),
		from:  from, order: t.order, tiled: t.numbers[tagTileOffsets] != nil,
		offsets: t.numbers[tagTileOffsets], sizes: t.numbers[tagTileBytes],
		format:      t.number(tagSampleFormat, unsignedSamples),
		compression: t.number(tagCompression, uncompressed), predictor: t.number(tagPredictor, noPredictor),
	}
	if !r.tiled {
		r.Chunk = image.Pt(width, min(t.number(tagRowsPerStrip, height), height))
		r.offsets, r.sizes = t.numbers[tagStripOffsets], t.numbers[tagStripBytes]
	}
	compressions := []int{uncompressed, compressedLZW, compressedDeflate, compressedOldDeflate, compressedZstandard}
	switch {
	case t.number(tagSamplesPerPixel, 1) != 1 || !slices.Contains([]int{1, 8, 16, 32, 64}, r.Bits):
		return nil, ErrPicture
	case !slices.Contains(compressions, r.compression):
		return nil, i18n.Errorf("its compression cannot be read; convert it with gdal_translate -co COMPRESS=DEFLATE")
	case r.format < unsignedSamples || r.format > floatSamples || (r.format == floatSamples && r.Bits < 32):
		return nil, i18n.Errorf("its kind of number cannot be read; convert it with gdal_translate -ot Float32")
	case min(width, height, r.Chunk.X, r.Chunk.Y) < 1 || r.predictor < noPredictor || r.predictor > floatPredictor:
		return nil, errBadTIFF
	case r.Chunk.X > MaxChunkColumns:
		return nil, ErrTooWide
	case width*height > maxSamples:
		return nil, i18n.Errorf("it has more than %d cells; crop it with gdal_translate -projwin", maxSamples)
	}
	return r, r.checkChunks(fileBytes)
}

// ErrTooWide means that rows are too long to hold in memory.
var ErrTooWide = i18n.Errorf("its strips are more than %d cells wide; tile it with gdal_translate -co TILED=YES", MaxChunkColumns)

// Across is the number of chunks in a row of them.
func (r *Raster) Across() int { return (r.Whole.Dx() + r.Chunk.X - 1) / r.Chunk.X }

func (r *Raster) checkChunks(fileBytes int64) error {
	count := r.Across() * ((r.Whole.Dy() + r.Chunk.Y - 1) / r.Chunk.Y)
	if len(r.offsets) != count || len(r.sizes) != count {
		return errBadTIFF
	}
	for i, offset := range r.offsets {
		if !(offset >= 0 && r.sizes[i] >= 0) {
			return errBadTIFF
		}
		if offset+r.sizes[i] > float64(fileBytes) {
			return tiles.ErrTruncated
		}
	}
	return nil
}

// Rect is the samples of a chunk, without the padding of the last tiles.
func (r *Raster) Rect(chunk image.Point) image.Rectangle {
	return terrain.ChunkRect(chunk, r.Chunk).Intersect(r.Whole)
}

// Span is where in the file a chunk lies. It is empty for one that a sparse file leaves out.
func (r *Raster) Span(chunk image.Point) fetch.Span {
	index := chunk.Y*r.Across() + chunk.X
	return fetch.Span{Offset: int64(r.offsets[index]), Length: int64(r.sizes[index])}
}

// Rows reads one chunk from north to south.
type Rows struct {
	Rect image.Rectangle

	raster *Raster
	stored *io.SectionReader
	done   int // rows
	stream io.ReadCloser
	data   []byte
	words  []uint64
}

// Rows starts to read a chunk.
func (r *Raster) Rows(chunk image.Point) *Rows {
	span := r.Span(chunk)
	return &Rows{Rect: r.Rect(chunk), raster: r, stored: io.NewSectionReader(r.from, span.Offset, span.Length)}
}

// Absent reports whether a sparse file leaves the chunk out.
func (r *Rows) Absent() bool { return r.stored.Size() == 0 }

// Next gives the numbers of the next row, which are NaN if the chunk is Absent.
func (r *Rows) Next(row []float64) error {
	if r.Absent() {
		for i := range row {
			row[i] = math.NaN()
		}
		return nil
	}
	data, err := r.next()
	if err != nil {
		return err
	}
	if r.words == nil {
		r.words = make([]uint64, r.raster.Chunk.X)
	}
	r.raster.toWords(data, r.words)
	for i := range row {
		row[i] = r.raster.value(r.words[i])
	}
	return nil
}

// NextBytes is a quicker Next for samples of 8 bits in a chunk that is not Absent. The row lasts until the next.
func (r *Rows) NextBytes() ([]byte, error) {
	data, err := r.next()
	if r.raster.predictor != noPredictor {
		for i := 1; i < len(data); i++ {
			data[i] += data[i-1]
		}
	}
	return data[:r.Rect.Dx()], err
}

func (r *Rows) next() ([]byte, error) {
	if err := r.read(); err != nil {
		return r.data, i18n.Errorf("the TIFF file's pixels are damaged (%v)", err)
	}
	return r.data, nil
}

func (r *Rows) read() (err error) {
	const bufferBytes = 128 << 10 // the file may be opened for each read
	if r.done == 0 {
		r.data = make([]byte, (r.raster.Chunk.X*r.raster.Bits+7)/8)
		r.stream, err = r.raster.unpack(bufio.NewReaderSize(r.stored, int(min(r.stored.Size(), bufferBytes))))
		if err != nil {
			return err
		}
	}
	if _, err := io.ReadFull(r.stream, r.data); err != nil {
		return err
	}
	r.done++
	if r.done < r.Rect.Dy() {
		return nil
	}
	defer r.stream.Close()
	// The checksum comes after the rows that pad the last tiles.
	_, err = io.CopyN(io.Discard, r.stream, int64((r.raster.Chunk.Y-r.done)*len(r.data)+1))
	if errors.Is(err, io.EOF) || r.raster.compression == compressedLZW { // which has no checksum, and often no end mark
		return nil
	}
	return err
}

func (r *Raster) unpack(stored io.Reader) (io.ReadCloser, error) {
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
func (r *Raster) toWords(data []byte, words []uint64) {
	if r.Bits == 1 {
		for i := range words {
			words[i] = uint64(data[i/8] >> (7 - i%8))
		}
		return
	}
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
	sampleBytes := r.Bits / 8
	for i := range words {
		words[i] = unsigned(r.order, data[i*sampleBytes:][:sampleBytes])
		if r.predictor == integerPredictor && i > 0 {
			words[i] += words[i-1]
		}
	}
}

func (r *Raster) value(word uint64) float64 {
	switch spare := 64 - r.Bits; {
	case r.format == signedSamples:
		return float64(int64(word<<spare) >> spare)
	case r.format == unsignedSamples:
		return float64(word << spare >> spare)
	case r.Bits == 32:
		return float64(math.Float32frombits(uint32(word)))
	default:
		return math.Float64frombits(word)
	}
}

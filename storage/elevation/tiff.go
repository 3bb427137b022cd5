package elevation

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"slices"

	"meshplan/model/i18n"
	"meshplan/storage/tiles"
)

// The TIFF 6.0, GeoTIFF 1.1 and GDAL tags that are read.
const (
	tagWidth           = 256
	tagHeight          = 257
	tagBitsPerSample   = 258
	tagCompression     = 259
	tagStripOffsets    = 273
	tagSamplesPerPixel = 277
	tagRowsPerStrip    = 278
	tagStripBytes      = 279
	tagPredictor       = 317
	tagTileWidth       = 322
	tagTileHeight      = 323
	tagTileOffsets     = 324
	tagTileBytes       = 325
	tagSampleFormat    = 339
	tagPixelScale      = 33550
	tagTiePoints       = 33922
	tagTransformation  = 34264
	tagGeoKeys         = 34735
	tagGeoText         = 34737
	tagGDALMetadata    = 42112
	tagGDALNoData      = 42113
)

// maxTagBytes bounds all the tags of a file together.
const maxTagBytes = 32 << 20

var errBadTIFF = i18n.Errorf("the TIFF file is damaged: its tags make no sense")

func isTIFF(head []byte) bool {
	return slices.Contains([]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, string(head[:min(len(head), 4)]))
}

// tiffTags is the first directory of a TIFF or BigTIFF file. x/image/tiff is of no use here: it
// refuses signed and floating-point samples, and decodes only whole images.
type tiffTags struct {
	order   binary.ByteOrder
	numbers map[int][]float64
	texts   map[int]string
}

// number returns a tag's first value, or a default.
func (t *tiffTags) number(tag, otherwise int) int {
	if values := t.numbers[tag]; len(values) > 0 {
		return int(max(-1, min(values[0], math.MaxInt32)))
	}
	return otherwise
}

// unsigned reads a number of any width.
func unsigned(order binary.ByteOrder, data []byte) uint64 {
	switch len(data) {
	case 1:
		return uint64(data[0])
	case 2:
		return uint64(order.Uint16(data))
	case 4:
		return uint64(order.Uint32(data))
	default:
		return order.Uint64(data)
	}
}

// tiffParser reads a file's tags. After a failure it reads zeros, and err says why.
type tiffParser struct {
	file        io.ReaderAt
	tags        tiffTags
	offsetBytes uint64 // 4, or 8 in BigTIFF
	budgetBytes uint64
	err         error
}

func readTIFFTags(file io.ReaderAt) (*tiffTags, error) {
	p := tiffParser{file, tiffTags{binary.BigEndian, map[int][]float64{}, map[int]string{}}, 4, maxTagBytes, nil}
	head, countBytes := p.read(0, 16), uint64(2)
	if head[0] == 'I' {
		p.tags.order = binary.LittleEndian
	}
	if bytes.Contains(head[2:4], []byte("+")) {
		p.offsetBytes, countBytes = 8, 8
	}
	directory := unsigned(p.tags.order, head[p.offsetBytes:2*p.offsetBytes])
	count := min(unsigned(p.tags.order, p.read(directory, countBytes)), math.MaxUint16)
	entryBytes := 4 + 2*p.offsetBytes
	for entry := range slices.Chunk(p.read(directory+countBytes, count*entryBytes), int(entryBytes)) {
		if p.err == nil {
			p.readEntry(entry)
		}
	}
	return &p.tags, p.err
}

func (p *tiffParser) read(offset, size uint64) []byte {
	data := make([]byte, size)
	if _, err := p.file.ReadAt(data, int64(offset)); err != nil && p.err == nil {
		p.err = tiles.ErrTruncated
	}
	return data
}

func (p *tiffParser) readEntry(entry []byte) {
	const text, short, long, double, long8 = 2, 3, 4, 12, 16
	order := p.tags.order
	tag, kind := int(order.Uint16(entry)), order.Uint16(entry[2:])
	count, data := unsigned(order, entry[4:][:p.offsetBytes]), entry[4+p.offsetBytes:]
	width := map[uint16]uint64{text: 1, short: 2, long: 4, double: 8, long8: 8}[kind]
	if width == 0 {
		return
	}
	if count > p.budgetBytes/width {
		p.err = errBadTIFF
		return
	}
	if p.budgetBytes -= count * width; count*width > p.offsetBytes {
		data = p.read(unsigned(order, data), count*width)
	}
	if data = data[:count*width]; kind == text {
		p.tags.texts[tag] = string(bytes.TrimRight(data, "\x00"))
		return
	}
	for field := range slices.Chunk(data, int(width)) {
		value := float64(unsigned(order, field))
		if kind == double {
			value = math.Float64frombits(order.Uint64(field))
		}
		p.tags.numbers[tag] = append(p.tags.numbers[tag], value)
	}
}

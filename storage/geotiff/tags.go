package geotiff

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"meshplan/model/i18n"
	"meshplan/storage/tiles"
)

// The TIFF 6.0, GeoTIFF 1.1 and GDAL tags that are read.
const (
	tagSubfileType     = 254
	tagWidth           = 256
	tagHeight          = 257
	tagBitsPerSample   = 258
	tagCompression     = 259
	tagPhotometric     = 262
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
	tagGeoNumbers      = 34736
	tagGeoText         = 34737
	tagGDALMetadata    = 42112
	tagGDALNoData      = 42113
)

// maxTagBytes bounds all the tags of a file together.
const maxTagBytes = 32 << 20

var errBadTIFF = i18n.Errorf("the TIFF file is damaged: its tags make no sense")

// IsTIFF reports whether some bytes are the start of a TIFF or BigTIFF file.
func IsTIFF(head []byte) bool {
	return slices.Contains([]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, string(head[:min(len(head), 4)]))
}

// tiffTags is one directory of a TIFF or BigTIFF file. x/image/tiff is of no use here: it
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
	tags        *tiffTags // being read
	offsetBytes uint64    // 4, or 8 in BigTIFF
	budgetBytes uint64
	err         error
}

// readDirectories reads the first directory of a file and, if wanted, the few after it, which hold its
// mask and its overviews.
func readDirectories(file io.ReaderAt, wantMore func(first *tiffTags) bool) ([]*tiffTags, error) {
	const mostDirectories = 32
	p := tiffParser{file: file, offsetBytes: 4, budgetBytes: maxTagBytes}
	head, countBytes := p.read(0, 16), uint64(2)
	if p.err == nil && !IsTIFF(head) {
		return nil, i18n.Errorf("it is not a TIFF file")
	}
	var order binary.ByteOrder = binary.BigEndian
	if head[0] == 'I' {
		order = binary.LittleEndian
	}
	if bytes.Contains(head[2:4], []byte("+")) {
		p.offsetBytes, countBytes = 8, 8
	}
	var all []*tiffTags
	for at := unsigned(order, head[p.offsetBytes:2*p.offsetBytes]); p.err == nil; {
		p.tags = &tiffTags{order: order, numbers: map[int][]float64{}, texts: map[int]string{}}
		entryBytes := 4 + 2*p.offsetBytes
		entriesBytes := entryBytes * min(unsigned(order, p.read(at, countBytes)), math.MaxUint16)
		for entry := range slices.Chunk(p.read(at+countBytes, entriesBytes), int(entryBytes)) {
			if p.err == nil {
				p.readEntry(entry)
			}
		}
		all = append(all, p.tags)
		at = unsigned(order, p.read(at+countBytes+entriesBytes, p.offsetBytes))
		if at == 0 || len(all) == mostDirectories || !wantMore(all[0]) {
			break
		}
	}
	return all, p.err
}

func (p *tiffParser) read(offset, size uint64) []byte {
	data := make([]byte, size)
	count, err := p.file.ReadAt(data, int64(offset&math.MaxInt64))
	if count < len(data) && p.err == nil {
		p.err = err
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			p.err = tiles.ErrTruncated
		}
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
	p.budgetBytes -= count * width
	if count*width > p.offsetBytes {
		data = p.read(unsigned(order, data), count*width)
	}
	data = data[:count*width]
	if kind == text {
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

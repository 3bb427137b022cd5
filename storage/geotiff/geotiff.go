// Package geotiff reads GeoTIFF files of one band, a strip or tile at a time, from a disk, from memory or
// from a server. What the numbers mean is for its callers to say.
package geotiff

import (
	"cmp"
	"encoding/xml"
	"image"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"meshplan/model/i18n"
	"meshplan/storage/tiffout"
)

// File is a raster and its place on the earth.
type File struct {
	*Raster
	Place
	// Mask is zero where the file has no data. It has the same chunks, and is nil in most files.
	Mask *Raster
	// NoData is the number that stands for no data, if HasNoData.
	NoData    float64
	HasNoData bool
	// Metadata is GDAL's, by role or name: scale, offset, unittype and so on.
	Metadata map[string]string

	tags *tiffTags
	keys geoKeys
}

// Open reads all of a file of some size but its pixels.
func Open(from io.ReaderAt, fileBytes int64) (*File, error) {
	mayHaveMask := func(first *tiffTags) bool { return first.number(tagBitsPerSample, 1) > 8 }
	directories, err := readDirectories(from, mayHaveMask)
	if err != nil {
		return nil, err
	}
	t := directories[0]
	f := &File{tags: t, keys: t.geoKeys(), Metadata: parseMetadata(t.texts[tagGDALMetadata])}
	if f.Raster, err = newRaster(from, fileBytes, t); err != nil {
		return nil, err
	}
	if f.Place, err = f.keys.place(t, f.Whole); err != nil {
		return nil, err
	}
	f.NoData, err = strconv.ParseFloat(strings.TrimSpace(t.texts[tagGDALNoData]), 64)
	f.HasNoData = err == nil

	const fullSizeMask = 4
	at := slices.IndexFunc(directories[1:], func(t *tiffTags) bool { return t.number(tagSubfileType, 0) == fullSizeMask })
	if at < 0 {
		return f, nil
	}
	f.Mask, err = newRaster(from, fileBytes, directories[1+at])
	if err == nil && (f.Mask.Whole != f.Whole || f.Mask.Chunk != f.Chunk) {
		err = i18n.Errorf("its mask cannot be read; turn that into a no-data value with gdalwarp -dstnodata -9999")
	}
	return f, err
}

func parseMetadata(text string) map[string]string {
	var metadata struct {
		Items []struct {
			Name  string `xml:"name,attr"`
			Role  string `xml:"role,attr"`
			Value string `xml:",chardata"`
		} `xml:"Item"`
	}
	_ = xml.Unmarshal([]byte(text), &metadata) // most files have none
	values := map[string]string{}
	for _, item := range metadata.Items {
		values[cmp.Or(item.Role, item.Name)] = strings.TrimSpace(item.Value)
	}
	return values
}

// Number returns an item of the metadata, or a default.
func (f *File) Number(role string, otherwise float64) float64 {
	if value, err := strconv.ParseFloat(f.Metadata[role], 64); err == nil && !math.IsNaN(value) {
		return value
	}
	return otherwise
}

// From returns the same file, with its chunks read from another copy of them, such as a download.
func (f *File) From(from io.ReaderAt) *File {
	moved, raster := *f, *f.Raster
	raster.from, moved.Raster = from, &raster
	return &moved
}

// Stored returns a chunk as it lies in the file.
func (r *Raster) Stored(chunk image.Point) ([]byte, error) {
	span := r.Span(chunk)
	return io.ReadAll(io.NewSectionReader(r.from, span.Offset, span.Length))
}

// LaidOutAs reports whether a chunk of one file could stand in the other.
func (f *File) LaidOutAs(other *File) bool {
	return f.Whole == other.Whole && f.Chunk == other.Chunk && f.Bits == other.Bits && f.Lattice == other.Lattice &&
		f.compression == other.compression && f.predictor == other.predictor
}

// WriteSparse writes a file of 8-bit samples like this one, which holds only some Stored chunks.
func (f *File) WriteSparse(w io.Writer, chunks map[image.Point][]byte) error {
	const blackIsZero = 1
	offsets, sizes := make([]uint64, len(f.offsets)), make([]uint64, len(f.offsets))
	parts, at := [][]byte{nil}, tiffout.Big.HeaderBytes()
	for i := range offsets {
		if data := chunks[image.Pt(i%f.Across(), i/f.Across())]; len(data) > 0 {
			offsets[i], sizes[i] = uint64(at), uint64(len(data))
			parts, at = append(parts, data), at+int64(len(data))
		}
	}
	fields := slices.Concat(f.PlaceFields(), ChunkFields(f.Chunk, f.tiled, offsets, sizes), []tiffout.Field{
		tiffout.Longs(tagWidth, uint32(f.Whole.Dx())), tiffout.Longs(tagHeight, uint32(f.Whole.Dy())),
		tiffout.Shorts(tagBitsPerSample, 8), tiffout.Shorts(tagPhotometric, blackIsZero),
		tiffout.Shorts(tagCompression, uint16(f.compression)), tiffout.Shorts(tagPredictor, uint16(f.predictor)),
	})
	if f.HasNoData {
		fields = append(fields, tiffout.Text(tagGDALNoData, f.tags.texts[tagGDALNoData]))
	}
	padding := make([]byte, at%2)
	at += int64(len(padding))
	parts[0] = tiffout.Big.Header(at)
	for _, part := range append(parts, padding, tiffout.Big.Directory(fields, at)) {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// ChunkFields says where the chunks of a BigTIFF file lie.
func ChunkFields(size image.Point, tiled bool, offsets, sizes []uint64) []tiffout.Field {
	if !tiled {
		return []tiffout.Field{
			tiffout.Longs(tagRowsPerStrip, uint32(size.Y)),
			tiffout.Longs8(tagStripOffsets, offsets...), tiffout.Longs8(tagStripBytes, sizes...),
		}
	}
	return []tiffout.Field{
		tiffout.Longs(tagTileWidth, uint32(size.X)), tiffout.Longs(tagTileHeight, uint32(size.Y)),
		tiffout.Longs8(tagTileOffsets, offsets...), tiffout.Longs8(tagTileBytes, sizes...),
	}
}

// MetreFields says that samples are heights in metres, deflated after the floating-point predictor, with NaN for none.
func MetreFields() []tiffout.Field {
	return []tiffout.Field{
		tiffout.Shorts(tagCompression, compressedDeflate), tiffout.Shorts(tagPredictor, floatPredictor),
		tiffout.Text(tagGDALNoData, "nan"),
		tiffout.Text(tagGDALMetadata, `<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">metre</Item></GDALMetadata>`),
	}
}

// PlaceFields puts another raster of the same size in the same place. It says nothing of heights.
func (f *File) PlaceFields() []tiffout.Field {
	var keys []uint16
	for entry := range slices.Chunk(f.tags.numbers[tagGeoKeys], 4) {
		if len(entry) == 4 && entry[0] < keyVerticalSystem {
			keys = append(keys, uint16(entry[0]), uint16(entry[1]), uint16(entry[2]), uint16(entry[3]))
		}
	}
	keys[3] = uint16(len(keys)/4 - 1) // the first entry is a header, which ends with the count
	fields := []tiffout.Field{tiffout.Shorts(tagGeoKeys, keys...), tiffout.Text(tagGeoText, f.tags.texts[tagGeoText])}
	for _, tag := range []uint16{tagPixelScale, tagTiePoints, tagTransformation, tagGeoNumbers} {
		if values := f.tags.numbers[int(tag)]; values != nil {
			fields = append(fields, tiffout.Doubles(tag, values...))
		}
	}
	return fields
}

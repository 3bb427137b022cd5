package landcover

import (
	"bytes"
	"cmp"
	"image"
	"io"
	"math"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/geotiff"
)

// classes gives the cover of each of WorldCover's codes. Zero is no data.
var classes = [256]terrain.Cover{
	10: terrain.Trees, 95: terrain.Trees, // mangroves
	50: terrain.Built, 80: terrain.Water,
	20: terrain.Bare, 30: terrain.Bare, 40: terrain.Bare, 60: terrain.Bare, 70: terrain.Bare, 90: terrain.Bare, 100: terrain.Bare,
}

// ErrNotCover means that a file of 8-bit numbers has others than WorldCover's.
var ErrNotCover = i18n.Errorf("it is a picture or a mask: elevation has 16 bits or more, and land cover has the classes of ESA WorldCover")

// Credit is the short form of what WorldCover's licence asks for.
const Credit = "© ESA WorldCover project 2021"

// maxBlockPixels bounds a strip or tile, which is decoded whole.
const maxBlockPixels = 16 << 20

// File is a GeoTIFF with WorldCover's classes, whole or with only some of its blocks.
type File struct {
	*geotiff.File
}

// recentBlocks serves all files, so that memory is bounded however many there are.
var recentBlocks, _ = lru.New[blockKey, []terrain.Cover](8) // fails only for a size below one

type blockKey struct {
	file  *geotiff.File
	block image.Point
}

// MayBe reports whether a file has the form of land cover. Only its pixels can confirm it.
func MayBe(file *geotiff.File) bool {
	return file.Bits == 8 && file.System == nil && !file.Lattice.Mercator
}

// Of returns a file as land cover.
func Of(file *geotiff.File) (File, error) {
	switch {
	case !MayBe(file):
		return File{}, ErrNotCover
	case file.Chunk.X*file.Chunk.Y > maxBlockPixels:
		return File{}, i18n.Errorf("its strips are too large; tile it with gdal_translate -co TILED=YES")
	default:
		return File{file}, nil
	}
}

// Open reads the directory of a file of some size.
func Open(from io.ReaderAt, fileBytes int64) (File, error) {
	file, err := geotiff.Open(from, fileBytes)
	if err != nil {
		return File{}, err
	}
	return Of(file)
}

// Source returns the file's cover. The version must change whenever the file does.
func (f File) Source(name, version string, cache Cache) terrain.CoverSource {
	var held image.Rectangle
	for _, block := range f.Blocks() {
		held = held.Union(f.Rect(block))
	}
	source := terrain.CoverSource{Name: name, Bound: f.Lattice.Bound(held)}
	source.Reader = &reader{sampler: f, bound: World, version: version, cache: cache}
	if strings.Contains(strings.ToLower(name), "worldcover") || strings.Contains(f.Metadata["copyright"], "WorldCover") {
		source.Credit = Credit
	}
	return source
}

// FileOf returns the file behind a source, if it has one.
func FileOf(source terrain.CoverSource) (File, bool) {
	r, ours := source.Reader.(*reader)
	if !ours {
		return File{}, false
	}
	file, ok := r.sampler.(File)
	return file, ok
}

// Has reports whether the file holds a block.
func (f File) Has(block image.Point) bool { return f.Span(block).Length > 0 }

// Blocks lists the blocks that the file holds.
func (f File) Blocks() (held []image.Point) {
	for _, block := range terrain.Chunks(f.Whole, f.Chunk) {
		if f.Has(block) {
			held = append(held, block)
		}
	}
	return held
}

// Check decodes a block, and reports whether any of it is known.
func (f File) Check(block image.Point) (known bool, err error) {
	err = f.eachRow(block, func(codes []byte) bool {
		for _, code := range codes {
			if classes[code] != terrain.UnknownCover {
				known = true
			} else if code != 0 && !(f.HasNoData && float64(code) == f.NoData) {
				return false
			}
		}
		return true
	})
	return known, err
}

func (f File) eachRow(block image.Point, accept func(codes []byte) bool) error {
	rows := f.Rows(block)
	for range rows.Rect.Dy() {
		codes, err := rows.NextBytes()
		if err != nil {
			return err
		}
		if !accept(codes) {
			return ErrNotCover
		}
	}
	return nil
}

func (f File) decode(block image.Point) ([]terrain.Cover, error) {
	key := blockKey{file: f.File, block: block}
	if pixels, found := recentBlocks.Get(key); found {
		return pixels, nil
	}
	pixels := make([]terrain.Cover, 0, f.Rect(block).Dx()*f.Rect(block).Dy())
	err := f.eachRow(block, func(codes []byte) bool {
		row := pixels[len(pixels):][:len(codes)]
		for i, code := range codes {
			row[i] = classes[code]
		}
		pixels = pixels[:len(pixels)+len(codes)]
		return true
	})
	if err != nil {
		return nil, err
	}
	recentBlocks.Add(key, pixels)
	return pixels, nil
}

// pixelOf takes a point on the edge between two pixels, as the centre of every cell is, to the later one.
func pixelOf(position float64) int { return int(math.Floor(position + 0.5 + 1e-4)) }

func (f File) sample(g graticule) (failure error) {
	columns, rows := make([]int, len(g.lons)), make([]int, len(g.lats))
	for i, lon := range g.lons {
		x, _ := f.Lattice.Locate(geo.At(0, lon))
		columns[i] = pixelOf(x)
	}
	for i, lat := range g.lats {
		_, y := f.Lattice.Locate(geo.At(lat, 0))
		rows[i] = pixelOf(y)
	}
	wanted := image.Rect(columns[0], rows[0], columns[len(columns)-1]+1, rows[len(rows)-1]+1)
	for _, block := range terrain.Chunks(wanted.Intersect(f.Whole), f.Chunk) {
		if !f.Has(block) {
			continue
		}
		pixels, err := f.decode(block)
		if err != nil {
			failure = cmp.Or(failure, err)
			continue
		}
		g.pick(columns, rows, f.Rect(block), pixels)
	}
	return failure
}

func (g graticule) pick(columns, rows []int, rect image.Rectangle, pixels []terrain.Cover) {
	from, _ := slices.BinarySearch(columns, rect.Min.X)
	to, _ := slices.BinarySearch(columns, rect.Max.X)
	for j, y := range rows {
		if y < rect.Min.Y || y >= rect.Max.Y {
			continue
		}
		cells, row := g.cells[j*len(columns):][from:to], pixels[(y-rect.Min.Y)*rect.Dx():]
		for i, x := range columns[from:to] {
			cells[i] = row[x-rect.Min.X]
		}
	}
}

// window is the pixels under a box.
func window(l terrain.Lattice, box orb.Bound) image.Rectangle {
	west, north := l.Locate(box.LeftTop())
	east, south := l.Locate(box.RightBottom())
	return image.Rect(pixelOf(west), pixelOf(north), pixelOf(east-1e-3)+1, pixelOf(south-1e-3)+1)
}

// Holds reports whether the file has every pixel under a box.
func (f File) Holds(box orb.Bound) bool {
	wanted := window(f.Lattice, box)
	if !wanted.In(f.Whole) {
		return false
	}
	for _, block := range terrain.Chunks(wanted, f.Chunk) {
		if !f.Has(block) {
			return false
		}
	}
	return true
}

// BlocksIn returns the blocks that the file holds of a region.
func (f File) BlocksIn(region terrain.Region) map[image.Point]bool {
	blocks := map[image.Point]bool{}
	for _, box := range withinWorld(region) {
		for _, block := range terrain.Chunks(window(f.Lattice, box).Intersect(f.Whole), f.Chunk) {
			if f.Has(block) {
				blocks[block] = true
			}
		}
	}
	return blocks
}

// Cut returns a GeoTIFF with only the blocks of a region, or nil if the file has none there.
func (f File) Cut(region terrain.Region) (_ []byte, err error) {
	stored := map[image.Point][]byte{}
	for block := range f.BlocksIn(region) {
		if stored[block], err = f.Stored(block); err != nil {
			return nil, err
		}
	}
	if len(stored) == 0 {
		return nil, nil
	}
	var file bytes.Buffer
	err = f.WriteSparse(&file, stored)
	return file.Bytes(), err
}

package elevation

import (
	"image"
	"math"
	"strings"
	"sync"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/geotiff"
	"meshplan/storage/landcover"
	"meshplan/storage/safefile"
)

// maxChunkSamples is for a file that is read in place, since a strip or tile is decoded whole.
const maxChunkSamples = 40_000_000

func openTIFF(path string) (*geotiff.File, error) {
	return geotiff.Open(safefile.At(path), stampOf(path).Bytes)
}

func (s *Store) openGeoTIFF(item *Item) error {
	file, err := openTIFF(item.Path)
	if err != nil {
		return err
	}
	if landcover.MayBe(file) {
		return s.openCover(item, file)
	}
	g, err := heightsOf(file)
	if err != nil {
		return err
	}
	if g.Chunk.X*g.Chunk.Y > maxChunkSamples {
		return i18n.Errorf("a strip of more than %d cells cannot be read in place; move the file out of the data folder, and add it", maxChunkSamples)
	}
	if strings.HasPrefix(item.Name, "Copernicus") {
		item.Credit = copernicusCredit
	}
	source := terrain.Source{
		Lattice: g.Lattice, Extents: []image.Rectangle{g.Whole},
		Reader: &chunkReader{size: g.Chunk, decode: g.decode},
	}
	if g.System != nil {
		own := &chunkReader{size: g.Chunk, decode: g.decode, cache: s.chunks, version: item.stamp.version()}
		source, err = resampled(file, own)
	}
	item.sources = []terrain.Source{source}
	return err
}

// geoTIFF is a file whose numbers are heights.
type geoTIFF struct {
	*geotiff.File
	scaleM, offsetM float64
	noData          func() float32 // NaN if there is no such number
}

// heightsOf finds how a file's numbers become metres, and which of them means no data.
func heightsOf(file *geotiff.File) (*geoTIFF, error) {
	unitM, stated := file.HeightUnitM()
	ourCoverage := file.Metadata["QUANTITY"] != "" && file.Metadata["NOTES"] != ""
	gridInFeet := file.System != nil && file.System.UnitM() < 1
	switch {
	case file.Bits < 16:
		return nil, geotiff.ErrPicture
	case ourCoverage || strings.HasPrefix(strings.ToLower(file.Metadata["unittype"]), "db"):
		return nil, i18n.Errorf("it holds signal levels, not heights")
	case gridInFeet && !stated:
		return nil, i18n.Errorf("its grid is in feet, and it does not say whether its heights are; say so with gdal_edit.py -units ft, or -units m")
	}
	g := &geoTIFF{File: file, scaleM: file.Number("scale", 1) * unitM, offsetM: file.Number("offset", 0) * unitM}
	g.noData = sync.OnceValue(func() float32 {
		switch {
		case file.HasNoData:
			return float32(file.NoData)
		case file.Mask == nil && hasCollar(file):
			return 0
		default:
			return noHeight
		}
	})
	return g, nil
}

var noHeight = float32(math.NaN())

func (g *geoTIFF) decode(chunk image.Point) (*terrain.Grid, error) {
	rows := g.rows(chunk)
	grid := terrain.NewGrid(rows.Rect)
	for y := grid.Rect.Min.Y; y < grid.Rect.Max.Y; y++ {
		if err := rows.next(grid.Row(y)); err != nil {
			return nil, err
		}
	}
	return grid, nil
}

// heightRows reads one strip or tile from north to south.
type heightRows struct {
	*geotiff.Rows
	file    *geoTIFF
	mask    *geotiff.Rows // may be nil
	numbers []float64
}

func (g *geoTIFF) rows(chunk image.Point) *heightRows {
	r := &heightRows{Rows: g.Rows(chunk), file: g, numbers: make([]float64, g.Rect(chunk).Dx())}
	if g.Mask != nil {
		r.mask = g.Mask.Rows(chunk)
	}
	return r
}

// next gives every sample of a row its height, or NaN.
func (r *heightRows) next(row []float32) error {
	if err := r.Next(r.numbers); err != nil {
		return err
	}
	noData := r.file.noData()
	for i, number := range r.numbers {
		row[i] = noHeight
		if float32(number) != noData {
			row[i] = terrain.Plausible(number*r.file.scaleM + r.file.offsetM)
		}
	}
	if r.mask == nil {
		return nil
	}
	err := r.mask.Next(r.numbers)
	for i, shown := range r.numbers {
		if !(shown > 0) {
			row[i] = noHeight
		}
	}
	return err
}

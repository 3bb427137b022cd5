package elevation

// A terrain.Map works in latitude and longitude, so a file on a national grid is resampled as it is read,
// onto a lattice as fine as its own. All files of one resolution and one band of latitude get the same
// lattice. The tiles of a survey therefore form one layer, and join without a seam.

import (
	"image"
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/geotiff"
)

const resampledCells = 256 // the side of a chunk

var errOffGrid = i18n.Errorf("its corner and pixel size do not fit its projection")

type resampler struct {
	file    *geotiff.File
	own     terrain.Reader // of the file's own samples
	lattice terrain.Lattice
}

func resampled(file *geotiff.File, own terrain.Reader) (terrain.Source, error) {
	box := footprint(file)
	stepY := file.Lattice.StepY * file.System.UnitM() / geo.MetresPerDegree
	// Rounding the cells' width to quarters of their height, in degrees, is what makes the bands.
	stepX := stepY * math.Floor(4/math.Cos(box.Center().Lat()*math.Pi/180)) / 4
	r := &resampler{file: file, own: own, lattice: terrain.Lattice{West: -180, North: 90, StepX: stepX, StepY: stepY}}
	if !r.lattice.Valid() || !(box.Top() < 89 && box.Bottom() > -89 && box.Right()-box.Left() < 90) {
		return terrain.Source{}, errOffGrid
	}
	extent := r.lattice.Window(box)
	if extent.Dx()*extent.Dy() > 16*(file.Whole.Dx()+2)*(file.Whole.Dy()+2)+1<<24 {
		return terrain.Source{}, errOffGrid
	}
	return terrain.Source{
		Lattice: r.lattice, Extents: []image.Rectangle{extent},
		Reader: &chunkReader{size: image.Pt(resampledCells, resampledCells), decode: r.decode},
	}, nil
}

// footprint is the box around a file's outline, which is curved in latitude and longitude.
func footprint(file *geotiff.File) orb.Bound {
	const steps = 16
	edges := file.Lattice.Bound(file.Whole)
	var outline orb.MultiPoint
	for i := range steps + 1 {
		x := edges.Left() + (edges.Right()-edges.Left())*float64(i)/steps
		y := edges.Bottom() + (edges.Top()-edges.Bottom())*float64(i)/steps
		outline = append(outline, file.System.ToWGS84(x, edges.Top()), file.System.ToWGS84(x, edges.Bottom()),
			file.System.ToWGS84(edges.Left(), y), file.System.ToWGS84(edges.Right(), y))
	}
	return outline.Bound()
}

// locate returns the file's column and row, with fractions, for a sample of the lattice.
func (r *resampler) locate(x, y int) orb.Point {
	east, north := r.file.System.FromWGS84(r.lattice.Point(float64(x), float64(y)))
	column, row := r.file.Lattice.Locate(orb.Point{east, north})
	return orb.Point{column, row}
}

func (r *resampler) decode(chunk image.Point) (*terrain.Grid, error) {
	grid := terrain.NewGrid(terrain.ChunkRect(chunk, image.Pt(resampledCells, resampledCells)))
	places := r.places(grid.Rect)
	box := orb.MultiPoint(places).Bound()
	window := image.Rect(int(box.Left())-2, int(box.Bottom())-2, int(box.Right())+3, int(box.Top())+3).Intersect(r.file.Whole)
	if window.Dx() < 2 || window.Dy() < 2 {
		return grid, nil
	}
	own := terrain.NewGrid(window)
	if err := r.own.Read(own); err != nil {
		return nil, err
	}
	for i, place := range places {
		grid.HeightsM[i] = interpolate(own, place.X(), place.Y())
	}
	return grid, nil
}

// places locates every sample of a chunk. Along a row it projects only every so many, 250 m apart at
// most, between which a straight line is within a few millimetres.
func (r *resampler) places(rect image.Rectangle) []orb.Point {
	const straightM = 250
	stride := 32
	for stride > 1 && float64(stride)*r.lattice.ResolutionM(0) > straightM {
		stride /= 2
	}
	places := make([]orb.Point, 0, rect.Dx()*rect.Dy())
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		from := r.locate(rect.Min.X, y)
		for x := rect.Min.X; x < rect.Max.X; x += stride {
			to := r.locate(x+stride, y)
			for i := range stride {
				share := float64(i) / float64(stride)
				places = append(places, orb.Point{from[0] + (to[0]-from[0])*share, from[1] + (to[1]-from[1])*share})
			}
			from = to
		}
	}
	return places
}

// interpolate is bilinear. It carries the slope on to the outer edge of the last cells, where the next
// file of a survey begins. Beside a void it takes the nearest sample.
func interpolate(g *terrain.Grid, x, y float64) float32 {
	nearest := image.Pt(int(math.Floor(x+0.5)), int(math.Floor(y+0.5)))
	if !nearest.In(g.Rect) {
		return noHeight
	}
	left := max(g.Rect.Min.X, min(int(x), g.Rect.Max.X-2))
	top := max(g.Rect.Min.Y, min(int(y), g.Rect.Max.Y-2))
	east, south := float32(x-float64(left)), float32(y-float64(top))
	upper := g.At(left, top) + (g.At(left+1, top)-g.At(left, top))*east
	lower := g.At(left, top+1) + (g.At(left+1, top+1)-g.At(left, top+1))*east
	if heightM := upper + (lower-upper)*south; !math.IsNaN(float64(heightM)) {
		return heightM
	}
	return g.At(nearest.X, nearest.Y)
}

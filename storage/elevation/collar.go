package elevation

// A raster that was turned into another projection with no no-data value has a collar of zeros around its
// slanted edges. Taken for ground, those are pits at sea level. A coast has zeros too, and they are right.
// What tells the two apart is that a collar's edge is a straight line, which the ground meets in a cliff.

import (
	"image"
	"math"
	"slices"

	"meshplan/storage/geotiff"
)

// hasCollar reads a few rows, and only of a file with zeros in its corners. One that fails to read has none.
func hasCollar(file *geotiff.File) bool {
	const probes = 33
	if isWholeDegrees(file) {
		return false // a tile as it was published
	}
	last, zeros := file.Whole.Max.Sub(image.Pt(1, 1)), 0
	for _, corner := range []image.Point{{}, {X: last.X}, {Y: last.Y}, last} {
		chunk := image.Pt(corner.X/file.Chunk.X, corner.Y/file.Chunk.Y)
		eachRow(file, chunk, func(y int, row []float64) bool {
			if y == corner.Y && row[corner.X%file.Chunk.X] == 0 {
				zeros++
			}
			return y < corner.Y
		})
	}
	if zeros < 2 {
		return false
	}
	var west, east []shore
	for _, row := range everyNthRow(file, max(1, last.Y/(probes-1))) {
		west = append(west, shoreOf(row))
		slices.Reverse(row)
		east = append(east, shoreOf(row))
	}
	return isCollar(west) || isCollar(east)
}

func isWholeDegrees(file *geotiff.File) bool {
	box, l := file.Lattice.Bound(file.Whole), file.Lattice
	whole := func(degrees, step float64) bool { return math.Abs(degrees-math.Round(degrees)) <= step }
	return file.System == nil && whole(box.Left(), l.StepX) && whole(box.Right(), l.StepX) &&
		whole(box.Top(), l.StepY) && whole(box.Bottom(), l.StepY)
}

// eachRow passes on the rows of a chunk for as long as more are wanted and can be read.
func eachRow(file *geotiff.File, chunk image.Point, use func(y int, row []float64) (more bool)) {
	rows := file.Rows(chunk)
	row := make([]float64, rows.Rect.Dx())
	for y := rows.Rect.Min.Y; y < rows.Rect.Max.Y; y++ {
		if rows.Next(row) != nil || !use(y, row) {
			return
		}
	}
}

// everyNthRow reads each chunk that it needs once.
func everyNthRow(file *geotiff.File, n int) [][]float64 {
	var rows [][]float64
	for y := 0; y < file.Whole.Dy(); y = len(rows) * n {
		first, down := len(rows), y/file.Chunk.Y
		for end := file.Rect(image.Pt(0, down)).Max.Y; len(rows)*n < end; {
			rows = append(rows, make([]float64, file.Whole.Dx()))
		}
		for across := range file.Across() {
			eachRow(file, image.Pt(across, down), func(y int, row []float64) bool {
				if y%n == 0 && y/n >= first {
					copy(rows[y/n][across*file.Chunk.X:], row)
				}
				return y < (len(rows)-1)*n
			})
		}
	}
	return rows
}

// shore is where the zeros at the start of a row end.
type shore struct {
	zeros int // none if the row has nothing else
	step  float64
}

func shoreOf(row []float64) shore {
	at := slices.IndexFunc(row, func(number float64) bool { return number != 0 })
	if at < 0 {
		return shore{}
	}
	return shore{zeros: at, step: math.Abs(row[at])}
}

// isCollar judges the shores of evenly spaced rows, three at a time.
func isCollar(shores []shore) bool {
	const fewest, cliffM, bendCells = 4, 3, 2
	var all, straight int
	slanted := false
	for i := 2; i < len(shores); i++ {
		a, b, c := shores[i-2].zeros, shores[i-1].zeros, shores[i].zeros
		if b == 0 {
			continue
		}
		all++
		if bend := a - 2*b + c; max(bend, -bend) <= bendCells && shores[i-1].step >= cliffM {
			straight++
			slanted = slanted || a != c
		}
	}
	return slanted && straight >= fewest && straight > all/2
}

package terrain

import (
	"image"
	"math"
	"slices"
)

// Grid is a rectangle of samples of some lattice, laid out as an image is. NaN means unknown.
type Grid struct {
	Rect     image.Rectangle
	Stride   int
	HeightsM []float32
}

var unknown = float32(math.NaN())

// isUnknown is math.IsNaN without the conversion, which would be most of the time of a loop over a grid.
func isUnknown(h float32) bool { return h != h }

// Plausible returns a height read from a file, or NaN for a value that no place on earth has,
// which is how files mark voids: −32768, −9999, 32767 and so on.
func Plausible[F float32 | float64](heightM F) float32 {
	const deepestM, highestM = -11_100, 9_000
	if heightM >= deepestM && heightM <= highestM && heightM != -9999 {
		return float32(heightM)
	}
	return unknown
}

// NewGrid returns a grid of unknown heights.
func NewGrid(r image.Rectangle) *Grid {
	return &Grid{Rect: r, Stride: r.Dx(), HeightsM: slices.Repeat([]float32{unknown}, r.Dx()*r.Dy())}
}

// moveTo makes a whole grid stand for other samples, all unknown.
func (g *Grid) moveTo(corner image.Point) {
	g.Rect = g.Rect.Add(corner.Sub(g.Rect.Min))
	g.HeightsM[0] = unknown
	for done := 1; done < len(g.HeightsM); done *= 2 {
		copy(g.HeightsM[done:], g.HeightsM[:done])
	}
}

func (g *Grid) index(x, y int) int { return (y-g.Rect.Min.Y)*g.Stride + x - g.Rect.Min.X }

// At returns the height of a sample inside Rect.
func (g *Grid) At(x, y int) float32 { return g.HeightsM[g.index(x, y)] }

// Row returns the heights of one row, west to east, for reading or writing.
func (g *Grid) Row(y int) []float32 { return g.HeightsM[g.index(g.Rect.Min.X, y):][:g.Rect.Dx()] }

// Sub returns the part of the grid inside r, sharing its heights.
func (g *Grid) Sub(r image.Rectangle) *Grid {
	r = r.Intersect(g.Rect)
	if r.Empty() {
		return &Grid{}
	}
	return &Grid{Rect: r, Stride: g.Stride, HeightsM: g.HeightsM[g.index(r.Min.X, r.Min.Y):]}
}

// Fill gives the grid's unknown samples the heights of another grid, where the two overlap.
func (g *Grid) Fill(other *Grid) {
	from, to := other.Sub(g.Rect), g.Sub(other.Rect)
	for y := to.Rect.Min.Y; y < to.Rect.Max.Y; y++ {
		source, target := from.Row(y), to.Row(y)
		for i, h := range target {
			if isUnknown(h) {
				target[i] = source[i]
			}
		}
	}
}

// Known counts the samples that have a height.
func (g *Grid) Known() int {
	known := 0
	for y := g.Rect.Min.Y; y < g.Rect.Max.Y; y++ {
		for _, h := range g.Row(y) {
			if !isUnknown(h) {
				known++
			}
		}
	}
	return known
}

// Chunks lists the indexes of the chunks of a given size that a window touches, row by row.
func Chunks(window image.Rectangle, size image.Point) []image.Point {
	if window.Empty() {
		return nil
	}
	var chunks []image.Point
	for y := floorDiv(window.Min.Y, size.Y); y*size.Y < window.Max.Y; y++ {
		for x := floorDiv(window.Min.X, size.X); x*size.X < window.Max.X; x++ {
			chunks = append(chunks, image.Pt(x, y))
		}
	}
	return chunks
}

// ChunkRect is the rectangle of samples that a chunk holds.
func ChunkRect(chunk, size image.Point) image.Rectangle {
	return image.Rectangle{Max: size}.Add(image.Pt(chunk.X*size.X, chunk.Y*size.Y))
}

func floorDiv(a, b int) int { return floor(float64(a) / float64(b)) }

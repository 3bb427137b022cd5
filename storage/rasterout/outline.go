package rasterout

import "image"

// patch is a set of cells of one class that touch along their sides.
type patch struct {
	class int
	rings [][]image.Point // of cell corners, closed: the outer one anticlockwise, then holes clockwise
}

// outliner finds the patches in a rectangle of cells.
type outliner struct {
	rect    image.Rectangle
	classOf func(image.Point) int // negative for none
	numbers []int32               // for each cell, its patch counted from 1
	traced  []bool                // for each cell, whether a ring has run along its north side
}

// outline returns the patches. Their rings never cross or touch themselves, as GIS programs require.
func outline(rect image.Rectangle, classOf func(image.Point) int) (patches []patch) {
	o := outliner{rect: rect, classOf: classOf, numbers: make([]int32, rect.Dx()*rect.Dy()), traced: make([]bool, rect.Dx()*rect.Dy())}
	for i := range o.numbers {
		cell := rect.Min.Add(image.Pt(i%rect.Dx(), i/rect.Dx()))
		if class := classOf(cell); o.numbers[i] == 0 && class >= 0 {
			patches = append(patches, patch{class: class})
			o.flood(cell, class, int32(len(patches)))
		}
		if number := o.numbers[i]; number != 0 && !o.traced[i] && o.number(cell.Sub(image.Pt(0, 1))) != number {
			patches[number-1].rings = append(patches[number-1].rings, o.ring(cell))
		}
	}
	return patches
}

func (o *outliner) index(cell image.Point) int {
	return (cell.Y-o.rect.Min.Y)*o.rect.Dx() + cell.X - o.rect.Min.X
}

func (o *outliner) number(cell image.Point) int32 {
	if !cell.In(o.rect) {
		return 0
	}
	return o.numbers[o.index(cell)]
}

// headings turn left, from west.
var headings = [4]image.Point{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}

func (o *outliner) flood(seed image.Point, class int, number int32) {
	o.numbers[o.index(seed)] = number
	for queue := []image.Point{seed}; len(queue) > 0; queue = queue[1:] {
		for _, step := range headings {
			if next := queue[0].Add(step); next.In(o.rect) && o.numbers[o.index(next)] == 0 && o.classOf(next) == class {
				o.numbers[o.index(next)], queue = number, append(queue, next)
			}
		}
	}
}

// ring walks round a patch from the north side of a cell, with the patch on its left. Where the
// patch touches itself at a corner the walk turns right, which parts a hole from the outer ring.
func (o *outliner) ring(start image.Point) (corners []image.Point) {
	sideEnds := [4]image.Point{{0, 0}, {0, 1}, {1, 1}, {1, 0}}
	cell, heading, number := start, 0, o.number(start)
	for {
		if heading == 0 {
			o.traced[o.index(cell)] = true
		}
		corner, right := cell.Add(sideEnds[heading]), (heading+3)%4
		switch ahead := cell.Add(headings[heading]); number {
		case o.number(ahead.Add(headings[right])):
			cell, heading, corners = ahead.Add(headings[right]), right, append(corners, corner)
		case o.number(ahead):
			cell = ahead
		default:
			heading, corners = (heading+1)%4, append(corners, corner)
		}
		if cell == start && heading == 0 {
			return append(corners, corners[0])
		}
	}
}

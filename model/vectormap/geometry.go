package vectormap

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// parts follows a geometry's commands. Each move starts a part.
func (d *decoder) parts(geometry []byte, extent float32) (parts [][]Point) {
	const move, line, closeRing = 1, 2, 7
	var x, y int32
	points, start := make([]Point, 0, min(len(geometry)/2, maxPoints)), 0
	for len(geometry) > 0 && d.err == nil {
		word := d.word(&geometry)
		command, count := word&7, word>>3
		switch {
		case command == closeRing:
			continue
		case command != move && command != line || count > uint64(len(geometry)/2):
			d.fail(ErrDamaged)
		case d.points+int(count) > maxPoints:
			d.fail(ErrTooLarge)
		}
		for ; count > 0 && d.err == nil; count-- {
			if command == move && len(points) > start {
				parts, start = append(parts, slices.Clip(points[start:])), len(points)
				d.points += 3 // what a part costs in memory
			}
			x += int32(protowire.DecodeZigZag(d.word(&geometry)))
			y += int32(protowire.DecodeZigZag(d.word(&geometry)))
			points = append(points, Point{float32(x) / extent, float32(y) / extent})
			d.points++
		}
	}
	if len(points) > start {
		parts = append(parts, points[start:])
	}
	return parts
}

// add keeps the parts that are whole. Each spot becomes a feature of its own.
func (d *decoder) add(f Feature, parts [][]Point) {
	fewest := int(f.Shape) // points: one for a spot, two for a line, three for a ring
	parts = slices.DeleteFunc(parts, func(part []Point) bool {
		p := part[0]
		return len(part) < fewest || f.Shape == Spot && (min(p.X, p.Y) < 0 || max(p.X, p.Y) >= 1)
	})
	together := max(len(parts), 1)
	if f.Shape == Spot {
		together = 1
	}
	for f.Parts = range slices.Chunk(parts, together) {
		if len(d.features) == maxFeatures {
			d.fail(ErrTooLarge)
			return
		}
		f.Min, f.Max = f.Parts[0][0], f.Parts[0][0]
		for _, part := range f.Parts {
			for _, p := range part {
				widen(&f.Min.X, &f.Max.X, p.X)
				widen(&f.Min.Y, &f.Max.Y, p.Y)
			}
		}
		d.features = append(d.features, f)
	}
}

func widen(least, most *float32, value float32) {
	if value < *least {
		*least = value
	} else if value > *most {
		*most = value
	}
}

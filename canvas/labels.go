package canvas

import (
	"image"
	"slices"
)

// placeLabels gives each name, most important first, the first side of its marker that is free.
// Sides within the room come first. Unless all are to be named, only the user's own node is.
func (l *layout) placeLabels(view projection, theme *Theme, scale float64, room image.Rectangle, all bool) {
	named, gap := l.markers, int(10*scale)
	firstGhost := slices.IndexFunc(named, func(m marker) bool { return !m.key && !m.nodes[0].Enabled })
	if firstGhost >= 0 && len(named) >= crowd {
		named = named[:firstGhost]
	}
	if !all {
		named = named[:min(len(named), 1)]
	}
	// The name of a key marker may hide other markers, but nothing that is key itself.
	taken, takenByKeys, symbol := occupancy{}, occupancy{}, image.Rectangle{}.Inset(-int(6*scale))
	for _, m := range named {
		box := symbol.Add(view.place(m.unit).Round())
		taken.add(box)
		if m.key {
			takenByKeys.add(box)
		}
	}
	// In a crowd, names keep their distance, so that the links still show between them.
	air := min(len(named)/100, 1) * int(4*scale)
	for i := range named {
		m := &named[i]
		n, at := m.nodes[0], view.place(m.unit).Round()
		if !all && !n.Mine {
			continue
		}
		size, gap := theme.nameStyle(n, scale).Size(nameOf(n)), gap
		if n.Mine {
			gap = int((mineUnits + 2) * scale)
		}
		m.label = firstFree(beside(size, gap), at, room, taken)
		for ring := 0; m.key && m.label.Empty() && ring < keyRings; ring++ {
			m.label, m.far = firstFree(around(size, gap+ring*size.Y), at, room, takenByKeys), ring > 0
		}
		if m.label.Empty() {
			continue
		}
		taken.add(m.label.Add(at).Inset(-air))
		if m.key {
			takenByKeys.add(m.label.Add(at))
		}
	}
}

// keyRings is how many lines of text away from its marker a key node's name may go.
const keyRings = 5

func boxesAt(size image.Point, corners ...image.Point) []image.Rectangle {
	boxes := make([]image.Rectangle, len(corners))
	for i, corner := range corners {
		boxes[i] = image.Rectangle{Min: corner, Max: corner.Add(size)}
	}
	return boxes
}

// beside returns the boxes to the right of a marker, to its left, above and below it.
func beside(size image.Point, gap int) []image.Rectangle {
	return boxesAt(size, image.Pt(gap, -size.Y/2), image.Pt(-gap-size.X, -size.Y/2),
		image.Pt(-size.X/2, -gap-size.Y), image.Pt(-size.X/2, gap))
}

// around adds the four corners to those.
func around(size image.Point, gap int) []image.Rectangle {
	off := gap * 3 / 4
	return append(beside(size, gap), boxesAt(size, image.Pt(off, -off-size.Y), image.Pt(off, off),
		image.Pt(-off-size.X, -off-size.Y), image.Pt(-off-size.X, off))...)
}

// firstFree returns the first box around a pixel that is free and in the room, else the first that is free.
func firstFree(boxes []image.Rectangle, at image.Point, room image.Rectangle, taken occupancy) (found image.Rectangle) {
	for _, box := range boxes {
		inRoom := box.Add(at).In(room)
		if !inRoom && !found.Empty() || taken.overlaps(box.Add(at)) {
			continue
		}
		if inRoom {
			return box
		}
		found = box
	}
	return found
}

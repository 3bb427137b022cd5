package canvas

// The ground's names are placed for the whole view, never within a tile, so none is cut at a tile's edge. They
// are placed afresh, the most important first, whenever other tiles come into view. The result does not depend on
// the order in which tiles arrive, and only the names that changed are redrawn.

import (
	"cmp"
	"image"
	"slices"

	"meshplan/canvas/draw"
	"meshplan/canvas/ground"
)

// repeatUnits is how far apart a road, a river or a contour may be named again.
const repeatUnits = 240

// groundName is a label of the ground that has found room.
type groundName struct {
	*ground.Label
	shift  image.Point
	marked bool // its mark has room too
}

// placeGroundNames keeps names inside a room and clear of the nodes, their names and each other.
func placeGroundNames(tiles []*paintedTile, nodes *layout, camera Camera, room image.Rectangle) (names []groundName) {
	var labels []*ground.Label
	for _, tile := range tiles {
		for i := range tile.Labels {
			labels = append(labels, &tile.Labels[i])
		}
	}
	slices.SortFunc(labels, func(a, b *ground.Label) int {
		if a.Priority != b.Priority {
			return cmp.Compare(b.Priority, a.Priority)
		}
		return cmp.Or(cmp.Compare(a.At.X, b.At.X), cmp.Compare(a.At.Y, b.At.Y))
	})
	view, taken := camera.projection(), occupancy{}
	byNodes, said := nodes.occupied(camera) // a village needs no name beside a node that is called after it
	for _, label := range labels {
		exact, text := view.place(label.At), label.Lines[0].Text
		if slices.ContainsFunc(said[text], func(p draw.Point) bool { return p.Sub(exact).Len() < repeatUnits*camera.Scale }) {
			continue
		}
		at := exact.Round()
		found := slices.IndexFunc(label.Shifts, func(shift image.Point) bool {
			return !slices.ContainsFunc(label.Boxes, func(box image.Rectangle) bool {
				box = box.Add(at.Add(shift))
				return !box.In(room) || taken.overlaps(box.Inset(-label.AirPx)) || byNodes.overlaps(box)
			})
		})
		if found < 0 {
			continue
		}
		name, mark := groundName{Label: label, shift: label.Shifts[found]}, markBox(label).Add(at)
		name.marked = label.Mark.RadiusPx > 0 && !byNodes.overlaps(mark) && !taken.overlaps(mark)
		if name.marked {
			taken.add(mark)
		}
		for _, box := range label.Boxes {
			taken.add(box.Add(at.Add(name.shift)))
		}
		names, said[text] = append(names, name), append(said[text], exact)
	}
	return names
}

func markBox(label *ground.Label) image.Rectangle {
	return image.Rectangle{}.Inset(-int(2*label.Mark.RadiusPx + 1))
}

// box holds all that a name draws.
func (n groundName) box(view projection) image.Rectangle {
	box := markBox(n.Label)
	for _, line := range n.Lines {
		box = box.Union(line.Box.Add(n.shift))
	}
	return box.Add(view.place(n.At).Round())
}

// changedNames returns the boxes of the names that are in only one of two lists.
func changedNames(before, after []groundName, view projection) (boxes []image.Rectangle) {
	counts := make(map[groundName]int, len(after))
	both := slices.Concat(before, after)
	for _, name := range both {
		counts[name]++
	}
	for _, name := range both {
		if counts[name] == 1 {
			boxes = append(boxes, name.box(view))
		}
	}
	return boxes
}

func drawGroundNames(p *Pen, names []groundName) {
	for _, name := range names {
		if !name.box(p.projection).Overlaps(p.List.Clip) {
			continue
		}
		at := p.place(name.At)
		if name.marked {
			p.List.Symbol(at, name.Mark)
		}
		for _, line := range name.Lines {
			p.List.Sprite(line.Style.Texture(line.Text), at.Round().Add(name.shift).Add(line.Box.Min), draw.White)
		}
	}
}

// occupied returns the room that the markers and names near the screen take, and where each name is.
func (l *layout) occupied(camera Camera) (occupancy, map[string][]draw.Point) {
	view, taken, said := camera.projection(), occupancy{}, map[string][]draw.Point{}
	near, symbol := camera.screen().Inset(-int(2*TileSize*camera.Scale)), image.Rectangle{}.Inset(-int(9*camera.Scale))
	for _, m := range l.markers {
		if at := view.place(m.unit).Round(); at.In(near) {
			taken.add(symbol.Add(at))
			if !m.label.Empty() {
				taken.add(m.label.Add(at).Inset(-int(2 * camera.Scale)))
				name := nameOf(m.nodes[0])
				said[name] = append(said[name], draw.At(at))
			}
		}
	}
	return taken, said
}

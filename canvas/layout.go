package canvas

import (
	"image"
	"slices"

	"meshplan/canvas/draw"
	"meshplan/model"
)

const (
	// sharedSpotUnits is how near two nodes may be on the screen before they share one marker.
	sharedSpotUnits = 11
	// crowd is the number of markers above which ghosts lose their names and counts.
	crowd = 1200
	// maxLabelRunes keeps one long name from hiding many short ones.
	maxLabelRunes = 28
)

// site is a placed node on the unit square.
type site struct {
	node *model.Node
	unit draw.Point
}

// sitesOf projects the nodes that show, most important first: routers, other live nodes, ghosts.
func sitesOf(still *Still) []site {
	var ranks [3][]site
	for _, n := range still.Scene.Nodes {
		if !n.Position.Set || slices.Contains(still.Lifted, n.ID) || !n.Enabled && still.Hide.Ghosts {
			continue
		}
		rank := 1
		if !n.Enabled {
			rank = 2
		} else if n.Role.IsRouter() {
			rank = 0
		}
		ranks[rank] = append(ranks[rank], site{n, mercator(n.Position.Value)})
	}
	return slices.Concat(ranks[:]...)
}

// marker is the symbol of one node, or of several that share a spot. The first gives its look.
type marker struct {
	nodes   []*model.Node
	unit    draw.Point
	counted bool
	label   image.Rectangle // relative to the marker; empty where there was no room
}

// layout is where markers and names go at one zoom. It covers more than the screen and does not
// depend on the pan, so names hold still while the map moves.
type layout struct {
	markers []marker
	covers  image.Rectangle // in the world's pixels
}

func newLayout(sites []site, camera Camera, theme *Theme, named bool) *layout {
	around := image.Rectangle{camera.Size.Mul(-1), camera.Size.Mul(2)}
	l := &layout{covers: around.Add(camera.origin())}
	view, cellPx := camera.projection(), int(sharedSpotUnits*camera.Scale)+1
	area := around.Inset(-int(300 * camera.Scale)) // a name reaches in from outside

	// Each cell of this grid holds the marker that has claimed it, counted from 1.
	columns := area.Dx()/cellPx + 3
	cells := make([]int32, columns*(area.Dy()/cellPx+3))
	for _, s := range sites {
		pixel := view.place(s.unit)
		if !pixel.Round().In(area) {
			continue
		}
		at := pixel.Round().Sub(area.Min).Div(cellPx)
		cell := (at.Y+1)*columns + at.X + 1
		owner := cells[cell]
		for _, step := range [8]int{-1, 1, -columns, columns, -columns - 1, -columns + 1, columns - 1, columns + 1} {
			if near := cells[cell+step]; owner == 0 && near != 0 && view.place(l.markers[near-1].unit).Sub(pixel).Len() < float64(cellPx) {
				owner = near
			}
		}
		if owner == 0 {
			l.markers = append(l.markers, marker{unit: s.unit})
			owner, cells[cell] = int32(len(l.markers)), int32(len(l.markers))
		}
		l.markers[owner-1].nodes = append(l.markers[owner-1].nodes, s.node)
	}
	for i := range l.markers {
		m := &l.markers[i]
		m.counted = len(m.nodes) > 1 && (m.nodes[0].Enabled || len(l.markers) < crowd)
	}
	if named {
		l.placeLabels(view, theme, camera.Scale, nameRoom(sites, camera))
	}
	return l
}

// nameRoom is where a name is sure to be whole once the scene is fitted: within the margins, and
// clear of the buttons on the right. It moves with the nodes, so a pan does not change it.
func nameRoom(sites []site, camera Camera) image.Rectangle {
	const buttonsUnits, far = 34, 1 << 30
	view, west, east := camera.projection(), float64(far), float64(-far)
	for _, s := range sites {
		x := view.place(s.unit).X
		west, east = min(west, x), max(east, x)
	}
	if east-west < float64(camera.Size.X)/2 { // a narrow scene has room to spare
		return image.Rect(-far, -far, far, far)
	}
	return image.Rect(int(west-fitMarginUnits*camera.Scale), -far, int(east+(fitMarginUnits-buttonsUnits)*camera.Scale), far)
}

// placeLabels gives each name, most important first, the first side of its marker that is free.
// Sides within the room come first.
func (l *layout) placeLabels(view projection, theme *Theme, scale float64, room image.Rectangle) {
	taken, half := occupancy{}, int(6*scale)
	named, gap := l.markers, int(10*scale)
	if firstGhost := slices.IndexFunc(named, func(m marker) bool { return !m.nodes[0].Enabled }); firstGhost >= 0 && len(named) >= crowd {
		named = named[:firstGhost]
	}
	for _, m := range named {
		taken.add(image.Rect(-half, -half, half, half).Add(view.place(m.unit).Round()))
	}
	// In a crowd, names keep their distance, so that the links still show between them.
	air := min(len(named)/100, 1) * int(4*scale)
	for i := range named {
		m := &named[i]
		size, at := theme.nameStyle(m.nodes[0], scale).Size(nameOf(m.nodes[0])), view.place(m.unit).Round()
		for _, corner := range []image.Point{{gap, -size.Y / 2}, {-gap - size.X, -size.Y / 2}, {-size.X / 2, -gap - size.Y}, {-size.X / 2, gap}} {
			box := image.Rectangle{corner, corner.Add(size)}
			if inRoom := box.Add(at).In(room); (inRoom || m.label.Empty()) && !taken.overlaps(box.Add(at)) {
				if m.label = box; inRoom {
					break
				}
			}
		}
		if !m.label.Empty() {
			taken.add(m.label.Add(at).Inset(-air))
		}
	}
}

func nameOf(n *model.Node) string {
	if runes := []rune(n.Label()); len(runes) > maxLabelRunes {
		return string(runes[:maxLabelRunes-1]) + "…"
	}
	return n.Label()
}

func (t *Theme) nameStyle(n *model.Node, scale float64) draw.TextStyle {
	if !n.Enabled {
		return draw.TextStyle{SizePx: 11 * scale, Colour: t.Muted, Halo: draw.Fade(t.Halo, 0.7)}
	}
	return draw.TextStyle{SizePx: 11.5 * scale, Bold: true, Colour: t.Text, Halo: draw.Fade(t.Halo, 0.9)}
}

// occupancy holds boxes by the coarse cells that they touch.
type occupancy map[image.Point][]image.Rectangle

func (occupancy) cells(box image.Rectangle, visit func(image.Point)) {
	const shift = 6
	for y := box.Min.Y >> shift; y <= box.Max.Y>>shift; y++ {
		for x := box.Min.X >> shift; x <= box.Max.X>>shift; x++ {
			visit(image.Pt(x, y))
		}
	}
}

func (o occupancy) add(box image.Rectangle) {
	o.cells(box, func(cell image.Point) { o[cell] = append(o[cell], box) })
}

func (o occupancy) overlaps(box image.Rectangle) (found bool) {
	o.cells(box, func(cell image.Point) { found = found || slices.ContainsFunc(o[cell], box.Overlaps) })
	return found
}

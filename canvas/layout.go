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
	key  bool // the user's own node or a live router, which never goes into another's marker while there is room
}

// sitesOf projects the nodes that show, most important first: the user's own, routers, other live nodes, ghosts.
func sitesOf(still *Still) []site {
	const mine, router, live, ghost = 0, 1, 2, 3
	var ranks [ghost + 1][]site
	for _, n := range still.Scene.Nodes {
		rank := live
		switch {
		case n.Mine:
			rank = mine
		case !n.Enabled:
			rank = ghost
		case n.Role.IsRouter():
			rank = router
		}
		if n.Position.Set && !slices.Contains(still.Lifted, n.ID) && (rank != ghost || !still.Hide.Ghosts) {
			ranks[rank] = append(ranks[rank], site{node: n, unit: mercator(n.Position.Value), key: rank <= router})
		}
	}
	return slices.Concat(ranks[:]...)
}

// marker is the symbol of one node, or of several that share a spot. The first gives its look.
type marker struct {
	nodes   []*model.Node
	unit    draw.Point
	key     bool            // as its first node's site is; the count then stands beside the symbol
	counted []*model.Node   // those that its number stands for, if it has one
	label   image.Rectangle // relative to the marker; empty where there was no room
	far     bool            // the label is, so a line leads to it
}

// count chooses the nodes that a marker's number stands for. Those that are switched off would pass for a
// part of the mesh, so they count only on a grey marker of their own, and only if there is room.
func (m *marker) count(roomForGhosts bool) {
	counted, least := m.nodes, 2
	if m.key {
		counted, least = m.nodes[1:], 1
	}
	if m.key || m.nodes[0].Enabled {
		counted = slices.DeleteFunc(slices.Clone(counted), func(n *model.Node) bool { return !n.Enabled })
	} else if !roomForGhosts {
		return
	}
	if len(counted) >= least {
		m.counted = counted
	}
}

// layout is where markers and names go at one zoom. It covers more than the screen and does not
// depend on the pan, so names hold still while the map moves.
type layout struct {
	markers []marker
	covers  image.Rectangle          // in the world's pixels
	byNode  map[model.NodeID]*marker // made when first asked for
}

func newLayout(sites []site, camera Camera, theme *Theme, named bool) *layout {
	around := image.Rectangle{camera.Size.Mul(-1), camera.Size.Mul(2)}
	l := &layout{covers: around.Add(camera.origin())}
	view := camera.projection()
	spots := newSpots(l, view, around.Inset(-int(300*camera.Scale)), camera.Scale) // a name reaches in from outside
	for _, s := range sites {
		spots.add(s)
	}
	for i := range l.markers {
		l.markers[i].count(len(l.markers) < crowd)
	}
	l.placeLabels(view, theme, camera.Scale, nameRoom(sites, camera), named)
	return l
}

// spots is a grid over an area of the screen. Each cell holds the marker that has claimed it, counted from 1.
type spots struct {
	*layout
	view            projection
	area            image.Rectangle
	cellPx, columns int
	cells           []int32
}

func newSpots(l *layout, view projection, area image.Rectangle, scale float64) *spots {
	g := &spots{layout: l, view: view, area: area, cellPx: int(sharedSpotUnits*scale) + 1}
	g.columns = area.Dx()/g.cellPx + 3
	g.cells = make([]int32, g.columns*(area.Dy()/g.cellPx+3))
	return g
}

// find returns the cell of a pixel in the area, and the marker that is there or too near, or 0.
func (g *spots) find(pixel draw.Point) (cell int, owner int32) {
	at, row := pixel.Round().Sub(g.area.Min).Div(g.cellPx), g.columns
	cell = (at.Y+1)*row + at.X + 1
	if g.cells[cell] != 0 {
		return cell, g.cells[cell]
	}
	for _, step := range [8]int{-1, 1, -row, row, -row - 1, -row + 1, row - 1, row + 1} {
		near := g.cells[cell+step]
		if near != 0 && g.view.place(g.markers[near-1].unit).Sub(pixel).Len() < float64(g.cellPx) {
			return cell, near
		}
	}
	return cell, 0
}

// asides are the steps, in cells, by which a key site makes room for an earlier one.
var asides = []draw.Point{{Y: 1.4}, {X: -1.4}, {Y: -1.4}, {X: 1.4}, {X: -1.3, Y: 1.3}, {X: 1.3, Y: 1.3}, {X: -1.3, Y: -1.3}}

func (g *spots) add(s site) {
	pixel := g.view.place(s.unit)
	if !pixel.Round().In(g.area) {
		return
	}
	cell, owner := g.find(pixel)
	for i := 0; s.key && owner != 0 && i < len(asides); i++ {
		step := asides[i].Mul(float64(g.cellPx))
		if !pixel.Add(step).Round().In(g.area) {
			continue
		}
		if free, other := g.find(pixel.Add(step)); other == 0 {
			cell, owner, s.unit = free, 0, s.unit.Add(step.Mul(1/g.view.worldPx))
		}
	}
	if owner == 0 {
		g.markers = append(g.markers, marker{unit: s.unit, key: s.key})
		owner = int32(len(g.markers))
		g.cells[cell] = owner
	}
	g.markers[owner-1].nodes = append(g.markers[owner-1].nodes, s.node)
}

// nameRoom is where a name is sure to be whole once the scene is fitted: within the margins, and
// clear of the buttons on the right. It moves with the nodes, so a pan does not change it.
func nameRoom(sites []site, camera Camera) image.Rectangle {
	const buttonsUnits, far = 34, 1 << 30
	view, west, east := camera.projection(), float64(far), float64(-far)
	for _, s := range sites {
		if !s.node.Enabled && sites[0].node.Enabled { // fitting leaves ghosts out, unless there are no others
			break
		}
		x := view.place(s.unit).X
		west, east = min(west, x), max(east, x)
	}
	if east-west < float64(camera.Size.X)/2 { // a narrow scene has room to spare
		return image.Rect(-far, -far, far, far)
	}
	return image.Rect(int(west-fitMarginUnits*camera.Scale), -far, int(east+(fitMarginUnits-buttonsUnits)*camera.Scale), far)
}

func nameOf(n *model.Node) string {
	if runes := []rune(n.Label()); len(runes) > maxLabelRunes {
		return string(runes[:maxLabelRunes-1]) + "…"
	}
	return n.Label()
}

func (t *Theme) nameStyle(n *model.Node, scale float64) draw.TextStyle {
	if n.Mine {
		return draw.TextStyle{SizePx: 12.5 * scale, Bold: true, Colour: Light.Text, Halo: t.Mine}
	}
	if !n.Enabled {
		return draw.TextStyle{SizePx: 11 * scale, Colour: t.Muted, Halo: draw.Fade(t.Halo, 0.7)}
	}
	style := draw.TextStyle{SizePx: 11.5 * scale, Bold: true, Colour: t.Text, Halo: draw.Fade(t.Halo, 0.9)}
	if n.Role.IsRouter() {
		style.Colour, style.Halo = t.Router, t.Halo
	}
	return style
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

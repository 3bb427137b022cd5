package canvas

import (
	"image"
	"slices"

	"meshplan/canvas/draw"
	"meshplan/model"
)

// How near the pointer must come, in display units.
const (
	nodeReach = 11
	linkReach = 5
)

// Picker says what a frame shows at a pixel. The zero Picker finds nothing.
type Picker struct {
	camera Camera
	layout *layout
	view   *View
	legend image.Rectangle
}

// OnLegend reports whether a pixel is on the legend.
func (k Picker) OnLegend(pixel draw.Point) bool { return pixel.Round().In(k.legend) }

// LegendPx is the height of the frame's legend while that is folded.
func (k Picker) LegendPx() int { return min(k.legend.Dy(), legendHeightPx(foldedRows, k.camera.Scale)) }

// Marker returns the nodes of the marker or name at a pixel.
func (k Picker) Marker(pixel draw.Point) (found []*model.Node) {
	if k.view == nil {
		return nil
	}
	view, nearest := k.camera.projection(), nodeReach*k.camera.Scale
	for _, m := range k.layout.markers {
		at := view.place(m.unit)
		if distance := at.Sub(pixel).Len(); distance < nearest {
			found, nearest = m.nodes, distance
		} else if found == nil && pixel.Sub(at).Round().In(m.label) {
			found = m.nodes
			if m.key { // whose name is its own, and not the crowd's
				found = m.nodes[:1]
			}
		}
	}
	return found
}

// Nodes is Marker, except that a selected node comes alone out of a shared marker, so that it can be dragged away.
func (k Picker) Nodes(pixel draw.Point) []*model.Node {
	found := k.Marker(pixel)
	for _, n := range found {
		if len(k.view.Selected) <= MaxFocus && slices.Contains(k.view.Selected, n) {
			return []*model.Node{n}
		}
	}
	return found
}

// NodesIn returns every node inside a box of pixels.
func (k Picker) NodesIn(box image.Rectangle) []*model.Node {
	if k.view == nil {
		return nil
	}
	var found []*model.Node
	view := k.camera.projection()
	for _, m := range k.layout.markers {
		if view.place(m.unit).Round().In(box) {
			found = append(found, m.nodes...)
		}
	}
	return found
}

// Link returns the ends of the drawn link at a pixel, or two nils.
func (k Picker) Link(pixel draw.Point) (ends [2]*model.Node) {
	if k.view == nil {
		return ends
	}
	view, nearest := k.camera.projection(), linkReach*k.camera.Scale
	for _, links := range [][]Link{k.view.Still.linkSet().drawn, k.view.focusedLinks()} {
		for _, l := range links {
			a, b := l.pixels(view)
			along, from := b.Sub(a), pixel.Sub(a)
			share := max(0, min((from.X*along.X+from.Y*along.Y)/(along.X*along.X+along.Y*along.Y), 1))
			if distance := a.Toward(b, share).Sub(pixel).Len(); distance < nearest {
				ends, nearest = [2]*model.Node{l.From, l.To}, distance
			}
		}
	}
	return ends
}

package canvas

import (
	"image/color"
	"slices"

	"meshplan/model"
)

// subject returns the one selected node, if it has links of its own to pick out. All others then fade.
func (v *View) subject() *model.Node {
	if len(v.Selected) != 1 || !v.Selected[0].Active() || v.Still.Hide.Links {
		return nil
	}
	return v.Selected[0]
}

// linkedEnds gives each end of some links the index of its strongest. The links come weakest first.
type linkedEnds map[model.NodeID]int

func endsOf(links []Link) linkedEnds {
	ends := make(linkedEnds, len(links)+1)
	for i := range links {
		ends[links[i].From.ID], ends[links[i].To.ID] = i, i
	}
	return ends
}

// strongest is the index of the best link of any of some nodes but one, or −1.
func (e linkedEnds) strongest(nodes []*model.Node, but *model.Node) int {
	best := -1
	for i, n := range nodes {
		if i > 0 && !n.Enabled { // as are all after it
			break
		}
		if index, found := e[n.ID]; found && (but == nil || n.ID != but.ID) {
			best = max(best, index)
		}
	}
	return best
}

// redraw puts the markers and names at the ends of picked-out links back on top of them, with those that are
// always on top. The neighbours of one node take the colours of their links, unless colour says something else.
func (l *layout) redraw(p *Pen, v *View, links []Link, ends linkedEnds) {
	if len(v.Selected) == 2 {
		links = append(links, Link{From: v.Selected[0], To: v.Selected[1]})
		ends = endsOf(links)
	}
	if len(links) == 0 || v.Still.Dim {
		return
	}
	redrawn := *l
	if len(l.markers) >= crowd/20 { // or so few that all may as well
		unlinked := func(m marker) bool { return !m.key && ends.strongest(m.nodes, nil) < 0 }
		redrawn.markers = slices.DeleteFunc(slices.Clone(l.markers), unlinked)
	}
	pen := *p
	if subject := v.subject(); subject != nil && p.tint == nil {
		pen.tint = func(nodes []*model.Node) (color.NRGBA, bool) {
			index := ends.strongest(nodes, subject)
			if index < 0 {
				return color.NRGBA{}, false
			}
			return p.Theme.GradeColour(links[index].Grade), true
		}
	}
	redrawn.drawMarkers(&pen, v.Still)
}

package document

import (
	"slices"

	"meshplan/model"
)

// Selection returns the numbers of the selected nodes, in the order that they were selected.
// Do not change it.
func (d *Document) Selection() []model.NodeID { return d.selection }

// Selected returns the selected nodes, in the order that they were selected.
func (d *Document) Selected() []*model.Node { return inOrder(d.scene, d.selection) }

// Link returns the ends of the selected link: exactly two selected nodes, whether or not they hear
// each other.
func (d *Document) Link() (a, b *model.Node, ok bool) {
	if len(d.selection) != 2 {
		return nil, nil, false
	}
	ends := d.Selected()
	return ends[0], ends[1], true
}

// Select replaces the selection. Numbers that the scene lacks, and repeats, are left out.
func (d *Document) Select(ids ...model.NodeID) {
	ids = model.IDs(inOrder(d.scene, ids))
	if !slices.Equal(ids, d.selection) {
		d.EndGesture()
		d.moveTo(state{d.scene, ids})
	}
}

// Toggle adds a node to the end of the selection, or takes it out.
func (d *Document) Toggle(id model.NodeID) {
	if i := slices.Index(d.selection, id); i >= 0 {
		d.Select(slices.Concat(d.selection[:i], d.selection[i+1:])...)
	} else {
		d.Select(append(slices.Clip(d.selection), id)...)
	}
}

func inOrder(scene *model.Scene, ids []model.NodeID) []*model.Node {
	if len(ids) == 0 {
		return nil
	}
	waiting := make(map[model.NodeID]*model.Node, len(ids))
	for _, n := range scene.Pick(ids...) {
		waiting[n.ID] = n
	}
	nodes := make([]*model.Node, 0, len(waiting))
	for _, id := range ids {
		if n := waiting[id]; n != nil {
			nodes = append(nodes, n)
			delete(waiting, id)
		}
	}
	return nodes
}

// carrySelection drops the selected nodes that an edit removed, and follows one that it renumbered.
func carrySelection(ids []model.NodeID, old, next *model.Scene) []model.NodeID {
	if shared(old.Nodes, next.Nodes) {
		return ids
	}
	kept := inOrder(next, ids)
	if len(ids) == 1 && len(kept) == 0 && len(old.Nodes) == len(next.Nodes) {
		place := slices.IndexFunc(old.Nodes, func(n *model.Node) bool { return n.ID == ids[0] })
		if was, now := old.Nodes[place], next.Nodes[place]; was.Name == now.Name && was.Position == now.Position {
			return []model.NodeID{now.ID}
		}
	}
	return model.IDs(kept)
}

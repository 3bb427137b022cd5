package model

import "slices"

// Mine returns the user's own node, or nil.
func (s *Scene) Mine() *Node {
	for _, n := range s.Nodes {
		if n.Mine {
			return n
		}
	}
	return nil
}

// withOnlyMine takes the mark of the user's own node from all nodes but one.
func (s *Scene) withOnlyMine(id NodeID) *Scene {
	others := func(n *Node) bool { return n.Mine && n.ID != id }
	if !slices.ContainsFunc(s.Nodes, others) {
		return s
	}
	marked := slices.DeleteFunc(slices.Clone(s.Nodes), func(n *Node) bool { return !others(n) })
	return s.Update(IDs(marked), func(n *Node) { n.Mine = false })
}

// withOneMine leaves the mark where it was before an edit, so that a neighbour's file does not take it.
func (s *Scene) withOneMine(before *Scene) *Scene {
	mine := s.Mine()
	if mine == nil {
		return s
	}
	if was := before.Mine(); was != nil {
		if still := s.Node(was.ID); still != nil && still.Mine {
			mine = still
		}
	}
	return s.withOnlyMine(mine.ID)
}

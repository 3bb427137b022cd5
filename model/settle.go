package model

import (
	"slices"

	"meshplan/model/country"
	"meshplan/model/lora"
)

// defaultRegion is a scene's until one is chosen, or its first nodes suggest another.
var defaultRegion = lora.EU868

// RegionOpen reports whether nobody has chosen the region, and no node has a position to suggest one.
func (s *Scene) RegionOpen() bool {
	return !s.RegionChosen && s.Region == defaultRegion && !slices.ContainsFunc(s.Nodes, func(n *Node) bool { return n.Position.Set })
}

// Settled returns an edited scene with what follows from the edit, or the scene itself if nothing does.
// The first nodes to be placed give an open region that of their country, and a pin whose nodes have
// just been placed learns how they stand. Guessed heights follow the buildings.
func (s *Scene) Settled(before *Scene) *Scene {
	if before.RegionOpen() && !s.RegionChosen && s.Region == defaultRegion {
		region, known := RegionOfMost(s.Nodes)
		if known && region != s.Region {
			s = s.With(func(s *Scene) {
				s.Region, s.Pins = region, slices.Clone(s.Pins)
				for i := range s.Pins { // which came with the nodes, and were never meant for the default region
					s.Pins[i].Setup = Opt[PinSetup]{}
				}
			})
		}
	}
	if s.BuildingHeightM() != before.BuildingHeightM() {
		s = s.guessedAnew()
	}
	return s.withOneMine(before).WithPinSetups()
}

// RegionOfMost is the usual region where most of some nodes stand, if that is known.
func RegionOfMost(nodes []*Node) (region lora.Region, known bool) {
	const mostAsked = 200
	positions, votes := Positions(nodes), map[lora.Region]int{}
	for i := 0; i < len(positions); i += len(positions)/mostAsked + 1 {
		here, _ := country.RegionAt(positions[i])
		votes[here]++
		if votes[here] > votes[region] {
			region = here
		}
	}
	return region, region != lora.Region{}
}

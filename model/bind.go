package model

import (
	"cmp"
	"slices"
	"strings"

	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// Real reports whether a feed, a log or a radio has described the node, so that its number is a real radio's.
// Only they leave Source.Values.
func (n *Node) Real() bool { return n.Source != nil && len(n.Source.Values) > 0 }

// Bind returns the scene with a planned node as the radio that was installed there. The node takes the
// radio's number, and keeps its own name, place and settings. If the radio is a node of the scene too, the
// two become one, with the pins, measurements and favourites of both.
func (s *Scene) Bind(planned, radio NodeID) (*Scene, error) {
	plan, found := s.Node(planned), s.Node(radio)
	switch {
	case plan == nil:
		return nil, i18n.Errorf("%s is no longer in the scene", planned.String())
	case planned == radio:
		return s, nil
	case found == nil:
		return s.Renumber(planned, radio)
	}
	next := s.With(func(next *Scene) {
		next.Nodes = slices.DeleteFunc(slices.Clone(s.Nodes), func(n *Node) bool { return n == found })
		next.Pins = s.pinsAfterBinding(planned, radio)
	})
	next = next.Update([]NodeID{planned}, func(n *Node) { n.takeOver(found) })
	next, err := next.Renumber(planned, radio)
	if err != nil {
		return nil, err
	}
	for i, n := range next.Nodes { // which renumbering has just made
		if slices.Contains(n.Favourites, radio) {
			next.Nodes[i] = n.With((*Node).tidyFavourites)
		}
	}
	return next.WithPinSetups(), nil
}

// takeOver fills in from a radio's node what the plan left open.
func (n *Node) takeOver(radio *Node) {
	n.ShortName = cmp.Or(n.ShortName, radio.ShortName)
	n.Mine = n.Mine || radio.Mine
	n.Notes = strings.TrimSpace(n.Notes + "\n" + radio.Notes)
	n.Favourites = slices.Concat(n.Favourites, radio.Favourites)
	if !n.Position.Set {
		n.Position, n.Source = radio.Position, radio.Source
	}
	n.tidyFavourites()
}

// tidyFavourites drops repeats, and the node itself.
func (n *Node) tidyFavourites() {
	var kept []NodeID
	for _, id := range n.Favourites {
		if id != n.ID && !slices.Contains(kept, id) {
			kept = append(kept, id)
		}
	}
	n.Favourites = kept
}

// pinsAfterBinding prefers the radio's pins to the plan's. They forget how the radio's node stood, since that
// was a guess at what the plan says.
func (s *Scene) pinsAfterBinding(planned, radio NodeID) (pins []Pin) {
	bound := func(id NodeID) NodeID {
		if id == planned {
			return radio
		}
		return id
	}
	for _, pin := range s.Pins {
		from, to := bound(pin.From), bound(pin.To)
		state, ofRadio := PinState{}, false
		if from == radio || to == radio {
			state, ofRadio = s.PinState(from, to)
		}
		switch {
		case from == to, ofRadio && state.Pin != pin:
		case ofRadio && state.Lapse == PinHolds:
			pins = append(pins, Pin{From: from, To: to, SNRDB: state.NowDB})
		default:
			pins = append(pins, pin)
		}
	}
	return pins
}

// Twin is a real radio that may be what was installed at a planned node.
type Twin struct {
	Planned, Radio *Node
	DistanceM      float64 // zero unless both have positions
}

// twinM is how far from its planned place a radio may report itself.
const twinM = 100

// twinOf judges by the position where that is fine enough, and else by the name.
func twinOf(planned, radio *Node) (twin Twin, alike bool) {
	twin = Twin{Planned: planned, Radio: radio}
	sameName := radio.Name != "" && strings.EqualFold(planned.Name, radio.Name)
	if !planned.Position.Set || !radio.Position.Set {
		return twin, sameName
	}
	twin.DistanceM = geo.DistanceM(planned.Position.Value, radio.Position.Value)
	if sameName {
		return twin, twin.DistanceM <= twinM+radio.UncertaintyM()
	}
	return twin, twin.DistanceM <= twinM && radio.UncertaintyM() <= twinM
}

// Twins pairs real radios with the planned nodes that they may be, each at most once and the nearest first.
// A planned node that has measurements is known to be a radio already.
func (s *Scene) Twins() (twins []Twin) {
	radios := slices.DeleteFunc(slices.Clone(s.Nodes), func(n *Node) bool { return !n.Real() })
	if len(radios) == 0 || len(radios) == len(s.Nodes) {
		return nil
	}
	// A node is filed under its name and under its strip of latitude.
	type drawer struct {
		name  string
		strip int
	}
	stripOf := func(n *Node) int { return int((n.Position.Value.Lat()+90)*geo.MetresPerDegree/twinM) + 2 }
	measured, planned := map[NodeID]bool{}, map[drawer][]*Node{}
	for i := range s.Measured {
		measured[s.Measured[i].From], measured[s.Measured[i].To] = true, true
	}
	for _, n := range s.Nodes {
		if n.Real() || measured[n.ID] {
			continue
		}
		for _, d := range []drawer{{name: strings.ToLower(n.Name)}, {strip: stripOf(n)}} {
			planned[d] = append(planned[d], n)
		}
	}
	for _, radio := range radios {
		strip := stripOf(radio)
		for _, d := range []drawer{{name: strings.ToLower(radio.Name)}, {strip: strip - 1}, {strip: strip}, {strip: strip + 1}} {
			const mostTried = 200 // of a crowd at one place, or with one name
			for _, n := range planned[d][:min(len(planned[d]), mostTried)] {
				if twin, alike := twinOf(n, radio); alike {
					twins = append(twins, twin)
				}
			}
		}
	}
	slices.SortStableFunc(twins, func(a, b Twin) int { return cmp.Compare(a.DistanceM, b.DistanceM) })
	taken := map[*Node]bool{}
	return slices.DeleteFunc(twins, func(t Twin) bool {
		if taken[t.Planned] || taken[t.Radio] {
			return true
		}
		taken[t.Planned], taken[t.Radio] = true, true
		return false
	})
}

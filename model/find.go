package model

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"meshplan/model/i18n"
)

// Find returns the one node with this !id, long name or short name, in that order of preference.
// Letter case counts only where it tells two nodes apart. An accent may be a character of its own, as macOS writes it.
func (s *Scene) Find(name string) (*Node, error) {
	name = norm.NFC.String(strings.TrimSpace(name))
	id, _ := ParseNodeID(name)
	for _, matches := range []func(*Node) bool{
		func(n *Node) bool { return n.ID == id && name[0] == '!' },
		func(n *Node) bool { return norm.NFC.String(n.Name) == name },
		func(n *Node) bool { return norm.NFC.String(n.ShortName) == name },
		func(n *Node) bool { return strings.EqualFold(norm.NFC.String(n.Name), name) },
		func(n *Node) bool { return strings.EqualFold(norm.NFC.String(n.Short()), name) },
		func(n *Node) bool { return n.ID == id },
	} {
		var found []*Node
		for _, n := range s.Nodes {
			if name != "" && matches(n) {
				found = append(found, n)
			}
		}
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return nil, i18n.Errorf("several nodes are called %q; name one by its number, such as %v or %v", name, found[0].ID, found[1].ID)
		}
	}
	return nil, i18n.Errorf("no node is called %q", name)
}

// FreeName returns the first of "stem 1", "stem 2", … that no node has. A number that ends the
// stem is dropped, so that a copy of "Relay 2" becomes "Relay 3".
func (s *Scene) FreeName(stem string) string { return s.freeNames()(stem) }

func (s *Scene) freeNames() func(stem string) string {
	taken, last := make(map[string]bool, len(s.Nodes)), map[string]int{}
	for _, n := range s.Nodes {
		taken[n.Name] = true
	}
	return func(stem string) string {
		if bare := strings.TrimRight(stem, "0123456789"); strings.HasSuffix(bare, " ") {
			stem = strings.TrimSpace(bare)
		}
		if runes := []rune(stem); len(runes) > maxNameRunes-8 {
			stem = string(runes[:maxNameRunes-8]) // room for the number
		}
		for {
			last[stem]++
			if name := stem + " " + strconv.Itoa(last[stem]); !taken[name] && (last[stem] > 1 || !taken[stem]) {
				return name
			}
		}
	}
}

// Copies returns new nodes like these, with names and numbers of their own, ready for Add.
func (s *Scene) Copies(nodes []*Node) []*Node {
	numbers, freeName, copies := NewNumberer(s), s.freeNames(), make([]*Node, len(nodes))
	for i, n := range nodes {
		name := freeName(n.Label())
		copies[i] = n.With(func(n *Node) { n.ID, n.Name, n.ShortName, n.Source = numbers.Next(name), name, "", nil })
		copies[i].SenderOffsetDB = Opt[float64]{} // which was measured of the original
		copies[i].Mine = false
	}
	return copies
}

// Finder returns Find for many names. It indexes the nodes once, and then looks only at those that could match.
func (s *Scene) Finder() func(name string) (*Node, error) {
	caseless := func(name string) string { return strings.ToLower(strings.ToUpper(norm.NFC.String(name))) }
	byID := make(map[NodeID]*Node, len(s.Nodes))
	byName := make(map[string][]*Node, 2*len(s.Nodes))
	for _, n := range s.Nodes {
		byID[n.ID] = n
		long, short := caseless(n.Name), caseless(n.Short())
		byName[long] = append(byName[long], n)
		if short != long {
			byName[short] = append(byName[short], n)
		}
	}
	return func(name string) (*Node, error) {
		likely := Scene{Nodes: byName[caseless(strings.TrimSpace(name))]}
		id, _ := ParseNodeID(name)
		if n := byID[id]; n != nil && !slices.Contains(likely.Nodes, n) {
			likely.Nodes = append(slices.Clip(likely.Nodes), n)
		}
		return likely.Find(name)
	}
}

package importer

import (
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/storage/importer/format"
)

// noNode is the match of a record that is new to the scene.
const noNode = -1

// namesakeM is how far apart two nodes of one name are taken to be two nodes: everybody has a "Home".
const namesakeM = 2000

// match returns for each record the index of its node. A record with a number matches by that alone.
// The rest match by name, one to one: first a node imported at the same position, then one nearby or from
// the file called revised. It also counts the records whose only namesakes are far away.
func match(nodes []*model.Node, records []format.Record, revised string) (matches []int, namesakes int) {
	byID := make(map[model.NodeID]int, len(nodes))
	for i, n := range nodes {
		byID[n.ID] = i
	}
	m := matcher{
		nodes: nodes, records: records, revised: revised,
		matches: make([]int, len(records)), taken: make([]bool, len(nodes)), passedOver: map[int]bool{},
	}
	for i := range records {
		m.matches[i] = noNode
		if index, known := byID[records[i].ID]; known {
			m.matches[i], m.taken[index] = index, true
		} else if records[i].ID == 0 {
			m.open++
		}
	}
	m.pair(
		func(n *model.Node) likeness { return likeness{cleanText(n.Name), originalPosition(n)} },
		func(r *format.Record) likeness { return likeness{cleanText(r.Name()), r.Fix.At} },
	)
	// A stranger in a public feed may share a name with one of the user's own nodes.
	for _, strangers := range []bool{false, true} {
		m.pair(
			func(n *model.Node) likeness {
				if n.Real() != strangers {
					return likeness{}
				}
				return likeness{name: cleanText(n.Name)}
			},
			func(r *format.Record) likeness { return likeness{name: cleanText(r.Name())} },
		)
	}
	return m.matches, len(m.passedOver)
}

type matcher struct {
	nodes   []*model.Node
	records []format.Record
	matches []int  // by record
	taken   []bool // by node
	open    int    // records with neither a number nor a match

	revised    string
	passedOver map[int]bool // records with a namesake but no match
}

// likeness is what a record and a node must share. The zero value matches nothing.
type likeness struct {
	name string
	at   model.Opt[orb.Point]
}

func (m *matcher) pair(ofNode func(*model.Node) likeness, ofRecord func(*format.Record) likeness) {
	if m.open == 0 {
		return
	}
	waiting := map[likeness][]int{}
	for i, n := range m.nodes {
		if like := ofNode(n); !m.taken[i] && like != (likeness{}) {
			waiting[like] = append(waiting[like], i)
		}
	}
	for i := range m.records {
		if m.records[i].ID != 0 || m.matches[i] != noNode {
			continue
		}
		like := ofRecord(&m.records[i])
		queue := waiting[like]
		if place := m.choose(queue, m.records[i].Fix); place >= 0 {
			m.matches[i], m.taken[queue[place]] = queue[place], true
			queue[place] = queue[0]
			waiting[like] = queue[1:]
			m.open--
			delete(m.passedOver, i)
		} else if len(queue) > 0 {
			m.passedOver[i] = true
		}
	}
}

// choose returns the place in a queue of namesakes of the one that a record at this position means, or -1.
func (m *matcher) choose(queue []int, fix format.Fix) int {
	const mostTried = 100 // which keeps a table of one name linear
	queue = queue[:min(len(queue), mostTried)]
	if place := slices.IndexFunc(queue, func(i int) bool { return !farApart(m.nodes[i], fix) }); place >= 0 {
		return place
	}
	return slices.IndexFunc(queue, func(i int) bool {
		source := m.nodes[i].Source
		return source != nil && source.Name == m.revised && m.revised != ""
	})
}

// farApart reports whether a position is far both from a node and from where the node was imported.
func farApart(n *model.Node, fix format.Fix) bool {
	if !fix.At.Set || !n.Position.Set || n.Doubtful() {
		return false
	}
	reachM := namesakeM + fix.UncertaintyM + n.UncertaintyM()
	original := originalPosition(n).Else(n.Position)
	return geo.DistanceM(n.Position.Value, fix.At.Value) > reachM && geo.DistanceM(original.Value, fix.At.Value) > reachM
}

func originalPosition(n *model.Node) model.Opt[orb.Point] {
	if n.Source != nil {
		return n.Source.Position
	}
	return n.Position
}

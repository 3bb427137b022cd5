package importer

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/storage/importer/format"
)

// noNode is the match of a record that is new to the scene.
const noNode = -1

// match returns for each record the index of its node. A record with a number matches by that alone.
// The rest match by name, one to one; of namesakes, the one imported at the same position comes first.
func match(nodes []*model.Node, records []format.Record) []int {
	byID := make(map[model.NodeID]int, len(nodes))
	for i, n := range nodes {
		byID[n.ID] = i
	}
	m := matcher{nodes, records, make([]int, len(records)), make([]bool, len(nodes)), 0}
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
	return m.matches
}

type matcher struct {
	nodes   []*model.Node
	records []format.Record
	matches []int  // by record
	taken   []bool // by node
	open    int    // records with neither a number nor a match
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
		like := ofRecord(&m.records[i])
		if queue := waiting[like]; len(queue) > 0 && m.records[i].ID == 0 && m.matches[i] == noNode {
			m.matches[i], m.taken[queue[0]], waiting[like] = queue[0], true, queue[1:]
			m.open--
		}
	}
}

func originalPosition(n *model.Node) model.Opt[orb.Point] {
	if n.Source != nil {
		return n.Source.Position
	}
	return n.Position
}

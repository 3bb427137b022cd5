package scenefile

import "meshplan/model"

// list is a table joined to the part of a scene that it stores.
type list struct {
	name  string
	write func(db database, from *model.Scene) error
	read  func(db database, into *model.Scene, why purpose) error
}

func listOf[T any](t table[T], at func(*model.Scene) *[]T) list {
	return list{
		name:  t.name,
		write: func(db database, from *model.Scene) error { return t.insertAll(db, *at(from)) },
		read: func(db database, into *model.Scene, why purpose) (err error) {
			if t.name == deviceTable().name { // even a check needs them, to know the nodes' devices
				why = toKeep
			}
			*at(into), err = t.load(db, into, why)
			return err
		},
	}
}

// nodeList differs in that a scene holds pointers to its nodes, and checks their numbers.
func nodeList() list {
	t := nodeTable()
	return list{
		name: t.name,
		write: func(db database, from *model.Scene) error {
			return t.insert(db, len(from.Nodes), func(i int) *model.Node { return from.Nodes[i] })
		},
		read: func(db database, into *model.Scene, why purpose) error {
			nodes, err := t.load(db, into, why)
			if err != nil {
				return err
			}
			shared := make([]*model.Node, len(nodes))
			for i := range nodes {
				shared[i] = &nodes[i]
			}
			whole, err := into.Add(shared...)
			if err == nil {
				into.Nodes = whole.Nodes
			}
			return err
		},
	}
}

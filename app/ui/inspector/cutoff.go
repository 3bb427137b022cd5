package inspector

import (
	"context"
	"slices"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

// cutOff is the button that connects a node, which shows while the node is outside the mesh.
type cutOff struct {
	shell  *shell.Shell
	button *kit.Button
	mesh   *graph.Graph // of the last table that was asked about
	node   model.NodeID
}

func newCutOff(s *shell.Shell) *cutOff {
	c := &cutOff{shell: s, button: kit.MainButton(i18n.T("Connect this node…"), nil, func() { s.Do("connect") })}
	c.button.Hide()
	return c
}

// show keeps to the last graph until that of the present links is ready, and through a drag.
func (c *cutOff) show(n *model.Node) {
	c.node = n.ID
	kit.ShowIf(c.button, c.applies())
	table := c.shell.Links()
	if table == nil || c.mesh != nil && c.mesh.Table == table || c.shell.Map.Lifting() {
		return
	}
	shell.Follow(c.shell, jobs.Job[*graph.Graph]{
		Slot: "cut off",
		Work: func(ctx context.Context, _ work.Progress) (*graph.Graph, error) { return graph.New(ctx, table) },
		Done: func(mesh *graph.Graph) {
			c.mesh = mesh
			kit.ShowIf(c.button, c.applies())
		},
	})
}

// applies holds for every node of a scene in which no two are joined.
func (c *cutOff) applies() bool {
	if c.mesh == nil || len(c.mesh.Groups) < 2 {
		return false
	}
	place, active := c.mesh.Table.Index(c.node)
	return active && !slices.Contains(c.mesh.Main(), place)
}

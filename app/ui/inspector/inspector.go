// Package inspector is the panel that edits the selected nodes or, with none selected, the scene.
package inspector

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
)

type inspector struct {
	*shell.Shell
	tab       *shell.Page
	scroll    *container.Scroll
	top, body *fyne.Container
	scene     *form[model.Scene]
	nodes     *form[model.Node]
	node      *nodeCard
	link      *linkCard
	shown     []model.NodeID
}

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	in := &inspector{Shell: s, top: container.NewStack(), body: container.NewStack(), node: newNodeCard(s), link: newLinkCard(s)}
	in.scene = (&form[model.Scene]{shell: s, apply: in.setScene, relevant: sceneRelevant}).build(model.SceneSettings)
	in.nodes = (&form[model.Node]{
		shell: s, apply: in.setNodes, relevant: nodeRelevant,
		assumed: func(key string, n *model.Node) bool { return n.IsAssumed(key) },
	}).build(model.NodeSettings)
	in.scroll = kit.FormColumn(in.top, in.body)
	in.tab = &shell.Page{Content: in.scroll, OnShown: in.update}
	s.Side.SetCard(in.tab)
	s.On(shell.SceneChanged|shell.SelectionChanged|shell.LinksChanged, in.update)
	s.Add(shell.SceneMenu,
		shell.Command{Group: 2, Label: i18n.T("Scene settings"), Key: shell.Ctrl(fyne.KeyComma), Do: func() {
			s.Doc.Select()
			s.Side.Show(in.tab)
		}},
		shell.Command{Group: 2, Label: i18n.T("Devices…"), Do: func() { showDevices(s) }})
}

func (in *inspector) setScene(setting *model.Setting[model.Scene], text string) error {
	next, err := in.Scene().Set(setting, text)
	if err == nil {
		in.Doc.Edit(setting.Label.String(), next)
	}
	return err
}

func (in *inspector) setNodes(setting *model.Setting[model.Node], text string) error {
	ids := model.IDs(in.nodes.targets)
	next, err := in.Scene().SetNodes(ids, setting, text)
	if err != nil {
		return err
	}
	in.Doc.Edit(setting.Label.String(), next)
	if id, err := model.ParseNodeID(text); setting.Key == "id" && err == nil {
		in.Doc.Select(id)
	} else if n := next.Node(ids[0]); setting.Kind == model.PositionKind && n != nil && n.Position.Set {
		in.Map.Reveal(n.Position.Value)
	}
	return nil
}

func sceneRelevant(key string, scenes []*model.Scene) bool {
	return scenes[0].Model == model.ClassicModel || key != "exponent" && key != "reference_loss_db"
}

func nodeRelevant(key string, nodes []*model.Node) bool {
	switch key {
	case "name", "short_name", "id", "position":
		return len(nodes) == 1
	case "azimuth_deg", "beamwidth_deg", "front_to_back_db":
		return slices.ContainsFunc(nodes, func(n *model.Node) bool { return n.Antenna.Kind != model.Omni })
	case "antenna_pattern":
		return len(nodes) == 1 && nodes[0].Antenna.Kind == model.CustomAntenna
	}
	return true
}

func (in *inspector) update() {
	if !in.Side.Showing(in.tab) {
		return
	}
	scene, selected := in.Scene(), in.Doc.Selected()
	fresh := !slices.Equal(in.shown, in.Doc.Selection())
	if fresh && min(len(in.shown), 3) != min(len(selected), 3) {
		in.scroll.ScrollToTop()
	}
	in.shown = in.Doc.Selection()
	if len(selected) == 2 {
		in.link.show(selected[0], selected[1], fresh)
		kit.Swap(in.top, in.link.content)
	} else {
		in.node.show(selected)
		kit.Swap(in.top, in.node.content)
	}
	if len(selected) == 0 {
		in.scene.show(scene, []*model.Scene{scene}, fresh)
		kit.Swap(in.body, in.scene.content)
	} else {
		in.nodes.show(scene, selected, fresh)
		kit.Swap(in.body, in.nodes.content)
	}
}

// Package inspector is the selection's card: that of the scene, of a node, of a link or of many nodes.
package inspector

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"github.com/paulmach/orb"

	"meshplan/app/placewords"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/placesearch"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/propagation"
	"meshplan/storage/importer"
)

type inspector struct {
	shell     *shell.Shell
	page      *shell.Page
	scroll    *container.Scroll
	top, body *fyne.Container
	shown     []model.NodeID

	scene *form[model.Scene]
	nodes *form[model.Node]
	head  *head
	node  *nodeCard
	link  *linkCard
}

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	in := &inspector{
		shell: s, top: container.NewStack(), body: container.NewStack(),
		head: newHead(), node: newNodeCard(s), link: newLinkCard(s),
	}
	in.scene = (&form[model.Scene]{shell: s, apply: in.setScene, relevant: sceneRelevant}).build("scene", model.SceneSettings, 2)
	in.nodes = nodeForm(s).build("nodes", model.NodeSettings, 2)
	in.scroll = kit.FormColumn(in.top, in.body)
	in.node.neighbours.onGrown = in.holdField
	in.page = &shell.Page{Content: in.scroll, OnShown: in.update}
	s.Side.SetCard(in.page)
	s.On(shell.SceneChanged|shell.SelectionChanged|shell.LinksChanged, in.update)
	s.Add(shell.SceneMenu,
		shell.Command{Group: 2, Label: i18n.T("Scene settings"), Key: shell.Ctrl(fyne.KeyComma), Do: func() {
			s.Doc.Select()
			s.Side.ShowCard()
		}},
		shell.Command{Group: 2, Label: i18n.T("Devices…"), Do: func() { showDevices(s) }})
}

func (in *inspector) update() {
	s := in.shell
	if !s.Side.Showing(in.page) {
		return
	}
	scene, selected := s.Scene(), s.Doc.Selected()
	fresh := !slices.Equal(in.shown, s.Doc.Selection())
	if fresh && min(len(in.shown), 3) != min(len(selected), 3) {
		in.scroll.ScrollToTop()
	}
	in.shown = s.Doc.Selection()
	top, body := in.head.content, in.nodes.content
	switch len(selected) {
	case 0:
		in.showScene(scene, fresh)
		body = in.scene.content
	case 1:
		in.node.show(selected[0], fresh)
		in.nodes.show(scene, fresh, selected)
		top = in.node.content
	case 2:
		in.link.show(selected[0], selected[1], fresh)
		top, body = in.link.content, in.link.rest.content
	default:
		in.head.show(i18n.Nodes(len(selected)), []string{i18n.T("A change applies to all of them.")}, nil)
		in.nodes.show(scene, fresh, selected)
	}
	kit.Swap(in.top, top)
	kit.Swap(in.body, body)
}

// holdField keeps the field that is being typed in at its place on the screen, as the card grows above it.
func (in *inspector) holdField(growth float32) {
	if _, typing := in.shell.Window.Canvas().Focused().(*kit.Entry); typing && growth != 0 {
		in.scroll.ScrollToOffset(in.scroll.Offset.AddXY(0, growth))
	}
}

func (in *inspector) showScene(scene *model.Scene, fresh bool) {
	facts := []string{i18n.T("Click a node to edit it, or a link to see its profile.")}
	if limit := scene.Radio.HopLimit.Value; len(scene.Nodes) > 0 {
		facts = append(facts, i18n.T("A hop limit of %d lets a message make %d hops.", limit, limit+1))
	}
	in.head.show(i18n.T("Scene settings"), facts, []string{importer.PresetsInUse(scene, scene.Active())})
	in.scene.show(scene, fresh, []*model.Scene{scene})
}

func (in *inspector) setScene(_ []*model.Scene, setting *model.Setting[model.Scene], text string) error {
	next, err := in.shell.Scene().Set(setting, text)
	if err == nil {
		in.shell.Doc.Edit(setting.Label.String(), next)
	}
	return err
}

func sceneRelevant(key string, scenes []*model.Scene) bool {
	return propagation.TraitsOf(scenes[0].Model).PowerLaw || key != "exponent" && key != "reference_loss_db"
}

// nodeForm returns a form of nodes that is still to be built.
func nodeForm(s *shell.Shell) *form[model.Node] {
	return &form[model.Node]{
		shell: s, relevant: nodeRelevant,
		assumed: func(key string, n *model.Node) bool { return n.IsAssumed(key) },
		apply: func(nodes []*model.Node, setting *model.Setting[model.Node], text string) error {
			return SetNodes(s, model.IDs(nodes), setting, text)
		},
	}
}

// SetNodes changes a setting of some nodes as one edit. A node that is renumbered stays selected, and
// one that is moved stays in view.
func SetNodes(s *shell.Shell, ids []model.NodeID, setting *model.Setting[model.Node], text string) error {
	if setting.Kind == model.PositionKind && placewords.IsName(text) {
		placesearch.Resolve(s, text, func(at orb.Point) {
			if err := SetNodes(s, ids, setting, model.Position.Format(at)); err != nil {
				s.Warn(err)
			}
		})
		return nil
	}
	next, err := s.Scene().SetNodes(ids, setting, text)
	if err != nil {
		return model.WithoutKey(err)
	}
	selection := slices.Clone(s.Doc.Selection())
	s.Doc.Edit(setting.Label.String(), next)
	if place := slices.Index(selection, ids[0]); setting.Key == "id" && place >= 0 {
		selection[place], _ = model.ParseNodeID(strings.TrimSpace(text)) // the setting took it
		s.Doc.Select(selection...)
	}
	if n := next.Node(ids[0]); setting.Kind == model.PositionKind && n != nil && n.Position.Set {
		s.Map.Reveal(n.Position.Value)
	}
	return nil
}

func nodeRelevant(key string, nodes []*model.Node) bool {
	switch key {
	case "name", "short_name", "id", "position", "mine":
		return len(nodes) == 1
	case "site_status", "contact", "notes": // one node's are at the top of its card
		return len(nodes) > 1
	case "azimuth_deg", "beamwidth_deg", "front_to_back_db":
		return slices.ContainsFunc(nodes, func(n *model.Node) bool { return n.Antenna.Kind != model.Omni })
	case "facing_deg":
		return slices.ContainsFunc(nodes, func(n *model.Node) bool {
			return n.FacingDeg.Set || n.Placement == model.Balcony || n.Placement == model.AtWindow
		})
	case "building_loss_db":
		return slices.ContainsFunc(nodes, func(n *model.Node) bool { return n.FacingDeg.Set })
	case "antenna_pattern":
		return len(nodes) == 1 && nodes[0].Antenna.Kind == model.CustomAntenna
	}
	return true
}

// head is the top of a card: what is selected, and what follows from its settings.
type head struct {
	content         *fyne.Container
	title           *kit.Text
	facts, warnings *kit.Note
}

func newHead() *head {
	h := &head{title: cardTitle(), facts: kit.NewNote("", kit.Muted), warnings: kit.NewNote("", theme.ColorNameWarning)}
	h.content = tight(kit.Inset(4, 0, h.title), h.facts, h.warnings)
	return h
}

func cardTitle() *kit.Text {
	title := kit.Heading("")
	title.SizeName = theme.SizeNameSubHeadingText
	return title
}

func (h *head) show(title string, facts, warnings []string) {
	h.title.SetText(title)
	h.facts.SetText(strings.Join(facts, " "))
	h.warnings.SetText(kit.Bulleted(warnings))
}

// commandButton runs a menu's command, which acts on the selection.
func commandButton(s *shell.Shell, id shell.CommandID, label string) *kit.Button {
	return kit.NewButton(label, nil, "", func() { s.Do(id) })
}

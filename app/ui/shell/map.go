package shell

import (
	"cmp"
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"github.com/paulmach/orb"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/canvas"
	"meshplan/canvas/ground"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

// Map is the map with what the scene and the features put on it.
type Map struct {
	*mapview.Widget
	// DefaultTool is the tool that Escape returns to.
	DefaultTool *mapview.Tool
	// Controls is the column of buttons at the map's top right.
	Controls *fyne.Container
	// Options takes the controls of the Layers panel.
	Options *fyne.Container
	// OnTool is called when the tool has changed.
	OnTool func()
	// OnLayers is called when the Layers may have changed.
	OnLayers func()

	shell         *Shell
	content       *fyne.Container
	hint, card    *fyne.Container
	corner        *fyne.Container
	overlays      map[string]placed
	drawnOverlays []string // their keys, in the last view
	ground        *ground.Map
	links         *canvas.Links
	stillLinks    *canvas.Links // older than links during a drag, or while those of a large scene are prepared
	still         *canvas.Still // nil when it must be made again
	lifted        []model.NodeID
	selected      []*model.Node
	hovered       *model.Node
	hoveredLink   [2]*model.Node
	menus         []func(mapview.Pointer) []Command
	moves         []func()
	pointings     []func(model.Opt[orb.Point])
}

func newMap(s *Shell) *Map {
	m := &Map{
		Widget: s.view, shell: s, overlays: map[string]placed{}, DefaultTool: &mapview.Tool{},
		Controls: container.NewVBox(), Options: container.NewVBox(), hint: container.NewCenter(),
		card: container.NewStack(), corner: container.NewStack(), OnLayers: func() {},
	}
	floating := container.NewBorder(m.hint, kit.Inset(0, 44, s.notices.remark), nil, kit.Inset(6, 3, m.Controls))
	const controlsWidth = 38
	besideControls := container.NewBorder(nil, nil, kit.Inset(6, 6, m.corner),
		container.New(layout.NewCustomPaddedLayout(6, 6, 0, controlsWidth), m.card))
	m.content = container.New(stackedLayout{}, s.notices.banners, container.NewStack(m.Widget, floating, besideControls), layout.NewSpacer())
	m.Supply, m.OnProblem, m.OnMenu = m.View, s.Warn, m.showMenu
	m.OnPointer = func(at model.Opt[orb.Point]) {
		s.status.showPlace(at)
		for _, pointed := range m.pointings {
			pointed(at)
		}
	}
	last := m.Camera()
	m.OnFrame = func() {
		if last != m.Camera() {
			last = m.Camera()
			for _, moved := range m.moves {
				moved()
			}
		}
	}
	m.Widget.SetTool(m.DefaultTool)

	s.On(Opened, func() {
		m.stillLinks = nil
		m.SetTool(nil)
		m.SetCamera(m.Camera()) // forgets the fit of the last scene
		m.FitScene()
	})
	s.On(LinksChanged|Opened, func() {
		m.links = nil
		if s.table != nil {
			m.links = canvas.NewLinks(s.table)
		}
		m.redrawLinks()
	})
	s.On(SceneChanged|SelectionChanged, func() { m.selected, m.hovered, m.hoveredLink = s.Doc.Selected(), nil, [2]*model.Node{} })
	s.On(SceneChanged, func() {
		if m.lifted == nil {
			m.still = nil
		}
	})
	s.On(SceneChanged|LinksChanged|SelectionChanged, m.Redraw)
	return m
}

// redrawLinks brings the still map's links up to date, unless a drag is drawing its own over them.
func (m *Map) redrawLinks() {
	const slot = "map links"
	links, hidden := m.links, m.Hidden()
	show := func(links *canvas.Links) {
		m.stillLinks, m.still = links, nil
		m.Redraw()
	}
	m.shell.Jobs.Cancel(slot)
	if m.lifted != nil {
		return
	}
	if !links.Slow() {
		show(links)
		return
	}
	Start(m.shell, jobs.Job[*canvas.Links]{
		Slot: slot, Title: i18n.T("Drawing links"), Done: show,
		Work: func(ctx context.Context, progress work.Progress) (*canvas.Links, error) {
			return links.Prepared(ctx, hidden, progress)
		},
	})
}

// Theme returns the map's colours.
func (m *Map) Theme() *canvas.Theme {
	if kit.Dark() {
		return canvas.Dark
	}
	return canvas.Light
}

// Hidden returns what the map leaves out.
func (m *Map) Hidden() canvas.Hidden { return m.shell.hidden }

// SetHidden chooses what the map leaves out.
func (m *Map) SetHidden(hidden canvas.Hidden) {
	was := m.Hidden()
	if hidden.Unlikely != was.Unlikely || hidden.Spare != was.Spare {
		m.stillLinks = nil
	}
	m.shell.hidden, m.still = hidden, nil
	if hidden.Ground != was.Ground {
		m.SetGround(m.Ground())
	}
	m.redrawLinks()
	m.Redraw()
}

// Colouring returns what the colours of the nodes say.
func (m *Map) Colouring() canvas.Colouring { return m.shell.colouring }

// SetColouring chooses that.
func (m *Map) SetColouring(colouring canvas.Colouring) {
	m.shell.colouring, m.still = colouring, nil
	m.Redraw()
}

// Lift takes a few nodes off the still layers while they are dragged, or with none puts them back.
func (m *Map) Lift(ids ...model.NodeID) {
	if len(ids) > canvas.MaxFocus {
		ids = nil
	}
	m.lifted, m.still = ids, nil
	if ids == nil {
		m.shell.announce(SelectionChanged) // for the panels that waited
	}
	m.redrawLinks()
	m.Redraw()
}

// Lifting reports whether nodes are being dragged. A panel that is slow to update may wait: the end of
// the drag is announced as SelectionChanged.
func (m *Map) Lifting() bool { return m.lifted != nil }

// SetCard floats a card beside the map's buttons, or with nil takes it away.
func (m *Map) SetCard(card fyne.CanvasObject) { m.float(m.card, card) }

// SetCorner is SetCard for the map's top left corner.
func (m *Map) SetCorner(card fyne.CanvasObject) { m.float(m.corner, card) }

func (m *Map) float(place *fyne.Container, card fyne.CanvasObject) {
	if card == nil && len(place.Objects) == 0 {
		return
	}
	place.RemoveAll()
	if card != nil {
		place.Add(card)
	}
	m.content.Refresh()
}

// Hover picks out a node or a link that the pointer is on, here or in a panel.
func (m *Map) Hover(n *model.Node, link [2]*model.Node) {
	if n != m.hovered || link != m.hoveredLink {
		m.hovered, m.hoveredLink = n, link
		m.Redraw()
	}
}

// SetGround changes what lies under the nodes.
func (m *Map) SetGround(sources ground.Sources) {
	sources.Hide = m.Hidden().Ground
	m.ground = ground.New(sources, m.Theme().Paint())
	m.Redraw()
}

// Ground returns what lies under the nodes.
func (m *Map) Ground() (sources ground.Sources) {
	if m.ground != nil {
		sources = m.ground.Sources
	}
	return sources
}

// OnMoved calls a function whenever the map shows another place, zoom or size.
func (m *Map) OnMoved(moved func()) { m.moves = append(m.moves, moved) }

// OnPointed calls a function with the place under the pointer whenever that moves, and with none when it leaves.
func (m *Map) OnPointed(pointed func(model.Opt[orb.Point])) {
	m.pointings = append(m.pointings, pointed)
}

// SetTool changes what the pointer does. Nil is the default tool.
func (m *Map) SetTool(tool *mapview.Tool) {
	if tool != nil {
		m.shell.needMap()
	}
	m.Widget.SetTool(cmp.Or(tool, m.DefaultTool))
	m.Hover(nil, [2]*model.Node{})
	m.hint.RemoveAll()
	if m.Tool().Hint != "" {
		m.hint.Add(kit.Inset(0, 6, kit.Bubble(m.Tool().Hint, 420)))
		m.shell.Window.Canvas().Focus(m.Widget)
	}
	m.content.Refresh()
	if m.OnTool != nil {
		m.OnTool()
	}
}

// AddMenu lets a feature offer commands on a right click. The selection is by then what was clicked.
func (m *Map) AddMenu(commands func(mapview.Pointer) []Command) { m.menus = append(m.menus, commands) }

func (m *Map) showMenu(p mapview.Pointer) {
	var commands []Command
	for _, menu := range m.menus {
		commands = append(commands, menu(p)...)
	}
	m.shell.ShowMenu(p.Window, commands...)
}

// Package messages sends one message through the scene and plays it. The message is a page of the side
// panel, with its timeline and its lists in the drawer and its flight on the map.
package messages

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"meshplan/app/answer"
	"meshplan/app/jobs"
	"meshplan/app/messagewords"
	"meshplan/app/question"
	"meshplan/app/question/route"
	"meshplan/app/question/simulate"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/canvas/flight"
	"meshplan/canvas/timeline"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/sim/chronicle"
	"meshplan/model/work"
)

// slot names both the job that sends and the page that shows the message.
const slot = "message"

// feature ties the parts together.
type feature struct {
	*shell.Shell
	*kept
	composer  *composer
	player    *player
	page      *page
	explainer *explainer
}

// kept is what outlasts a change of language, theme or units. Each part keeps its own besides.
type kept struct {
	result *question.Result[*sent] // nil while no message is on show
	memory sim.Memory              // the routes that the nodes have learned
}

// sent is a result, with all that the map and the lists need worked out away from the window's goroutine.
type sent struct {
	messagewords.Message
	flight        *flight.Flight
	timeline      *timeline.Timeline
	delays        []chronicle.Delay
	log           []chronicle.Entry
	before, after []sim.NextHop // the routes
}

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	f := &feature{Shell: s, kept: shell.Kept[kept](s), player: newPlayer(s)}
	f.composer = newComposer(s, f.send)
	f.page = newPage(f)
	f.explainer = newExplainer(s, f.page.Page)
	s.On(shell.Opened, func() {
		s.Side.Close(f.page.Page)
		f.memory = sim.Memory{}
	})
	wasSent := func() bool { return f.result != nil }
	s.Add(shell.SimulateMenu,
		shell.Command{ID: shell.SendMessage, Label: i18n.T("Send the message"), Key: shell.Ctrl(fyne.KeyReturn), Do: f.send, Enabled: f.composer.ready},
		shell.Command{Label: i18n.T("Choose the sender…"), Key: shell.Ctrl(fyne.KeyR), Do: func() { f.composer.from.Tapped(nil) }},
		shell.Command{Label: i18n.T("Choose the destination…"), Key: shell.Ctrl(fyne.KeyT), Do: func() { f.composer.to.Tapped(nil) }},
		shell.Command{Label: i18n.T("Message options…"), Do: f.composer.showOptions},
		shell.Command{Label: i18n.T("Clear the message"), Do: func() { s.Side.Close(f.page.Page) }, Enabled: wasSent},
		shell.Command{Label: i18n.T("Message formulas"), Key: shell.Plain(fyne.KeyF9), Do: f.readFormulas, Enabled: wasSent},
		shell.Command{Group: 2, Label: i18n.T("Route finder"), Do: f.findChain},
		shell.Command{Group: 2, Label: i18n.T("Reset learned routes"), Do: f.resetRoutes},
		shell.Command{Group: 3, Label: i18n.T("Load study"), Do: func() { ask.Open(s, simulate.Name, nil) }},
	)
	s.Map.AddMenu(f.contextMenu)
}

func (f *feature) sent() *sent { return f.result.Value }

func (f *feature) contextMenu(p mapview.Pointer) []shell.Command {
	nodes := p.Picker.Nodes(p.Pixel)
	if len(nodes) == 0 {
		return nil
	}
	const group = -1
	senders := slices.DeleteFunc(slices.Clone(nodes), func(n *model.Node) bool { return !n.Active() })
	destinations := senders
	if len(destinations) == 0 {
		destinations = nodes
	}
	commands := []shell.Command{{
		Group: group, Label: i18n.T("Send from here"), Enabled: func() bool { return len(senders) > 0 },
		Do: func() { f.sendWith(senders, p, f.composer.setFrom) },
	}, {
		Group: group, Label: i18n.T("Send to here"),
		Do: func() { f.sendWith(destinations, p, f.composer.setTo) },
	}}
	if f.result == nil || len(nodes) > 1 {
		return commands
	}
	if about, concerned := f.sent().aboutNode(nodes[0].ID); concerned {
		label := i18n.T("What became of the message here?")
		commands = append(commands, shell.Command{Group: group, Label: label, Do: func() { f.point(about) }})
	}
	return commands
}

// sendWith makes one of the nodes under the pointer an end of the message, and sends it. A feed puts many on one spot.
func (f *feature) sendWith(nodes []*model.Node, at mapview.Pointer, setEnd func(*model.Node)) {
	send := func(n *model.Node) {
		setEnd(n)
		f.send()
	}
	if len(nodes) == 1 {
		send(nodes[0])
		return
	}
	kit.PickNode(f.Window.Canvas(), at.Window, nodes, "", nil, send)
}

// findChain asks the route finder about the toolbar's two nodes or, with no destination, about the selection.
func (f *feature) findChain() {
	var between answer.Action
	if request := f.composer.request(); f.composer.ready() && request.To != model.Broadcast {
		between = route.Between(request)
	}
	ask.Open(f.Shell, route.Name, between.With)
}

func (f *feature) send() {
	if !f.composer.ready() {
		return
	}
	request := f.composer.take()
	f.WithLinks(func(table *link.Table) {
		memory := f.memory
		var known *sim.Network
		if f.result != nil && f.sent().Network.Table == table {
			known = f.sent().Network
		}
		shell.Start(f.Shell, jobs.Job[*sent]{
			Slot: slot, Title: i18n.T("Sending the message"), Done: f.show,
			Work: func(ctx context.Context, _ work.Progress) (_ *sent, err error) {
				if known == nil {
					if known, err = sim.NewLazyNetwork(ctx, table); err != nil {
						return nil, err
					}
				}
				return carry(ctx, known, request, memory)
			},
		})
	})
}

// sendAgain goes back to the two ends of the message on show.
func (f *feature) sendAgain() {
	f.composer.setEnds(f.sent().Request)
	f.send()
}

func carry(ctx context.Context, network *sim.Network, request sim.Request, memory sim.Memory) (*sent, error) {
	r, err := network.Send(ctx, request, memory)
	if err != nil {
		return nil, err
	}
	s := &sent{
		Message: messagewords.Of(r), flight: flight.New(r), timeline: timeline.New(r),
		delays: chronicle.Delays(r), log: chronicle.Log(r), after: network.NextHops(r.Memory),
	}
	if request.Start != sim.FromNothing {
		s.before = network.NextHops(memory)
	}
	return s, nil
}

func (f *feature) show(s *sent) {
	table := s.Network.Table
	f.result = &question.Result[*sent]{Value: s, Scene: table.Scene, Ground: table.Ground}
	f.memory = s.Memory
	f.explainer.close()
	f.player.restart()
	f.page.present()
	f.Drawer.SetHidden(false)
	if s.flight.Veiled() {
		const marginShare = 0.15 // for the names
		box := geo.Bound(model.Positions(s.flight.Stops()))
		f.Map.Fit(geo.Pad(box, marginShare*geo.DistanceM(box.Min, box.Max)))
	} else {
		f.page.view.Frame()
	}
}

func (f *feature) resetRoutes() {
	f.Jobs.Cancel(slot) // it would bring the old routes back
	f.memory = sim.Memory{}
	if f.result != nil {
		f.sent().before, f.sent().after = nil, nil
		f.page.showRoutes()
	}
}

// point stops at the moment of an explanation, and shows it.
func (f *feature) point(about subject) {
	f.player.seek(about.moment)
	f.Side.Show(f.page.Page)
	f.explainer.show(about.explain)
	f.page.view.ShowNode(about.node.ID)
}

// active returns the node with a number if it takes part in the simulation.
func active(scene *model.Scene, id model.NodeID) *model.Node {
	if n := scene.Node(id); n != nil && n.Active() {
		return n
	}
	return nil
}

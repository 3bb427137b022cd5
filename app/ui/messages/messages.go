// Package messages sends one message through the scene and shows what became of it: on the map, on a
// timeline and in words.
package messages

import (
	"context"

	"fyne.io/fyne/v2"

	"meshplan/app/jobs"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/canvas/flight"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/work"
)

// slot names both the job that sends and the overlay that shows the message.
const slot = "message"

// feature ties the parts together.
type feature struct {
	*shell.Shell
	composer *composer
	player   *player
	routes   *routes
	sent     *sent // nil until a message is sent
}

// sent is a result, with all that the map and the panels need worked out away from the window's goroutine.
type sent struct {
	*sim.Result
	flight *flight.Flight
}

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	f := &feature{Shell: s}
	f.routes = newRoutes(s)
	f.composer = newComposer(s, f.send, f.routes.findChain)
	f.player = newPlayer(s)
	f.player.onFinished = f.finished
	s.On(shell.Opened, f.clear)
	s.Add(shell.SimulateMenu,
		shell.Command{Label: i18n.T("Send the message"), Key: shell.Ctrl(fyne.KeyReturn), Do: f.send, Enabled: f.composer.ready},
		shell.Command{Label: i18n.T("Message options…"), Do: f.composer.showOptions},
		shell.Command{Label: i18n.T("Clear the message"), Do: f.clear, Enabled: func() bool { return f.sent != nil }},
	)
	s.Map.AddMenu(f.contextMenu)
}

func (f *feature) contextMenu(p mapview.Pointer) []shell.Command {
	nodes := p.Picker.Nodes(p.Pixel)
	if len(nodes) != 1 {
		return nil
	}
	const group = -1
	n := nodes[0]
	return []shell.Command{
		{Group: group, Label: i18n.T("Send from here"), Enabled: n.Active, Do: func() { f.composer.setFrom(n); f.send() }},
		{Group: group, Label: i18n.T("Send to here"), Do: func() { f.composer.setTo(n); f.send() }},
	}
}

func (f *feature) send() {
	if !f.composer.ready() {
		return
	}
	request := f.composer.take()
	f.WithLinks(func(table *link.Table) {
		memory := f.routes.memory
		shell.Start(f.Shell, jobs.Job[*sent]{
			Slot: slot, Title: i18n.T("Sending the message"), Done: f.show,
			Work: func(ctx context.Context, _ work.Progress) (*sent, error) {
				return simulate(ctx, table, request, memory)
			},
		})
	})
}

func simulate(ctx context.Context, table *link.Table, request sim.Request, memory sim.Memory) (*sent, error) {
	network, err := sim.NewNetwork(ctx, table)
	if err != nil {
		return nil, err
	}
	r, err := network.Send(ctx, request, memory)
	if err != nil {
		return nil, err
	}
	return &sent{r, flight.New(r)}, nil
}

func (f *feature) show(s *sent) {
	f.sent = s
	f.routes.learn(s.Result)
	f.Bottom.SetHidden(false)
	f.player.load(s.flight)
}

func (f *feature) finished() {
	f.routes.reveal()
	f.Notify(f.sent.Summary())
}

func (f *feature) clear() {
	f.Jobs.Cancel(slot)
	f.sent = nil
	f.player.unload()
	f.routes.reveal()
}

// active returns the node with a number if it takes part in the simulation.
func active(scene *model.Scene, id model.NodeID) *model.Node {
	if n := scene.Node(id); n != nil && n.Active() {
		return n
	}
	return nil
}

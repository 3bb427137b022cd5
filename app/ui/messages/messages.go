// Package messages sends one message through the scene and shows what became of it: on the map, on a
// timeline and in words.
package messages

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/jobs"
	"meshplan/app/linkwords"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/flight"
	"meshplan/canvas/timeline"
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
	*kept
	tabs
	composer  *composer
	player    *player
	routes    *routes
	explainer *explainer
	stale     *kit.Button
	legend    *canvas.Legend
}

// kept is what outlasts a change of language, theme or units. Each part keeps its own besides.
type kept struct {
	sent      *sent // nil until a message is sent
	onResults bool  // the user saw that tab last, not the timeline
	page      int   // of the results
}

// sent is a result, with all that the map and the panels need worked out away from the window's goroutine.
type sent struct {
	*sim.Result
	flight   *flight.Flight
	timeline *timeline.Timeline
	delays   []sim.Delay
	log      []sim.Entry
}

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	f := &feature{Shell: s, kept: shell.Kept[kept](s), explainer: newExplainer(s)}
	f.routes = newRoutes(s)
	f.composer = newComposer(s, f.send, f.routes.findChain)
	f.player = newPlayer(s)
	f.player.onCommand, f.player.onFinished, f.player.onClose = f.bringBack, f.finished, f.clear
	f.stale = f.newStaleButton()
	f.makeTabs()
	s.On(shell.Opened, f.clear)
	s.On(shell.SceneChanged|shell.TerrainChanged, f.markStale)
	wasSent := func() bool { return f.sent != nil }
	s.Add(shell.SimulateMenu,
		shell.Command{Label: i18n.T("Send the message"), Key: shell.Ctrl(fyne.KeyReturn), Do: f.send, Enabled: f.composer.ready},
		shell.Command{Label: i18n.T("Choose the sender…"), Key: shell.Ctrl(fyne.KeyR), Do: func() { f.composer.from.Tapped(nil) }},
		shell.Command{Label: i18n.T("Choose the destination…"), Key: shell.Ctrl(fyne.KeyT), Do: func() { f.composer.to.Tapped(nil) }},
		shell.Command{Label: i18n.T("Message options…"), Do: f.composer.showOptions},
		shell.Command{Label: i18n.T("Clear the message"), Do: f.clear, Enabled: wasSent},
		shell.Command{Label: i18n.T("Message formulas"), Key: shell.Plain(fyne.KeyF9), Do: f.readFormulas, Enabled: func() bool {
			return wasSent() || f.explainer.asked != nil
		}},
		shell.Command{Group: 2, Label: i18n.T("Route finder"), Do: f.explainChain},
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
	commands := []shell.Command{
		{Group: group, Label: i18n.T("Send from here"), Enabled: n.Active, Do: func() { f.composer.setFrom(n); f.send() }},
		{Group: group, Label: i18n.T("Send to here"), Do: func() { f.composer.setTo(n); f.send() }},
	}
	if f.sent == nil {
		return commands
	}
	if ask := f.sent.aboutNode(n.ID); ask != nil {
		commands = append(commands, shell.Command{Group: group, Label: i18n.T("What became of the message here?"), Do: func() { f.explainer.show(ask) }})
	}
	return commands
}

func (f *feature) send() {
	if !f.composer.ready() {
		return
	}
	request := f.composer.take()
	f.WithLinks(func(table *link.Table) {
		memory, known := f.routes.memory, f.routes.network
		shell.Start(f.Shell, jobs.Job[*sent]{
			Slot: slot, Title: i18n.T("Sending the message"), Done: f.show,
			Work: func(ctx context.Context, _ work.Progress) (*sent, error) {
				network, err := networkOf(ctx, table, known)
				if err != nil {
					return nil, err
				}
				return simulate(ctx, network, request, memory)
			},
		})
	})
}

// networkOf makes a table ready to simulate, unless a known network is of that table already.
func networkOf(ctx context.Context, table *link.Table, known *sim.Network) (*sim.Network, error) {
	if known != nil && known.Table == table {
		return known, nil
	}
	network, err := sim.NewNetwork(ctx, table)
	if err != nil {
		return nil, err
	}
	network.Explain = linkwords.Explain
	return network, nil
}

func simulate(ctx context.Context, network *sim.Network, request sim.Request, memory sim.Memory) (*sent, error) {
	r, err := network.Send(ctx, request, memory)
	if err != nil {
		return nil, err
	}
	return &sent{r, flight.New(r), timeline.New(r), r.Delays(), r.Log()}, nil
}

func (f *feature) show(s *sent) {
	f.sent, f.page = s, reachedPage
	if len(s.Missed) > 0 {
		f.page = missedPage
	}
	f.explainer.close()
	f.routes.learn(s.Result)
	f.player.restart()
	f.present()
}

// present shows the message that was sent, at the player's moment.
func (f *feature) present() {
	f.legend = f.sent.flight.Legend(f.Map.Theme())
	if len(f.tools.Objects) == 1 {
		f.tools.Add(f.player.newControls())
	}
	f.player.load(f.sent.flight)
	f.openTabs()
	f.markStale()
	f.UpdateMenus()
}

func (f *feature) finished() {
	if !f.Drawer.Showing(f.resultsTab) {
		f.Notify(strings.Join(append([]string{f.sent.Summary()}, f.sent.Warnings()...), " "))
	}
}

// markStale says when the message on show belongs to an earlier scene. A banner would move the map under a drag.
func (f *feature) markStale() {
	stale := f.sent != nil && (f.sent.Network.Table.Scene != f.Scene() || f.sent.Network.Table.Ground != f.Terrain())
	if stale != f.stale.Visible() {
		kit.ShowIf(f.stale, stale)
		f.tools.Refresh()
	}
}

func (f *feature) newStaleButton() *kit.Button {
	button := kit.NewButton(i18n.T("Scene changed: send again"), theme.ViewRefreshIcon(), i18n.T("What you see was simulated before the scene changed."), func() {
		f.composer.setEnds(f.sent.Request)
		f.send()
	})
	button.Importance, button.Hidden = widget.WarningImportance, true
	return button
}

func (f *feature) clear() {
	if f.Jobs.Cancel(slot); f.sent == nil {
		return
	}
	*f.kept = kept{}
	f.player.unload()
	f.closeTabs()
	f.markStale()
	f.UpdateMenus()
}

// active returns the node with a number if it takes part in the simulation.
func active(scene *model.Scene, id model.NodeID) *model.Node {
	if n := scene.Node(id); n != nil && n.Active() {
		return n
	}
	return nil
}

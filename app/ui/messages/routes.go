package messages

import (
	"context"

	"meshplan/app/jobs"
	"meshplan/app/ui/shell"
	"meshplan/canvas/flight"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
	"meshplan/model/work"
)

// routesSlot sorts before slot, so that the message is drawn over the routes.
const routesSlot = "mesh routes"

// routes keeps what the nodes have learned from one message to the next, and shows it on the map with
// the route finder's chain between the toolbar's two nodes.
type routes struct {
	*shell.Shell
	onChanged func()

	memory  sim.Memory
	visible sim.Memory // lags while a message plays, so as not to give its end away
	lagging bool
	request sim.Request
	hidden  bool
	found   foundRoutes
}

// foundRoutes is the routes on the scene as it is now.
type foundRoutes struct {
	chain            *sim.Route // nil without a destination
	learned, visible []sim.NextHop
}

func newRoutes(s *shell.Shell) *routes {
	r := &routes{Shell: s, onChanged: func() {}}
	s.On(shell.Opened, r.reset)
	s.On(shell.LinksChanged, r.update)
	s.Add(shell.SimulateMenu,
		shell.Command{Group: 2, Label: i18n.T("Show routes on the map"), Checked: func() bool { return !r.hidden }, Do: func() {
			r.hidden = !r.hidden
			r.show(r.found)
		}},
		shell.Command{Group: 2, Label: i18n.T("Reset learned routes"), Do: r.reset})
	return r
}

func (r *routes) findChain(request sim.Request) {
	if request != r.request {
		r.request = request
		r.update()
	}
}

func (r *routes) learn(result *sim.Result) {
	r.visible, r.memory, r.lagging = r.memory, result.Memory, true
	if result.Request.Start == sim.FromNothing {
		r.visible = sim.Memory{}
	}
	r.update()
}

func (r *routes) reveal() {
	if r.lagging {
		r.visible, r.lagging = r.memory, false
		r.update()
	}
}

func (r *routes) reset() {
	r.Jobs.Cancel(slot) // it would bring the old routes back
	r.memory, r.visible = sim.Memory{}, sim.Memory{}
	r.update()
}

func (r *routes) update() {
	table, request, memory, visible := r.Links(), r.request, r.memory, r.visible
	if table == nil || request.To == model.Broadcast && memory.Empty() {
		r.Jobs.Cancel(routesSlot)
		r.show(foundRoutes{})
		return
	}
	shell.Follow(r.Shell, jobs.Job[foundRoutes]{
		Slot: routesSlot, Done: r.show,
		Failed: func(error) { r.show(foundRoutes{}) }, // sending says why
		Work: func(ctx context.Context, _ work.Progress) (foundRoutes, error) {
			network, err := sim.NewNetwork(ctx, table)
			if err != nil {
				return foundRoutes{}, err
			}
			found := foundRoutes{learned: network.NextHops(memory), visible: network.NextHops(visible)}
			if from, to := table.Scene.Node(request.From), table.Scene.Node(request.To); from != nil && to != nil {
				found.chain = network.FindRoute(from, to, request.HopLimit)
			}
			return found, nil
		},
	})
}

func (r *routes) show(found foundRoutes) {
	r.found = found
	drawn := flight.Routes{NextHops: found.visible}
	if found.chain != nil {
		drawn.Chain = found.chain.Path
	}
	var overlay shell.Overlay
	if legend := drawn.Legend(r.Map.Theme()); legend != nil && !r.hidden {
		overlay = shell.Overlay{Under: drawn.DrawChain, Over: drawn.DrawNextHops, Legend: legend}
	}
	r.Map.Set(routesSlot, overlay)
	r.onChanged()
}

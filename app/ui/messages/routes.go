package messages

import (
	"cmp"
	"context"
	"slices"

	"meshplan/app/jobs"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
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
	*learning
	onChanged func()

	tab, drawnFor *shell.Page
	midway        bool         // the last message is not over on the map, which so shows the earlier routes
	network       *sim.Network // the latest that was made, for the next job on the same links
	found         foundRoutes
	drawn         flight.Routes
}

// learning is what the nodes know of routes, and what is asked of the route finder.
type learning struct {
	request sim.Request
	memory  sim.Memory
	earlier sim.Memory // that the last message started from
	hidden  bool       // from the map
}

// foundRoutes is the routes on the scene as it is now.
type foundRoutes struct {
	network          *sim.Network
	chain            *sim.Route // nil without a destination
	learned, earlier []sim.NextHop
}

func newRoutes(s *shell.Shell) *routes {
	r := &routes{Shell: s, learning: shell.Kept[learning](s)}
	s.On(shell.Opened, r.reset)
	s.On(shell.LinksChanged, r.update)
	s.Add(shell.SimulateMenu,
		shell.Command{Group: 2, Label: i18n.T("Show routes on the map"), Checked: func() bool { return !r.hidden }, Do: func() {
			r.hidden = !r.hidden
			r.draw()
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
	r.network = result.Network
	r.earlier, r.memory, r.found.earlier = r.memory, result.Memory, r.found.learned
	if result.Request.Start == sim.FromNothing {
		r.earlier, r.found.earlier = sim.Memory{}, nil
	}
	r.update()
}

// accompany shows the routes together with a message's tab, or with nil by themselves.
func (r *routes) accompany(tab *shell.Page, midway bool) {
	if tab != r.tab || midway != r.midway {
		r.tab, r.midway = tab, midway
		r.draw()
	}
}

func (r *routes) reset() {
	r.Jobs.Cancel(slot) // it would bring the old routes back
	r.memory, r.earlier = sim.Memory{}, sim.Memory{}
	r.update()
}

func (r *routes) update() {
	table, request, memory, earlier := r.Links(), r.request, r.memory, r.earlier
	if r.network != nil && r.network.Table != table {
		r.network = nil
	}
	known := r.network
	if table == nil || request.To == model.Broadcast && memory.Empty() {
		r.Jobs.Cancel(routesSlot)
		r.show(foundRoutes{})
		return
	}
	shell.Follow(r.Shell, jobs.Job[foundRoutes]{
		Slot: routesSlot, Done: r.show,
		Failed: func(error) { r.show(foundRoutes{}) }, // sending says why
		Work: func(ctx context.Context, _ work.Progress) (foundRoutes, error) {
			network, err := networkOf(ctx, table, known)
			if err != nil {
				return foundRoutes{}, err
			}
			found := foundRoutes{network: network, learned: network.NextHops(memory), earlier: network.NextHops(earlier)}
			if from, to := table.Scene.Node(request.From), table.Scene.Node(request.To); from != nil && to != nil {
				found.chain = network.FindRoute(from, to, request.HopLimit)
			}
			return found, nil
		},
	})
}

func (r *routes) show(found foundRoutes) {
	r.found, r.network = found, cmp.Or(found.network, r.network)
	r.draw()
	r.onChanged()
}

// draw changes the overlay only if it must, since that redraws the whole map.
func (r *routes) draw() {
	drawn := flight.Routes{NextHops: r.found.learned}
	if r.midway {
		drawn.NextHops = r.found.earlier
	}
	if r.found.chain != nil {
		drawn.Chain = r.found.chain.Path
	}
	if r.hidden {
		drawn = flight.Routes{}
	}
	if slices.Equal(drawn.Chain, r.drawn.Chain) && slices.Equal(drawn.NextHops, r.drawn.NextHops) && r.tab == r.drawnFor {
		return
	}
	var overlay canvas.Overlay
	if legend := drawn.Legend(r.Map.Theme()); legend != nil {
		overlay = canvas.Overlay{Under: drawn.DrawChain, Over: drawn.DrawNextHops, Legend: legend}
	}
	r.drawn, r.drawnFor = drawn, r.tab
	r.Map.SetFor(r.tab, routesSlot, overlay)
}

package sim

import (
	"context"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim/dice"
	"meshplan/model/sim/engine"
)

// DefaultTextBytes is the length of a typical chat message.
const DefaultTextBytes = 30

// Start says which routes a message starts from.
type Start uint8

// The starting points.
const (
	FromLearned Start = iota
	FromChain         // the route finder's, laid over what has been learned
	FromNothing
)

// Starts lists every starting point.
var Starts = []Start{FromLearned, FromChain, FromNothing}

func (s Start) String() string { return [...]string{"learned", "chain", "nothing"}[s] }

// Label is the starting point for people.
func (s Start) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Learned routes"), i18n.Msg("The best chain"), i18n.Msg("No routes")}[s]
}

// Request is one message to send. Its destination may be switched off.
type Request struct {
	From model.NodeID
	mesh.Message
	Start Start
}

// NewRequest is a typical text from one node to another, or to model.Broadcast. A direct one asks for an ACK.
func NewRequest(from, to model.NodeID) Request {
	return Request{From: from, Message: mesh.Message{To: to, TextBytes: DefaultTextBytes, WantAck: to != model.Broadcast}}
}

// Send simulates one message on an otherwise quiet mesh, until nothing is left to send. Pass the
// result's Memory to the next call to keep the routes that were learned. The same scene, request and
// memory give the same result.
func (n *Network) Send(ctx context.Context, request Request, memory Memory) (*Result, error) {
	source, err := n.Place(request.From)
	if err != nil {
		return nil, err
	}
	if err := request.Check(request.From); err != nil {
		return nil, err
	}
	r := &Result{Network: n, Request: request, Source: source}
	if request.To != model.Broadcast {
		r.Destination = n.Find(request.To)
		if r.Destination == nil {
			return nil, i18n.Errorf("no node is called %q", request.To.String())
		}
	}
	memory = r.startingRoutes(memory)

	e := n.Boot(n.Field, dice.Run(n.Table.Scene.Seed, memory.sent), &r.Trace, func(_ int, c *mesh.Config) {
		c.NextHops = memory.nextHops[c.ID]
	})
	e.Submit(source, request.Message)
	if err := e.RunOut(ctx, Patience); err != nil {
		return nil, err
	}
	r.Memory = n.remember(memory, e)
	r.read()
	return r, nil
}

func (r *Result) startingRoutes(memory Memory) Memory {
	switch {
	case r.Request.Start == FromNothing:
		return Memory{sent: memory.sent}
	case r.Request.Start == FromChain && r.Destination != nil:
		r.Chain = r.Network.FindRoute(r.Network.Node(r.Source), r.Destination, r.Request.HopLimit)
		return memory.along(r.Chain.Path)
	}
	return memory
}

func (n *Network) remember(before Memory, e *engine.Engine) Memory {
	learned := map[model.NodeID]mesh.NextHops{}
	for place, site := range n.Table.Sites {
		if routes := e.NextHops(place); routes != nil {
			learned[site.Node.ID] = routes
		}
	}
	after := before.with(learned)
	after.sent++
	return after
}

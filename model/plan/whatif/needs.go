package whatif

import (
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/link"
	"meshplan/model/plan/siting/covering"
)

// Needs is what the scene's routes and areas ask of the baseline's Servers.
func (l *Lab) Needs(ctx context.Context) (covering.Needs, error) {
	if l.needs == nil {
		var relays []*link.Site
		for _, place := range serverPlaces(l.Baseline.Graph) {
			relays = append(relays, l.Baseline.Graph.Sites[place])
		}
		needs, err := covering.FindNeeds(ctx, relays)
		if err != nil {
			return needs, err
		}
		l.needs = &needs
	}
	return *l.needs, nil
}

// weakened returns the needed relays that a version mutes, and the needed routers that it makes clients.
func (l *Lab) weakened(ctx context.Context, after *graph.Graph) (nodes []*model.Node, err error) {
	for _, n := range Servers(l.Baseline.Graph) {
		place, kept := after.Table.Index(n.ID)
		if !kept {
			continue
		}
		muted, demoted := !after.Relays(place), n.Role.IsRouter() && !after.Node(place).Role.IsRouter()
		if !muted && !demoted { // so that a change of preset or hop limit does not pay for finding the needs
			continue
		}
		needs, err := l.Needs(ctx)
		if err != nil {
			return nil, err
		}
		if muted && slices.Contains(needs.Relays, n.ID) || demoted && slices.Contains(needs.Routers, n.ID) {
			nodes = append(nodes, n)
		}
	}
	return nodes, nil
}

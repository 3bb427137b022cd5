package link

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/work"
)

// LinksOf returns the usable links of a placed node, which is A in each, the best first. For a node that
// is switched off they are those that it would have.
func (t *Table) LinksOf(ctx context.Context, n *model.Node) ([]Link, error) {
	own, active := t.Index(n.ID)
	var others []*Site
	for i, other := range t.Sites {
		if !active || i != own && (t.Usable(own, i) || t.Usable(i, own)) {
			others = append(others, other)
		}
	}
	site, links := NewSite(t.Scene, t.Ground, n), make([]Link, len(others))
	err := work.EachWith(ctx, len(links), nil, func(tracer *Tracer, i int) error {
		links[i] = tracer.Link(site, others[i])
		return nil
	})
	if err != nil {
		return nil, err
	}
	if !active {
		links = slices.DeleteFunc(links, func(l Link) bool { return !l.Usable() })
	}
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(b.Weaker().solidity(), a.Weaker().solidity()) })
	return links, nil
}

// Health is how well one site is linked.
type Health struct {
	Links int   // that are usable in at least one direction
	Best  Grade // of those; Unlikely with none
}

// Health looks at each of a site's pairs, and hardly ever has to trace one.
func (t *Table) Health(site int) Health {
	health := Health{Best: Unlikely}
	for other := range t.Sites {
		if other == site || !t.Usable(site, other) && !t.Usable(other, site) {
			continue
		}
		health.Links++
		if health.Best != Solid {
			pair := t.Pair(site, other)
			health.Best = max(health.Best, pair.Grade())
		}
	}
	return health
}

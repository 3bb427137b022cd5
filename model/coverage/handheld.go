package coverage

import (
	"cmp"
	"context"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// handheldNode is the handheld of every cell, tuned as a site is.
func (r *Request) handheldNode(site *link.Site) *model.Node {
	n := Handheld(r.Device, site.Node.Radio)
	n.Name, n.Placement, n.TxPowerDBm = i18n.T("Handheld"), r.Placement, r.TxPowerDBm
	n.HeightM, n.Surroundings = r.Receiver.HeightM, r.Receiver.Surroundings
	return n
}

// HandheldLinks stands the request's handheld at one place, and returns its link with each of the nodes, the best
// first. The handheld is A. An earlier table, which may be nil, saves looking around the nodes again.
func HandheldLinks(
	ctx context.Context, scene *model.Scene, ground *terrain.Map, r Request, at orb.Point, earlier *link.Table,
) ([]link.Link, error) {
	nodes, err := r.nodes(scene)
	if err != nil {
		return nil, err
	}
	siteOf := func(n *model.Node) *link.Site {
		if earlier != nil && earlier.Scene == scene && earlier.Ground == ground {
			if index, found := earlier.Index(n.ID); found {
				return earlier.Sites[index]
			}
		}
		return link.NewSite(scene, ground, n)
	}
	placedFor := func(site *link.Site) *model.Node {
		return r.handheldNode(site).With(func(n *model.Node) { n.Position = model.Some(at) })
	}
	standing, links := link.NewSite(scene, ground, placedFor(siteOf(nodes[0]))), make([]link.Link, len(nodes))
	err = work.EachWith(ctx, len(nodes), nil, func(tracer *link.Tracer, i int) error {
		site, handheld := siteOf(nodes[i]), *standing
		handheld.Station = scene.Resolve(placedFor(site))
		links[i] = tracer.Link(&handheld, site)
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(links, func(a, b link.Link) int { return cmp.Compare(b.Weaker().MarginDB, a.Weaker().MarginDB) })
	return links, nil
}

package link

import (
	"context"

	"github.com/paulmach/orb"

	"meshplan/model/propagation"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// sieve finds pairs of a table that cannot be usable. A nil sieve finds none.
type sieve struct {
	table    *Table
	floor    *terrain.Floor
	outlooks []*propagation.Outlook // by site
}

// paysToSieve is false if so few paths are to be traced that looking out from every site would take longer.
func (t *Table) paysToSieve(ground *terrain.Map, changed int) bool {
	const pathsPerOutlook = 120
	paths := changed * (len(t.Sites) - changed/2)
	return ground != nil && paths > pathsPerOutlook*len(t.Sites) && propagation.TraitsOf(t.Scene.Model).Bounded
}

// newSieve looks out from every site.
func (t *Table) newSieve(ctx context.Context, progress work.Progress) (*sieve, error) {
	s := &sieve{table: t, outlooks: make([]*propagation.Outlook, len(t.Sites))}
	points := make([]orb.Point, len(t.Sites))
	for i, site := range t.Sites {
		points[i] = site.At
	}
	s.floor = t.Ground.Floor(pathBox(orb.MultiPoint(points).Bound()))
	order := t.byNeighbourhood()
	return s, work.EachWith(ctx, len(order), progress, func(w *scouting, i int) error {
		site := t.Sites[order[i]]
		s.outlooks[order[i]] = w.look(s.floor, site)
		return nil
	})
}

// prepare comes before the pairs of a job.
func (s *sieve) prepare(w *scouting, job *pairJob) {
	if s != nil {
		w.survey(s.floor, s.table.bound(job.from).Union(s.table.bound(job.to)))
	}
}

// hopeless reports whether a pair is, and then gives its bound. Its ground is Complete.
func (s *sieve) hopeless(w *scouting, a, b int) (leastDB float64, hopeless bool) {
	if s == nil {
		return 0, false
	}
	leastDB, ok := w.leastDB(s.floor, s.table.Sites[a], s.table.Sites[b], s.outlooks[a], s.outlooks[b])
	return leastDB, ok && !s.table.means.afford(a, b, leastDB)
}

// bound is the box around some sites.
func (t *Table) bound(sites []int) orb.Bound {
	box := t.Sites[sites[0]].At.Bound()
	for _, site := range sites {
		box = box.Extend(t.Sites[site].At)
	}
	return box
}

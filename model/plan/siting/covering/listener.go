package covering

import (
	"cmp"
	"math"
	"slices"

	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
)

// listener finds the server of one stop after another.
type listener struct {
	tracer link.Tracer
	visit  link.Visit
	latest *link.Site // the server of an earlier stop
}

// listen traces the most hopeful nodes first, until none that is left could do better. It looks for none
// with less than some margin.
func (l *listener) listen(w *Walk, servers *link.Hosts, stop *Stop, leastDB float64) {
	stop.MarginDB = math.Inf(-1)
	if !siting.KnownGround(w.Radio.Ground(), stop.At) {
		stop.State = Unknown
		return
	}
	handheld := w.Radio.MovedTo(stop.At)
	hopes := l.visit.Hopes(servers, handheld, ReachM, max(leastDB, l.toMatchDB(handheld)))
	slices.SortStableFunc(hopes, func(a, b link.Hope) int { return cmp.Compare(b.MostDB, a.MostDB) })
	for _, hope := range hopes {
		if hope.MostDB < stop.MarginDB {
			break
		}
		site := servers.Sites[hope.Host]
		marginDB, known := trace(&l.tracer, site, handheld)
		if known && marginDB > stop.MarginDB {
			stop.Server, stop.MarginDB, l.latest = site, marginDB, site
		}
		if !known && marginDB >= w.Handheld.MarginDB {
			stop.State = Unknown
		}
	}
	if stop.MarginDB >= w.Handheld.MarginDB {
		stop.State = Covered
	}
}

// toMatchDB is a margin that the best server is sure to have. The latest one is seldom much worse.
func (l *listener) toMatchDB(handheld *link.Site) float64 {
	const roundingM = 1
	if l.latest != nil && geo.DistanceM(l.latest.At, handheld.At) < ReachM-roundingM {
		if marginDB, known := trace(&l.tracer, l.latest, handheld); known {
			return marginDB
		}
	}
	return math.Inf(-1)
}

// trace returns the margin of the weaker direction, and whether all the ground on the way is known.
func trace(t *link.Tracer, a, b *link.Site) (marginDB float64, known bool) {
	path := t.Path(a, b)
	marginDB = min(link.Receive(a, b, path.LossDB).MarginDB, link.Receive(b, a, path.LossDB).MarginDB)
	return marginDB, path.Terrain == link.Complete
}

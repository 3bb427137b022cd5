package covering

import (
	"cmp"
	"math"
	"slices"

	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/propagation"
)

// listener finds the server of one stop after another.
type listener struct {
	tracer link.Tracer
	hopes  []hope
}

// hope is a node with the most margin that it could have.
type hope struct {
	site   *link.Site
	mostDB float64
}

// listen traces the most hopeful nodes first, until none that is left could do better.
func (l *listener) listen(w *Walk, servers []*link.Site, stop *Stop) {
	stop.MarginDB = math.Inf(-1)
	if !siting.KnownGround(w.Radio.Ground(), stop.At) {
		stop.State = Unknown
		return
	}
	handheld := w.Radio.MovedTo(stop.At)
	l.hopes = l.hopes[:0]
	for _, site := range servers {
		if distanceM := geo.DistanceM(site.At, stop.At); distanceM <= ReachM {
			l.hopes = append(l.hopes, hope{site: site, mostDB: mostMarginDB(site, handheld, distanceM)})
		}
	}
	slices.SortStableFunc(l.hopes, func(a, b hope) int { return cmp.Compare(b.mostDB, a.mostDB) })
	for _, h := range l.hopes {
		if h.mostDB < stop.MarginDB {
			break
		}
		marginDB, known := trace(&l.tracer, h.site, handheld)
		if known && marginDB > stop.MarginDB {
			stop.Server, stop.MarginDB = h.site, marginDB
		}
		if !known && marginDB >= w.Handheld.MarginDB {
			stop.State = Unknown
		}
	}
	if stop.MarginDB >= w.Handheld.MarginDB {
		stop.State = Covered
	}
}

// trace returns the margin of the weaker direction, and whether all the ground on the way is known.
func trace(t *link.Tracer, a, b *link.Site) (marginDB float64, known bool) {
	path := t.Path(a, b)
	return marginAcross(a, b, path.LossDB), path.Terrain == link.Complete
}

func marginAcross(a, b *link.Site, lossDB float64) float64 {
	return min(link.Receive(a, b, lossDB).MarginDB, link.Receive(b, a, lossDB).MarginDB)
}

// mostMarginDB is the margin in free space, which no ground betters. A power law may be set to.
func mostMarginDB(a, b *link.Site, distanceM float64) float64 {
	if propagation.TraitsOf(a.Scene().Model).PowerLaw {
		return math.Inf(1)
	}
	const slackDB = 0.5 // for rounding in the model's own constants
	freeSpaceDB := 20*math.Log10(max(distanceM, 1)*a.Tuning.FrequencyMHz) - 27.55
	return marginAcross(a, b, freeSpaceDB+a.Scene().LossOffsetDB-slackDB)
}

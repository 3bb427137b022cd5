package covering

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// State is whether a handheld has a link at a place.
type State uint8

// The states. A place is unknown if no node is known to serve it, but one may where terrain is missing.
const (
	Gap State = iota
	Covered
	Unknown
)

func (s State) String() string { return [...]string{"gap", "covered", "unknown"}[s] }

// Stop is a place on a route.
type Stop struct {
	At       orb.Point
	AtM      float64 // from the start; several routes are counted end to end
	Route    int     // its index in the walk
	State    State
	Server   *link.Site // the node with the best margin over known ground; nil if none is within ReachM
	MarginDB float64    // of the weaker direction with the server
}

// Stretch is a run of stops that are in one state and, if they are covered, have one server.
type Stretch struct {
	Stops      []Stop
	FromM, ToM float64 // halfway to the stops before and after it
}

// State is that of all its stops.
func (s Stretch) State() State { return s.Stops[0].State }

// LengthM is its length.
func (s Stretch) LengthM() float64 { return s.ToM - s.FromM }

// Walk is what a handheld meets along some routes.
type Walk struct {
	Routes    []model.Area
	Handheld  Handheld
	Radio     *link.Site // the handheld, at the start
	StepM     float64    // the most between two stops
	Stops     []Stop
	Stretches []Stretch

	Servers     []*link.Site  // the nodes that were counted on
	Groundless  []*link.Site  // nodes with no terrain under them
	OtherTuning []*model.Node // nodes that relay, but would not hear the handheld
}

// Along carries a handheld along some routes or, with none, along all the scene's. As for a plan, it is served by
// the nodes that relay and are tuned as most of those are.
func Along(
	ctx context.Context, scene *model.Scene, ground *terrain.Map, routes []model.Area, h Handheld, progress work.Progress,
) (w *Walk, err error) {
	if len(routes) == 0 {
		routes = area.All(scene, model.Route)
	}
	w = &Walk{Routes: routes, Handheld: h}
	if w.Stops, w.StepM, err = pace(routes); err != nil {
		return nil, err
	}
	if w.Radio, err = h.site(scene, ground, commonestRadio(scene), w.Stops[0].At); err != nil {
		return nil, err
	}
	var relays []*model.Node
	relays, w.OtherTuning = relaysByTuning(w.Radio)
	for _, n := range relays {
		if site := link.NewSite(scene, ground, n); siting.KnownGround(ground, site.At) {
			w.Servers = append(w.Servers, site)
		} else {
			w.Groundless = append(w.Groundless, site)
		}
	}
	err = work.EachWith(ctx, len(w.Stops), progress, func(l *listener, i int) error {
		l.listen(w, &w.Stops[i])
		return nil
	})
	w.Stretches = stretches(w.Stops)
	return w, err
}

// pace lays stops along routes: a thousand where that is finer than the terrain's usual cells, else one to a cell.
func pace(routes []model.Area) (stops []Stop, stepM float64, err error) {
	const usualStops, finestM, coarsestM = 1000, 10, 100
	var totalM float64
	for _, route := range routes {
		if err := area.CheckRoute(route); err != nil {
			return nil, 0, err
		}
		totalM += area.LengthM(route)
	}
	switch {
	case len(routes) == 0:
		return nil, 0, i18n.Errorf("there is no route; draw one, or import a track from GPX or KML")
	case totalM > area.MaxRouteM:
		return nil, 0, i18n.Errorf("together these routes are longer than %s; take one at a time", i18n.Distance(area.MaxRouteM))
	}
	stepM = min(max(totalM/usualStops, finestM), coarsestM)
	var startM float64
	for index, route := range routes {
		points, lengthM := area.Pace(route, stepM), area.LengthM(route)
		for i, at := range points {
			stops = append(stops, Stop{At: at, AtM: startM + lengthM*float64(i)/float64(len(points)-1), Route: index})
		}
		startM += lengthM
	}
	return stops, stepM, nil
}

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
func (l *listener) listen(w *Walk, stop *Stop) {
	stop.MarginDB = math.Inf(-1)
	if !siting.KnownGround(w.Radio.Ground(), stop.At) {
		stop.State = Unknown
		return
	}
	handheld := w.Radio.MovedTo(stop.At)
	l.hopes = l.hopes[:0]
	for _, site := range w.Servers {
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

func stretches(stops []Stop) (all []Stretch) {
	// Where one route ends and the next begins, two stops have the same distance.
	halfwayM := func(i int) float64 { return (stops[max(i-1, 0)].AtM + stops[min(i, len(stops)-1)].AtM) / 2 }
	alike := func(a, b Stop) bool {
		return a.Route == b.Route && a.State == b.State && (a.State != Covered || a.Server == b.Server)
	}
	for from, to := 0, 0; from < len(stops); from = to {
		for to < len(stops) && alike(stops[from], stops[to]) {
			to++
		}
		all = append(all, Stretch{Stops: stops[from:to], FromM: halfwayM(from), ToM: halfwayM(to)})
	}
	return all
}

// LengthM is that of all the routes.
func (w *Walk) LengthM() float64 { return w.Stops[len(w.Stops)-1].AtM }

// Share is the part of the length that is in a state.
func (w *Walk) Share(state State) float64 {
	var lengthM float64
	for _, s := range w.Stretches {
		if s.State() == state {
			lengthM += s.LengthM()
		}
	}
	return min(lengthM/w.LengthM(), 1)
}

// Gaps lists the stretches that are known to have no link, the longest first.
func (w *Walk) Gaps() []Stretch {
	gaps := slices.DeleteFunc(slices.Clone(w.Stretches), func(s Stretch) bool { return s.State() != Gap })
	slices.SortStableFunc(gaps, func(a, b Stretch) int { return cmp.Compare(b.LengthM(), a.LengthM()) })
	return gaps
}

// LongestGapM is zero if there is no gap.
func (w *Walk) LongestGapM() float64 {
	if gaps := w.Gaps(); len(gaps) > 0 {
		return gaps[0].LengthM()
	}
	return 0
}

// StopAt returns the stop that is nearest to a distance from the start.
func (w *Walk) StopAt(atM float64) Stop {
	i, _ := slices.BinarySearchFunc(w.Stops, atM-w.StepM/2, func(s Stop, atM float64) int { return cmp.Compare(s.AtM, atM) })
	return w.Stops[min(i, len(w.Stops)-1)]
}

// StopNear returns the stop that is nearest to a place.
func (w *Walk) StopNear(p orb.Point) Stop {
	shrink := math.Cos(p.Lat() * math.Pi / 180)
	apart := func(s Stop) float64 { return math.Hypot(geo.WrapLon(s.At.Lon()-p.Lon())*shrink, s.At.Lat()-p.Lat()) }
	return slices.MinFunc(w.Stops, func(a, b Stop) int { return cmp.Compare(apart(a), apart(b)) })
}

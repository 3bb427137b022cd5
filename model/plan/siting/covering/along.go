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

	Servers     []*link.Site  // the nodes of the mesh that were counted on
	Apart       []*link.Site  // nodes that a handheld would hear in the gaps, but that are cut off; the most useful first
	ApartM      float64       // the length of the gaps in which it would
	LimitNeeded int           // the greatest hop limit that a message needs between the partner and a covered stop, by its server
	Groundless  []*link.Site  // nodes with no terrain under them
	OtherTuning []*model.Node // nodes that relay, but would not hear the handheld
}

// Along carries a handheld along some routes or, with none, along all the scene's. As for a plan, it is served by
// the relaying nodes of the mesh. Where several islands have the same claim to be that, it is the one that covers most.
func Along(ctx context.Context, table *link.Table, routes []model.Area, h Handheld, progress work.Progress) (w *Walk, err error) {
	if len(routes) == 0 {
		routes = area.All(table.Scene, model.Route)
	}
	w = &Walk{Routes: routes, Handheld: h}
	if w.Stops, w.StepM, err = pace(routes); err != nil {
		return nil, err
	}
	if w.Radio, err = h.site(table.Scene, table.Ground, h.radio(table.Scene), w.Stops[0].At); err != nil {
		return nil, err
	}
	islands, err := findIslands(ctx, table, w.Radio, h.Partner, geo.Bound(Places(w.Stops)))
	if err != nil {
		return nil, err
	}
	w.OtherTuning = tunedOtherwise(w.Radio)
	var grounded []*link.Site
	for _, isle := range islands {
		for _, site := range isle.sites {
			if standsOnGround(site) {
				grounded = append(grounded, site)
			} else {
				w.Groundless = append(w.Groundless, site)
			}
		}
	}
	if w, err = w.servedByBest(ctx, foremost(islands), progress.Part(0, 0.8)); err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(grounded, func(site *link.Site) bool { return slices.Contains(w.Servers, site) })
	return w, w.findApart(ctx, others, progress.Part(0.8, 1))
}

func standsOnGround(site *link.Site) bool { return siting.KnownGround(site.Ground(), site.At) }

// servedByBest returns the walk as that one of some islands serves it which covers most.
func (w *Walk) servedByBest(ctx context.Context, islands []*island, progress work.Progress) (best *Walk, err error) {
	if len(islands) == 0 {
		return w.servedBy(ctx, nil, progress)
	}
	for i, isle := range islands {
		served, err := w.servedBy(ctx, isle.sites, progress.Step(i, len(islands)))
		if err != nil {
			return nil, err
		}
		for _, stop := range served.Stops {
			if stop.State == Covered {
				served.LimitNeeded = max(served.LimitNeeded, isle.limits[stop.Server])
			}
		}
		if best == nil || served.Share(Covered) > best.Share(Covered) {
			best = served
		}
	}
	return best, nil
}

// servedBy returns a copy of the walk, with what a handheld hears of some sites at each stop.
func (w *Walk) servedBy(ctx context.Context, sites []*link.Site, progress work.Progress) (*Walk, error) {
	served := *w
	served.Stops = slices.Clone(w.Stops)
	served.Servers = slices.DeleteFunc(slices.Clone(sites), func(site *link.Site) bool { return !standsOnGround(site) })
	hosts := link.NewHosts(served.Servers, geo.Bound(Places(w.Stops)))
	err := work.EachWith(ctx, len(served.Stops), progress, func(l *listener, i int) error {
		l.listen(&served, hosts, &served.Stops[i], math.Inf(-1))
		return nil
	})
	served.Stretches = stretches(served.Stops)
	return &served, err
}

// findApart notes which of the nodes outside the mesh a handheld would hear in the gaps.
func (w *Walk) findApart(ctx context.Context, others []*link.Site, progress work.Progress) error {
	if len(others) == 0 {
		return nil
	}
	heard, hosts := make([]Stop, len(w.Stops)), link.NewHosts(others, geo.Bound(Places(w.Stops)))
	err := work.EachWith(ctx, len(w.Stops), progress, func(l *listener, i int) error {
		if w.Stops[i].State == Gap {
			heard[i].At = w.Stops[i].At
			l.listen(w, hosts, &heard[i], w.Handheld.MarginDB)
		}
		return nil
	})
	lengthsM := map[*link.Site]float64{}
	for i, stop := range heard {
		if stop.State == Covered {
			lengthM := halfwayM(w.Stops, i+1) - halfwayM(w.Stops, i)
			lengthsM[stop.Server] += lengthM
			w.ApartM += lengthM
		}
	}
	w.Apart = slices.DeleteFunc(others, func(site *link.Site) bool { return lengthsM[site] == 0 })
	slices.SortStableFunc(w.Apart, func(a, b *link.Site) int { return cmp.Compare(lengthsM[b], lengthsM[a]) })
	return err
}

// Places lists where some stops are.
func Places(stops []Stop) []orb.Point {
	points := make([]orb.Point, len(stops))
	for i, stop := range stops {
		points[i] = stop.At
	}
	return points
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

// halfwayM is the distance at which a stop takes over from the one before it. Where one route ends and the next
// begins, two stops have the same distance.
func halfwayM(stops []Stop, index int) float64 {
	return (stops[max(index-1, 0)].AtM + stops[min(index, len(stops)-1)].AtM) / 2
}

func stretches(stops []Stop) (all []Stretch) {
	alike := func(a, b Stop) bool {
		return a.Route == b.Route && a.State == b.State && (a.State != Covered || a.Server == b.Server)
	}
	for from, to := 0, 0; from < len(stops); from = to {
		for to < len(stops) && alike(stops[from], stops[to]) {
			to++
		}
		all = append(all, Stretch{Stops: stops[from:to], FromM: halfwayM(stops, from), ToM: halfwayM(stops, to)})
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

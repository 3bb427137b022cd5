package format

import (
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// linkKey is a property that only an exported link has.
const linkKey = "a_id"

// sketchPoints is the most points of a line that is only a sketch on a map of sites.
const sketchPoints = 10

// addRoutes makes routes of a feature's lines. A route that we exported is kept point for point.
func (b *Batch) addRoutes(name string, lines [][]orb.Point, own bool) {
	const fewPoints = 200 // a line with no more was drawn, not recorded
	for _, line := range joinLines(lines) {
		if slices.ContainsFunc(line, func(p orb.Point) bool { return geo.Check(p) != nil }) {
			b.skip(name, i18n.Errorf("its outline is not in degrees of longitude and latitude"))
			continue
		}
		route, withinM := model.Area{Purpose: model.Route, Outline: line}, 0.0
		if len(line) > area.MaxRoutePoints || len(line) > fewPoints && !own {
			route.Outline, withinM = area.Simplify(line)
		}
		if err := area.CheckRoute(route); err != nil {
			b.skip(name, err)
			continue
		}
		if len(route.Outline) < len(line) {
			b.note(i18n.T("A track was simplified to within %s: of its points, %d of %d are kept.",
				i18n.Height(withinM), len(route.Outline), len(line)))
		}
		b.hasTrack = b.hasTrack || len(line) > sketchPoints
		if b.hasRoom() {
			b.Areas = append(b.Areas, Area{Name: name, Purpose: model.Some(model.Route), Outline: route.Outline})
		}
	}
}

// joinLines joins the segments into which a pause or a lost fix cuts a track. Those far apart stay apart, since
// nobody knows the way between them.
func joinLines(lines [][]orb.Point) (joined [][]orb.Point) {
	const pauseM = 500
	for _, line := range lines {
		line = slices.DeleteFunc(line, func(p orb.Point) bool { return p == orb.Point{} }) // no fix
		switch last := len(joined) - 1; {
		case len(line) == 0:
		case last >= 0 && geo.DistanceM(joined[last][len(joined[last])-1], line[0]) <= pauseM:
			joined[last] = append(joined[last], line...)
		default:
			joined = append(joined, line)
		}
	}
	return joined
}

// HasWaypoints reports whether the batch has points beside a route.
func (b *Batch) HasWaypoints() bool {
	return len(b.Records) > 0 && slices.ContainsFunc(b.Areas, func(a Area) bool { return a.Purpose == model.Some(model.Route) })
}

// IsTrail reports whether the waypoints seem to be the sights along a track, such as a spring or a hut, and not radios.
func (b *Batch) IsTrail() bool {
	isSetting := func(v Value) bool { return v.Key != "name" && v.Key != "notes" }
	isRadio := func(r Record) bool { return r.ID != 0 || r.Hardware != "" || slices.ContainsFunc(r.Values, isSetting) }
	return b.hasTrack && !slices.ContainsFunc(b.Records, isRadio)
}

// dropLinks takes out the routes that are only a straight line between two of the file's own nodes.
func (b *Batch) dropLinks() {
	sites := map[orb.Point]bool{}
	for _, r := range b.Records {
		sites[geo.Snap(r.Fix.At.Value)] = true
	}
	count := len(b.Areas)
	b.Areas = slices.DeleteFunc(b.Areas, func(a Area) bool {
		return len(a.Outline) == 2 && sites[geo.Snap(a.Outline[0])] && sites[geo.Snap(a.Outline[1])]
	})
	if len(b.Areas) < count {
		b.noteLinks()
	}
}

func (b *Batch) noteLinks() {
	b.note(i18n.T("Lines between nodes were passed over, because links are calculated anew."))
}

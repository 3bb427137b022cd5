package covered

import (
	"slices"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/plan/siting"
)

// framed fits an answer to paper, which cannot be panned. It warns of unknown ground only if the page shows some.
func framed(describe question.Describe, m *coverage.Map) question.Describe {
	extent := extentOnPaper(m)
	showsUnknown := hasUnknown(m, geo.Bound(extent))
	return func() *answer.Answer {
		a := describe()
		if !showsUnknown {
			a.Warnings = slices.DeleteFunc(a.Warnings, func(warning string) bool { return warning == unknownWarning(m) })
		}
		e := a.Evidence(0)
		e.Extent = extent
		a.Explain = func(int) answer.Evidence { return e }
		return a
	}
}

// extentOnPaper holds the nodes and all but the outskirts of what they cover.
func extentOnPaper(m *coverage.Map) []orb.Point {
	const outskirts = 0.15 // of the covered cells, on each side
	const nearM = 10_000   // beyond which there are only far summits
	extent := sited.Positions(m.Sites...)
	near := geo.Pad(geo.Bound(extent), nearM)
	var lats, lons []float64
	for i := range m.Len() {
		at := m.Centre(siting.CellAt(m.Grid, i))
		if _, known := m.Value(i); known && m.MarginDB(i) >= 0 && geo.Contains(near, at) {
			lats, lons = append(lats, at.Lat()), append(lons, geo.Beside(m.Sites[0].At, at).Lon())
		}
	}
	if len(lats) > 0 {
		slices.Sort(lats)
		slices.Sort(lons)
		low, high := int(outskirts*float64(len(lats))), int((1-outskirts)*float64(len(lats)))
		extent = append(extent, geo.At(lats[low], geo.WrapLon(lons[low])), geo.At(lats[high], geo.WrapLon(lons[high])))
	}
	return extent
}

// hasUnknown reports whether coverage is unknown anywhere in a box or just around it.
func hasUnknown(m *coverage.Map, box orb.Bound) bool {
	const aroundM = 2000
	box = geo.Pad(box, aroundM)
	for i := range m.Len() {
		class := m.Class(i)
		if class != coverage.NoClass && m.Classes[class].Unknown && geo.Contains(box, m.Centre(siting.CellAt(m.Grid, i))) {
			return true
		}
	}
	return false
}

package covering

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/terrain"
	"meshplan/storage/refdata/sitingtest"
)

var hillsCentre = geo.At(36.58, -84.25)

func routeThrough(points ...orb.Point) []model.Area {
	return []model.Area{{Purpose: model.Route, Outline: points}}
}

func walk(t *testing.T, scene *model.Scene, ground *terrain.Map, routes []model.Area, h Handheld) *Walk {
	t.Helper()
	table := sitingtest.Must(link.Build(t.Context(), scene, ground, nil, nil))(t)
	return sitingtest.Must(Along(t.Context(), table, routes, h, nil))(t)
}

func TestEachStopHasTheBestLinkOfAHandheldThere(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	somewhere := func() orb.Point { return sitingtest.Somewhere(random, hillsCentre, 7000) }
	scene := sitingtest.SceneAt(somewhere(), somewhere(), somewhere(), somewhere(), somewhere(), somewhere())
	scene.Nodes[0].Role, scene.Nodes[1].HeightM, scene.Nodes[2].CableLossDB = lora.ClientMute, 40, 9
	for _, n := range scene.Nodes { // so that they are one mesh, whatever the hills do
		if hub := scene.Nodes[1]; n != hub {
			scene.Pins = append(scene.Pins, model.Pin{From: hub.ID, To: n.ID}, model.Pin{From: n.ID, To: hub.ID})
		}
	}
	for _, offsetDB := range []float64{0, -25} {
		scene.LossOffsetDB = offsetDB
		route := routeThrough(somewhere(), somewhere(), somewhere())
		w := walk(t, scene, sitingtest.Hills, route, DefaultHandheld())
		for i := 0; i < len(w.Stops); i += 23 {
			stop, walker, bestDB := w.Stops[i], model.NewNode(999, "Walker"), math.Inf(-1)
			walker.Position, walker.Antenna.GainDBi = model.Some(stop.At), model.Some(0.0)
			for _, n := range scene.Nodes[1:] {
				bestDB = max(bestDB, sitingtest.Must(link.Examine(scene, sitingtest.Hills, n, walker))(t).Weaker().MarginDB)
			}
			if math.Abs(stop.MarginDB-bestDB) > 1e-6 || (stop.State == Covered) != (bestDB >= 0) {
				t.Fatalf("at %.0f m: %v with %.2f dB, but the best link has %.2f dB", stop.AtM, stop.State, stop.MarginDB, bestDB)
			}
		}
	}
}

func east(distanceM float64) orb.Point { return geo.Destination(hillsCentre, 90, distanceM) }

// powerLawRow has nodes on a line to the east, each of which serves a handheld for 1,000 m and links for 1,122 m:
// 22 dBm and 2 dBi reach −131.5 dBm across 155.5 dB, which 35.5 + 40·log10(d) is at 1,000 m.
func powerLawRow(t *testing.T, distancesM ...float64) (*model.Scene, *terrain.Map, Handheld) {
	var points []orb.Point
	for _, distanceM := range distancesM {
		points = append(points, east(distanceM))
	}
	scene := sitingtest.SceneAt(points...)
	scene.Region = sitingtest.Must(lora.ParseRegion("US"))(t)
	scene.Model, scene.Exponent, scene.ReferenceLossDB = model.ClassicModel, model.Some(4.0), model.Some(35.5)
	for _, n := range scene.Nodes {
		n.HeightM = 100
	}
	return scene, sitingtest.Plain(hillsCentre, 9000, sitingtest.Level), Handheld{HeightM: 100}
}

func TestTheGapOfAPowerLawIsWhereArithmeticPutsIt(t *testing.T) {
	scene, ground, handheld := powerLawRow(t, 3500, 4500)
	w := walk(t, scene, ground, routeThrough(east(0), east(7000)), handheld)
	if math.Abs(w.LongestGapM()-2500) > 15 || math.Abs(w.Share(Covered)-3.0/7) > 0.003 || len(w.Gaps()) != 2 {
		t.Errorf("%d gaps, the longest of %.0f m, and a share of %.4f", len(w.Gaps()), w.LongestGapM(), w.Share(Covered))
	}
	w = walk(t, scene, ground, routeThrough(east(4000), east(30_000)), handheld)
	if last := w.Stops[len(w.Stops)-1]; last.State != Unknown || w.LongestGapM() > 10_000 {
		t.Errorf("beyond the terrain a stop is %v, and the longest gap is %.0f m", last.State, w.LongestGapM())
	}
}

func TestOnlyTheMeshCoversARoute(t *testing.T) {
	for name, c := range map[string]struct {
		nodesM           []float64
		change           func(*model.Scene, *Handheld)
		coveredM, apartM float64
		apart            []string
	}{
		"one radio alone":                 {nodesM: []float64{5000}, coveredM: 2000},
		"the better of two with no links": {nodesM: []float64{0, 5000}, coveredM: 2000, apartM: 1000, apart: []string{"A"}},
		"a cut-off node covers more":      {nodesM: []float64{-1000, 0, 5000}, coveredM: 1000, apartM: 2000, apart: []string{"C"}},
		"the mesh covers nothing":         {nodesM: []float64{-3000, -2000, 5000}, apartM: 2000, apart: []string{"C"}},
		"a larger mesh is 100 km away":    {nodesM: []float64{-100_000, -100_500, 5000}, coveredM: 2000, change: pinFirstTwo},
		"a mute node adds to the size": {nodesM: []float64{-1000, 0, 5000}, coveredM: 1000, apartM: 2000, apart: []string{"C"},
			change: func(s *model.Scene, _ *Handheld) { s.Nodes[0].Role = lora.ClientMute }},
		"a mute node joins nothing": {nodesM: []float64{-1000, 0, 1000, 2000}, coveredM: 1000, apartM: 2000, apart: []string{"D"},
			change: func(s *model.Scene, _ *Handheld) { s.Nodes[2].Role = lora.ClientMute }},
		"the user names the island": {nodesM: []float64{-1000, 0, 5000}, coveredM: 2000, apartM: 1000, apart: []string{"B"},
			change: func(s *model.Scene, h *Handheld) { h.Partner = s.Nodes[2] }},
	} {
		t.Run(name, func(t *testing.T) {
			scene, ground, handheld := powerLawRow(t, c.nodesM...)
			if c.change != nil {
				c.change(scene, &handheld)
			}
			r := rowRequest(scene, handheld, -2500)
			w := walk(t, scene, ground, r.Areas, handheld)
			var apart []string
			for _, site := range w.Apart {
				apart = append(apart, site.Node.Name)
			}
			coveredM := w.Share(Covered) * w.LengthM()
			if math.Abs(coveredM-c.coveredM) > 15 || math.Abs(w.ApartM-c.apartM) > 15 || !slices.Equal(apart, c.apart) {
				t.Errorf("%.0f m are covered, and %v would add %.0f m", coveredM, apart, w.ApartM)
			}
			plan := sitingtest.Must(Find(t.Context(), scene, ground, r, nil))(t)
			unnamed := func(name string) bool {
				return !slices.ContainsFunc(plan.Apart, func(site *link.Site) bool { return site.Node.Name == name })
			}
			if math.Abs(plan.Before-w.Share(Covered)) > 1e-9 || slices.ContainsFunc(c.apart, unnamed) {
				t.Errorf("a plan starts from %.4f with %d apart, and the walk finds %.4f", plan.Before, len(plan.Apart), w.Share(Covered))
			}
		})
	}
}

func TestAWalkCountsTheHopsToItsPartner(t *testing.T) {
	scene, ground, handheld := powerLawRow(t, 0, 1000, 2000, 3000, 4000, 5000)
	handheld.Partner = scene.Nodes[0]
	for lengthM, relays := range map[float64]int{400: 0, 1400: 1, 7000: 5} {
		if w := walk(t, scene, ground, routeThrough(east(0), east(lengthM)), handheld); w.LimitNeeded != relays {
			t.Errorf("over %.0f m a message passes %d relays, and the limit is given as %d", lengthM, relays, w.LimitNeeded)
		}
	}
}

func TestAPlanThatCannotReachTheMeshSaysSo(t *testing.T) {
	scene, ground, handheld := powerLawRow(t, -3000, -2000, 5000)
	r := rowRequest(scene, handheld, 4200)
	r.Share = 0.35
	plan := sitingtest.Must(Find(t.Context(), scene, ground, r, nil))(t)
	if len(plan.Steps) != 1 || plan.Steps[0].Legs[0].B.Node.Name != "C" || len(plan.Unreached) != 2 {
		t.Errorf("%q, and %d nodes are out of reach", brief(plan), len(plan.Unreached))
	}
}

// rowRequest asks for a little of the first 7 km of the row, and permits a site at one distance only.
func rowRequest(scene *model.Scene, handheld Handheld, siteM float64) Request {
	scene.Areas = []model.Area{{Purpose: model.PermittedArea, Outline: []orb.Point{east(siteM)}}}
	r := DefaultRequest()
	r.Areas, r.Share, r.Handheld = routeThrough(east(0), east(7000)), 0.01, handheld
	r.HeightM, r.LinkMarginDB = 100, 0
	return r
}

func pinFirstTwo(s *model.Scene, _ *Handheld) {
	a, b := s.Nodes[0].ID, s.Nodes[1].ID
	s.Pins = []model.Pin{{From: a, To: b, SNRDB: 5}, {From: b, To: a, SNRDB: 5}}
}

func TestAPlanForARouteGivesTheShareThatAWalkThenFinds(t *testing.T) {
	scene, r := sitingtest.SceneAt(geo.At(36.55, -84.29)), DefaultRequest()
	r.Areas, r.Share = routeThrough(geo.At(36.55, -84.29), geo.At(36.56, -84.27), geo.At(36.58, -84.26)), 1
	found := sitingtest.Must(Find(t.Context(), scene, sitingtest.Hills, r, nil))(t)
	built := sitingtest.Must(found.Apply(scene, len(found.Steps)))(t)
	before := walk(t, scene, sitingtest.Hills, r.Areas, r.Handheld).Share(Covered)
	after := walk(t, built, sitingtest.Hills, r.Areas, r.Handheld).Share(Covered)
	if before > 0.8 || after < 0.99 || math.Abs(before-found.Before) > 1e-9 || math.Abs(after-found.Share()) > 1e-9 {
		t.Errorf("the plan says %.3f to %.3f, and a walk %.3f to %.3f", found.Before, found.Share(), before, after)
	}
}

package covering

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/storage/refdata/sitingtest"
)

var hillsCentre = geo.At(36.58, -84.25)

func routeThrough(points ...orb.Point) []model.Area {
	return []model.Area{{Purpose: model.Route, Outline: points}}
}

func TestEachStopHasTheBestLinkOfAHandheldThere(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	somewhere := func() orb.Point { return sitingtest.Somewhere(random, hillsCentre, 7000) }
	scene := sitingtest.SceneAt(somewhere(), somewhere(), somewhere(), somewhere(), somewhere(), somewhere())
	scene.Nodes[0].Role, scene.Nodes[1].HeightM, scene.Nodes[2].CableLossDB = lora.ClientMute, 40, 9
	for _, offsetDB := range []float64{0, -25} {
		scene.LossOffsetDB = offsetDB
		route := routeThrough(somewhere(), somewhere(), somewhere())
		w := sitingtest.Must(Along(t.Context(), scene, sitingtest.Hills, route, DefaultHandheld(), nil))(t)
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

func TestTheGapOfAPowerLawIsWhereArithmeticPutsIt(t *testing.T) {
	// 22 dBm and 2 dBi reach −131.5 dBm across 155.5 dB, which 35.5 + 40·log10(d) is at 1,000 m.
	east := func(distanceM float64) orb.Point { return geo.Destination(hillsCentre, 90, distanceM) }
	scene := sitingtest.SceneAt(east(0), east(5000))
	scene.Region = sitingtest.Must(lora.ParseRegion("US"))(t)
	scene.Model, scene.Exponent, scene.ReferenceLossDB = model.ClassicModel, model.Some(4.0), model.Some(35.5)
	scene.Nodes[0].HeightM, scene.Nodes[1].HeightM = 100, 100
	handheld := Handheld{HeightM: 100}
	ground := sitingtest.Plain(hillsCentre, 9000, sitingtest.Level)
	w := sitingtest.Must(Along(t.Context(), scene, ground, routeThrough(east(0), east(7000)), handheld, nil))(t)
	if math.Abs(w.LongestGapM()-3000) > 15 || math.Abs(w.Share(Covered)-3.0/7) > 0.003 || len(w.Gaps()) != 2 {
		t.Errorf("%d gaps, the longest of %.0f m, and a share of %.4f", len(w.Gaps()), w.LongestGapM(), w.Share(Covered))
	}
	w = sitingtest.Must(Along(t.Context(), scene, ground, routeThrough(east(4000), east(30_000)), handheld, nil))(t)
	if last := w.Stops[len(w.Stops)-1]; last.State != Unknown || w.LongestGapM() > 10_000 {
		t.Errorf("beyond the terrain a stop is %v, and the longest gap is %.0f m", last.State, w.LongestGapM())
	}
}

func TestAPlanForARouteGivesTheShareThatAWalkThenFinds(t *testing.T) {
	scene, r := sitingtest.SceneAt(geo.At(36.55, -84.29)), DefaultRequest()
	r.Areas, r.Share = routeThrough(geo.At(36.55, -84.29), geo.At(36.56, -84.27), geo.At(36.58, -84.26)), 1
	found := sitingtest.Must(Find(t.Context(), scene, sitingtest.Hills, r, nil))(t)
	built := sitingtest.Must(found.Apply(scene, len(found.Steps)))(t)
	before := sitingtest.Must(Along(t.Context(), scene, sitingtest.Hills, r.Areas, r.Handheld, nil))(t).Share(Covered)
	after := sitingtest.Must(Along(t.Context(), built, sitingtest.Hills, r.Areas, r.Handheld, nil))(t).Share(Covered)
	if before > 0.8 || after < 0.99 || math.Abs(before-found.Before) > 0.005 || math.Abs(after-found.Share()) > 0.005 {
		t.Errorf("the plan says %.3f to %.3f, and a walk %.3f to %.3f", found.Before, found.Share(), before, after)
	}
}

package siting

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

func findRelays(tb testing.TB, scene *model.Scene, ground *terrain.Map, change func(*RelayRequest)) *Relays {
	tb.Helper()
	r := DefaultRelayRequest()
	if r.A, r.B = scene.Nodes[0], scene.Nodes[1]; change != nil {
		change(&r)
	}
	return must(FindRelays(tb.Context(), scene, ground, r, nil))(tb)
}

// bruteRelayDB calculates both links from every point, and returns the best weaker leg.
func bruteRelayDB(tb testing.TB, scene *model.Scene, ground *terrain.Map, points []orb.Point) float64 {
	a, b := link.NewSite(scene, ground, scene.Nodes[0]), link.NewSite(scene, ground, scene.Nodes[1])
	margins := make([]float64, len(points))
	must(0, work.EachWith(tb.Context(), len(points), nil, func(t *link.Tracer, i int) error {
		relay := genericAt(scene, ground, points[i], DefaultMastM)
		margins[i] = min(t.MarginDB(a, relay), t.MarginDB(relay, b))
		return nil
	}))(tb)
	return slices.Max(margins)
}

func bestRoute(found *Relays) *Route {
	if len(found.Sites) > 0 {
		return found.Sites[0]
	}
	return found.Nearest
}

// checkRoute adds a route's relays to the scene, and compares each leg with the link there.
func checkRoute(t *testing.T, scene *model.Scene, ground *terrain.Map, route *Route) {
	t.Helper()
	applied, weakestDB := must(route.Apply(scene))(t), math.Inf(1)
	for _, leg := range route.Legs {
		gotDB := linkDB(t, applied, ground, leg.A.Node.Name, leg.B.Node.Name)
		if weakestDB = min(weakestDB, gotDB); gotDB != leg.MarginDB {
			t.Errorf("%s to %s: the link has %.3f dB, and %.3f was promised", leg.A.Node.Name, leg.B.Node.Name, gotDB, leg.MarginDB)
		}
	}
	if weakestDB != route.MarginDB {
		t.Errorf("the weakest leg has %.3f dB, and %.3f was promised", weakestDB, route.MarginDB)
	}
}

func TestRelayIsWithinADecibelOfBruteForce(t *testing.T) {
	for _, c := range []struct {
		name        string
		ground      func(*testing.T) *terrain.Map
		centre      orb.Point
		environment model.Environment
		model       model.PropagationModel
	}{
		{"Tennessee", func(*testing.T) *terrain.Map { return hills }, midHills, model.Suburban, model.TerrainModel},
		{"Tennessee, classic", func(*testing.T) *terrain.Map { return hills }, midHills, model.Open, model.ClassicModel},
		{"White Mountains", func(t *testing.T) *terrain.Map { return srtm(t, "N44W072.hgt") }, geo.At(44.3, -71.4), model.Open, model.TerrainModel},
		{"Franconia", func(t *testing.T) *terrain.Map { return srtm(t, "N49E011.hgt.zip") }, geo.At(49.6, 11.4), model.Urban, model.TerrainModel},
	} {
		t.Run(c.name, func(t *testing.T) {
			ground, random := c.ground(t), rand.New(rand.NewPCG(7, 1))
			for range 2 {
				a, b := somewhere(random, c.centre, 4000), somewhere(random, c.centre, 4000)
				scene := sceneAt(a, b).With(func(s *model.Scene) { s.Environment, s.Model = c.environment, c.model })
				best := bestRoute(findRelays(t, scene, ground, func(r *RelayRequest) { r.MarginDB, r.BeyondM = LeastMarginDB, model.Some(6000.0) }))
				bruteDB := bruteRelayDB(t, scene, ground, lattice(geo.Pad(geo.Bound([]orb.Point{a, b}), 3000), 3.0/3600))
				if best.MarginDB < bruteDB-1 {
					t.Errorf("%v to %v: found %.2f dB, brute force %.2f", a, b, best.MarginDB, bruteDB)
				}
				checkRoute(t, scene, ground, best)
			}
		})
	}
}

var farApart = sceneAt(geo.At(36.55, -84.29), geo.At(36.61, -84.21))

func TestRelaySitesAreRankedDistinctAndTheSameOnOneCore(t *testing.T) {
	found := findRelays(t, farApart, hills, nil)
	if len(found.Sites) < 3 {
		t.Fatalf("%d sites", len(found.Sites))
	}
	for i, route := range found.Sites {
		checkRoute(t, farApart, hills, route)
		for _, better := range found.Sites[:i] {
			if better.MarginDB < route.MarginDB || geo.DistanceM(better.Relays[0].At, route.Relays[0].At) < 300 {
				t.Errorf("site %d is out of order, or beside a better one", i+1)
			}
		}
		if typed := must(geo.Parse(geo.Format(route.Relays[0].At)))(t); typed != route.Relays[0].At {
			t.Errorf("site %d is at %v, but prints as %v", i+1, route.Relays[0].At, typed)
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if again := findRelays(t, farApart, hills, nil); !slices.EqualFunc(again.Placed(), found.Placed(), samePlace) {
		t.Error("one core finds other sites than all do")
	}
}

func samePlace(a, b *link.Site) bool { return a.At == b.At }

func nearby(r *RelayRequest) { r.BeyondM = model.Some(2000.0) }

func TestRelayKeepsToTheAreas(t *testing.T) {
	free := findRelays(t, farApart, hills, nearby)
	best, second := free.Sites[0].Relays[0].At, free.Sites[2].Relays[0].At
	noGo := square(model.NoGoArea, best, 1000)
	for _, route := range findRelays(t, withAreas(farApart, noGo), hills, nearby).Sites {
		if area.Contains(noGo, route.Relays[0].At) {
			t.Errorf("%v is in the no-go area", route.Relays[0].At)
		}
	}
	roof, mast := square(model.PermittedArea, second, 12), geo.At(best.Lat()+1e-7, best.Lon())
	scene := withAreas(farApart, roof, model.Area{Purpose: model.PermittedArea, Outline: []orb.Point{mast}})
	sites := findRelays(t, scene, hills, nearby).Sites
	if len(sites) != 2 || sites[0].Relays[0].At != mast || !area.Contains(roof, sites[1].Relays[0].At) {
		t.Errorf("got %d sites, want the mast and then the roof", len(sites))
	}
	if got := findRelays(t, scene, hills, func(r *RelayRequest) { nearby(r); r.Anywhere = true }).Sites; len(got) != len(free.Sites) {
		t.Errorf("%d sites anywhere, want %d", len(got), len(free.Sites))
	}
}

func TestRelayFindsALoneHillAcrossTheAntimeridian(t *testing.T) {
	centre := geo.At(-16.8, 180)
	ground := plain(centre, 15_000, func(eastM, northM float64) float64 { return max(300-math.Hypot(eastM+500, northM-3000)/3, 0) })
	scene := sceneAt(geo.At(-16.8, 179.9), geo.At(-16.8, -179.9))
	found := findRelays(t, scene, ground, nil)
	hill := geo.Destination(geo.Destination(centre, 0, 3000), 270, 500)
	if at := bestRoute(found).Relays[0].At; geo.DistanceM(at, hill) > 900 || geo.Check(at) != nil {
		t.Errorf("the best site is %v, and the hill is at %v", at, hill)
	}
	expect(t, found.Heat.UnknownShare() > 0.1, "the ground past the plain to be unknown")
}

// Each wall hides everything behind it, so each needs a relay of its own, and no more are needed.
func TestChainHasARelayOnEachWall(t *testing.T) {
	for _, walls := range []int{2, 4} {
		// The walls bow outwards, so that the inner ones hide the outer ones from each other.
		ground := plain(midHills, 9000, func(eastM, _ float64) float64 {
			offset := eastM/3000 + float64(walls-1)/2
			wall := min(max(math.Round(offset), 0), float64(walls-1))
			return max(900+150*wall*(float64(walls-1)-wall)-3000*math.Abs(offset-wall), 0)
		})
		endM := 1500 * float64(walls+1)
		scene := sceneAt(geo.Destination(midHills, 270, endM), geo.Destination(midHills, 90, endM))
		found := findRelays(t, scene, ground, func(r *RelayRequest) { r.MarginDB, r.BeyondM = 35, model.Some(1000.0) })
		if len(found.Sites) > 0 || found.Chain == nil || len(found.Chain.Relays) != walls || found.Chain.MarginDB < 35 {
			t.Fatalf("%d walls: %d sites, and the chain %v", walls, len(found.Sites), found.Chain)
		}
		checkRoute(t, scene, ground, found.Chain)
	}
}

func TestChainIsAsShortAsBruteForce(t *testing.T) {
	const wantedDB = 22
	random, chains := rand.New(rand.NewPCG(3, 3)), 0
	for range 3 {
		bearingDeg := 360 * random.Float64()
		scene := sceneAt(geo.Destination(midHills, bearingDeg, 4000), geo.Destination(midHills, bearingDeg+180, 4000))
		found := findRelays(t, scene, hills, func(r *RelayRequest) { r.MarginDB, r.BeyondM = wantedDB, model.Some(3000.0) })
		fewest := bruteChainLength(scene, lattice(geo.Pad(midHills.Bound(), 5000), 9.0/3600), wantedDB)
		if routes := found.Routes(); fewest > 0 && (len(routes) == 0 || len(routes[0].Relays) > fewest) {
			t.Errorf("%d relays, but brute force needs %d", len(found.Placed()), fewest)
		}
		if found.Chain != nil && fewest > 0 {
			chains++
			checkRoute(t, scene, hills, found.Chain)
		}
	}
	if chains == 0 {
		t.Error("no case needed a chain")
	}
}

// bruteChainLength is the fewest relays among some points, by breadth-first search, or 0.
func bruteChainLength(scene *model.Scene, points []orb.Point, wantedDB float64) int {
	var t link.Tracer
	var unreached []*link.Site
	for _, p := range points {
		unreached = append(unreached, genericAt(scene, hills, p, DefaultMastM))
	}
	layer, end := []*link.Site{link.NewSite(scene, hills, scene.Nodes[0])}, link.NewSite(scene, hills, scene.Nodes[1])
	heard := func(to *link.Site) bool {
		return slices.ContainsFunc(layer, func(from *link.Site) bool { return t.MarginDB(from, to) >= wantedDB })
	}
	for relays := 1; relays <= MaxChain; relays++ {
		if slices.ContainsFunc(unreached, func(s *link.Site) bool { return t.MarginDB(s, end) >= wantedDB && heard(s) }) {
			return relays
		}
		next := slices.DeleteFunc(slices.Clone(unreached), func(s *link.Site) bool { return !heard(s) })
		layer, unreached = next, slices.DeleteFunc(unreached, func(s *link.Site) bool { return slices.Contains(next, s) })
	}
	return 0
}

func TestRelaySaysWhyThereIsNoAnswer(t *testing.T) {
	sealed := farApart.Update([]model.NodeID{102}, func(n *model.Node) { n.PlacementLossDB = model.Some(100.0); n.CableLossDB = 60 })
	found := findRelays(t, sealed, hills, nearby)
	if len(found.Routes()) > 0 || found.Nearest == nil {
		t.Errorf("%d routes to a node that nothing reaches", len(found.Routes()))
	}

	rift := plain(midHills, 9000, func(eastM, _ float64) float64 {
		if math.Abs(eastM) < 1500 {
			return math.NaN()
		}
		return 0
	})
	found = findRelays(t, farApart, rift, nearby)
	if len(found.Routes()) > 0 || found.Nearest != nil {
		t.Error("a relay was offered across unknown ground")
	}
}

func TestRelayRefusals(t *testing.T) {
	a, b := farApart.Nodes[0], farApart.Nodes[1]
	for cause, change := range map[string]func(*RelayRequest){
		"named twice":        func(r *RelayRequest) { r.B = a },
		"has no position":    func(r *RelayRequest) { r.B = model.NewNode(5, "Lost") },
		"no terrain under B": func(r *RelayRequest) { r.B = b.With(func(n *model.Node) { n.Position = model.Some(geo.At(37, -84)) }) },
		"at most 300":        func(r *RelayRequest) { r.B = b.With(func(n *model.Node) { n.Position = model.Some(geo.At(0, 0)) }) },
		"cannot hear":        func(r *RelayRequest) { r.B = b.With(func(n *model.Node) { n.Radio.SF = model.Some(7) }) },
		"does not relay":     func(r *RelayRequest) { r.Like = a.With(func(n *model.Node) { n.Role = lora.ClientMute }) },
		"antenna height":     func(r *RelayRequest) { r.HeightM = 3001 },
		"at most 100":        func(r *RelayRequest) { r.BeyondM = model.Some(1e6) },
	} {
		r := DefaultRelayRequest()
		r.A, r.B = a, b
		change(&r)
		_, err := FindRelays(t.Context(), farApart, hills, r, nil)
		wantError(t, err, cause)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := FindRelays(ctx, farApart, hills, RelayRequest{A: a, B: b, Count: 1}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gives %v", err)
	}
}

func BenchmarkRelayOver20km(b *testing.B) {
	ground, start := srtm(b, "N44W072.hgt"), geo.At(44.39, -71.5)
	scene := sceneAt(start, geo.Destination(start, 250, 20_000))
	for b.Loop() {
		b.ReportMetric(bestRoute(findRelays(b, scene, ground, nil)).MarginDB, "dB")
	}
}

func BenchmarkChainOver60km(b *testing.B) {
	ground := srtm(b, "N44W072.hgt")
	scene := sceneAt(geo.At(44.08, -71.28), geo.At(44.55, -71.65))
	for b.Loop() {
		found := findRelays(b, scene, ground, func(r *RelayRequest) { r.MarginDB = 20 })
		b.ReportMetric(float64(len(found.Routes()[0].Relays)), "relays")
	}
}

package relays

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
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/refdata/refground"
	. "meshplan/storage/refdata/sitingtest" //nolint:revive // its helpers read as these tests' own
)

func findRelays(tb testing.TB, scene *model.Scene, ground *terrain.Map, change func(*Request)) *Found {
	tb.Helper()
	r := DefaultRequest()
	r.A, r.B = scene.Nodes[0], scene.Nodes[1]
	if change != nil {
		change(&r)
	}
	return Must(Find(tb.Context(), scene, ground, r, nil))(tb)
}

func bestRoute(found *Found) *Route {
	if len(found.Sites) > 0 {
		return found.Sites[0]
	}
	return found.Nearest
}

// checkRoute adds a route's relays to the scene, and compares each leg with the link there.
func checkRoute(t *testing.T, scene *model.Scene, ground *terrain.Map, route *Route) {
	t.Helper()
	applied, weakestDB := Must(route.Apply(scene))(t), math.Inf(1)
	for _, leg := range route.Legs {
		gotDB := LinkDB(t, applied, ground, leg.A.Node.Name, leg.B.Node.Name)
		weakestDB = min(weakestDB, gotDB)
		if gotDB != leg.MarginDB {
			t.Errorf("%s to %s: the link has %.3f dB, and %.3f was promised", leg.A.Node.Name, leg.B.Node.Name, gotDB, leg.MarginDB)
		}
	}
	if weakestDB != route.MarginDB {
		t.Errorf("the weakest leg has %.3f dB, and %.3f was promised", weakestDB, route.MarginDB)
	}
}

// bruteSteadyDB calculates both links from every point. It returns the best margin at worst of the points that lose
// little nearby, so little that no search could doubt it.
func bruteSteadyDB(tb testing.TB, scene *model.Scene, ground *terrain.Map, points []orb.Point, toBeatDB float64) float64 {
	a, b := link.NewSite(scene, ground, scene.Nodes[0]), link.NewSite(scene, ground, scene.Nodes[1])
	margins := slices.Repeat([]float64{toBeatDB}, len(points))
	Must(0, work.EachWith(tb.Context(), len(points), nil, func(t *link.Tracer, i int) error {
		weakerDB := func(at orb.Point) float64 {
			relay := GenericAt(scene, ground, at, siting.DefaultMastM)
			return min(t.MarginDB(a, relay), t.MarginDB(relay, b))
		}
		hereDB := weakerDB(points[i])
		if hereDB <= toBeatDB {
			return nil
		}
		worstDB := hereDB
		for _, at := range slices.Concat(geo.Ring(points[i], 15, 24), geo.Ring(points[i], 8, 12)) {
			worstDB = min(worstDB, weakerDB(at))
		}
		if hereDB-worstDB <= 5 {
			margins[i] = max(worstDB, toBeatDB)
		}
		return nil
	}))(tb)
	return slices.Max(margins)
}

func TestRelaysAreSteadyAndWithinADecibelOfBruteForce(t *testing.T) {
	for _, c := range Terrains {
		t.Run(c.Name, func(t *testing.T) {
			ground, random := c.Ground(t), rand.New(rand.NewPCG(7, 1))
			for _, kind := range []model.PropagationModel{model.TerrainModel, model.TerrainModel, model.ClassicModel} {
				a, b := Somewhere(random, c.Centre, 3000), Somewhere(random, c.Centre, 3000)
				scene := c.Scene(a, b).With(func(s *model.Scene) { s.Model = kind })
				found := findRelays(t, scene, ground, func(r *Request) { r.MarginDB, r.Count, r.BeyondM = -100, 3, model.Some(4000.0) })
				for _, route := range found.Sites {
					checkRoute(t, scene, ground, route)
					checkSteady(t, scene, ground, route)
				}
				bestDB := found.Sites[0].NearDB
				points := Lattice(geo.Pad(geo.Bound([]orb.Point{a, b}), 2000), 3.0/3600)
				if bruteDB := bruteSteadyDB(t, scene, ground, points, bestDB); bestDB < bruteDB-1 {
					t.Errorf("%v to %v: found %.2f dB, brute force %.2f", a, b, bestDB, bruteDB)
				}
			}
		})
	}
}

// checkSteady builds each relay of a route a few metres off.
func checkSteady(t *testing.T, scene *model.Scene, ground *terrain.Map, route *Route) {
	t.Helper()
	applied := Must(route.Apply(scene))(t)
	for i, relay := range route.Relays {
		in, out := route.Legs[i], route.Legs[i+1]
		hereDB := min(in.MarginDB, out.MarginDB)
		worstDB := WorstNearDB(t, applied, ground, relay.Node.Name, in.A.Node.Name, out.B.Node.Name)
		if hereDB-worstDB > 6 || worstDB < route.NearsDB[i]-1 || worstDB > route.NearsDB[i]+2 {
			t.Errorf("%v has %.1f dB, and %.1f within 15 m, where %.1f was promised", relay.At, hereDB, worstDB, route.NearsDB[i])
		}
	}
}

// Release 0.1.0 proposed a site here that had 24.3 dB, and 1.7 dB three metres to the east.
func TestARelayInTheMountainsSurvivesAPhonesError(t *testing.T) {
	ground := refground.SRTM(t, "N44W072.hgt")
	scene := SceneAt(geo.At(44.5274632, -71.6223784), geo.At(44.3835033, -71.3782431))
	scene = scene.Update([]model.NodeID{101, 102}, func(n *model.Node) { n.HeightM = 3 })
	found := findRelays(t, scene, ground, nil)
	Expect(t, len(found.Sites) > 0, "a site")
	for _, route := range found.Sites {
		checkSteady(t, scene, ground, route)
	}
}

func TestARelayAsksForASolidLinkAndSettlesForTheBest(t *testing.T) {
	solid := findRelays(t, FarApart, Hills, closeBy)
	for _, route := range solid.Sites {
		Expect(t, route.NearDB >= 10, "only solid sites where there are some")
	}
	best := solid.Sites[0]
	lowered := Must(best.Apply(FarApart))(t)
	lowered = lowered.Update([]model.NodeID{lowered.Nodes[2].ID}, func(n *model.Node) { n.HeightM = 4 })
	if wantDB := min(LinkDB(t, lowered, Hills, "A", "Relay 1"), LinkDB(t, lowered, Hills, "Relay 1", "B")); best.LowDB.Value != wantDB {
		t.Errorf("on a pole of 4 m the margin is %.2f dB, and %.2f was said", wantDB, best.LowDB.Value)
	}
	weaker := FarApart.With(func(s *model.Scene) { s.LossOffsetDB = best.NearDB - 4 })
	if sites := findRelays(t, weaker, Hills, closeBy).Sites; len(sites) == 0 || math.Abs(sites[0].NearDB-4) > 1 {
		t.Errorf("%d sites, where the best has 4 dB", len(sites))
	}
	strict := findRelays(t, weaker, Hills, func(r *Request) { r.Lenient, r.BeyondM = false, model.Some(2000.0) })
	Expect(t, len(strict.Sites) == 0 && strict.Chain.NearDB >= 10, "a chain where 10 dB is insisted on")
}

// Pegnitz hears only the new relay, which also hears the rest of the mesh. As a client it lost four messages in ten.
func TestARelayToTheEdgeOfAMeshGetsTheRoleThatItNeeds(t *testing.T) {
	scene := SceneAt(geo.At(49.945, 11.576), geo.At(49.757, 11.545),
		geo.At(49.8925, 11.4017), geo.At(49.80341, 11.17831), geo.At(49.78583, 11.29833), geo.At(49.76333, 11.42583))
	for i, heightM := range []float64{12, 8, 4, 10, 10, 10} {
		scene.Nodes[i].HeightM = heightM
	}
	route := findRelays(t, scene, refground.SRTM(t, "N49E011.hgt.zip"), func(r *Request) { r.Count, r.BeyondM = 1, model.Some(2000.0) }).Sites[0]
	added := Must(route.Apply(scene))(t).Nodes[6]
	if c := route.Roles; added.Role != lora.RouterLate || c.End.Node.Name != "B" || c.Delivery < c.Plain+0.1 {
		t.Errorf("%v takes %s from %.2f to %.2f", added.Role, c.End.Node.Name, c.Plain, c.Delivery)
	}
}

func TestARelayIsNeverInALake(t *testing.T) {
	scene := SceneAt(geo.Destination(MidHills, 270, 3000), geo.Destination(MidHills, 90, 3000))
	inLake := func(p orb.Point) bool { return geo.DistanceM(p, MidHills) < 1200 }
	cover := terrain.CoverFunc(func(p orb.Point) terrain.Cover {
		if inLake(p) {
			return terrain.Water
		}
		return terrain.Built
	})
	ground := Plain(MidHills, 9000, Level).WithCover(terrain.CoverSource{Bound: geo.Pad(MidHills.Bound(), 9000), Reader: cover})
	found := findRelays(t, scene, ground, func(r *Request) { r.MarginDB, r.BeyondM = -20, model.Some(2000.0) })
	Expect(t, len(found.Sites) > 0, "a site on the shore")
	for _, site := range found.Placed() {
		Expect(t, !inLake(site.At), geo.Format(site.At)+" to be on land")
	}
}

func TestRelaySitesAreRankedDistinctAndTheSameOnOneCore(t *testing.T) {
	found := findRelays(t, FarApart, Hills, nil)
	if len(found.Sites) < 3 {
		t.Fatalf("%d sites", len(found.Sites))
	}
	for i, route := range found.Sites {
		checkRoute(t, FarApart, Hills, route)
		for _, better := range found.Sites[:i] {
			if better.NearDB < route.NearDB || geo.DistanceM(better.Relays[0].At, route.Relays[0].At) < 300 {
				t.Errorf("site %d is out of order, or beside a better one", i+1)
			}
		}
		if typed := Must(geo.Parse(geo.Format(route.Relays[0].At)))(t); typed != route.Relays[0].At {
			t.Errorf("site %d is at %v, but prints as %v", i+1, route.Relays[0].At, typed)
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if again := findRelays(t, FarApart, Hills, nil); !slices.EqualFunc(again.Placed(), found.Placed(), samePlace) {
		t.Error("one core finds other sites than all do")
	}
}

func samePlace(a, b *link.Site) bool { return a.At == b.At }

func closeBy(r *Request) { r.BeyondM = model.Some(2000.0) }

func TestRelayKeepsToTheAreas(t *testing.T) {
	free := findRelays(t, FarApart, Hills, closeBy)
	best, second := free.Sites[0].Relays[0].At, free.Sites[2].Relays[0].At
	noGo := Square(model.NoGoArea, best, 1000)
	for _, route := range findRelays(t, WithAreas(FarApart, noGo), Hills, closeBy).Sites {
		if area.Contains(noGo, route.Relays[0].At) {
			t.Errorf("%v is in the no-go area", route.Relays[0].At)
		}
	}
	roof, mast := Square(model.PermittedArea, second, 12), geo.At(best.Lat()+1e-7, best.Lon())
	scene := WithAreas(FarApart, roof, model.Area{Purpose: model.PermittedArea, Outline: []orb.Point{mast}})
	sites := findRelays(t, scene, Hills, closeBy).Sites
	if len(sites) != 2 || sites[0].Relays[0].At != mast || !area.Contains(roof, sites[1].Relays[0].At) {
		t.Errorf("got %d sites, want the mast and then the roof", len(sites))
	}
	if got := findRelays(t, scene, Hills, func(r *Request) { closeBy(r); r.Anywhere = true }).Sites; len(got) != len(free.Sites) {
		t.Errorf("%d sites anywhere, want %d", len(got), len(free.Sites))
	}
}

func TestRelayFindsALoneHillAcrossTheAntimeridian(t *testing.T) {
	centre := geo.At(-16.8, 180)
	ground := Plain(centre, 15_000, func(eastM, northM float64) float64 { return max(300-math.Hypot(eastM+500, northM-3000)/3, 0) })
	scene := SceneAt(geo.At(-16.8, 179.9), geo.At(-16.8, -179.9))
	found := findRelays(t, scene, ground, nil)
	hill := geo.Destination(geo.Destination(centre, 0, 3000), 270, 500)
	if at := bestRoute(found).Relays[0].At; geo.DistanceM(at, hill) > 900 || geo.Check(at) != nil {
		t.Errorf("the best site is %v, and the hill is at %v", at, hill)
	}
	Expect(t, found.Heat.UnknownShare() > 0.1, "the ground past the plain to be unknown")
}

// Each wall hides everything behind it, so each needs a relay of its own, and no more are needed.
func TestChainHasARelayOnEachWall(t *testing.T) {
	for _, walls := range []int{2, 4} {
		// The walls bow outwards, so that the inner ones hide the outer ones from each other.
		ground := Plain(MidHills, 9000, func(eastM, _ float64) float64 {
			offset := eastM/3000 + float64(walls-1)/2
			wall := min(max(math.Round(offset), 0), float64(walls-1))
			return max(900+150*wall*(float64(walls-1)-wall)-3000*math.Abs(offset-wall), 0)
		})
		endM := 1500 * float64(walls+1)
		scene := SceneAt(geo.Destination(MidHills, 270, endM), geo.Destination(MidHills, 90, endM))
		found := findRelays(t, scene, ground, func(r *Request) { r.Lenient, r.MarginDB, r.BeyondM = false, 35, model.Some(1000.0) })
		if len(found.Sites) > 0 || found.Chain == nil || len(found.Chain.Relays) != walls || found.Chain.MarginDB < 35 {
			t.Fatalf("%d walls: %d sites, and the chain %v", walls, len(found.Sites), found.Chain)
		}
		checkRoute(t, scene, ground, found.Chain)
	}
}

func TestChainIsAsShortAsBruteForce(t *testing.T) {
	const wantedDB = 22
	random, chains := rand.New(rand.NewPCG(3, 3)), 0
	for range 5 {
		bearingDeg := 360 * random.Float64()
		scene := SceneAt(geo.Destination(MidHills, bearingDeg, 4000), geo.Destination(MidHills, bearingDeg+180, 4000))
		found := findRelays(t, scene, Hills, func(r *Request) { r.Lenient, r.MarginDB, r.BeyondM = false, wantedDB, model.Some(3000.0) })
		fewest := bruteChainLength(scene, Lattice(geo.Pad(MidHills.Bound(), 5000), 9.0/3600), wantedDB)
		if routes := found.Routes(); fewest > 0 && (len(routes) == 0 || len(routes[0].Relays) > fewest) {
			t.Errorf("%d relays, but brute force needs %d", len(found.Placed()), fewest)
		}
		if found.Chain != nil && fewest > 0 {
			chains++
			checkRoute(t, scene, Hills, found.Chain)
		}
	}
	if chains == 0 {
		t.Error("no case needed a chain")
	}
}

// bruteChainLength is the fewest relays among some points, by breadth-first search, or 0. As in the search, a link
// must keep the margin wherever within siting.NearM a relay is built.
func bruteChainLength(scene *model.Scene, points []orb.Point, wantedDB float64) int {
	var t link.Tracer
	var unreached []*link.Site
	for _, p := range points {
		unreached = append(unreached, GenericAt(scene, Hills, p, siting.DefaultMastM))
	}
	layer, end := []*link.Site{link.NewSite(scene, Hills, scene.Nodes[0])}, link.NewSite(scene, Hills, scene.Nodes[1])
	start := layer[0]
	keeps := func(relay, other *link.Site) bool {
		return siting.Examine(&t, relay, siting.WithAll(other)).Near.MarginDB >= wantedDB
	}
	linked := func(relay, other *link.Site) bool {
		return t.MarginDB(relay, other) >= wantedDB && keeps(relay, other) && (other == start || other == end || keeps(other, relay))
	}
	heard := func(to *link.Site) bool {
		return slices.ContainsFunc(layer, func(from *link.Site) bool { return linked(to, from) })
	}
	for relays := 1; relays <= MaxChain; relays++ {
		if slices.ContainsFunc(unreached, func(s *link.Site) bool { return linked(s, end) && heard(s) }) {
			return relays
		}
		next := slices.DeleteFunc(slices.Clone(unreached), func(s *link.Site) bool { return !heard(s) })
		layer, unreached = next, slices.DeleteFunc(unreached, func(s *link.Site) bool { return slices.Contains(next, s) })
	}
	return 0
}

func TestRelaySaysWhyThereIsNoAnswer(t *testing.T) {
	sealed := FarApart.Update([]model.NodeID{102}, func(n *model.Node) { n.PlacementLossDB = model.Some(100.0); n.CableLossDB = 60 })
	found := findRelays(t, sealed, Hills, closeBy)
	if len(found.Routes()) > 0 || found.Nearest == nil {
		t.Errorf("%d routes to a node that nothing reaches", len(found.Routes()))
	}

	rift := Plain(MidHills, 9000, func(eastM, _ float64) float64 {
		if math.Abs(eastM) < 1500 {
			return math.NaN()
		}
		return 0
	})
	found = findRelays(t, FarApart, rift, closeBy)
	if len(found.Routes()) > 0 || found.Nearest != nil {
		t.Error("a relay was offered across unknown ground")
	}
}

func TestRelayRefusals(t *testing.T) {
	a, b := FarApart.Nodes[0], FarApart.Nodes[1]
	for cause, change := range map[string]func(*Request){
		"named twice":        func(r *Request) { r.B = a },
		"has no position":    func(r *Request) { r.B = model.NewNode(5, "Lost") },
		"no terrain under B": func(r *Request) { r.B = b.With(func(n *model.Node) { n.Position = model.Some(geo.At(37, -84)) }) },
		"at most 300":        func(r *Request) { r.B = b.With(func(n *model.Node) { n.Position = model.Some(geo.At(0, 0)) }) },
		"cannot hear":        func(r *Request) { r.B = b.With(func(n *model.Node) { n.Radio.SF = model.Some(7) }) },
		"does not relay":     func(r *Request) { r.Like = a.With(func(n *model.Node) { n.Role = lora.ClientMute }) },
		"antenna height":     func(r *Request) { r.HeightM = 3001 },
		"at most 100":        func(r *Request) { r.BeyondM = model.Some(1e6) },
	} {
		r := DefaultRequest()
		r.A, r.B = a, b
		change(&r)
		_, err := Find(t.Context(), FarApart, Hills, r, nil)
		WantError(t, err, cause)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Find(ctx, FarApart, Hills, Request{A: a, B: b, Count: 1}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gives %v", err)
	}
}

func BenchmarkRelayOver20km(b *testing.B) {
	ground, start := refground.SRTM(b, "N44W072.hgt"), geo.At(44.39, -71.5)
	scene := SceneAt(start, geo.Destination(start, 250, 20_000))
	for b.Loop() {
		b.ReportMetric(bestRoute(findRelays(b, scene, ground, nil)).MarginDB, "dB")
	}
}

func BenchmarkChainOver60km(b *testing.B) {
	ground := refground.SRTM(b, "N44W072.hgt")
	scene := SceneAt(geo.At(44.08, -71.28), geo.At(44.55, -71.65))
	for b.Loop() {
		found := findRelays(b, scene, ground, func(r *Request) { r.Lenient, r.MarginDB = false, 20 })
		b.ReportMetric(float64(len(found.Routes()[0].Relays)), "relays")
	}
}

func BenchmarkRelayAmong10000Parcels(b *testing.B) {
	ground, start := refground.SRTM(b, "N44W072.hgt"), geo.At(44.39, -71.5)
	scene, random := SceneAt(start, geo.Destination(start, 250, 20_000)), rand.New(rand.NewPCG(1, 1))
	for range 10_000 {
		scene.Areas = append(scene.Areas, Square(model.NoGoArea, Somewhere(random, start, 35_000), 200))
	}
	for b.Loop() {
		b.ReportMetric(bestRoute(findRelays(b, scene, ground, nil)).MarginDB, "dB")
	}
}

package covering

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"meshplan/storage/refdata/refground"

	"github.com/bits-and-blooms/bitset"
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
	"meshplan/model/work"
	. "meshplan/storage/refdata/sitingtest" //nolint:revive // its helpers read as these tests' own
)

func findCover(tb testing.TB, scene *model.Scene, ground *terrain.Map, change func(*Request)) *Plan {
	tb.Helper()
	r := DefaultRequest()
	if change != nil {
		change(&r)
	}
	return Must(Find(tb.Context(), scene, ground, r, nil))(tb)
}

func handheldsAt(scene *model.Scene, points []orb.Point) (handhelds []*link.Site) {
	for _, p := range points {
		handhelds = append(handhelds, link.NewSite(scene, Hills, GenericAt(scene, Hills, p, 2).Node.With(func(n *model.Node) { n.Antenna.GainDBi = model.Some(0.0) })))
	}
	return handhelds
}

// linkedWith returns the handhelds that have a margin with any of some sites, by the link calculation.
func linkedWith(t *link.Tracer, handhelds []*link.Site, marginDB float64, sites ...*link.Site) *bitset.BitSet {
	linked := bitset.New(uint(len(handhelds)))
	for i, h := range handhelds {
		if slices.ContainsFunc(sites, func(s *link.Site) bool { return t.MarginDB(s, h) >= marginDB }) {
			linked.Set(uint(i))
		}
	}
	return linked
}

// bruteShares returns the most that one, two and three connected sites of a list cover.
func bruteShares(t *testing.T, sites, handhelds []*link.Site, r Request) (shares [3]float64) {
	served, linked := make([]*bitset.BitSet, len(sites)), make([]*bitset.BitSet, len(sites))
	Must(0, work.EachWith(t.Context(), len(sites), nil, func(tracer *link.Tracer, i int) error {
		served[i], linked[i] = linkedWith(tracer, handhelds, r.Handheld.MarginDB, sites[i]), linkedWith(tracer, sites, r.LinkMarginDB, sites[i])
		return nil
	}))(t)
	union := bitset.New(uint(len(handhelds)))
	note := func(chosen ...int) {
		union.ClearAll()
		for _, site := range chosen {
			union.InPlaceUnion(served[site])
		}
		shares[len(chosen)-1] = max(shares[len(chosen)-1], float64(union.Count())/float64(len(handhelds)))
	}
	for hub := range sites { // three connected sites have one that hears both others
		note(hub)
		for a := range sites {
			if !linked[hub].Test(uint(a)) {
				continue
			}
			note(hub, a)
			for b := range a {
				if linked[hub].Test(uint(b)) {
					note(hub, a, b)
				}
			}
		}
	}
	return shares
}

func TestCoverIsWithinOneSiteOfBruteForce(t *testing.T) {
	wanted := Square(model.CoverArea, MidHills, 4000)
	scene, box := WithAreas(SceneAt(), wanted), geo.Bound(wanted.Outline)
	handhelds := handheldsAt(scene, Lattice(box, 5.0/3600))
	var sites []*link.Site
	for _, p := range Lattice(box, 9.0/3600) {
		sites = append(sites, GenericAt(scene, Hills, p, siting.DefaultMastM))
	}
	r := DefaultRequest()
	r.Handheld.MarginDB = 10
	for i, share := range bruteShares(t, sites, handhelds, r) {
		r.Share = share
		plan := Must(Find(t.Context(), scene, Hills, r, nil))(t)
		t.Logf("brute force covers %.3f with %d; the plan %.3f with %d", share, i+1, plan.Share(), len(plan.Steps))
		if !plan.Enough() || len(plan.Steps) > i+2 {
			t.Errorf("%q, but brute force covers %.3f with %d sites", brief(plan), share, i+1)
		}
		byLinks := float64(linkedWith(new(link.Tracer), handhelds, r.Handheld.MarginDB, plan.Sites()...).Count()) / float64(len(handhelds))
		if math.Abs(byLinks-plan.Share()) > 0.04 {
			t.Errorf("the plan claims %.3f, and links to other points of the area give %.3f", plan.Share(), byLinks)
		}
	}
}

// checkConnected applies a plan, and checks that each site has the links that it was promised.
func checkConnected(t *testing.T, scene *model.Scene, ground *terrain.Map, plan *Plan) {
	t.Helper()
	applied, share := Must(plan.Apply(scene, len(plan.Steps)))(t), plan.Before
	for _, step := range plan.Steps {
		share += step.Gain
		if len(step.Legs) == 0 || math.Abs(share-step.Share) > 1e-9 {
			t.Errorf("%s has %d links, and the gains add up to %.3f, not %.3f", step.Site.Node.Name, len(step.Legs), share, step.Share)
		}
		for _, leg := range step.Legs {
			if gotDB := LinkDB(t, applied, ground, leg.A.Node.Name, leg.B.Node.Name); gotDB != leg.MarginDB || gotDB < plan.Request.LinkMarginDB {
				t.Errorf("%s to %s: the link has %.2f dB, and %.2f was promised", leg.A.Node.Name, leg.B.Node.Name, gotDB, leg.MarginDB)
			}
		}
	}
}

func TestCoverReachesOutToADistantMeshAndThenNeedsNothing(t *testing.T) {
	scene := WithAreas(SceneAt(geo.At(36.7, -84.38)), Square(model.CoverArea, geo.At(36.5, -84.15), 4000))
	plan := findCover(t, scene, Hills, nil)
	if !plan.Enough() || len(plan.Steps) < 2 || plan.Steps[0].Legs[0].B.Node.Name != "A" {
		t.Fatalf("%q", brief(plan))
	}
	checkConnected(t, scene, Hills, plan)
	again := findCover(t, Must(plan.Apply(scene, len(plan.Steps)))(t), Hills, nil)
	if len(again.Steps) > 0 || math.Abs(again.Before-plan.Share()) > 1e-9 {
		t.Errorf("after %q comes %q", brief(plan), brief(again))
	}
}

func TestCoveringSitesAreSteady(t *testing.T) {
	for _, c := range Terrains {
		t.Run(c.Name, func(t *testing.T) {
			ground := c.Ground(t)
			scene := WithAreas(c.Scene(c.Centre), Square(model.CoverArea, geo.Destination(c.Centre, 60, 2000), 2500))
			plan := findCover(t, scene, ground, func(r *Request) { r.Share, r.MaxSites, r.Handheld.MarginDB = 1, 2, 15 })
			Expect(t, len(plan.Steps) > 0, "some sites")
			applied := Must(plan.Apply(scene, len(plan.Steps)))(t)
			for _, step := range plan.Steps {
				leg, saidDB := step.Legs[0], step.Footing.Near.MarginDB
				worstDB := WorstNearDB(t, applied, ground, leg.A.Node.Name, leg.B.Node.Name)
				if leg.MarginDB-worstDB > 6 || worstDB < saidDB-1 || worstDB > saidDB+2 || saidDB < plan.Request.LinkMarginDB {
					t.Errorf("%v has %.1f dB, and %.1f within 15 m, where %.1f was promised", leg.A.At, leg.MarginDB, worstDB, saidDB)
				}
			}
		})
	}
}

func TestCoverJoinsIslandsOnlyWhenAsked(t *testing.T) {
	ground := Plain(MidHills, 14_000, Level)
	scene := WithAreas(SceneAt(geo.Destination(MidHills, 270, 5000), geo.Destination(MidHills, 90, 5000)), model.Area{Outline: orb.Bound{Min: geo.Destination(MidHills, 267, 5500), Max: geo.Destination(MidHills, 87, 5500)}.ToRing()[:4]})
	plan := findCover(t, scene, ground, func(r *Request) { r.Share = 0.01 })
	if len(plan.Steps) > 0 || len(plan.Apart) != 1 {
		t.Errorf("%q, with %d apart", brief(plan), len(plan.Apart))
	}
	plan = findCover(t, scene, ground, func(r *Request) { r.Share, r.Existing = 0.01, JoinAll })
	if len(plan.Steps) == 0 || len(plan.Apart) > 0 {
		t.Errorf("%q, with %d apart", brief(plan), len(plan.Apart))
	}
	checkConnected(t, scene, ground, plan)
}

func TestCoverKeepsToPermittedSitesAndSaysWhatItCannotDo(t *testing.T) {
	wanted, noGo := Square(model.CoverArea, MidHills, 8000), Square(model.NoGoArea, geo.Destination(MidHills, 0, 2000), 500)
	scene, permitted := WithAreas(SceneAt(), wanted, noGo), geo.Ring(MidHills, 2000, 6)
	for _, p := range permitted {
		scene.Areas = append(scene.Areas, model.Area{Purpose: model.PermittedArea, Outline: []orb.Point{p}})
	}
	plan := findCover(t, scene, Hills, func(r *Request) { r.Share = 1 })
	if plan.Candidates != 5 || plan.Enough() || len(plan.Steps) == 0 {
		t.Errorf("%d candidates: %q", plan.Candidates, brief(plan))
	}
	for _, site := range plan.Sites() {
		if !slices.Contains(permitted[1:], site.At) {
			t.Errorf("%v is not permitted", site.At)
		}
	}

	scene.Nodes = SceneAt(geo.At(40, -80)).Nodes
	plan = findCover(t, scene, Hills, nil)
	Expect(t, plan.Stranded, "no site to reach the existing node")
	Expect(t, len(plan.Groundless) == 1, "one node with no terrain under it")
	if plan := findCover(t, scene, Hills, func(r *Request) { r.Existing = Ignore }); len(plan.Steps) == 0 {
		t.Errorf("ignoring the nodes: %q", brief(plan))
	}

	scene.Areas[0] = Square(model.CoverArea, geo.At(36.732, -84.245), 8000) // half off the terrain
	if plan := findCover(t, scene, Hills, nil); math.Abs(plan.UnknownShare-0.5) > 0.03 || math.Abs(plan.AreaKm2-32) > 2 {
		t.Errorf("%.2f unknown, and %.1f km² known", plan.UnknownShare, plan.AreaKm2)
	}
}

func TestCoverRefusals(t *testing.T) {
	wanted := Square(model.CoverArea, MidHills, 3000)
	for cause, areas := range map[string][]model.Area{
		"no area to cover": {Square(model.NoGoArea, MidHills, 100)},
		"no terrain":       {Square(model.CoverArea, geo.At(50, 10), 3000)},
		"at most 200":      {Square(model.CoverArea, MidHills, 150_000)},
		"nowhere to put":   {wanted, Square(model.NoGoArea, MidHills, 50_000)},
	} {
		_, err := Find(t.Context(), WithAreas(SceneAt(), areas...), Hills, DefaultRequest(), nil)
		WantError(t, err, cause)
	}
}

func BenchmarkFiveSitesFor30By30km(b *testing.B) {
	ground, centre := refground.SRTM(b, "N44W072.hgt"), geo.At(44.3, -71.5)
	scene := WithAreas(SceneAt(centre), Square(model.CoverArea, centre, 30_000))
	for b.Loop() {
		plan := findCover(b, scene, ground, func(r *Request) { r.Share, r.MaxSites = 1, 5 })
		b.ReportMetric(100*plan.Share(), "%covered")
	}
}

func TestCoverJoinsAMeshThatIsNotOnTheScenesPreset(t *testing.T) {
	scene := WithAreas(SceneAt(geo.Ring(MidHills, 300, 3)...), Square(model.CoverArea, MidHills, 4000))
	for _, n := range scene.Nodes[1:] {
		n.Radio.Preset = model.Some(lora.MediumFast)
	}
	plan := findCover(t, scene, Hills, func(r *Request) { r.Share, r.MaxSites = 1, 1 })
	if len(plan.Steps) != 1 {
		t.Fatalf("%q", brief(plan))
	}
	built := Must(plan.Apply(scene, 1))(t)
	if preset := built.Resolve(built.Nodes[3]).Tuning.Preset; preset != lora.MediumFast {
		t.Errorf("the new site is on %s", preset)
	}
	Expect(t, slices.Equal(plan.OtherTuning, scene.Nodes[:1]), "A to be left out for its preset")
}

func brief(plan *Plan) string {
	return fmt.Sprintf("%d sites take %.3f to %.3f", len(plan.Steps), plan.Before, plan.Share())
}

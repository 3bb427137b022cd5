package siting

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/bits-and-blooms/bitset"
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

func findCover(tb testing.TB, scene *model.Scene, ground *terrain.Map, change func(*CoverRequest)) *Cover {
	tb.Helper()
	r := DefaultCoverRequest()
	if change != nil {
		change(&r)
	}
	return must(FindCover(tb.Context(), scene, ground, r, nil))(tb)
}

func handheldsAt(scene *model.Scene, points []orb.Point) (handhelds []*link.Site) {
	for _, p := range points {
		handhelds = append(handhelds, link.NewSite(scene, hills, genericAt(scene, hills, p, 2).Node.With(func(n *model.Node) { n.Antenna.GainDBi = model.Some(0.0) })))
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
func bruteShares(t *testing.T, sites, handhelds []*link.Site, r CoverRequest) (shares [3]float64) {
	served, linked := make([]*bitset.BitSet, len(sites)), make([]*bitset.BitSet, len(sites))
	must(0, work.EachWith(t.Context(), len(sites), nil, func(tracer *link.Tracer, i int) error {
		served[i], linked[i] = linkedWith(tracer, handhelds, r.HandheldMarginDB, sites[i]), linkedWith(tracer, sites, r.LinkMarginDB, sites[i])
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
	wanted := square(model.CoverArea, midHills, 4000)
	scene, box := withAreas(sceneAt(), wanted), geo.Bound(wanted.Outline)
	handhelds := handheldsAt(scene, lattice(box, 5.0/3600))
	var sites []*link.Site
	for _, p := range lattice(box, 9.0/3600) {
		sites = append(sites, genericAt(scene, hills, p, DefaultMastM))
	}
	r := DefaultCoverRequest()
	r.HandheldMarginDB = 10
	for i, share := range bruteShares(t, sites, handhelds, r) {
		r.Share = share
		plan := must(FindCover(t.Context(), scene, hills, r, nil))(t)
		t.Logf("brute force covers %.3f with %d; the plan %.3f with %d", share, i+1, plan.Share(), len(plan.Steps))
		if !plan.Enough() || len(plan.Steps) > i+2 {
			t.Errorf("%q, but brute force covers %.3f with %d sites", brief(plan), share, i+1)
		}
		byLinks := float64(linkedWith(new(link.Tracer), handhelds, r.HandheldMarginDB, plan.Sites()...).Count()) / float64(len(handhelds))
		if math.Abs(byLinks-plan.Share()) > 0.04 {
			t.Errorf("the plan claims %.3f, and links to other points of the area give %.3f", plan.Share(), byLinks)
		}
	}
}

// checkConnected applies a plan, and checks that each site has the links that it was promised.
func checkConnected(t *testing.T, scene *model.Scene, ground *terrain.Map, plan *Cover) {
	t.Helper()
	applied, share := must(plan.Apply(scene, len(plan.Steps)))(t), plan.Before
	for _, step := range plan.Steps {
		if share += step.Gain; len(step.Legs) == 0 || math.Abs(share-step.Share) > 1e-9 {
			t.Errorf("%s has %d links, and the gains add up to %.3f, not %.3f", step.Site.Node.Name, len(step.Legs), share, step.Share)
		}
		for _, leg := range step.Legs {
			if gotDB := linkDB(t, applied, ground, leg.A.Node.Name, leg.B.Node.Name); gotDB != leg.MarginDB || gotDB < plan.Request.LinkMarginDB {
				t.Errorf("%s to %s: the link has %.2f dB, and %.2f was promised", leg.A.Node.Name, leg.B.Node.Name, gotDB, leg.MarginDB)
			}
		}
	}
}

func TestCoverReachesOutToADistantMeshAndThenNeedsNothing(t *testing.T) {
	scene := withAreas(sceneAt(geo.At(36.7, -84.38)), square(model.CoverArea, geo.At(36.5, -84.15), 4000))
	plan := findCover(t, scene, hills, nil)
	if !plan.Enough() || len(plan.Steps) < 2 || plan.Steps[0].Legs[0].B.Node.Name != "A" {
		t.Fatalf("%q", brief(plan))
	}
	checkConnected(t, scene, hills, plan)
	again := findCover(t, must(plan.Apply(scene, len(plan.Steps)))(t), hills, nil)
	if len(again.Steps) > 0 || math.Abs(again.Before-plan.Share()) > 1e-9 {
		t.Errorf("after %q comes %q", brief(plan), brief(again))
	}
}

func TestCoverJoinsIslandsOnlyWhenAsked(t *testing.T) {
	ground := plain(midHills, 14_000, level)
	scene := withAreas(sceneAt(geo.Destination(midHills, 270, 5000), geo.Destination(midHills, 90, 5000)), model.Area{Outline: orb.Bound{Min: geo.Destination(midHills, 267, 5500), Max: geo.Destination(midHills, 87, 5500)}.ToRing()[:4]})
	plan := findCover(t, scene, ground, func(r *CoverRequest) { r.Share = 0.01 })
	if len(plan.Steps) > 0 || len(plan.Apart) != 1 {
		t.Errorf("%q, with %d apart", brief(plan), len(plan.Apart))
	}
	plan = findCover(t, scene, ground, func(r *CoverRequest) { r.Share, r.Existing = 0.01, JoinAll })
	if len(plan.Steps) == 0 || len(plan.Apart) > 0 {
		t.Errorf("%q, with %d apart", brief(plan), len(plan.Apart))
	}
	checkConnected(t, scene, ground, plan)
}

func TestCoverKeepsToPermittedSitesAndSaysWhatItCannotDo(t *testing.T) {
	wanted, noGo := square(model.CoverArea, midHills, 8000), square(model.NoGoArea, geo.Destination(midHills, 0, 2000), 500)
	scene, permitted := withAreas(sceneAt(), wanted, noGo), geo.Ring(midHills, 2000, 6)
	for _, p := range permitted {
		scene.Areas = append(scene.Areas, model.Area{Purpose: model.PermittedArea, Outline: []orb.Point{p}})
	}
	plan := findCover(t, scene, hills, func(r *CoverRequest) { r.Share = 1 })
	if plan.Candidates != 5 || plan.Enough() || len(plan.Steps) == 0 {
		t.Errorf("%d candidates: %q", plan.Candidates, brief(plan))
	}
	for _, site := range plan.Sites() {
		if !slices.Contains(permitted[1:], site.At) {
			t.Errorf("%v is not permitted", site.At)
		}
	}

	scene.Nodes = sceneAt(geo.At(40, -80)).Nodes
	plan = findCover(t, scene, hills, nil)
	expect(t, plan.Stranded, "no site to reach the existing node")
	expect(t, len(plan.Groundless) == 1, "one node with no terrain under it")
	if plan := findCover(t, scene, hills, func(r *CoverRequest) { r.Existing = Ignore }); len(plan.Steps) == 0 {
		t.Errorf("ignoring the nodes: %q", brief(plan))
	}

	scene.Areas[0] = square(model.CoverArea, geo.At(36.732, -84.245), 8000) // half off the terrain
	if plan := findCover(t, scene, hills, nil); math.Abs(plan.UnknownShare-0.5) > 0.03 || math.Abs(plan.AreaKm2-32) > 2 {
		t.Errorf("%.2f unknown, and %.1f km² known", plan.UnknownShare, plan.AreaKm2)
	}
}

func TestCoverRefusals(t *testing.T) {
	wanted := square(model.CoverArea, midHills, 3000)
	for cause, areas := range map[string][]model.Area{
		"no area to cover": {square(model.NoGoArea, midHills, 100)},
		"no terrain":       {square(model.CoverArea, geo.At(50, 10), 3000)},
		"at most 200":      {square(model.CoverArea, midHills, 150_000)},
		"nowhere to put":   {wanted, square(model.NoGoArea, midHills, 50_000)},
	} {
		_, err := FindCover(t.Context(), withAreas(sceneAt(), areas...), hills, DefaultCoverRequest(), nil)
		wantError(t, err, cause)
	}
}

func BenchmarkFiveSitesFor30By30km(b *testing.B) {
	ground, centre := srtm(b, "N44W072.hgt"), geo.At(44.3, -71.5)
	scene := withAreas(sceneAt(centre), square(model.CoverArea, centre, 30_000))
	for b.Loop() {
		plan := findCover(b, scene, ground, func(r *CoverRequest) { r.Share, r.MaxSites = 1, 5 })
		b.ReportMetric(100*plan.Share(), "%covered")
	}
}

func TestCoverJoinsAMeshThatIsNotOnTheScenesPreset(t *testing.T) {
	scene := withAreas(sceneAt(geo.Ring(midHills, 300, 3)...), square(model.CoverArea, midHills, 4000))
	for _, n := range scene.Nodes[1:] {
		n.Radio.Preset = model.Some(lora.MediumFast)
	}
	plan := findCover(t, scene, hills, func(r *CoverRequest) { r.Share, r.MaxSites = 1, 1 })
	if len(plan.Steps) != 1 {
		t.Fatalf("%q", brief(plan))
	}
	built := must(plan.Apply(scene, 1))(t)
	if preset := built.Resolve(built.Nodes[3]).Tuning.Preset; preset != lora.MediumFast {
		t.Errorf("the new site is on %s", preset)
	}
	expect(t, slices.Equal(plan.OtherTuning, scene.Nodes[:1]), "A to be left out for its preset")
}

func brief(plan *Cover) string {
	return fmt.Sprintf("%d sites take %.3f to %.3f", len(plan.Steps), plan.Before, plan.Share())
}

package tune

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim"
	"meshplan/model/sim/simtest"
	"meshplan/model/sim/study"
)

// The oracles here share nothing with the search but the simulator. They try every case on a seed of
// their own, and judge by delivery alone.

// randomMesh joins five nodes by a tree and a few more links, of any strength, and gives one a random role.
func randomMesh(tb testing.TB, seed uint64) *model.Scene {
	random := rand.New(rand.NewPCG(seed, 15))
	var links []string
	for b := 1; b < 5; b++ {
		parent := random.IntN(b)
		for a := range b {
			if a == parent || random.Float64() < 0.3 {
				links = append(links, fmt.Sprintf("%c-%c:%d", 'A'+a, 'A'+b, random.IntN(27)-17))
			}
		}
	}
	scene := simtest.Sketch(tb, strings.Join(links, " "))
	scene.Nodes[random.IntN(5)].Role = everyRole[random.IntN(len(everyRole))]
	scene.Radio.HopLimit = model.Some(2 + random.IntN(2))
	return scene
}

var everyRole = []lora.Role{lora.Client, lora.ClientMute, lora.Router, lora.RouterLate}

func delivery(tb testing.TB, scene *model.Scene, runs int) float64 {
	options := whatif.DefaultOptions()
	options.Runs, options.FirstRun = runs, 1<<30
	network := must(sim.NewNetwork(tb.Context(), simtest.Links(tb, scene)))
	return must(study.Run(tb.Context(), network, options, nil)).Estimates[study.TextReach].Value.Mean
}

// judgingRuns tell two deliveries apart to about a quarter of a point.
const judgingRuns = 300

// bestOf gives every scene a few runs, and then ever more to the better ones.
func bestOf(tb testing.TB, scenes []*model.Scene, runs int) float64 {
	for ; len(scenes) > 1; runs = min(4*runs, judgingRuns) {
		scores := map[*model.Scene]float64{}
		for _, scene := range scenes {
			scores[scene] = delivery(tb, scene, runs)
		}
		slices.SortStableFunc(scenes, func(a, b *model.Scene) int { return cmp.Compare(scores[b], scores[a]) })
		scenes = scenes[:(len(scenes)+7)/8]
	}
	return delivery(tb, scenes[0], judgingRuns)
}

func withRole(scene *model.Scene, place int, role lora.Role) *model.Scene {
	return scene.Update([]model.NodeID{scene.Nodes[place].ID}, func(n *model.Node) { n.Role = role })
}

func withLimit(scene *model.Scene, limit int) *model.Scene {
	return scene.With(func(s *model.Scene) { s.Radio.HopLimit = model.Some(limit) })
}

// everyCase gives every node every role. Among five nodes no chain needs a limit above 3, so neither a
// higher limit nor a favourite can add to these.
func everyCase(scene *model.Scene) []*model.Scene {
	scenes := []*model.Scene{withLimit(scene, 3)}
	for place := range scene.Nodes {
		var next []*model.Scene
		for _, s := range scenes {
			for _, role := range everyRole {
				next = append(next, withRole(s, place, role))
			}
		}
		scenes = next
	}
	return scenes
}

func everySingleChange(scene *model.Scene) (scenes []*model.Scene) {
	for place := range scene.Nodes {
		for _, role := range everyRole {
			scenes = append(scenes, withRole(scene, place, role))
		}
	}
	for limit := range mesh.MaxHopLimit {
		scenes = append(scenes, withLimit(scene, limit+1))
	}
	return scenes
}

// shortfall is how many points less than the best of some scenes the plan delivers.
func shortfall(tb testing.TB, scene *model.Scene, others []*model.Scene, firstRuns int) float64 {
	p := tune(tb, scene, "")
	others = slices.DeleteFunc(others, func(other *model.Scene) bool { // as no advice may take away a second path
		return len(must(whatif.Exposed(tb.Context(), p.Baseline.Graph, must(graph.New(tb.Context(), simtest.Links(tb, other)))))) > 0
	})
	if len(p.Steps) > 0 {
		scene = must(p.After().Change(scene))
	}
	points := 100 * (bestOf(tb, others, firstRuns) - delivery(tb, scene, judgingRuns))
	tb.Logf("%.2f points short with %q, which %v", points, changes(p), p.After().Standing)
	return points
}

func TestItComesWithinAPointOfAnExhaustiveSearch(t *testing.T) {
	for seed := range uint64(2) {
		if scene := randomMesh(t, 100+seed); shortfall(t, scene, everyCase(scene), 2) > 1 {
			t.Errorf("mesh %d", seed)
		}
	}
}

func TestItIsNeverWorseThanTheBestSingleChange(t *testing.T) {
	const noise = 0.5 // points, of the judging runs
	for seed := range uint64(3) {
		if scene := simtest.Scatter(7, 4, 100+seed); shortfall(t, scene, everySingleChange(scene), 10) > noise {
			t.Errorf("mesh %d", seed)
		}
	}
}

// BenchmarkShortfall is those two tests on many more meshes.
func BenchmarkShortfall(b *testing.B) {
	const meshes = 10
	var ofAll, ofSingles []float64
	for seed := range uint64(meshes) {
		small, larger := randomMesh(b, seed), simtest.Scatter(7, 4, seed)
		ofAll = append(ofAll, shortfall(b, small, everyCase(small), 2))
		ofSingles = append(ofSingles, shortfall(b, larger, everySingleChange(larger), 10))
	}
	b.ReportMetric(slices.Max(ofAll), "worst-of-all")
	b.ReportMetric(slices.Max(ofSingles), "worst-of-singles")
}

package importer

import (
	"cmp"
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/graph"
	"meshplan/model/guess"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/dice"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
	"meshplan/storage/refdata"
	"meshplan/storage/refdata/refground"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The list is PotatoMesh's of November 2025. Each band is around what the city showed, as docs/city.md has it.
func TestBerlinAsImportedLooksLikeBerlin(t *testing.T) {
	sources := must(Loader{}.Load(t.Context(), refdata.Path(t, "city-berlin/nodes.json")))
	scene := mustImport(t, model.NewScene(), Options{Active: true}, sources...).Scene
	if on, placed := len(scene.Enabled()), len(scene.Active()); on != 248 || placed != 115 {
		t.Errorf("%d nodes are on and %d of them placed, want 248 and 115", on, placed)
	}
	for _, n := range scene.Enabled() {
		if n.IsAssumed("preset") && scene.Resolve(n).Tuning.Preset != lora.MediumFast {
			t.Fatalf("%s is taken to be on another preset than its city", n.Label())
		}
	}
	ground := refground.SRTM(t, "N52E013.hgt.gz")
	table := must(link.Build(t.Context(), scene, ground, nil, nil))
	options := study.DefaultOptions()
	options.Runs, options.Duration, options.ChatPerHour = 6, 2*mesh.Hour, 4
	report := must(study.Run(t.Context(), must(sim.NewNetwork(t.Context(), table)), options, nil))

	within := func(what string, got, least, most float64) {
		t.Logf("%s: %.2f", what, got)
		if got < least || got > most {
			t.Errorf("%s is %.2f, want %v to %v", what, got, least, most)
		}
	}
	use, airtime := report.ChannelUse.Value, report.Airtime.Value
	within("the reported median", 100*use.Median.Reported, 2.6, 3.9)
	within("the median channel use", 100*use.Median.Simulated.Mean, 2.3, 4.8)
	within("its 90th percentile", 100*use.Ninety.Simulated.Mean, 7.5, 12.5)
	within("the median airtime", 100*airtime.Median.Simulated.Mean, 0.15, 0.8)
	within("its 90th percentile", 100*airtime.Ninety.Simulated.Mean, 0.9, 1.6)
	within("the mean hops", report.Estimates[study.MeanHops].Value.Mean, 2.2, 3.1)

	var neighbours, medianKm, longKm, island stats.Sample
	for run := range options.Runs {
		drawn := must(link.Build(t.Context(), guess.Draw(scene, dice.Run(scene.Seed, run)), ground, nil, nil))
		counts, links := heardLinks(drawn)
		neighbours.Add(stats.Quantile(counts, 0.5))
		medianKm.Add(weightedKm(links, 0.5))
		longKm.Add(weightedKm(links, 0.9))
		island.Add(100 * float64(len(must(graph.New(t.Context(), drawn)).Groups[0])) / float64(len(drawn.Sites)))
	}
	within("the median of neighbours", neighbours.Estimate().Mean, 3, 10)
	within("the median link in km", medianKm.Estimate().Mean, 2.4, 4.5)
	within("its 90th percentile", longKm.Estimate().Mean, 8, 13)
	within("the share in the largest island", island.Estimate().Mean, 75, 100)
}

type heardLink struct{ km, weight float64 }

// heardLinks weighs each receiver's links as in the firmware's list of neighbours, which holds ten.
func heardLinks(table *link.Table) (counts []float64, links []heardLink) {
	for to, receiver := range table.Sites {
		first := len(links)
		for from, sender := range table.Sites {
			if from != to && table.Signal(from, to).Usable() {
				links = append(links, heardLink{km: geo.DistanceM(sender.At, receiver.At) / 1000})
			}
		}
		count := float64(len(links) - first)
		for i := range links[first:] {
			links[first+i].weight = min(count, 10) / count
		}
		counts = append(counts, count)
	}
	return counts, links
}

func weightedKm(links []heardLink, share float64) float64 {
	slices.SortFunc(links, func(a, b heardLink) int { return cmp.Compare(a.km, b.km) })
	var left float64
	for _, l := range links {
		left += share * l.weight
	}
	for _, l := range links {
		left -= l.weight
		if left <= 0 {
			return l.km
		}
	}
	return 0
}

package link

import (
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/storage/refdata/refground"
)

var tileBox = orb.Bound{Min: geo.At(44, -72), Max: geo.At(45, -71)}

func BenchmarkAllLinksOf1000Nodes(b *testing.B) {
	ground, scene := refground.SRTM(b, "N44W072.hgt"), scatter(rand.New(rand.NewPCG(1, 1)), tileBox, 1000)
	b.ReportAllocs()
	for b.Loop() {
		build(b, scene, ground, nil)
	}
}

// BenchmarkLandCover shows what cover adds. On a plain no part of a path is too low to matter.
func BenchmarkLandCover(b *testing.B) {
	scene := scatter(rand.New(rand.NewPCG(1, 1)), tileBox, 400)
	plain := terrain.FromFunc(tileBox.Pad(0.1), geo.MetresPerDegree/1200, func(orb.Point) float64 { return 100 })
	for name, bare := range map[string]*terrain.Map{"hills": refground.SRTM(b, "N44W072.hgt"), "plain": plain} {
		for cover, ground := range map[string]*terrain.Map{"without": bare, "with": refground.UnderPatchwork(bare)} {
			b.Run(name+"/"+cover, func(b *testing.B) {
				build(b, scene, ground, nil) // this loads the ground
				for b.Loop() {
					build(b, scene, ground, nil)
				}
			})
		}
	}
}

func BenchmarkMoveOneOf1000Nodes(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	ground, scene := refground.SRTM(b, "N44W072.hgt"), scatter(r, tileBox, 1000)
	table := build(b, scene, ground, nil)
	b.ReportAllocs()
	for b.Loop() {
		scene = scene.Update([]model.NodeID{model.NodeID(1 + r.IntN(1000))}, func(n *model.Node) { n.Position.Value = anywhere(r, tileBox) })
		table = build(b, scene, ground, table)
	}
}

func BenchmarkUsablePairsOf1000Nodes(b *testing.B) {
	table, pairs := build(b, scatter(rand.New(rand.NewPCG(1, 1)), tileBox, 1000), refground.SRTM(b, "N44W072.hgt"), nil), 0
	for b.Loop() {
		pairs = 0
		for range table.Pairs(0) {
			pairs++
		}
	}
	b.ReportMetric(float64(pairs), "pairs")
}

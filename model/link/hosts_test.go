package link

import (
	"math"
	"math/rand/v2"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/storage/refdata/refground"
)

func TestNoLinkIsBetterThanItsHope(t *testing.T) {
	const withinM = 20_000
	for _, kind := range model.PropagationModels {
		scene := motley(rand.New(rand.NewPCG(5, 5)), hillsBox, model.Suburban)
		scene.Model = kind
		sites := build(t, scene, refground.UnderPatchwork(hills), nil).Sites
		hosts := NewHosts(sites[50:], hillsBox)
		var visit Visit
		var tracer Tracer
		near, hoped := 0, 0
		for _, visitor := range sites[:50] {
			mostDB := map[*Site]float64{}
			for _, hope := range visit.Hopes(hosts, visitor, withinM, 0) {
				mostDB[hosts.Sites[hope.Host]] = hope.MostDB
			}
			hoped += len(mostDB)
			for _, host := range hosts.Sites {
				limitDB, listed := mostDB[host] // zero for one that is not listed
				if geo.DistanceM(visitor.At, host.At) > withinM {
					limitDB = math.Inf(1)
					if listed {
						t.Errorf("%v is listed, but too far from %v", host.At, visitor.At)
					}
				} else {
					near++
				}
				if marginDB := tracer.MarginDB(visitor, host); marginDB > limitDB {
					t.Errorf("%v: %v to %v has %.2f dB, and was to have at most %.2f", kind, visitor.At, host.At, marginDB, limitDB)
				}
			}
		}
		if kind == model.TerrainModel && hoped > near*2/3 {
			t.Errorf("%d of %d paths among hills were left to trace", hoped, near)
		}
	}
}

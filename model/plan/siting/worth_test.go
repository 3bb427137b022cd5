package siting

import (
	"math"
	"testing"
)

func TestAGainOnEveryLinkReadsAsItself(t *testing.T) {
	links := []Change{{BeforeDB: 30}, {BeforeDB: 2}, {BeforeDB: -8}, {BeforeDB: -70}}
	for _, gainDB := range []float64{-12.5, 0, 0.6, 25.3} {
		for i := range links {
			links[i].MarginDB = links[i].BeforeDB + gainDB
		}
		if gotDB := OverallGainDB(links); math.Abs(gotDB-gainDB) > 0.05 {
			t.Errorf("%v dB reads as %.2f", gainDB, gotDB)
		}
	}
}

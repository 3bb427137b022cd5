// Package refground gives tests and benchmarks real terrain from the reference data.
package refground

import (
	"testing"

	"meshplan/model/terrain"
	"meshplan/storage/elevation"
	"meshplan/storage/refdata"
)

// SRTM returns the ground of a reference tile such as "N44W072.hgt".
func SRTM(tb testing.TB, name string) *terrain.Map {
	tb.Helper()
	return File(tb, "terrain/srtm/"+name)
}

// File returns the ground of any elevation file of the reference data, under any files of land cover.
func File(tb testing.TB, names ...string) *terrain.Map {
	tb.Helper()
	store, err := elevation.Open(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	var paths []string
	for _, name := range names {
		paths = append(paths, refdata.Path(tb, name))
	}
	if _, err := store.Add(tb.Context(), paths, nil); err != nil {
		tb.Fatal(err)
	}
	ground, err := store.Map(nil)
	if err != nil {
		tb.Fatal(err)
	}
	return ground
}

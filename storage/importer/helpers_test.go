package importer

import (
	"math"
	"os"
	"strings"
	"testing"

	"meshplan/model"
)

const samples = "../../testdata/samples/"

// sample returns a sample file as a source.
func sample(tb testing.TB, name string) Source {
	tb.Helper()
	data, err := os.ReadFile(samples + name)
	if err != nil {
		tb.Fatal(err)
	}
	return Source{Name: name, data: data}
}

func text(content string) Source { return Source{Name: "test", data: []byte(content)} }

func tryImport(tb testing.TB, scene *model.Scene, options Options, sources ...Source) (*Preview, error) {
	batches, err := ReadAll(sources, "")
	if err != nil {
		return nil, err
	}
	return Merge(tb.Context(), scene, batches, options)
}

func mustImport(tb testing.TB, scene *model.Scene, options Options, sources ...Source) *Preview {
	tb.Helper()
	p, err := tryImport(tb, scene, options, sources...)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// fresh imports into an empty scene.
func fresh(tb testing.TB, sources ...Source) *model.Scene {
	tb.Helper()
	return mustImport(tb, model.NewScene(), Options{}, sources...).Scene
}

func find(tb testing.TB, scene *model.Scene, name string) *model.Node {
	tb.Helper()
	n, err := scene.Find(name)
	if err != nil {
		tb.Fatal(err)
	}
	return n
}

// expect checks settings given as "key=value".
func expect(tb testing.TB, n *model.Node, settings ...string) {
	tb.Helper()
	for _, s := range settings {
		key, want, _ := strings.Cut(s, "=")
		if got := model.NodeSettings.Find(key).Get(n); got != want {
			tb.Errorf("%s: %s is %q, want %q", n.Label(), key, got, want)
		}
	}
}

// edit changes settings given as "key=value", as the user would.
func edit(tb testing.TB, scene *model.Scene, name string, settings ...string) *model.Scene {
	tb.Helper()
	id := find(tb, scene, name).ID
	for _, s := range settings {
		key, value, _ := strings.Cut(s, "=")
		var err error
		if scene, err = scene.SetNodes([]model.NodeID{id}, model.NodeSettings.Find(key), value); err != nil {
			tb.Fatal(err)
		}
	}
	return scene
}

func near(tb testing.TB, what string, got, want, tolerance float64) {
	tb.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		tb.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantError(tb testing.TB, err error, want string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		tb.Errorf("got the error %v, want one with %q", err, want)
	}
}

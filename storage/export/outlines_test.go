package export

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/storage/importer"
)

func exportedAs(t *testing.T, name string, plan Plan) (path string, data []byte, written Written) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	written, err := Write(t.Context(), path, plan, nil)
	if err == nil {
		data, err = os.ReadFile(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path, data, written
}

func outlined() *model.Scene {
	clockwise := []orb.Point{{10, 50}, {10, 51}, {11, 51}}
	scene := model.NewScene()
	scene.Nodes = []*model.Node{model.NewNode(7, "Unplaced")}
	scene.Areas = []model.Area{
		{Name: "Wanted", Outline: clockwise}, {Name: "Reserve", Purpose: model.NoGoArea, Outline: clockwise},
		{Name: "Trail <1>", Purpose: model.Route, Outline: []orb.Point{{10, 50}, {10.1, 50}, {10.1, 50.123456789}, {10, 50}}},
	}
	return scene
}

func TestEveryFeatureHasAGeometryAndRingsRunAnticlockwise(t *testing.T) {
	_, data, _ := exportedAs(t, "a.geojson", Plan{Scene: outlined()})
	collection, err := geojson.UnmarshalFeatureCollection(data)
	if err != nil || len(collection.Features) != 3 {
		t.Fatalf("%v in %s", err, data)
	}
	for _, f := range collection.Features {
		polygon, is := f.Geometry.(orb.Polygon)
		if f.Geometry == nil || is && polygon[0].Orientation() != orb.CCW {
			t.Errorf("%v has the geometry %v", f.Properties["name"], f.Geometry)
		}
	}
}

func TestANoGoAreaHasAColourOfItsOwn(t *testing.T) {
	_, data, _ := exportedAs(t, "a.kml", Plan{Scene: outlined()})
	fill := func(name string) string {
		style := regexp.MustCompile(`(?s)<name>` + name + `</name>.*?<styleUrl>#(.*?)<`).FindSubmatch(data)[1]
		return string(regexp.MustCompile(`(?s)<Style id="` + string(style) + `">.*?<PolyStyle>\s*<color>(.*?)<`).FindSubmatch(data)[1])
	}
	if fill("Wanted") == fill("Reserve") {
		t.Error("both are", fill("Wanted"))
	}
}

func TestARouteComesBackPointForPoint(t *testing.T) {
	want := outlined().Areas[2]
	for _, name := range []string{"a.gpx", "a.kml", "a.kmz", "a.geojson"} {
		path, _, _ := exportedAs(t, name, Plan{Scene: outlined()})
		got, err := importer.LoadRoutes(path)
		if err != nil || len(got) != 1 || got[0].Name != want.Name || !slices.Equal(got[0].Outline, want.Outline) {
			t.Errorf("%s gives %v, %v", name, got, err)
		}
	}
}

func TestADenseMeshFitsAPhone(t *testing.T) {
	scene := model.NewScene()
	for i := range 170 { // 14,365 pairs, all within 60 m
		n := model.NewNode(model.NodeID(1000+i), fmt.Sprint("Нода у самого синего моря ", i))
		n.Position = model.Some(geo.Destination(geo.At(-50.5, -120.5), float64(i), 30))
		scene.Nodes = append(scene.Nodes, n)
	}
	table, err := link.Build(t.Context(), scene, nil, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, data, written := exportedAs(t, "a.geojson", Plan{Scene: scene, Links: table})
	if len(data) > 10_000_000 || len(data) < 8_000_000 || written.Links+written.LinksLeftOut != 14_365 {
		t.Errorf("%d bytes with %+v", len(data), written)
	}
}

package export

import (
	"context"
	"flag"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/paulmach/orb"
	"pgregory.net/rapid"

	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/storage/importer"
)

func imported(ctx context.Context, into *model.Scene, path string) (*importer.Preview, error) {
	sources, err := importer.Loader{}.Load(ctx, path)
	if err != nil {
		return nil, err
	}
	batches, err := importer.ReadAll(sources, "")
	if err != nil {
		return nil, err
	}
	return importer.Merge(ctx, into, batches, importer.Options{})
}

var sameScene = cmp.Options{
	cmpopts.EquateEmpty(), cmpopts.EquateComparable(lora.Key{}), cmpopts.IgnoreFields(model.Source{}, "Name"),
	cmpopts.IgnoreFields(model.Pin{}, "Setup"), // an import takes the ends as they stand
	cmpopts.SortSlices(func(a, b model.Pin) bool { return a.From < b.From }),
}

var awkward = []string{
	"", `=HYPERLINK("x")`, "<b>&", "0123", "Ёжик 🦔", "'quoted", "'=1", "-5", "+7 900", "@home", "true", "1,200", "a;b,c|d", `say "hi"`,
	"two\nlines", "tab\tbed", "]]>", "&amp;", "!00000001", "name", "1e5", "北京", "%s 100%", "null", "name,lat,lon",
}

func drawText(t *rapid.T, s *model.Setting[model.Node], scene *model.Scene) string {
	switch s.Kind {
	case model.ChoiceKind:
		return rapid.SampledFrom(s.Choices(scene)).Draw(t, s.Key).Value
	case model.SwitchKind:
		return strconv.FormatBool(rapid.Bool().Draw(t, s.Key))
	case model.IntegerKind:
		return strconv.Itoa(rapid.IntRange(0, 12).Draw(t, s.Key))
	case model.NumberKind, model.LengthKind:
		return model.FormatNumber(rapid.OneOf(rapid.Float64Range(-140, 900), rapid.SampledFrom([]float64{0, 1.234, -3, 1e-7, 125})).Draw(t, s.Key))
	case model.ChannelsKind:
		return rapid.SampledFrom([]string{"=x", "Default; Дом:MDEyMzQ1Njc4OWFiY2RlZg==", "a%3Bb:none", "007:simple3"}).Draw(t, s.Key)
	case model.NodesKind:
		return "!00000064; !deadbeef"
	case model.PatternKind:
		return strings.Repeat("0 1.25 30 ", 120)
	default:
		return rapid.SampledFrom(awkward).Draw(t, s.Key)
	}
}

// drawPoint keeps clear of 0, 0, which means "no position" in every format.
func drawPoint(t *rapid.T) orb.Point {
	return geo.At(rapid.Float64Range(1, 90).Draw(t, "lat")*rapid.SampledFrom([]float64{-1, 1}).Draw(t, "north"), rapid.Float64Range(-180, 180).Draw(t, "lon"))
}

func drawNode(t *rapid.T, scene *model.Scene, id model.NodeID) *model.Node {
	n := model.NewNode(id, "")
	for _, s := range model.NodeSettings.All() {
		if s.Key != "id" && s.Key != "position" && rapid.Bool().Draw(t, "sets") {
			_ = s.Set(scene, n, drawText(t, s, scene)) // a value out of range leaves the setting as it was
		}
	}
	n.Mine = n.Mine && len(scene.Nodes) == 0 // a scene has at most one
	n.Assumed = rapid.SampledFrom([][]string{nil, {"height_m"}, {"role", "gain_dbi"}}).Draw(t, "assumed")
	n.Source = new(model.Source)
	if rapid.Bool().Draw(t, "placed") {
		n.Position = model.Some(drawPoint(t))
		n.Source = &model.Source{Position: n.Position, UncertaintyM: rapid.SampledFrom([]float64{0, 23_330}).Draw(t, "cell"), Doubtful: rapid.Bool().Draw(t, "doubt")}
		if rapid.Bool().Draw(t, "moved") {
			n.Source.Position = model.Some(drawPoint(t))
		}
	}
	return n
}

func drawScene(t *rapid.T) *model.Scene {
	scene := model.NewScene()
	scene.Name = rapid.SampledFrom(awkward).Draw(t, "title")
	scene.Devices = []model.Device{{ID: "коробка", Name: "Box & <mast>", Chip: "SX1276", GainDBi: model.Some(5.8), HardwareNumber: 7}}
	for i := range rapid.IntRange(2, 4).Draw(t, "nodes") {
		scene.Nodes = append(scene.Nodes, drawNode(t, scene, model.NodeID(100+i)))
	}
	scene.Nodes[1].Device = "коробка"
	scene.Pins = []model.Pin{{From: 101, To: 100, SNRDB: -7.25}, {From: 100, To: 101, SNRDB: 3}}
	scene.Areas = []model.Area{
		{Name: "<b>&", Purpose: model.NoGoArea, Outline: []orb.Point{{10, 50}, {10.1, 50}, {10, 50.1}}},
		{Name: "Roof", Purpose: model.PermittedArea, Outline: []orb.Point{{10.5, 50.5}}},
	}
	return scene
}

func TestRoundTrip(t *testing.T) {
	_ = flag.Set("rapid.seed", "1") // the flag is rapid's own
	dir := t.TempDir()
	defer i18n.SetLanguage(i18n.Current())
	rapid.Check(t, func(t *rapid.T) {
		scene, extension := drawScene(t), rapid.SampledFrom(Extensions).Draw(t, "extension")
		i18n.SetLanguage(rapid.SampledFrom(i18n.Languages).Draw(t, "language"))
		path := filepath.Join(dir, "plan"+extension)
		if _, err := Write(t.Context(), path, Plan{Contacts: true, Scene: scene}, nil); err != nil {
			t.Fatal(err)
		}
		preview, err := imported(t.Context(), model.NewScene(), path)
		if err != nil {
			t.Fatal(err)
		}
		if extension == ".csv" || extension == ".gpx" {
			scene.Areas = nil
		}
		if extension == ".geojson" { // which lists the unplaced nodes last
			unplaced := slices.DeleteFunc(slices.Clone(scene.Nodes), func(n *model.Node) bool { return n.Position.Set })
			scene.Nodes = append(slices.DeleteFunc(scene.Nodes, func(n *model.Node) bool { return !n.Position.Set }), unplaced...)
		}
		for _, entry := range preview.Entries {
			if entry.Why != nil {
				t.Fatal(entry.Why)
			}
		}
		got := preview.Scene
		if diff := cmp.Diff([]any{scene.Nodes, scene.Devices, scene.Pins, scene.Areas}, []any{got.Nodes, got.Devices, got.Pins, got.Areas}, sameScene); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestImportingAnExportChangesNoSetting(t *testing.T) {
	scene := demo.Scene()
	for _, extension := range Extensions {
		plan := withLinks(t, scene)
		if extension == ".csv" {
			plan.Links = nil
		}
		path, _ := exported(t, "demo"+extension, plan)
		preview, err := imported(t.Context(), scene, path)
		if err != nil {
			t.Fatal(err)
		}
		if len(preview.Entries) != len(scene.Nodes) || slices.ContainsFunc(preview.Entries, func(e importer.Entry) bool { return e.Outcome != importer.Unchanged }) {
			t.Errorf("%s: %+v", extension, preview.Entries)
		}
	}
}

func TestSceneKeepsItsOwnDevice(t *testing.T) {
	scene := sceneAt(geo.At(50, 10))
	scene.Devices, scene.Nodes[0].Device = []model.Device{{ID: "box", Name: "Box", GainDBi: model.Some(3.0)}}, "box"
	path, _ := exported(t, "x.csv", Plan{Contacts: true, Scene: scene})
	other := model.NewScene()
	other.Devices = []model.Device{{ID: "box", Name: "Box", GainDBi: model.Some(8.0)}}
	preview, err := imported(t.Context(), other, path)
	if err != nil {
		t.Fatal(err)
	}
	if preview.Scene.Device("box").GainDBi.Value != 8 || !strings.Contains(strings.Join(preview.Notes, " "), "other figures") {
		t.Errorf("%+v, %v", preview.Scene.Devices, preview.Notes)
	}
}

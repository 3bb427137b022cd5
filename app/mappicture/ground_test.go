package mappicture

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/app/workspace"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/canvas/ground"
	"meshplan/canvas/paint"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/storage/refdata"
)

// groundOf stores real files in an empty data folder.
func groundOf(tb testing.TB, mapName string, terrainNames ...string) ground.Sources {
	w := &workspace.Workspace{Dir: tb.TempDir()}
	_, err := w.Basemaps(workspace.Preferences{}).AddFile(tb.Context(), refdata.Path(tb, "maps/"+mapName), "", nil)
	if err != nil {
		tb.Fatal(err)
	}
	for _, name := range terrainNames {
		store, _ := w.Elevation()
		if _, err := store.Add(tb.Context(), []string{refdata.Path(tb, "terrain/srtm/"+name)}, nil); err != nil {
			tb.Fatal(err)
		}
	}
	return Ground(w, workspace.Preferences{}, model.NewScene(), func(err error) { tb.Error(err) })
}

// The places, their names and their heights are OpenStreetMap's.
func TestRealMapsOfEachSchemaNameTheirPlaces(t *testing.T) {
	t.Cleanup(func() { i18n.SetLanguage(i18n.English) })
	canillo, comapedrosa := geo.At(42.566831, 1.597765), geo.At(42.591799, 1.443661)
	for _, c := range []struct {
		file     string
		language i18n.Language
		at       orb.Point
		want     string
	}{
		{"andorra-openmaptiles.mbtiles", i18n.English, comapedrosa, "2943"},
		{"andorra-shortbread.pmtiles", i18n.Russian, canillo, "Canillo"}, // it has no Russian
		{"andorra-protomaps-style.pmtiles", i18n.English, canillo, "Canillo"},
		{"monaco-protomaps.pmtiles", i18n.Russian, geo.At(43.7402, 7.4266), "Монте-Карло"},
	} {
		i18n.SetLanguage(c.language)
		m, id := ground.New(groundOf(t, c.file), paint.Light), maptile.At(c.at, 14)
		tile := m.Paint(t.Context(), id, m.Survey(ground.Grain{TileZoom: 14, SidePx: 256, Scale: 1}, []maptile.Tile{id}, ground.Look{}))
		var texts []string
		for _, label := range tile.Labels {
			for _, line := range label.Lines {
				texts = append(texts, line.Text)
			}
		}
		if !slices.Contains(texts, c.want) || !strings.Contains(strings.Join(tile.Credits, " "), "© OpenStreetMap contributors") {
			t.Errorf("%s has %q, credited to %q; want %s", c.file, texts, tile.Credits, c.want)
		}
	}
}

// BenchmarkJump draws a laptop's screen with no tile decoded or painted.
func BenchmarkJump(b *testing.B) {
	for _, c := range []struct {
		name, file string
		terrain    []string
		at         orb.Point
		zoom       float64
	}{
		{"Andorra", "andorra-openmaptiles.mbtiles", []string{"N42E001.hgt.zip"}, geo.At(42.54, 1.56), 13},
		{"Paris", "paris-openmaptiles.mbtiles", nil, geo.At(48.879, 2.34), 15},
	} {
		b.Run(c.name, func(b *testing.B) {
			sources := groundOf(b, c.file, c.terrain...)
			view := canvas.View{
				Camera: canvas.Camera{Size: image.Pt(1366, 768), Scale: 1, Zoom: c.zoom}.LookingAt(c.at),
				Still:  &canvas.Still{Theme: canvas.Light, Scene: model.NewScene()},
			}
			for b.Loop() {
				view.Ground = ground.New(sources, paint.Light)
				if _, err := canvas.Picture(b.Context(), view); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkPan composes the frames of a pan across 500 nodes, 20 pixels each, and paints every tile that comes
// into view. The renderer's share is left out.
func BenchmarkPan(b *testing.B) {
	sources, andorra := groundOf(b, "andorra-openmaptiles.mbtiles", "N42E001.hgt.zip"), geo.At(42.54, 1.56)
	nodes := make([]*model.Node, 500)
	for i := range nodes {
		nodes[i] = model.NewNode(model.NodeID(i+10), fmt.Sprint("n", i))
		nodes[i].Position = model.Some(geo.Destination(andorra, 137.5*float64(i), 540*math.Sqrt(float64(i))))
	}
	scene, _ := model.NewScene().Add(nodes...)
	table, err := link.Build(b.Context(), scene, sources.Terrain, nil, nil)
	if err != nil {
		b.Fatal(err)
	}
	for name, sources := range map[string]ground.Sources{"map": sources, "relief": {Terrain: sources.Terrain}} {
		b.Run(name, func(b *testing.B) {
			view, _ := Overview(table, ground.New(sources, paint.Light), image.Pt(1366, 768), 1)
			home, tiles := view.Camera.Zoomed(13.5, draw.Point{}).LookingAt(andorra), canvas.NewTiles(func(error) {})
			defer tiles.Stop()
			composer := canvas.NewComposer(tiles)
			for frame := 0.0; b.Loop(); frame++ {
				view.Camera = home.Panned(draw.Point{X: math.Sin(frame / 30), Y: math.Sin(frame/45) / 2}.Mul(900))
				for composer.Compose(view); !tiles.Sharp(); composer.Compose(view) {
					time.Sleep(5 * time.Millisecond)
				}
			}
		})
	}
}

package ground

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/canvas/paint"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	vm "meshplan/model/vectormap"
	"meshplan/model/vectormap/vectortest"
)

var top = geo.At(47, 10)

func painted(t testing.TB, m *Map, id maptile.Tile) Tile {
	return m.Paint(t.Context(), id, m.Survey(Grain{TileZoom: id.Z, SidePx: 256, Scale: 1}, []maptile.Tile{id}, Look{}))
}

func colourAt(t *testing.T, sources Sources, at orb.Point, zoom maptile.Zoom) color.NRGBA {
	place := maptile.Fraction(at, zoom)
	_, x := math.Modf(place.X())
	_, y := math.Modf(place.Y())
	return color.NRGBA(painted(t, New(sources, paint.Light), maptile.At(at, zoom)).Image.RGBAAt(int(x*256), int(y*256)))
}

func cone(slope float64) *terrain.Map {
	return terrain.FromFunc(geo.Pad(top.Bound(), 20_000), 90, func(p orb.Point) float64 {
		return max(3000-geo.DistanceM(p, top)*slope, 100)
	})
}

func TestTheWorldShowsWithoutTerrain(t *testing.T) {
	sahara, atlantic := colourAt(t, Sources{}, geo.At(22, 4), 3), colourAt(t, Sources{}, geo.At(30, -40), 3)
	if sahara != paint.Land.On(paint.Light) || atlantic != water.On(paint.Light) {
		t.Errorf("the Sahara is %v and the Atlantic %v", sahara, atlantic)
	}
}

func TestAHillIsLitFromTheNorthWest(t *testing.T) {
	hill := Sources{Terrain: cone(0.25)}
	lit, shaded := colourAt(t, hill, geo.Destination(top, 315, 3000), 9), colourAt(t, hill, geo.Destination(top, 135, 3000), 9)
	if int(lit.G) < int(shaded.G)+30 {
		t.Errorf("the north-west is %v and the south-east %v", lit, shaded)
	}
}

// A pixel is 13 m here. Contours should be 7 to 18 pixels apart, but never closer than 5 m in height.
func TestContoursSuitTheGroundAndTheUnits(t *testing.T) {
	t.Cleanup(func() { i18n.SetImperial(false) })
	for _, c := range []struct {
		slope    float64
		imperial bool
		want     string
	}{{0.5, false, "50\u00a0m"}, {0.1, false, "10\u00a0m"}, {0.01, false, "5\u00a0m"}, {0.25, true, "100\u00a0ft"}} {
		i18n.SetImperial(c.imperial)
		tile := painted(t, New(Sources{Terrain: cone(c.slope)}, paint.Light), maptile.At(top, 13))
		if got := i18n.Height(tile.ContoursM); got != c.want {
			t.Errorf("a slope of %v has contours every %s, want %s", c.slope, got, c.want)
		}
	}
}

func TestAContoursLabelIsTheHeightWhereItStands(t *testing.T) {
	labels := painted(t, New(Sources{Terrain: cone(0.25)}, paint.Light), maptile.At(geo.Destination(top, 60, 5000), 14)).Labels
	for _, label := range labels {
		at := geo.At(geo.NorthingLat((0.5-label.At.Y)*360), (label.At.X-0.5)*360)
		if want := heightText(10 * math.Round((3000-geo.DistanceM(at, top)/4)/10)); label.Lines[0].Text != want {
			t.Errorf("%s is written at a height of %s", label.Lines[0].Text, want)
		}
	}
	if len(labels) == 0 {
		t.Error("no contour is labelled")
	}
}

var wood = vectortest.Feature{
	Layer: "landcover", Tags: map[string]string{"class": "wood"}, Shape: vm.Area,
	Parts: [][]int{{-64, -64, 2048, -64, 2048, 4160, -64, 4160}}, // the western half
}

func TestAMapIsEnlargedPastItsLastZoomWithNoTerrain(t *testing.T) {
	id := maptile.At(top, 14)
	sources := Sources{Vector: []vm.Source{vectortest.Map{id: vectortest.Tile(wood)}}}
	west, east := geo.Destination(id.Center(), 270, 2), geo.Destination(id.Center(), 90, 2)
	inside, outside := colourAt(t, sources, west, 19), colourAt(t, sources, east, 19)
	if inside.G < inside.R+20 || outside != paper.On(paint.Light) {
		t.Errorf("two metres inside the wood is %v, and two outside %v", inside, outside)
	}
}

func TestBadTilesAreToldOfOnceAndLeaveTheRestDrawn(t *testing.T) {
	good := maptile.At(top, 14)
	bad, worse := maptile.New(good.X+1, good.Y, 14), maptile.New(good.X+2, good.Y, 14)
	var told []error
	m := New(Sources{
		Terrain: cone(0.1), Failed: func(err error) { told = append(told, err) },
		Vector: []vm.Source{vectortest.Map{good: vectortest.Tile(wood), bad: {0x1a, 0x7f}, worse: {0xff}}},
	}, paint.Dark)
	for _, id := range []maptile.Tile{bad, worse, good} {
		tile := painted(t, m, id.Children()[0])
		if !tile.Image.Opaque() || tile.ContoursM == 0 || slices.Contains(tile.Credits, "© Test") != (id == good) {
			t.Errorf("tile %v has contours every %v m and the credits %q", id, tile.ContoursM, tile.Credits)
		}
	}
	if len(told) != 1 || !errors.Is(told[0], vm.ErrDamaged) || !strings.Contains(told[0].Error(), "tile 14/8648/") {
		t.Errorf("told of %v", told)
	}
}

func TestAPeakOfUnknownHeightIsNotLabelledZero(t *testing.T) {
	id := maptile.At(top, 14)
	peak := vectortest.Feature{Layer: "mountain_peak", Shape: vm.Spot, Parts: [][]int{{900, 900}},
		Tags: map[string]string{"class": "peak", "name": "Roc", "ele": "0"}}
	m := New(Sources{Vector: []vm.Source{vectortest.Map{id: vectortest.Tile(peak)}}}, paint.Light)
	var lines []string
	for _, child := range id.Children() {
		for _, label := range painted(t, m, child).Labels {
			for _, line := range label.Lines {
				lines = append(lines, line.Text)
			}
		}
	}
	if !slices.Equal(lines, []string{"Roc"}) {
		t.Errorf("the labels are %q", lines)
	}
}

func TestTheLandCoverLayerShowsWhatTheModelReads(t *testing.T) {
	trees := terrain.CoverSource{Bound: geo.Pad(top.Bound(), 5000), Reader: terrain.CoverFunc(func(p orb.Point) terrain.Cover {
		if p.Lon() < top.Lon() {
			return terrain.Trees
		}
		return terrain.Built
	})}
	sources := Sources{Terrain: terrain.New().WithCover(trees), Cover: true}
	for bearingDeg, want := range map[float64]terrain.Cover{270: terrain.Trees, 90: terrain.Built} {
		if got := colourAt(t, sources, geo.Destination(top, bearingDeg, 20), 14); got != coverColours[want].On(paint.Light) {
			t.Errorf("%v shows as %v", want, got)
		}
	}
}

func TestMemoryIsBoundedHoweverManyTilesAreRead(t *testing.T) {
	dense := wood
	dense.Parts = [][]int{make([]int, 1<<18)}
	tiles, data := vectortest.Map{}, vectortest.Tile(dense)
	a := newAtlas([]vm.Source{tiles})
	for x := range uint32(40) {
		id := maptile.New(x, 0, 14)
		tiles[id] = data
		if tile, err := a.read(tileKey{id: id}); err != nil || bytesOf(tile) < 1<<20 {
			t.Fatalf("%d bytes, %v", bytesOf(tile), err)
		}
	}
	if kept := a.decoded.Len(); kept > 32 || kept < 16 {
		t.Errorf("%d tiles of a megabyte are kept", kept)
	}
}

func BenchmarkReliefTile(b *testing.B) {
	m := New(Sources{Terrain: terrain.New(terrain.Demo())}, paint.Light)
	for b.Loop() {
		painted(b, m, maptile.At(geo.At(36.58, -84.25), 12))
	}
}

func TestAPartOfATileIsAsInTheWhole(t *testing.T) {
	m, id := New(Sources{Terrain: cone(0.25)}, paint.Paper), maptile.At(top, 13)
	whole, box := painted(t, m, id).Image, image.Rect(70, 30, 256, 101)
	look := m.Survey(Grain{TileZoom: id.Z, SidePx: 256, Scale: 1}, []maptile.Tile{id}, Look{})
	part := m.PaintPart(t.Context(), id, look, box).Image
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if got, want := part.RGBAAt(x, y), whole.RGBAAt(x, y); got != want {
				t.Fatalf("pixel %d, %d is %v, want %v", x, y, got, want)
			}
		}
	}
	if outside := part.RGBAAt(10, 200); outside.A != 0 {
		t.Errorf("a pixel that does not show was painted %v", outside)
	}
}

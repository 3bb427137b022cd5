package landcover

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"
	"github.com/paulmach/orb/planar"
	"pgregory.net/rapid"

	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/model/vectormap"
	"meshplan/model/vectormap/vectortest"
)

func TestSheetsAreNamedByTheirSouthWestCorners(t *testing.T) {
	for p, want := range map[orb.Point][]string{
		geo.At(49.5, 11.5):    {"N48E009"},
		geo.At(-0.5, -58):     {"S03W060"},
		geo.At(0.001, 7):      {"N00E006", "S03E006"},
		geo.At(-16.8, 179.99): {"S18E177", "S18W180"},
	} {
		sheets, _ := Sheets(terrain.Around([]orb.Point{p}, 3000), nil)
		named := func(sheet Sheet, corner string) bool {
			return sheet.Name == "ESA_WorldCover_10m_2021_v200_"+corner+"_Map.tif"
		}
		if !slices.EqualFunc(sheets, want, named) {
			t.Errorf("%s needs %v, want %v", geo.Format(p), sheets, want)
		}
	}
}

func TestATriangleCoversTheCellsWhoseCentresItHolds(t *testing.T) {
	id := maptile.At(geo.At(59.9, 30.3), MapZoom)
	rapid.Check(t, func(t *rapid.T) {
		corners := rapid.SliceOfN(rapid.IntRange(0, 4096), 6, 6).Draw(t, "corners")
		wood := vectortest.Feature{Layer: "land", Tags: map[string]string{"kind": "forest"}, Shape: vectormap.Area, Parts: [][]int{corners}}
		source, _ := FromMap(vectortest.Map{id: vectortest.Tile(wood)}, "", "")
		grid := terrain.NewCoverGrid(terrain.CoverLattice().Window(id.Bound()))
		if err := source.Reader.ReadCover(grid); err != nil {
			t.Fatal(err)
		}
		var ring orb.Ring
		for corner := range slices.Chunk(append(corners, corners[:2]...), 2) {
			ring = append(ring, orb.Point{float64(id.X) + float64(corner[0])/4096, float64(id.Y) + float64(corner[1])/4096})
		}
		for y := grid.Rect.Min.Y; y < grid.Rect.Max.Y; y++ {
			for i, cover := range grid.Row(y) {
				centre := maptile.Fraction(terrain.CoverLattice().Point(float64(grid.Rect.Min.X+i), float64(y)), MapZoom)
				if planar.RingContains(ring, centre) != (cover == terrain.Trees) && planar.DistanceFrom(ring, centre) > 1e-5 {
					t.Fatalf("the cell at %v is %v", centre, cover)
				}
			}
		}
	})
}

func FuzzFile(f *testing.F) {
	sample, err := os.ReadFile("../elevation/testdata/cover-trees.tif")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	at := geo.At(51.5, 0.1)
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Open(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		want := terrain.New().WithCover(file.Source("", "", "")).Cover(at)
		cut, err := file.Cut(terrain.Around([]orb.Point{at}, 100))
		if err != nil || cut == nil {
			return
		}
		part, err := Open(bytes.NewReader(cut), int64(len(cut)))
		if err != nil {
			t.Fatalf("the cut file cannot be read: %v", err)
		}
		if got := terrain.New().WithCover(part.Source("", "", "")).Cover(at); got != want {
			t.Errorf("the cut file says %v, and the whole one %v", got, want)
		}
	})
}

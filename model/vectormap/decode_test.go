package vectormap_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
	vm "meshplan/model/vectormap"
	"meshplan/model/vectormap/vectortest"
)

type tags = map[string]string

var lake = vectortest.Feature{Layer: "water", Shape: vm.Area, Parts: [][]int{{0, 0, 900, 0, 0, 900}}}

func decode(t *testing.T, data []byte) []vm.Feature {
	t.Helper()
	tile, err := vm.Decode(maptile.Tile{}, data)
	if err != nil {
		t.Fatal(err)
	}
	return tile.Features
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write(data)
	w.Close()
	return packed.Bytes()
}

// The words and the rings are the multipolygon of section 4.3.5.6 of the specification.
func TestTheSpecificationsPolygon(t *testing.T) {
	data := lake.Encode(9, 0, 0, 26, 20, 0, 0, 20, 19, 0, 15, 9, 22, 2, 26, 18, 0, 0, 18, 17, 0, 15,
		9, 4, 13, 26, 0, 8, 8, 0, 0, 7, 15)
	want := [][]float32{{0, 0, 10, 0, 10, 10, 0, 10}, {11, 11, 20, 11, 20, 20, 11, 20}, {13, 13, 13, 17, 17, 17, 17, 13}}
	var got [][]float32
	for i, ring := range decode(t, gzipped(data))[0].Parts {
		got = append(got, nil)
		for _, p := range ring {
			got[i] = append(got[i], p.X*4096, p.Y*4096)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheThreeSchemasGiveTheSameClasses(t *testing.T) {
	for _, c := range []struct {
		class   vm.Class
		shape   vm.Shape
		byLayer map[string]tags
	}{
		{vm.Forest, vm.Area, map[string]tags{
			"landuse": {"kind": "wood"}, "landcover": {"class": "wood"}, "land": {"kind": "forest"}}},
		{vm.Scrub, vm.Area, map[string]tags{
			"landuse": {"kind": "scrub"}, "landcover": {"class": "grass", "subclass": "heath"}, "land": {"kind": "heath"}}},
		{vm.Sea, vm.Area, map[string]tags{"water": {"kind": "ocean"}, "ocean": nil}},
		{vm.Track, vm.Line, map[string]tags{
			"roads": {"kind": "path", "kind_detail": "track"}, "transportation": {"class": "track"}, "streets": {"kind": "track"}}},
		{vm.Village, vm.Spot, map[string]tags{
			"places": {"kind": "locality", "kind_detail": "village"}, "place": {"class": "village"}, "place_labels": {"kind": "village"}}},
	} {
		for layer, tags := range c.byLayer {
			f := vectortest.Feature{Layer: layer, Tags: tags, Shape: c.shape, Parts: [][]int{lake.Parts[0][:2*c.shape]}}
			if got := decode(t, vectortest.Tile(f)); len(got) != 1 || got[0].Class != c.class {
				t.Errorf("%v in %s gives %v, want class %d", tags, layer, got, c.class)
			}
		}
	}
}

func TestAMadeUpHeightIsUnknown(t *testing.T) {
	for _, c := range []struct {
		tags  tags
		wantM float32
	}{
		{tags{"render_height": "5"}, 0}, {tags{"render_height": "3.66"}, 0}, {tags{"render_height": "22"}, 22},
		{tags{"kind": "building", "height": "5"}, 5}, {tags{"height": "NaN"}, 0},
	} {
		house := vectortest.Feature{Layer: "building", Tags: c.tags, Shape: vm.Area, Parts: lake.Parts}
		if got := decode(t, vectortest.Tile(house))[0].HeightM; got != c.wantM {
			t.Errorf("%v is %v m high, want %v", c.tags, got, c.wantM)
		}
	}
}

func TestAPlaceBelongsToOneTileAndSpeaksTheReadersLanguage(t *testing.T) {
	got := decode(t, vectortest.Tile(vectortest.Feature{
		Layer: "place", Tags: tags{"class": "town", "name:latin": "Canillo", "name:ru": "Канильо"},
		Shape: vm.Spot, Parts: [][]int{{-1, 5}, {0, 5}, {4096, 5}},
	}))
	if len(got) != 1 || got[0].Names.In(i18n.English) != "Canillo" || got[0].Names.In(i18n.Russian) != "Канильо" {
		t.Errorf("got %v", got)
	}
}

func TestABadTileIsRefusedWithItsCause(t *testing.T) {
	good, foreign := vectortest.Tile(lake), lake
	foreign.Layer = "parcels"
	crowd := append([]uint64{1 | 3<<20<<3}, make([]uint64, 6<<20)...)
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"cut short":         {good[:len(good)-2], vm.ErrDamaged},
		"a broken gzip":     {gzipped(good)[:20], vm.ErrDamaged},
		"a picture":         {[]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"), vm.ErrDamaged},
		"a false count":     {lake.Encode(1|1<<28<<3, 0, 0), vm.ErrDamaged},
		"a gzip bomb":       {gzipped(make([]byte, vm.MaxBytes+1)), vm.ErrTooLarge},
		"too many points":   {lake.Encode(crowd...), vm.ErrTooLarge},
		"an unknown schema": {vectortest.Tile(foreign), vm.ErrSchema},
	} {
		if _, err := vm.Read(vectortest.Map{{}: c.data}, maptile.Tile{}); !errors.Is(err, c.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	peak := vectortest.Feature{Layer: "pois", Tags: tags{"kind": "peak", "ele": "9"}, Shape: vm.Spot, Parts: [][]int{{7, 7}}}
	f.Add(vectortest.Tile(lake, peak))
	f.Add(gzipped(vectortest.Tile(lake)))
	f.Fuzz(func(t *testing.T, data []byte) {
		tile, err := vm.Decode(maptile.Tile{}, data)
		for i := 0; err == nil && i < len(tile.Features); i++ {
			if f := tile.Features[i]; len(f.Parts[0]) < int(f.Shape) || f.Class == 0 || f.Min.X > f.Max.X {
				t.Errorf("%+v is not whole", f)
			}
		}
	})
}

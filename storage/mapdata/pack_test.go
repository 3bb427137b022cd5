package mapdata

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/model/vectormap"
	"meshplan/storage/refdata"
	"meshplan/storage/tiles/tiletest"
)

func TestPackedMapsAndCoverAreTheSameWithAnEmptyFolder(t *testing.T) {
	home := folderWith(t, refdata.Path(t, "landcover/andorra-from-osm.tif"), refdata.Path(t, "maps/monaco-protomaps.pmtiles"),
		refdata.Path(t, "maps/andorra-shortbread.pmtiles"), refdata.Path(t, "maps/andorra-openmaptiles.mbtiles"))
	ordino := geo.At(42.556, 1.533)
	region := terrain.Around([]orb.Point{ordino}, 3000)
	packed := must(home.Pack(t.Context(), nil, region, nil))
	if len(packed.Blobs) != 3 || packed.Shares != (Shares{Map: 1, Cover: 1}) {
		t.Fatalf("%d blobs, with %v", len(packed.Blobs), packed.Shares)
	}
	for name, f := range map[string]*Folder{"at home": home, "in the field": newFolder(t)} {
		if again := must(f.Pack(t.Context(), packed.Blobs, region, nil)); again.Bytes != packed.Bytes {
			t.Errorf("packing again %s turns %v bytes into %v", name, packed.Bytes, again.Bytes)
		}
	}

	field := newFolder(t)
	before, after := must(home.Ground(nil)), must(field.Ground(packed.Blobs))
	eachAndorranCell(func(p orb.Point) {
		if geo.Contains(geo.Pad(region[0], 400), p) && before.Cover(p) != after.Cover(p) {
			t.Fatalf("%s was %v, and is %v", geo.Format(p), before.Cover(p), after.Cover(p))
		}
	})
	if diff := cmp.Diff(before.Credits(region[0]), after.Credits(region[0])); diff != "" {
		t.Error(diff)
	}
	stored := must(home.Maps(nil))
	for i, m := range must(field.Maps(packed.Blobs)) {
		for zoom := range maptile.Zoom(15) {
			got, want := must(vectormap.Read(m, maptile.At(ordino, zoom))), must(vectormap.Read(stored[i], maptile.At(ordino, zoom)))
			if (got == nil) != (want == nil) || got != nil && !slices.EqualFunc(got.Features, want.Features, sameFeature) {
				t.Errorf("%s differs at zoom %d", m.About().Name, zoom)
			}
		}
	}
}

func sameFeature(a, b vectormap.Feature) bool {
	return a.Class == b.Class && a.Names == b.Names && slices.EqualFunc(a.Parts, b.Parts, slices.Equal)
}

func TestNothingToPack(t *testing.T) {
	_, err := newFolder(t).Pack(t.Context(), nil, terrain.Around([]orb.Point{town}, 1000), nil)
	tiletest.WantError(t, err, "no terrain to pack")
}

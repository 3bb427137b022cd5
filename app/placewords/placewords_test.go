package placewords_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb/maptile"

	"meshplan/app/placewords"
	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/places"
	"meshplan/model/vectormap"
	"meshplan/storage/basemap"
	"meshplan/storage/refdata"
)

func TestWhereabouts(t *testing.T) {
	ordino := places.Place{Names: vectormap.Names{Local: "Ordino", Russian: "Ордино"}, Class: vectormap.Town}
	w := places.Whereabouts{
		Landmark: model.Some(ordino), DistanceM: 1234, BearingDeg: 350,
		Road: model.Some(places.Way{Class: vectormap.Track, DistanceM: 83}),
	}
	defer i18n.SetLanguage(i18n.English)
	for language, want := range map[i18n.Language]string{
		i18n.English: "1.2 km north of Ordino, 80 m from a track",
		i18n.Russian: "в 1,2 км к северу от н. п. Ордино, в 80 м от грунтовой дороги",
	} {
		i18n.SetLanguage(language)
		if got := strings.ReplaceAll(placewords.Whereabouts(w), "\u00a0", " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func finderWith(tb testing.TB, file string) *places.Finder {
	tb.Helper()
	ws := &workspace.Workspace{Dir: tb.TempDir()}
	if _, err := (basemap.Library{DataDir: ws.Dir}).AddFile(tb.Context(), refdata.Path(tb, "maps/"+file), "", nil); err != nil {
		tb.Fatal(err)
	}
	return ws.Places(model.NewScene())
}

// The answers were taken from the maps' source data by other programs.
func TestRealMapsAnswerForTheirPlaces(t *testing.T) {
	for _, m := range []struct {
		file, area, kinds string
		russian           bool
		rows              int
	}{
		{"andorra-protomaps-style.pmtiles", "andorra", "town village peak mast", true, 13},
		{"andorra-openmaptiles.mbtiles", "andorra", "town village peak", false, 11},
		{"andorra-shortbread.pmtiles", "andorra", "town village", false, 8},
		{"north-bayreuth-openmaptiles.mbtiles", "north-bayreuth", "village", false, 2},
	} {
		finder, checked := finderWith(t, m.file), 0
		for _, row := range refdata.Table(t, "maps/answers.csv") {
			if row["area"] != m.area || row["question"] != "place" || !strings.Contains(m.kinds, row["answer"]) {
				continue
			}
			checked++
			if row["answer"] == "mast" {
				checkMast(t, finder.Maps()[0], row)
				continue
			}
			checkPlace(t, finder, strings.ToUpper(row["name"]), row)
			if m.russian && row["name_ru"] != "" {
				checkPlace(t, finder, row["name_ru"], row)
			}
		}
		if checked != m.rows {
			t.Errorf("%s: %d rows checked, want %d", m.file, checked, m.rows)
		}
	}
}

func checkPlace(t *testing.T, finder *places.Finder, name string, row refdata.Row) {
	t.Helper()
	want, file := geo.At(row.Number("lat"), row.Number("lon")), finder.Maps()[0].About().Name
	got, err := placewords.Parse(t.Context(), finder, name, model.Some(want))
	kind := strings.Replace(placewords.KindKey(got.Place.Value), "city", "town", 1) // Shortbread has capitals as a kind
	if err != nil || geo.DistanceM(got.At, want) > 30 || kind != row["answer"] {
		t.Errorf("%s: %s is a %s at %s (%v), want a %s at %s", file, name, kind, geo.Format(got.At), err, row["answer"], geo.Format(want))
	}
	if kind == "peak" && math.Abs(got.Place.Value.HeightM-row.Number("height_m")) > 1 {
		t.Errorf("%s: %s is %g m high, want %s", file, name, got.Place.Value.HeightM, row["height_m"])
	}
}

// Masts have no names to search for, but are on the map.
func checkMast(t *testing.T, source vectormap.Source, row refdata.Row) {
	t.Helper()
	want := geo.At(row.Number("lat"), row.Number("lon"))
	tile, err := vectormap.Read(source, maptile.At(want, 14))
	if err != nil {
		t.Fatal(err)
	}
	there := func(f vectormap.Feature) bool { return geo.DistanceM(tile.Place(f.Min), want) < 5 }
	if !slices.ContainsFunc(tile.Of(vectormap.Tower), there) {
		t.Errorf("no mast at %s", geo.Format(want))
	}
}

func BenchmarkFirstSearchOfAMap(b *testing.B) {
	maps := finderWith(b, "andorra-protomaps-style.pmtiles").Maps()
	for b.Loop() {
		if _, err := places.NewFinder(maps...).Search(b.Context(), places.Query{Text: "llorts", Most: 8}); err != nil {
			b.Fatal(err)
		}
	}
}

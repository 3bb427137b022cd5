package places_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"
	"pgregory.net/rapid"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/places"
	"meshplan/model/vectormap"
	"meshplan/model/vectormap/vectortest"
)

func search(tb testing.TB, f *places.Finder, text string, focus ...orb.Point) []places.Match {
	tb.Helper()
	q := places.Query{Text: text, Most: 8}
	for _, at := range focus {
		q.Focus = model.Some(at)
	}
	found, err := f.Search(context.Background(), q)
	if err != nil {
		tb.Fatal(err)
	}
	return found
}

func TestTownsAreFoundHoweverTheyAreTyped(t *testing.T) {
	for want, texts := range map[orb.Point][]string{
		geo.At(49.95, 11.58):  {"Bayreuth", " BAYREUTH ", "bayreu", "Байройт", "bayreuth, bavaria", "Bayreuth Germany"},
		geo.At(59.94, 30.31):  {"Saint Petersburg", "St. Petersburg", "санкт петербург", "Петербург"},
		geo.At(52.97, 36.08):  {"Орёл", "орел", "Орел, Россия"},
		geo.At(48.14, 11.58):  {"Munich", "München", "munchen", "Мюнхен"},
		geo.At(51.76, 19.46):  {"Łódź", "lodz"},
		geo.At(54.32, 48.39):  {"Ulyanovsk", "Ul'yanovsk"},
		geo.At(48.85, 2.35):   {"Paris", "Париж"},
		geo.At(33.66, -95.56): {"Paris, Texas", "paris tx", "Paris, TX, USA"},
		geo.At(53.96, -1.08):  {"York"},
		geo.At(47.90, 1.90):   {"Orleans"},
		geo.At(-1.28, 36.82):  {"nai"},
	} {
		for _, text := range texts {
			found := search(t, places.NewFinder(), text)
			if len(found) == 0 || geo.DistanceM(found[0].At, want) > 5000 {
				t.Errorf("%q finds %v, want %s first", text, found, geo.Format(want))
			}
		}
	}
}

func TestNamesakesNearTheFocusComeFirst(t *testing.T) {
	f := places.NewFinder()
	illinois := geo.At(39.8, -89.6)
	if meant := places.Meant(search(t, f, "Springfield")); len(meant) < 2 {
		t.Errorf("Springfield alone means %v, want a doubt", meant)
	}
	meant := places.Meant(search(t, f, "Springfield", illinois))
	if len(meant) != 1 || meant[0].Region.English != "Illinois" {
		t.Errorf("Springfield in Illinois means %v", meant)
	}
	if meant := places.Meant(search(t, f, "Springfi", illinois)); meant != nil {
		t.Errorf("half a name means %v", meant)
	}
}

func TestAFewLettersFindOnlyNamesThatAreShown(t *testing.T) {
	for _, m := range search(t, places.NewFinder(), "ar") { // Algiers is Argel in Spanish
		if !strings.Contains(strings.ToLower(m.Names.Local+m.Names.English), "ar") {
			t.Errorf("ar finds %v", m.Names)
		}
	}
}

// This also fails when Fold has changed and the gazetteer has not been converted again.
func TestEveryTownIsFoundByItsOwnNames(t *testing.T) {
	towns := places.Towns(orb.Bound{Min: geo.At(-90, -180), Max: geo.At(90, 180)}, math.MaxInt)
	rapid.Check(t, func(rt *rapid.T) {
		town := towns[rapid.IntRange(0, len(towns)-1).Draw(rt, "row")]
		for _, name := range []string{town.Names.Local, town.Names.English, town.Names.Russian} {
			if name == "" || strings.Contains(name, ",") {
				continue
			}
			found := search(t, places.NewFinder(), strings.ToLower(name), town.At)
			if !slices.ContainsFunc(found, places.Match.Exact) {
				rt.Fatalf("%q finds %v", name, found)
			}
		}
	})
}

func TestAnyTextCanBeSearched(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		if found := search(t, places.NewFinder(), rapid.String().Draw(rt, "text")); len(found) > 8 {
			rt.Fatalf("%d places", len(found))
		}
	})
}

// planet has a village in every tile, and counts those that are read.
type planet struct{ reads *int }

func (planet) About() vectormap.About { return vectormap.About{LastZoom: 15} }

func (p planet) Read(maptile.Tile) ([]byte, error) {
	*p.reads++
	return vectortest.Tile(spot("village", "Everywhere", 2048, 2048)), nil
}

func spot(class, name string, x, y int) vectortest.Feature {
	tags := map[string]string{"class": class, "name": name}
	return vectortest.Feature{Layer: "place", Tags: tags, Shape: vectormap.Spot, Parts: [][]int{{x, y}}}
}

func TestALargeMapIsReadOnlyAroundTheFocusAndOnce(t *testing.T) {
	reads, focus := 0, geo.At(50, 11)
	f := places.NewFinder(planet{&reads})
	search(t, f, "every", focus)
	first := reads
	found := search(t, f, "everywhere", focus)
	if first > 2000 || reads != first || geo.DistanceM(found[0].At, focus) > 15_000 {
		t.Errorf("%d tiles were read, then %d more, to find %v", first, reads-first, found[0])
	}
}

func TestLocateMeasuresFromTheVillageAndTheTrack(t *testing.T) {
	// At the equator a tile of zoom 14 is 2,443 m wide, so 4,096 steps are 0.596 m each. No town is near this one.
	id := maptile.New(1500, 8191, 14)
	line := func(tags map[string]string, x int) vectortest.Feature {
		return vectortest.Feature{Layer: "transportation", Tags: tags, Shape: vectormap.Line, Parts: [][]int{{x, 0, x, 4096}}}
	}
	f := places.NewFinder(vectortest.Map{id: vectortest.Tile(
		spot("village", "Atoll", 2048, 4060), line(map[string]string{"class": "track"}, 2182),
		line(map[string]string{"class": "primary", "brunnel": "tunnel"}, 2050),
	)})
	if found := search(t, f, "a toll", id.Center()); len(found) == 0 || found[0].Names.Local != "Atoll" {
		t.Errorf("a name typed in two words finds %v", found)
	}
	w := f.Locate(id.Center())
	if w.Landmark.Value.Names.Local != "Atoll" || math.Abs(w.DistanceM-1200) > 3 || math.Cos(w.BearingDeg*math.Pi/180) < 0.999 {
		t.Errorf("got %+v, want 1,200 m north of Atoll", w)
	}
	if w.Road.Value.Class != vectormap.Track || math.Abs(w.Road.Value.DistanceM-80) > 1 {
		t.Errorf("got %+v, want a track 80 m away", w.Road)
	}
}

func TestStartTakesTheRegionOfTheTownNotOfItsNeighbour(t *testing.T) {
	for name, want := range map[string]lora.Region{"Ivangorod": lora.RU, "Jellico": lora.US} {
		town := search(t, places.NewFinder(), name)[0].Place
		scene := places.Start(model.NewScene(), town.At, model.Some(town))
		if scene.Region != want || !scene.RegionChosen || scene.Name != name || scene.Centre.Value != town.At {
			t.Errorf("%s starts as %q in %v", name, scene.Name, scene.Region)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, text := range []string{"s", "bayreuth", "nowhere at all to be found"} {
		b.Run(text, func(b *testing.B) {
			f := places.NewFinder(planet{new(int)})
			search(b, f, text, geo.At(50, 11))
			for b.Loop() {
				search(b, f, text, geo.At(50, 11))
			}
		})
	}
}

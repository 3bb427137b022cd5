package mapdata

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/model/vectormap/vectortest"
	"meshplan/storage/fetch"
	"meshplan/storage/fetch/fetchtest"
	"meshplan/storage/refdata"
	"meshplan/storage/tiles"
	"meshplan/storage/tiles/tiletest"
)

var town = geo.At(0.336, 6.72) // of São Tomé

// planet is 32 × 32 tiles around the town, all of one kind of land, and all the tiles above them.
// Each has its own padding, which makes the whole 8 MB.
func planet(kind string) map[maptile.Tile][]byte {
	finest, middle := maptile.Set{}, maptile.At(town, 14)
	for i := range uint32(32 * 32) {
		finest[maptile.New(middle.X-16+i%32, middle.Y-16+i/32, 14)] = true
	}
	all := map[maptile.Tile][]byte{}
	for tile := range tiles.WithAncestors(finest) {
		land := area(kind, wholeTile)
		land.Tags["note"] = tiles.Name(tile) + string(make([]byte, 6000))
		all[tile] = vectortest.Tile(land)
	}
	return all
}

type servers struct {
	terrain     *tiletest.Server
	maps, cover *fetchtest.Server
	request     Request
}

func serve(t *testing.T, kinds ...Kind) servers {
	ground := tiletest.Plain(129, 0, 0)
	s := servers{maps: fetchtest.Serve(t), cover: fetchtest.Serve(t)}
	s.terrain = tiletest.Serve(t, func(w http.ResponseWriter, _ *http.Request, _ maptile.Tile) { tiletest.Reply(w, http.StatusOK, ground) })
	s.request = Request{
		Region: terrain.Around([]orb.Point{town}, 15_000), Kinds: kinds,
		From:     Addresses{Terrain: s.terrain.Address, Maps: []string{s.maps.Put("planet.pmtiles", tiletest.PMTiles(planet("wood")))}, Cover: s.cover.URL},
		Patience: fetch.Patience{Tries: 3, FirstRetry: time.Millisecond, Timeout: time.Minute},
	}
	return s
}

func (s servers) download(t *testing.T, f *Folder) Plan {
	return must(f.Plan(t.Context(), s.request)).Run(t.Context(), nil)
}

func wantMapOf(t *testing.T, f *Folder, region terrain.Region, kind string) {
	t.Helper()
	maps, source := must(f.Maps(nil)), planet(kind)
	if len(maps) != 1 {
		t.Fatalf("%d maps", len(maps))
	}
	for tile := range tiles.WithAncestors(must(mapTiles(region, 14))) {
		if got := must(maps[0].Read(tile)); !bytes.Equal(got, source[tile]) {
			t.Fatalf("tile %s is not the server's", tiles.Name(tile))
		}
	}
}

func TestAnAreaArrivesInOneStepAtTheSizeThatWasSaid(t *testing.T) {
	s, f := serve(t, Kinds()...), newFolder(t)
	whole := refdata.Path(t, "landcover/"+saoTome)
	s.cover.Put(saoTome, must(os.ReadFile(whole)))
	plan := must(f.Plan(t.Context(), s.request))
	if s.terrain.Requests.Load() != 0 || len(must(os.ReadDir(f.library.DataDir))) != 0 {
		t.Error("planning fetched or stored something")
	}
	done := plan.Run(t.Context(), nil)
	if done.Err() != nil || f.Shares(nil, s.request.Region) != (Shares{1, 1, 1}) {
		t.Fatalf("%v, leaving %v", done.Err(), f.Shares(nil, s.request.Region))
	}
	for kind, mostBytes := range map[Kind]int64{Map: 2_000_000, Cover: 500_000} {
		if part := done.Parts[kind]; part.GotBytes != part.Bytes || part.Bytes > mostBytes {
			t.Errorf("%v: %d bytes arrived of %d", kind, part.GotBytes, part.Bytes)
		}
	}
	wantMapOf(t, f, s.request.Region, "wood")

	asked := s.maps.Requests.Load() + s.cover.Requests.Load()
	if again := must(f.Plan(t.Context(), s.request)); again.Wanted() || s.maps.Requests.Load()+s.cover.Requests.Load() != asked {
		t.Errorf("a second time: %s", again.Lines(Part.Offer))
	}

	// A second area adds to the blocks of the first.
	south := geo.At(0.1, 6.55)
	s.request.Region, s.request.Kinds = terrain.Around([]orb.Point{south}, 5000), []Kind{Cover}
	must(0, s.download(t, f).Err())
	ours, theirs := must(f.Terrain.Map(nil)), must(folderWith(t, whole).Ground(nil))
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 2000 {
		p := geo.Destination([]orb.Point{town, south}[i%2], 360*random.Float64(), 4900*random.Float64())
		if ours.Cover(p) != theirs.Cover(p) {
			t.Fatalf("%s is %v, and in the whole file %v", geo.Format(p), ours.Cover(p), theirs.Cover(p))
		}
	}
}

func TestOneBadServerDoesNotLoseTheOthers(t *testing.T) {
	for cause, hook := range map[string]fetchtest.Hook{
		"ignores HTTP ranges": fetchtest.IgnoreRanges,
		"took too long":       fetchtest.StallFrom(1),
		"web page (HTML)": func(w http.ResponseWriter, _ *http.Request, _ int64) bool {
			tiletest.Reply(w, http.StatusOK, []byte("<!DOCTYPE html><title>Hotel Wi-Fi</title>"))
			return true
		},
	} {
		s, f := serve(t, Kinds()...), newFolder(t)
		s.maps.Before(hook)
		request := s.request
		if cause == "took too long" {
			request.Patience.Timeout = 100 * time.Millisecond
		}
		plan := must(f.Plan(t.Context(), request))
		plan.Parts[Terrain] = must(f.Plan(t.Context(), Request{Region: request.Region, Kinds: []Kind{Terrain}, From: request.From})).Parts[0]
		done := plan.Run(t.Context(), nil)
		tiletest.WantError(t, done.Parts[Map].Err, cause)
		if shares := f.Shares(nil, s.request.Region); shares != (Shares{Terrain: 1}) || done.Parts[Cover].Err == nil {
			t.Errorf("%s: the folder has %v; %v", cause, shares, done.Err())
		}
	}
}

func TestAFileThatChangesHalfwayIsFetchedAfresh(t *testing.T) {
	for _, heedsIfMatch := range []bool{true, false} {
		s, f := serve(t, Map), newFolder(t)
		plan, newer := must(f.Plan(t.Context(), s.request)), tiletest.PMTiles(planet("sand"))
		halfway := s.maps.Requests.Load() + 5
		s.maps.Before(func(_ http.ResponseWriter, r *http.Request, number int64) bool {
			if number == halfway {
				s.maps.Put("planet.pmtiles", newer)
			}
			if !heedsIfMatch {
				r.Header.Del("If-Match")
			}
			return false
		})
		must(0, plan.Run(t.Context(), nil).Err())
		wantMapOf(t, f, s.request.Region, "sand")
	}
}

func TestAStalledDownloadIsCancelledAndResumed(t *testing.T) {
	s, f := serve(t, Map), newFolder(t)
	plan := must(f.Plan(t.Context(), s.request))
	s.maps.Before(fetchtest.StallFrom(s.maps.Requests.Load() + 2))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	first := plan.Run(ctx, func(float64) { cancel() }).Parts[0]
	if !errors.Is(first.Err, context.Canceled) || first.GotBytes == 0 || len(must(f.Maps(nil))) != 0 {
		t.Fatalf("%+v", first)
	}
	s.maps.Before(nil)
	if rest := s.download(t, f).Parts[0]; rest.Err != nil || rest.GotBytes != first.Bytes-first.GotBytes {
		t.Errorf("%d of %d bytes, then %d more: %v", first.GotBytes, first.Bytes, rest.GotBytes, rest.Err)
	}
	wantMapOf(t, f, s.request.Region, "wood")
	if left := must(os.ReadDir(f.unfinished())); len(left) > 0 {
		t.Errorf("unfinished: %v", left)
	}
}

func TestADamagedTileOnTheServerIsNamedAndLeftOut(t *testing.T) {
	s, f, torn := serve(t, Map), newFolder(t), planet("wood")
	bad := maptile.At(town, 14)
	torn[bad] = torn[bad][:50]
	s.maps.Put("planet.pmtiles", tiletest.PMTiles(torn))
	tiletest.WantError(t, s.download(t, f).Err(), "tile "+tiles.Name(bad))
	if m := must(f.Maps(nil))[0]; m.Has(bad) || !m.Has(maptile.New(bad.X+1, bad.Y, 14)) {
		t.Error("the map should lack that tile alone")
	}
}

func TestTheDailyBuildStandsInOnlyForTheBuiltInAddress(t *testing.T) {
	if own := MapAddresses("http://127.0.0.1/own.pmtiles"); len(own) != 1 || len(MapAddresses("")) != 2 {
		t.Errorf("the user's address became %q", own)
	}
	s, f := serve(t, Map), newFolder(t)
	s.maps.Put("20260102.pmtiles", tiletest.PMTiles(planet("sand")))
	build := func(key, version string) string {
		return fmt.Sprintf(`{"key":"%s.pmtiles","version":%q}`, key, version)
	}
	list := "[" + build("20260102", "4.15.0") + "," + build("20260101", "4.14.0") + "," + build("20260103", "5.0.0") + "]"
	s.request.From.Maps = []string{s.maps.URL + "/gone.pmtiles", s.maps.Put("builds.json", []byte(list))}
	must(0, s.download(t, f).Err())
	wantMapOf(t, f, s.request.Region, "sand")
}

func TestARealMapIsCutAndPassesForOneThatWasAdded(t *testing.T) {
	s, f, path := serve(t, Map), newFolder(t), refdata.Path(t, "maps/perth-protomaps.pmtiles")
	s.maps.Put("planet.pmtiles", must(os.ReadFile(path)))
	whole := must(folderWith(t, path).Ground(nil))
	middle := whole.CoverSources(orb.Bound{Min: geo.At(-90, 0), Max: geo.At(0, 180)})[0].Bound.Center()
	s.request.Region = terrain.Around([]orb.Point{middle}, 2000)
	must(0, s.download(t, f).Err())
	cut := must(folderWith(t, f.library.List()[1].Path).Ground(nil))
	for bearing := 0.0; bearing < 360; bearing += 3 {
		if p := geo.Destination(middle, bearing, 1900); cut.Cover(p) != whole.Cover(p) {
			t.Fatalf("%s is %v, and in the whole map %v", geo.Format(p), cut.Cover(p), whole.Cover(p))
		}
	}
}

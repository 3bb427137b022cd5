package elevation

import (
	"context"
	"errors"
	"math"
	"net/http"
	"testing"
	"time"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/storage/fetch"
	"meshplan/storage/tiles"
	"meshplan/storage/tiles/tiletest"
)

func serverAt(mock *tiletest.Server) *tiles.Server {
	server := must(NewServer(mock.Address))
	server.FirstRetry = time.Millisecond
	return server
}

func planFor(s *Store, points ...orb.Point) Plan {
	return must(s.Plan(SceneRegion(sceneAt(points...), DefaultMarginM), DefaultZoom))
}

func TestDownloadAcrossTheAntimeridianIsAFewTiles(t *testing.T) {
	s, mock := newStore(t), tiletest.ServeGround(t, rolling)
	a, b, unplaced := geo.At(-16.8, 179.9), geo.At(-16.8, -179.9), geo.At(0.0032768, 0.0032768)
	plan := planFor(s, a, b, unplaced)
	if plan.Tiles > 12 || len(plan.Missing) != plan.Tiles || mock.Requests.Load() != 0 {
		t.Fatalf("plan %+v", plan)
	}
	if got := must(s.Download(t.Context(), serverAt(mock), plan, nil)); got.Tiles != plan.Tiles || mock.Busiest.Load() > fetch.Connections {
		t.Errorf("%+v, with %d requests at once", got, mock.Busiest.Load())
	}
	m := must(s.Map(nil))
	var p terrain.Profile
	m.Sample(&p, a, b)
	for i, got := range p.HeightsM {
		if want := rolling(geo.Between(a, b, float64(i)/float64(len(p.HeightsM)-1))); !(math.Abs(got-want) < 0.1) {
			t.Fatalf("sample %d is %v, want %v", i, got, want)
		}
	}
	if share := m.KnownShare(SceneRegion(sceneAt(a, b), DefaultMarginM)); share != 1 || len(planFor(s, a, b).Missing) != 0 {
		t.Errorf("only %v of the region is known", share)
	}
}

func TestCancelledDownloadResumes(t *testing.T) {
	s, at := newStore(t), []orb.Point{geo.At(49.4, 11.3), geo.At(49.6, 11.6)}
	plan := planFor(s, at...)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	first, err := s.Download(ctx, serverAt(tiletest.ServeGround(t, rolling)), plan, func(float64) { cancel() })
	if !errors.Is(err, context.Canceled) || first.Tiles == 0 || first.Tiles == plan.Tiles {
		t.Fatalf("%+v of %d, %v", first, plan.Tiles, err)
	}
	mock := tiletest.ServeGround(t, rolling)
	must(s.Download(t.Context(), serverAt(mock), planFor(s, at...), nil))
	if got := int(mock.Requests.Load()); got != plan.Tiles-first.Tiles {
		t.Errorf("%d requests after %d of %d tiles", got, first.Tiles, plan.Tiles)
	}
}

func TestBadAnswersStoreNothing(t *testing.T) {
	ground := tiletest.Plain(129, 0, 0)
	for cause, answer := range map[string]struct {
		status int
		body   []byte
	}{
		"HTTP 403":         {403, ground},
		"web page (HTML)":  {200, []byte("<!DOCTYPE html><title>Hotel Wi-Fi</title>")},
		"damaged":          {200, ground[:len(ground)/2]},
		"picture of a map": {200, tiletest.Plain(242, 239, 233)},
		"empty":            {200, nil},
		"HTTP 404":         {404, ground},
		"HTTP 500":         {500, ground},
	} {
		s := newStore(t)
		mock := tiletest.Serve(t, func(w http.ResponseWriter, _ *http.Request, _ maptile.Tile) {
			tiletest.Reply(w, answer.status, answer.body)
		})
		_, err := s.Download(t.Context(), serverAt(mock), planFor(s, geo.At(49.5, 11.5)), nil)
		tiletest.WantError(t, err, cause)
		if len(filesIn(s)) != 1 {
			t.Errorf("%s left %q", cause, filesIn(s))
		}
	}
}

func TestPlansThatAreRefused(t *testing.T) {
	s, apart := newStore(t), sceneAt(geo.At(60, 30), geo.At(60.1, 30.2), geo.At(-33, 151))
	_, err := s.Plan(SceneRegion(apart, DefaultMarginM), DefaultZoom)
	tiletest.WantError(t, err, "only the links")
	if plan := must(s.Plan(LinksRegion(apart), DefaultZoom)); plan.Tiles > 16 {
		t.Errorf("the links need %d tiles", plan.Tiles)
	}
	_, err = s.Plan(SceneRegion(sceneAt(), DefaultMarginM), DefaultZoom)
	tiletest.WantError(t, err, "no node has a position")
	_, err = NewServer("https://tile.openstreetmap.org/{z}/{x}/{y}.png") // only parsed
	tiletest.WantError(t, err, "forbid")
}

func TestViewerLoadsWhatIsOnScreen(t *testing.T) {
	s, mock, at := newStore(t), tiletest.ServeGround(t, rolling), geo.At(49.5, 11.5)
	viewer := s.Viewer(serverAt(mock))
	if !must(viewer.Load(t.Context(), []maptile.Tile{maptile.At(at, 9)})) || must(s.Map(nil)).Tile(maptile.At(at, 9), 256, 2) == nil {
		t.Error("a distant view is not drawn")
	}
	wantHeight(t, must(s.Map(nil)), at, math.NaN(), 0)

	closeUp := maptile.At(at, 14).Children()
	must(viewer.Load(t.Context(), closeUp))
	wantHeight(t, must(s.Map(nil)), at, rolling(at), 0.1)
	if must(viewer.Load(t.Context(), append(closeUp, maptile.At(at, 9)))) || mock.Requests.Load() != 2 {
		t.Errorf("%d requests for two tiles", mock.Requests.Load())
	}
}

func TestViewerLeavesARefusingServerAlone(t *testing.T) {
	mock := tiletest.Serve(t, func(w http.ResponseWriter, _ *http.Request, _ maptile.Tile) { w.WriteHeader(http.StatusForbidden) })
	viewer := newStore(t).Viewer(serverAt(mock))
	for x := range uint32(3) {
		_, err := viewer.Load(t.Context(), []maptile.Tile{maptile.New(x, 0, 5)})
		tiletest.WantError(t, err, "403")
	}
	if mock.Requests.Load() != 1 {
		t.Errorf("%d requests", mock.Requests.Load())
	}
}

func TestRegionTakesSwitchedOffNodesOnlyNearby(t *testing.T) {
	near, far := geo.At(60.3, 30), geo.At(55.7, 37.6)
	scene := sceneAt(geo.At(60, 30), near, far)
	scene.Nodes[1].Enabled, scene.Nodes[2].Enabled = false, false
	if box := SceneRegion(scene, 100)[0]; !box.Contains(near) || box.Contains(far) {
		t.Errorf("region %v", box)
	}
}

func TestOneBadTileIsNamedAndTheRestArrive(t *testing.T) {
	for cause, answer := range map[string]func(http.ResponseWriter){
		"sent damaged heights": func(w http.ResponseWriter) { tiletest.Reply(w, http.StatusOK, tiletest.Plain(242, 239, 233)) },
		"HTTP 500":             func(w http.ResponseWriter) { w.WriteHeader(http.StatusInternalServerError) },
	} {
		s, at := newStore(t), []orb.Point{geo.At(49.4, 11.3), geo.At(49.6, 11.6)}
		plan, ground := planFor(s, at...), tiletest.Plain(129, 0, 0)
		bad := plan.Missing[2]
		mock := tiletest.Serve(t, func(w http.ResponseWriter, _ *http.Request, tile maptile.Tile) {
			if tile == bad {
				answer(w)
			} else {
				tiletest.Reply(w, http.StatusOK, ground)
			}
		})
		got, err := s.Download(t.Context(), serverAt(mock), plan, nil)
		tiletest.WantError(t, err, cause)
		tiletest.WantError(t, err, tiles.Name(bad))
		if left := planFor(s, at...).Missing; got.Tiles != plan.Tiles-1 || len(left) != 1 {
			t.Errorf("%d of %d tiles arrived, leaving %v", got.Tiles, plan.Tiles, left)
		}
	}
}

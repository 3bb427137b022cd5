package importer

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"meshplan/model"
	"meshplan/storage/importer/format"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestSaintPetersburgWithItsZones(t *testing.T) {
	for zones, doubtful := range map[string]bool{
		`{"zones":[{"lat_min":60,"lat_max":60.1,"lon_min":30,"lon_max":31}]}`: true, "<html>": false,
	} {
		address := serve(t, func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.WriteString(w, map[string]string{"/api/nodes": string(sample(t, "etohost_nodes.json").data), "/api/jammer-zones": zones}[r.URL.Path])
		})
		sources, err := Loader{}.LoadSaintPetersburg(t.Context(), address+"/api/nodes")
		if err != nil {
			t.Fatal(err)
		}
		scene := fresh(t, sources...)
		expect(t, find(t, scene, "Подмена GPS"), "position=59.97, 30.25", "preset=MEDIUM_FAST", "enabled=false")
		if n := scene.Nodes[0]; n.Doubtful() != doubtful || n.Source.Name != "EtoHost" {
			t.Errorf("with %s: %+v", zones, n.Source)
		}
	}
}

func TestServersThatDoNotDeliver(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"(HTTP 426); update Meshplan, or import a saved reply. The server says: Обновите клиент": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"message":"Обновите\nклиент"}`, http.StatusUpgradeRequired)
		},
		"HTTP 404":  http.NotFound,
		"web page":  func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>Welcome to the hotel") },
		"timed out": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"was silent": func(w http.ResponseWriter, r *http.Request) {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		},
		"cut short": func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "100") },
		"larger than the limit": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(format.MaxBytes+1))
		},
		"could not be reached": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		loader := Loader{}
		if want == "timed out" || want == "was silent" {
			loader.Patience = 50 * time.Millisecond
		}
		address := strings.Replace(serve(t, handler), "//", "//user:hunter2@", 1) + "/?token=hunter2"
		sources, err := loader.Load(t.Context(), address)
		if err == nil {
			_, err = tryImport(t, model.NewScene(), Options{}, sources...)
		}
		wantError(t, err, want)
		if err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%v repeats a secret", err)
		}
	}
}

func TestAnEndlessReplyIsRefused(t *testing.T) {
	address := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		var err error
		for chunk := make([]byte, 1<<20); err == nil; {
			_, err = w.Write(chunk)
		}
	})
	if _, err := (Loader{}).Load(t.Context(), address); !errors.Is(err, format.ErrTooLarge) {
		t.Error(err)
	}
}

func TestADownloadCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	address := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := (Loader{}).Load(ctx, address); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestLinksThatCarryTheirDataAreNotFetched(t *testing.T) {
	address := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the link was fetched") })
	sources, err := Loader{}.Load(t.Context(), address+"/e/#CgMSAQESCDgBQANIAVAe", address+"/?lat=1&lon=2&tx_height=12")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, fresh(t, sources...).Nodes[0], "position=1, 2", "height_m=12")
}

func TestAnAddressWithoutItsSchemeGetsAHint(t *testing.T) {
	for location, hinted := range map[string]bool{"127.0.0.1:1/api/nodes": true, "127.0.0.1": true, "sites.csv": false, "../sites.csv": false} {
		_, err := Loader{}.Load(t.Context(), location)
		if err == nil || strings.Contains(err.Error(), "begins with https://") != hinted {
			t.Errorf("%s gives %v", location, err)
		}
	}
}

package cli

import (
	"image/png"
	"math"
	"os"
	"strings"
	"testing"

	"meshplan/app/question/linklist"
	"meshplan/model"
	"meshplan/model/geo"
)

// linkedScene has three nodes on the built-in terrain, one far from any, and one with no position.
func linkedScene(sh *shell) string {
	scene := model.NewScene()
	for i, place := range []struct {
		name     string
		lat, lon float64
	}{{"Home", 36.6, -84.25}, {"Twin", 36.6, -84.25}, {"Beyond", 36.48, -84.38}, {"Abroad", 51.48, 0.01}, {"Lost", 0, 0}} {
		n := model.NewNode(model.NodeID(100+i), place.name)
		n.Position.Value, n.Position.Set = geo.At(place.lat, place.lon), place.lat != 0
		scene.Nodes = append(scene.Nodes, n)
	}
	return sh.save(scene)
}

func TestLinkPrintsTheKeysThatScriptsRelyOn(t *testing.T) {
	sh := newShell(t)
	scene := linkedScene(sh)
	var got struct {
		A, B, Terrain string
		Distance      float64 `json:"distance_m"`
		Loss          float64 `json:"path_loss_db"`
		Diffraction   float64 `json:"diffraction_db"`
		Sight         *bool   `json:"line_of_sight"`
		Reverse       struct {
			RSSI        float64 `json:"rssi_dbm"`
			SNR         float64 `json:"snr_db"`
			Margin      float64 `json:"margin_db"`
			Probability *float64
		}
	}
	sh.json(&got, "link", scene, "Home", "Beyond", "--plot", sh.path("profile.png"))
	if got.A != "Home" || got.B != "Beyond" || got.Terrain != "complete" || *got.Sight || math.Abs(got.Distance-17690) > 5 || got.Diffraction < 20 {
		t.Errorf("%+v", got)
	}
	if r := got.Reverse; math.Abs(r.RSSI-26+got.Loss)+math.Abs(r.SNR-r.RSSI-114)+math.Abs(r.Margin-r.SNR-17.5) > 0.001 || *r.Probability > 0.5 {
		t.Errorf("%+v", got)
	}
	file, err := os.Open(sh.path("profile.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := png.Decode(file); err != nil {
		t.Error(err)
	}
}

func TestCoverageWritesAMap(t *testing.T) {
	sh := newShell(t)
	scene := linkedScene(sh)
	var low, high struct {
		Cells   int
		Covered float64 `json:"covered_km2"`
	}
	sh.json(&low, "coverage", scene, "Home", "Home", "--radius", "3km", "--out", sh.path("home.tif"))
	sh.json(&high, "coverage", scene, "Home", "--radius", "3km", "--rx-height", "30")
	// 28.27 km² in cells of 92.7 by 74.4 m.
	if math.Abs(float64(low.Cells)-4102) > 20 || low.Covered <= 0 || high.Covered <= low.Covered {
		t.Errorf("%+v at 2 m, %+v at 30 m", low, high)
	}
	if info, err := os.Stat(sh.path("home.tif")); err != nil || info.Size() < 4*4102 {
		t.Errorf("%v, %v", info, err)
	}
	if got := sh.ok("coverage", scene, "Home", "Beyond", "--radius", "5km", "--quantity", "best-server"); !strings.Contains(got.stdout, "Beyond") ||
		!strings.Contains(got.stderr, "terrain is missing") {
		t.Errorf("%+v", got)
	}
	sh.fails("no terrain under Abroad", "coverage", scene, "Abroad", "--radius", "2km", "--out", sh.path("abroad.png"))
	sh.fails("must end in", "coverage", scene, "Home", "--out", scene)
	sh.fails("less than one cell", "coverage", scene, "Home", "--radius", "10")
	sh.fails("more than zero", "coverage", scene, "Home", "--radius", "0")
}

type linkListing struct {
	Links []linklist.Listed `json:"links"`
}

func TestATableOfTooManyLinksIsRefused(t *testing.T) {
	sh := newShell(t)
	crowd := make([]*model.Node, 448) // 100,128 pairs
	for i := range crowd {
		crowd[i] = model.NewNode(model.NodeID(i+1), "")
		crowd[i].Position = model.Some(geo.At(50, 10+float64(i)/1e6))
	}
	scene, err := model.NewScene().Add(crowd...)
	if err != nil {
		t.Fatal(err)
	}
	scene.Model = model.ClassicModel
	sh.fails("at most 100,000 links", "links", sh.save(scene))

	scene.Nodes = scene.Nodes[:30]
	var got linkListing
	sh.json(&got, "links", sh.save(scene))
	if len(got.Links) != 30*29/2 || got.Links[1].BID != "!00000003" || got.Links[29].AID != "!00000002" {
		t.Errorf("%d links, or not in the order of their ends", len(got.Links))
	}
}

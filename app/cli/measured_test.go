package cli

import (
	"bytes"
	"fmt"
	"image/png"
	"math"
	"os"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/storage/refdata"
)

// comparisonListing is the part of the documented JSON that these tests read.
type comparisonListing struct {
	Receptions   map[string]int
	BiasDB       *float64 `json:"bias_db"`
	Calibrations map[string]struct {
		Verdict string
		Value   *float64
	}
	Points []struct {
		Reading    string
		MeasuredDB float64 `json:"measured_db"`
	}
}

func TestMeasuredCountsTheSampleLogs(t *testing.T) {
	sh := newShell(t)
	path := sh.save(model.NewScene())
	sh.ok("import", path, "../../testdata/samples/android_datalog.csv", "../../testdata/samples/firmware_rangetest.csv")
	var got comparisonListing
	sh.json(&got, "measured", path)
	if r := got.Receptions; r["relayed"] != 1 || r["unplaced"] != 1 || r["unproven"] != 3 || r["no_terrain"] != 1 || got.BiasDB != nil {
		t.Errorf("%+v", got)
	}
	sh.json(&got, "measured", path, "--flat", "--vouch", "firmware_rangetest.csv")
	if got.Receptions["counted"] != 3 || got.Points[0].Reading != "rssi" || got.Points[0].MeasuredDB != -92+114 {
		t.Errorf("%+v", got)
	}
	sh.fails("firmware_rangetest.csv", "measured", path, "--vouch", "other.csv")
	sh.fails("too thin", "measured", path, "--flat", "--calibrate", "offset", "--apply", "--clear")
	sh.fails("--calibrate", "measured", path, "--apply")
	if kept := len(sh.open(path).Measured); kept != 6 {
		t.Errorf("a refused command left %d measurements", kept)
	}
	sh.ok("measured", path, "--clear")
	if out := sh.ok("measured", path).stdout; !strings.Contains(out, "no measurements") {
		t.Error(out)
	}
}

func TestMeasuredCalibratesFromALogOnlyWhenAsked(t *testing.T) {
	sh, scene, tower := newShell(t), model.NewScene(), model.NewNode(77, "Tower")
	tower.Position, tower.TxPowerDBm = model.Some(geo.At(50, 10)), model.Some(20.0)
	scene.Nodes, scene.Model, scene.ReferenceLossDB = []*model.Node{tower}, model.ClassicModel, model.Some(40.0)
	log := "from,rx lat,rx long,rx snr,hop limit,hop start\n"
	for i := 1; i <= 12; i++ {
		distanceM := 0.005 * float64(i) * math.Pi / 180 * 6_371_000
		snrDB := 20 + 2*scene.Resolve(tower).Beam.PeakDBi - 40 - 31.5*math.Log10(distanceM) + 114
		log += fmt.Sprintf("77,%f,10.0,%.2f,3,3\n", 50+0.005*float64(i), snrDB)
	}
	if err := os.WriteFile(sh.path("log.csv"), []byte(log), 0o600); err != nil {
		t.Fatal(err)
	}
	path := sh.save(scene)
	sh.ok("import", path, sh.path("log.csv"))
	sh.ok("measured", path, "--flat", "--calibrate", "exponent", "--plot", sh.path("plot.png"))
	if sh.open(path).Exponent.Set {
		t.Error("the scene changed unasked")
	}
	picture, _ := os.ReadFile(sh.path("plot.png"))
	if _, err := png.Decode(bytes.NewReader(picture)); err != nil {
		t.Error(err)
	}
	sh.ok("measured", path, "--flat", "--calibrate", "exponent", "--apply")
	if got := sh.open(path).Exponent.Value; got != 3.15 {
		t.Errorf("the exponent is %g, want 3.15", got)
	}
}

func TestARealCityIsTooCoarseToCalibrateButCanBePinned(t *testing.T) {
	sh := newShell(t)
	path := sh.save(model.NewScene())
	sh.ok("import", path, refdata.Path(t, "city/city_potatomesh_nodes.json"), refdata.Path(t, "city/city_potatomesh_neighbors.json"))
	var got comparisonListing
	sh.json(&got, "measured", path, "--flat", "--pin")
	if k := got.Calibrations["offset"]; k.Verdict != "too_coarse" || k.Value != nil || len(sh.open(path).Pins) == 0 {
		t.Errorf("%+v with %d pins", k, len(sh.open(path).Pins))
	}
}

func TestPinSetsAndReleasesALink(t *testing.T) {
	sh, scene := newShell(t), model.NewScene()
	scene.Nodes = []*model.Node{model.NewNode(11, "A"), model.NewNode(12, "B"), model.NewNode(13, "C")}
	scene.Measured = []model.Measurement{{From: 12, To: 11, SNRDB: -3, HopsAway: model.Some(0)}, {From: 13, To: 11, SNRDB: 6, HopsAway: model.Some(3)}}
	path := sh.save(scene)
	sh.ok("pin", path, "A", "B", "--snr", "-7.5")
	sh.ok("pin", path, "A", "B")
	if s := sh.open(path); s.PinnedSNR(11, 12) != model.Some(-7.5) || s.PinnedSNR(12, 11) != model.Some(-3.0) {
		t.Errorf("pins: %v", s.Pins)
	}
	sh.fails("no direct measurement", "pin", path, "A", "C")
	sh.fails("two different nodes", "pin", path, "A", "A", "--snr", "1")
	sh.ok("pin", path, "B", "A", "--release")
	if pins := sh.open(path).Pins; len(pins) > 0 {
		t.Errorf("pins: %v", pins)
	}
}

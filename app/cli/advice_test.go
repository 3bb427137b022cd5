package cli

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/all"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/sim/simtest"
	"meshplan/model/stats"
	"meshplan/storage/refdata"
)

const longChain = "A-B B-C C-D D-E E-F F-G"

func TestSweepChangesTheSceneOnlyWhenAsked(t *testing.T) {
	sh := newShell(t)
	path := sh.save(simtest.Sketch(t, longChain))
	var got simulated.Listing
	sh.json(&got, "sweep", path, "hop-limit", "--plot", sh.path("limits.png"))
	if _, err := os.Stat(sh.path("limits.png")); err != nil || got.Recommended == nil || *got.Recommended != "5" || sh.open(path).Radio.HopLimit.Value != 3 {
		t.Fatalf("%v, %q", err, got.Summary)
	}
	sh.ok("sweep", path, "hop-limit", "--apply", "--seed", "9")
	if sh.open(path).Radio.HopLimit.Value != 5 || sh.open(path).Seed == 9 {
		t.Error("--apply must save the limit, and not the seed")
	}
	sh.fails("no change is recommended", "sweep", path, "hop-limit", "2", "--apply")
	sh.fails("--node", "sweep", path, "role")
	sh.fails("not one of", "sweep", path, "colour")
	sh.fails("traffic file", "sweep", path, "chat", "--traffic", writeTraffic(t, sh))
}

func writeTraffic(t *testing.T, sh *shell) string {
	if err := os.WriteFile(sh.path("t.csv"), []byte("at_ms,from,to,text_bytes\n0,A,*,20\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return sh.path("t.csv")
}

func TestCompareAndSaturate(t *testing.T) {
	sh := newShell(t)
	var got simulated.Listing
	sh.json(&got, "compare", sh.save(simtest.Sketch(t, "A-B B-C")), sh.save(simtest.Sketch(t, "A-B C")))
	if v := got.Variants[0]; v.Verdict != "lower" || !slices.Equal(v.CutOff, []string{"C"}) {
		t.Errorf("%+v", v)
	}
	var grown struct {
		Nodes       int
		SaturatesAt *stats.Estimate `json:"saturates_at"`
		Sizes       []struct{}
	}
	path := sh.save(simtest.Scatter(6, 1, 1))
	sh.json(&grown, "saturate", path, "--chat", "100", "--runs", "5")
	if grown.SaturatesAt == nil || grown.SaturatesAt.Mean <= 6 {
		t.Errorf("%+v", grown)
	}
	sh.fails("no flag --apply", "saturate", path, "--apply")
}

func TestCheckAppliesOneFix(t *testing.T) {
	sh := newShell(t)
	path := sh.save(simtest.Sketch(t, longChain))
	sh.fails("no finding 2", "check", path, "--finding", "2", "--apply")
	if out := sh.ok("check", path, "--apply").stdout; !strings.Contains(out, "1. Problem: The hop limit is too low for 6 of the 42") || sh.open(path).Radio.HopLimit.Value != 5 {
		t.Error(out)
	}
}

func TestWinterAsksForFiguresAndKeepsThemOnlyWhenAsked(t *testing.T) {
	sh := newShell(t)
	path := sh.save(simtest.Sketch(t, "A-B"))
	var got struct {
		Nodes []struct {
			Verdict string
			Missing []string
			MeanMA  *float64 `json:"mean_ma"`
			Months  []struct{}
		}
	}
	sh.json(&got, "winter", path, "A")
	if got.Nodes[0].Verdict != "unknown" || len(got.Nodes[0].Missing) != 4 || got.Nodes[0].MeanMA != nil {
		t.Errorf("%+v", got.Nodes)
	}
	figures := []string{"winter", path, "A", "--listen-ma", "10", "--send-ma", "100", "--battery-mah", "3000", "--panel-w", "5"}
	sh.json(&got, figures...)
	if got.Nodes[0].Verdict != "lasts" || len(got.Nodes[0].Months) != 12 || sh.open(path).Nodes[0].Power.PanelW.Set {
		t.Errorf("%+v", got.Nodes)
	}
	sh.ok(append(figures, "--apply")...)
	if sh.open(path).Nodes[0].Power.PanelW != model.Some(5.0) {
		t.Error("the panel was not saved")
	}
	sh.fails("name the nodes", "winter", path, "--panel-w", "5")
	sh.fails("twelve", "winter", path, "--cloud", "10 20")
}

// BenchmarkCheck is the check-up of the 200-node scene.
func BenchmarkCheck(b *testing.B) { benchmarkOnWorkload(b, "check", "--json") }

func (sh *shell) franconia() string {
	path := sh.path("franconia.meshplan")
	sh.ok("terrain", "add", refdata.Path(sh.t, "terrain/srtm/N49E011.hgt.zip"))
	sh.ok("new", path, "--region", "EU_868", "--environment", "suburban")
	sh.ok("import", path, "../../testdata/advice/franconia.csv")
	return path
}

// In this real mesh Pegnitz hangs on Relay 2, which as a CLIENT cancels the relays that Pegnitz needs.
func TestFranconiaIsToldItsRealFaultAndNotToSlowDown(t *testing.T) {
	sh := newShell(t)
	path := sh.franconia()
	var checked struct {
		Findings []struct {
			Kind            string
			Nodes, Affected []string
			Fix             struct{ Value string }
		}
	}
	sh.json(&checked, "check", path)
	if f := checked.Findings[0]; f.Kind != "needed_relay" || f.Nodes[0] != "Relay 2" || f.Affected[0] != "Pegnitz" || f.Fix.Value != "ROUTER_LATE" {
		t.Errorf("%+v", checked.Findings)
	}
	for _, seed := range []string{"1", "2", "3"} {
		var swept simulated.Listing
		sh.json(&swept, "sweep", path, "preset", "--seed", seed)
		if swept.Recommended != nil {
			t.Errorf("seed %s: %q", seed, swept.Summary)
		}
	}
}

func TestCompareShowsWhatARelayDoesForAnArea(t *testing.T) {
	sh := newShell(t)
	sh.ok("new", sh.path("demo.meshplan"), "--demo")
	scene := sh.open(sh.path("demo.meshplan"))
	lookout, _ := scene.Find("Fire lookout")
	around := model.Area{Name: "Summit", Purpose: model.CoverArea, Outline: geo.Ring(lookout.Position.Value, 400, 8)}
	scene = scene.With(func(s *model.Scene) { s.Areas = []model.Area{around} })
	before, after := sh.save(scene.Remove(lookout.ID)), sh.save(scene)
	var got struct {
		Coverage struct {
			GainedKm2 float64 `json:"gained_km2"`
			Areas     []struct{ Before, After float64 }
		}
		Work []struct{ Node, Kind string }
	}
	sh.json(&got, "compare", before, after, "--runs", "5")
	if area := got.Coverage.Areas[0]; area.After < 0.99 || area.Before >= area.After || got.Coverage.GainedKm2 < 10 {
		t.Errorf("%+v", got.Coverage)
	}
	if len(got.Work) != 1 || got.Work[0].Node != "Fire lookout" || got.Work[0].Kind != "add" {
		t.Errorf("%+v", got.Work)
	}
}

// interrupted is a question that offers an answer and is then interrupted.
type interrupted struct{ cancel func() }

func (interrupted) About() question.About {
	return question.About{Name: "slow", Applies: "empty the scene"}
}
func (interrupted) Inputs() []question.Input { return nil }

func (q interrupted) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	empty := answer.Action{Change: func(s *model.Scene) (*model.Scene, error) { return s.Remove(model.IDs(s.Nodes)...), nil }}
	w.Offer(func() *answer.Answer {
		return &answer.Answer{Summary: []string{"So far"}, Explain: func(int) answer.Evidence { return answer.Evidence{Actions: []answer.Action{empty}} }}
	})
	q.cancel()
	return nil, ctx.Err()
}

func TestCtrlCPrintsTheBestSoFarAndAppliesNothing(t *testing.T) {
	sh, listed := newShell(t), all.Questions
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	all.Questions = []question.Maker{func() question.Question { return interrupted{cancel: cancel} }}
	defer func() { all.Questions = listed }()
	path := sh.save(simtest.Sketch(t, "A-B"))
	var stdout, stderr strings.Builder
	status := Run(ctx, []string{"slow", path, "--apply"}, &stdout, &stderr, nil)
	if status != exitInterrupted || stdout.String() != "So far\n" || !strings.Contains(stderr.String(), "Stopped early") || len(sh.open(path).Nodes) != 2 {
		t.Errorf("status %d, %q and %q", status, &stdout, &stderr)
	}
}

// The demo's water tower is the only way to the marina. ROUTER and ROUTER_LATE serve about equally well there.
func TestCheckAndTuneAdviseTheSameRole(t *testing.T) {
	sh := newShell(t)
	path := sh.path("demo.meshplan")
	sh.ok("new", path, "--demo")
	for _, seed := range []string{"1", "2", "3"} {
		checked := sh.ok("check", path, "--seed", seed).stdout
		tuned := sh.ok("tune", path, "--seed", seed, "--only", "Water tower").stdout
		if !strings.Contains(checked, "set the role to ROUTER_LATE on Water tower") || !strings.Contains(tuned, "1. Water tower: ROUTER_LATE") {
			t.Errorf("seed %s:\n%s\n%s", seed, checked, tuned)
		}
	}
}

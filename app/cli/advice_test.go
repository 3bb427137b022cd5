package cli

import (
	"os"
	"slices"
	"strings"
	"testing"

	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/sim/simtest"
	"meshplan/model/stats"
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
	if sh.ok("sweep", path, "hop-limit", "--apply", "--seed", "9"); sh.open(path).Radio.HopLimit.Value != 5 || sh.open(path).Seed == 9 {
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
	if sh.json(&grown, "saturate", path, "--chat", "100", "--runs", "5"); grown.SaturatesAt == nil || grown.SaturatesAt.Mean <= 6 {
		t.Errorf("%+v", grown)
	}
	sh.fails("no flag --apply", "saturate", path, "--apply")
}

func TestCheckAppliesOneFix(t *testing.T) {
	sh := newShell(t)
	path := sh.save(simtest.Sketch(t, longChain))
	sh.fails("no finding 2", "check", path, "--finding", "2", "--apply")
	if out := sh.ok("check", path, "--apply").stdout; !strings.Contains(out, "1. Problem: Pairs beyond the hop limit: 6 of 42") || sh.open(path).Radio.HopLimit.Value != 5 {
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
	if sh.json(&got, "winter", path, "A"); got.Nodes[0].Verdict != "unknown" || len(got.Nodes[0].Missing) != 4 || got.Nodes[0].MeanMA != nil {
		t.Errorf("%+v", got.Nodes)
	}
	figures := []string{"winter", path, "A", "--listen-ma", "10", "--send-ma", "100", "--battery-mah", "3000", "--panel-w", "5"}
	if sh.json(&got, figures...); got.Nodes[0].Verdict != "lasts" || len(got.Nodes[0].Months) != 12 || sh.open(path).Nodes[0].Power.PanelW.Set {
		t.Errorf("%+v", got.Nodes)
	}
	if sh.ok(append(figures, "--apply")...); sh.open(path).Nodes[0].Power.PanelW != model.Some(5.0) {
		t.Error("the panel was not saved")
	}
	sh.fails("name the nodes", "winter", path, "--panel-w", "5")
	sh.fails("twelve", "winter", path, "--cloud", "10 20")
}

// BenchmarkCheck is the check-up of the 200-node scene.
func BenchmarkCheck(b *testing.B) { benchmarkOnWorkload(b, "check", "--json") }

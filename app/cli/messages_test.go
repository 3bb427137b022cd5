package cli

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/sim/simtest"
)

// sent names the keys that scripts rely on, apart from the types that write them.
type sent struct {
	Reached []struct {
		Name string `json:"name"`
		Hops int    `json:"hops"`
		AtMS int    `json:"at_ms"`
	} `json:"reached"`
	Missed []struct {
		Name   string `json:"name"`
		Reason string `json:"reason"`
	} `json:"missed"`
	Frames []struct {
		Transmitter string `json:"transmitter"`
		EndMS       int    `json:"end_ms"`
		Bytes       int    `json:"bytes"`
		NextHop     int    `json:"next_hop"`
	} `json:"frames"`
	Earlier []sent `json:"earlier"`
}

func TestSendABroadcast(t *testing.T) {
	sh := newShell(t)
	path := sh.save(simtest.Sketch(t, "A-B B-C C-D"))
	var got sent
	sh.json(&got, "send", path, "A", "--hop-limit", "1", "--text-bytes", "10")
	if len(got.Reached) != 2 || got.Reached[1].Name != "C" || got.Reached[1].Hops != 2 || got.Reached[1].AtMS != got.Frames[1].EndMS ||
		got.Frames[0].Bytes != 32 || got.Missed[0].Name != "D" || got.Missed[0].Reason != "The hop limit of 1 was spent at C." {
		t.Errorf("got %+v", got)
	}
	if text := sh.ok("send", path, "A", "D", "--traceroute", "--events").stdout; !strings.Contains(text, "A → B (5 dB) → C (5 dB) → D (5 dB)") ||
		!strings.Contains(text, "Learns that the next hop to D is B.") {
		t.Error(text)
	}
	if sh.ok("send", path, "A", "--seed", "2").stdout == sh.ok("send", path, "A").stdout {
		t.Error("--seed changed nothing")
	}
	sh.fails("too long", "send", path, "A", "B", "--text-bytes", "221")
	sh.fails("needs a destination", "send", path, "A", "--traceroute")
	sh.fails(`"Q"`, "send", path, "A", "--switch-off", "Q")
}

func TestSendFallsBackToFloodingWhenARelayIsSwitchedOff(t *testing.T) {
	sh := newShell(t)
	path := sh.save(simtest.Change(simtest.Sketch(t, "A-B B-D A-C B-C C-D"), "B", func(n *model.Node) { n.Role = lora.Router }))
	var got sent
	sh.json(&got, "send", path, "A", "D", "--repeat", "3", "--switch-off", "B")
	nextHops := []int{got.Earlier[0].Frames[0].NextHop, got.Earlier[1].Frames[0].NextHop, got.Frames[0].NextHop, got.Frames[1].NextHop, got.Frames[2].NextHop}
	if !slices.Equal(nextHops, []int{0, 0x0b, 0x0b, 0x0b, 0}) || got.Frames[3].Transmitter != "C" || got.Missed == nil {
		t.Errorf("got %+v", got)
	}
}

func TestRoute(t *testing.T) {
	sh := newShell(t)
	path := sh.save(simtest.Sketch(t, "A-B:-17.5 B-C:30"))
	var got struct {
		Path        []string `json:"path"`
		Probability float64  `json:"probability"`
		Reason      string   `json:"reason"`
	}
	sh.json(&got, "route", path, "C", "B")
	if !slices.Equal(got.Path, []string{"C", "B"}) || got.Probability < 0.999 {
		t.Errorf("got %+v", got)
	}
	sh.json(&got, "route", path, "A", "C")
	if !slices.Equal(got.Path, []string{"A", "B", "C"}) || got.Probability < 0.499 || got.Probability > 0.5 {
		t.Errorf("got %+v", got)
	}
	sh.json(&got, "route", path, "A", "C", "--hop-limit", "0")
	if got.Path == nil || len(got.Path) > 0 || got.Probability != 0 || !strings.Contains(got.Reason, "hop limit of 0") {
		t.Errorf("got %+v", got)
	}
	sh.fails("two different nodes", "route", path, "A", "A")
}

// Meshtasticator, whose timing differs, gives 5,451 frames, 52,463 receptions, 20,173 collisions and a reach of 31 %.
func TestSimulateTheBenchmarkWorkload(t *testing.T) {
	const traffic = "../../testdata/bench/traffic-200.csv"
	sh := newShell(t)
	path := sh.path("m.meshplan")
	sh.ok("new", path, "--region", "US", "--model", "classic", "--exponent", "4.49", "--reference-loss", "13.15")
	sh.ok("import", path, "../../testdata/bench/mesh-200.csv")
	var got map[string]any
	sh.json(&got, "simulate", path, "--traffic", traffic, "--runs", "2")
	for key, within := range map[string][2]float64{
		"messages": {394, 394}, "frames": {4000, 9000}, "receptions": {35_000, 75_000}, "collisions": {10_000, 60_000}, "reach": {0.25, 0.37},
	} {
		if value, _ := got[key].(float64); value < within[0] || value > within[1] {
			t.Errorf("%s is %v, want %v", key, got[key], within)
		}
	}
	if short := sh.ok("simulate", path, "--traffic", traffic, "--duration", "12s", "--nodes"); !strings.Contains(short.stderr, "not sent: 392") {
		t.Errorf("no warning in %q", short.stderr)
	}
	sh.fails("replaces all other traffic", "simulate", path, "--traffic", traffic, "--chat", "5")
	sh.fails("30 days", "simulate", path, "--duration", "31d")
}

func TestReplayGivesTheRecordedFrames(t *testing.T) {
	const path = "../../testdata/vectors/random-scenarios.jsonl"
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	decode := func(text string) (cases []map[string]any) {
		for line := range strings.Lines(text) {
			var c map[string]any
			if err := json.Unmarshal([]byte(line), &c); err != nil {
				t.Fatal(err)
			}
			delete(c, "scenario")
			cases = append(cases, c)
		}
		return cases
	}
	if got := decode(newShell(t).ok("replay", path, "--json").stdout); !reflect.DeepEqual(got, decode(string(file))) {
		t.Error("the output differs from the recordings")
	}
}

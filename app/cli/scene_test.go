package cli

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/geo"
	"meshplan/model/lora"
)

// towerAndHut is a scene file with two placed nodes.
func towerAndHut(sh *shell) string {
	path := sh.save(model.NewScene().With(func(s *model.Scene) { s.RegionChosen = true }))
	sh.ok("add", path, "Tower", "--at", "59,94 30,32", "--id", "!00000001")
	sh.ok("add", path, "Hut", "--lat", "-31.2984", "--lon", "118.8852", "--short-name", "H")
	return path
}

func TestNewTakesSettingsAndNeverOverwrites(t *testing.T) {
	sh := newShell(t)
	path := sh.path("Моя сеть ?#.meshplan")
	sh.ok("new", path, "--region", "US", "--preset", "MediumFast", "--environment", "dense-urban", "--model", "classic",
		"--exponent", "2,5", "--reference-loss", "40", "--seed", "9", "--noise_floor_dbm", "-110")
	sh.fails("already exists", "new", path)
	s := sh.open(path)
	if s.Region != lora.US || s.Radio.Preset.Value != lora.MediumFast || s.Environment != model.DenseUrban || s.Model != model.ClassicModel ||
		s.Exponent.Value != 2.5 || s.ReferenceLossDB.Value != 40 || s.Seed != 9 || s.NoiseFloorDBm != -110 {
		t.Errorf("%+v", s)
	}

	sh.fails(`--region: "MARS" is not one of US,`, "new", sh.path("bad.meshplan"), "--region", "MARS")
	if entries, _ := os.ReadDir(sh.dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestNewStartsFromTheDemo(t *testing.T) {
	sh := newShell(t)
	sh.ok("new", sh.path("demo.meshplan"), "--demo", "--model", "classic")
	want := demo.Scene().With(func(s *model.Scene) { s.Model = model.ClassicModel })
	if diff := cmp.Diff(want, sh.open(sh.path("demo.meshplan")), cmpopts.EquateEmpty(), cmpopts.EquateComparable(lora.Key{})); diff != "" {
		t.Error(diff)
	}
}

func TestNodesHasTheKeysThatScriptsRelyOn(t *testing.T) {
	sh := newShell(t)
	path := sh.save(model.NewScene())
	if got := sh.ok("nodes", path, "--json").stdout; got != `{"nodes":[]}`+"\n" {
		t.Error(got)
	}
	if got := sh.ok("add", path, "<b>&\x1b[2J", "--id", "-631445440", "--role", "router late"); !strings.Contains(got.stderr, "no position") ||
		strings.Contains(got.stdout+got.stderr, "\x1b") {
		t.Errorf("%#v", got)
	}
	got := sh.ok("nodes", path, "--json").stdout
	for _, want := range []string{
		`"id":"!da5ce840"`, `"name":"<b>&\u001b[2J"`, `"lat":null`, `"lon":null`, `"height_m":2,`, `"role":"ROUTER_LATE"`, `"enabled":true`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func TestEverySettingHasAFlagOfItsOwn(t *testing.T) {
	flags, keys := newSetCommand(&session{}).Flags(), map[string]string{}
	check := func(key string) {
		flag := flags.Lookup(key)
		if flag == nil || flag != flags.Lookup(flagName(key)) || keys[flag.Name] != "" && keys[flag.Name] != key {
			t.Fatalf("%s has no flag, or shares one", key)
		}
		keys[flag.Name] = key
	}
	for _, setting := range model.SceneSettings.All() {
		check(setting.Key)
	}
	for _, setting := range model.NodeSettings.All() {
		check(setting.Key)
	}
}

func TestSetChangesNodesOrElseTheScene(t *testing.T) {
	sh := newShell(t)
	path := towerAndHut(sh)
	sh.ok("set", path, "--hop-limit", "5", "--ideal-channel")
	sh.ok("set", path, "--enabled", "false", "!00000001", "--hop-limit", "0", "--height", "100ft", "--favourites", "H", "--lat", "60", "--id", "!00000002")
	s := sh.open(path)
	tower, hut := s.Nodes[0], s.Nodes[1]
	if !s.IdealChannel || s.Resolve(hut).HopLimit != 5 || s.Resolve(tower).HopLimit != 0 || tower.Enabled || !hut.Enabled ||
		tower.HeightM != 30.48 || tower.Favourites[0] != hut.ID || tower.Position.Value != geo.At(60, 30.32) || tower.ID != 2 {
		t.Errorf("%+v\n%+v", tower, hut)
	}

	var shown struct {
		Nodes []struct {
			HopLimit int  `json:"hop_limit"`
			Enabled  bool `json:"enabled"`
		}
	}
	sh.ok("set", path, "--enabled", "--all", "--hop-limit", "")
	sh.json(&shown, "set", path, "tower")
	if len(shown.Nodes) != 1 || shown.Nodes[0].HopLimit != 5 || !shown.Nodes[0].Enabled {
		t.Errorf("%+v", shown)
	}
	if got := sh.ok("set", path).stdout; !strings.Contains(got, "869.525 MHz") {
		t.Error(got)
	}
}

func TestARefusedChangeLeavesTheFileAlone(t *testing.T) {
	sh := newShell(t)
	path := towerAndHut(sh)
	sh.ok("add", path, "Lost")
	before, _ := os.ReadFile(path)
	for line, cause := range map[string]string{
		"set Tower --role ROUTER --height 42949664": "--height: 42949664 is outside 0 to 3000",
		"set Tower --gain NaN":                      "--gain",
		"set Tower Nobody --height 3":               `no node is called "Nobody"`,
		"set Tower --region US":                     "--region is a setting of the whole scene",
		"set --height 3":                            "--height is a setting of nodes",
		"set --lat 3":                               "--lat is a setting of nodes",
		"set Tower --all --height 3":                "not both",
		"set --all --lat 3":                         "Lost has no position yet",
		"set Hut --id !00000001":                    "is taken",
		"set Hut --original-position":               "not imported",
		"add X --device toaster":                    "no device is called",
		"remove Hut Nobody":                         "Nobody",
		"duplicate Nobody":                          "Nobody",
	} {
		words := strings.Fields(line)
		sh.fails(cause, append([]string{words[0], path}, words[1:]...)...)
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the file changed")
	}
}

func TestSetWarnsWhereTheRadioWillDoOtherwise(t *testing.T) {
	sh := newShell(t)
	path := towerAndHut(sh)
	for _, c := range [][2]string{
		{"Tower --tx-power 27", ""},
		{"Tower --tx-power 30", "Tower will send at 27 dBm, not 30: that is the limit of EU_868"},
		{"Tower --device sensecap-p1", "at 22 dBm, not 30: that is the limit of SenseCAP Solar Node P1"},
		{"--preset SHORT_TURBO", "500 kHz does not fit EU_868"},
		{"--region RU", "at 20 dBm, not 30: that is the limit of RU"},
	} {
		if got := sh.ok(append([]string{"set", path}, strings.Fields(c[0])...)...).stderr; !strings.Contains(got, c[1]) || (got == "") != (c[1] == "") {
			t.Errorf("%s: warned %q, want %q", c[0], got, c[1])
		}
	}
}

func TestAMovedNodeReturnsToItsSource(t *testing.T) {
	sh := newShell(t)
	n := model.NewNode(1, "Imported")
	n.Position = model.Some(geo.At(50, 10))
	n.Source = &model.Source{Position: n.Position}
	scene, _ := model.NewScene().Add(n, model.NewNode(2, "Own"))
	path := sh.save(scene)
	sh.ok("set", path, "Imported", "--position", "51N 11E")
	if !sh.open(path).Nodes[0].Moved() {
		t.Fatal("the node did not move")
	}
	sh.ok("set", path, "--all", "--original-position")
	if sh.open(path).Nodes[0].Position != n.Position {
		t.Error("the node did not return")
	}
}

func TestAChannelKeyIsNeverEchoed(t *testing.T) {
	sh := newShell(t)
	path := towerAndHut(sh)
	const key = "c2l4dGVlbiBieXRlIGtleQ=="
	for _, line := range []string{
		"Tower --channels Home:KEY --json", "Tower", "--channels Home:KEY --json", "", "--channels KEY", "--channels Home:KEY!",
		"--channels Home: KEY", "--chanels=Home:KEY", "-channels=Home:KEY", "---channels=Home:KEY",
	} {
		got := sh.run(append([]string{"set", path}, strings.Fields(strings.ReplaceAll(line, "KEY", key))...)...)
		if strings.Contains(got.stdout+got.stderr, key[:20]) {
			t.Errorf("%s: %#v", line, got)
		}
	}
	if got := sh.open(path).Nodes[0].Radio.Channels; len(got) != 1 || !strings.HasPrefix(got[0].Key.String(), "private-") {
		t.Errorf("the channel was not set: %v", got)
	}
}

func TestDuplicateAndRemove(t *testing.T) {
	sh := newShell(t)
	path := towerAndHut(sh)
	sh.ok("duplicate", path, "Tower", "tower", "--height", "12")
	if got := sh.ok("remove", path, "Hut", "H").stdout; got != "Removed 1 node.\n" {
		t.Error(got)
	}
	nodes := sh.open(path).Nodes
	if len(nodes) != 2 || nodes[0].HeightM != 2 || nodes[1].HeightM != 12 || nodes[1].Name != "Tower 2" || nodes[1].Position != nodes[0].Position {
		t.Errorf("%+v", nodes)
	}
}

func TestOwnDevices(t *testing.T) {
	sh := newShell(t)
	path := sh.path("a.meshplan")
	sh.ok("devices", "add", "Roof board", "--max-tx-power", "17")
	sh.ok("new", path)
	sh.ok("devices", "remove", "Roof board")
	sh.ok("devices", "add", path, "roof board", "--gain", "5.8")
	sh.ok("add", path, "A", "--device", "Roof board")
	sh.fails("NAME is missing", "devices", "add", path, "--gain", "9")
	sh.fails("A uses this device", "devices", "remove", path, "Roof board")
	sh.fails("the catalogue already has", "devices", "add", path, "sensecap-p1", "--gain", "9")

	scene := sh.open(path)
	if st := scene.Resolve(scene.Nodes[0]); st.TxPowerDBm != 17 || st.Beam.PeakDBi != 5.8 || st.Device.Name != "Roof board" {
		t.Errorf("%+v", st)
	}
	if !strings.Contains(sh.ok("devices", path, "--json").stdout, `"listen_ma":null,"max_tx_power_dbm":17,"name":"Roof board"`) ||
		strings.Contains(sh.ok("devices").stdout, "Roof board") {
		t.Error("the device should be in the scene, and no longer kept for new ones")
	}
}

package cli

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
)

const importSamples = "../../testdata/samples/"

func TestImportAddsThenLeavesAlone(t *testing.T) {
	sh := newShell(t)
	path := sh.save(model.NewScene())
	var got importJSON
	sh.json(&got, "import", path, "../../testdata/bench/mesh-200.csv", "--dry-run")
	if got.Added != 200 || len(sh.open(path).Nodes) != 0 {
		t.Errorf("a dry run added %d and left %d nodes", got.Added, len(sh.open(path).Nodes))
	}
	sh.ok("import", path, "../../testdata/bench/mesh-200.csv")
	sh.json(&got, "import", path, "../../testdata/bench/mesh-200.csv")
	if got.Unchanged != 200 || len(sh.open(path).Active()) != 200 {
		t.Errorf("the second import found %d unchanged, of %d active", got.Unchanged, len(sh.open(path).Active()))
	}
}

func TestFailedImportChangesNothing(t *testing.T) {
	sh := newShell(t)
	path, table := sh.save(model.NewScene()), sh.path("sites.csv")
	if err := os.WriteFile(table, []byte("name;lat;lon\n\xa8\xe6;59,9;30,3\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	sh.fails("encoding", "import", path, importSamples+"garmin.gpx", table)
	if nodes := sh.open(path).Nodes; len(nodes) != 0 {
		t.Errorf("%d nodes came in", len(nodes))
	}
	sh.ok("import", path, table, "--encoding", "windows-1251")
	if name := sh.open(path).Nodes[0].Name; name != "Ёж" {
		t.Errorf("the name is %q", name)
	}
}

func TestImportSaintPetersburgKeepsEditsThroughTheSceneFile(t *testing.T) {
	server := httptest.NewServer(http.FileServer(http.Dir(importSamples)))
	defer server.Close()
	sh := newShell(t)
	path := sh.save(model.NewScene().With(func(s *model.Scene) { s.RegionChosen = true }))
	t.Setenv("MESHPLAN_SPB_URL", server.URL+"/etohost_nodes.json")
	sh.ok("import", path, "spb")
	if scene := sh.open(path); len(scene.Nodes) != 7 || len(scene.Active()) != 0 || scene.Region != lora.EU868 {
		t.Fatalf("%d nodes, %d on, in %v", len(scene.Nodes), len(scene.Active()), scene.Region)
	}
	sh.ok("set", path, "Маяк Север", "--role", "CLIENT_BASE")
	out := sh.ok("import", path, "spb", "--spb-url", importSamples+"etohost_nodes.json", "--adopt-region", "--enable")
	scene := sh.open(path)
	if scene.Nodes[0].Role != lora.ClientBase || len(scene.Active()) != 5 || scene.Region != lora.RU || !strings.Contains(out.stdout, "keeps your role") {
		t.Errorf("role %v, %d on, in %v:\n%s", scene.Nodes[0].Role, len(scene.Active()), scene.Region, out.stdout)
	}
}

func TestImportedKeysReachNeitherSceneNorOutput(t *testing.T) {
	const link = "https://meshtastic.org/e/?add=true#ChwSEPDx8vP09fb3-Pn6-_z9_v8aCNCU0LDRh9Cw"
	sh := newShell(t)
	path := sh.save(model.NewScene())
	good := sh.ok("import", path, importSamples+"cli_export_config.yaml", link, "--list")
	bad := sh.fails("damaged", "import", path, link[:len(link)-9])
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	everything := string(file) + good.stdout + good.stderr + bad.stdout + bad.stderr
	for _, secret := range []string{"\xf0\xf1\xf2\xf3", "f0f1f2f3", "8PHy8/T1", "Dx8vP09fb3", "AAAAAAAAAAAAAAAA"} {
		if strings.Contains(everything, secret) {
			t.Errorf("%q leaked", secret)
		}
	}
	if channels := sh.open(path).Radio.Channels; len(channels) != 2 || channels[1].Name != "Дача" {
		t.Errorf("the scene's channels are %v", channels)
	}
}

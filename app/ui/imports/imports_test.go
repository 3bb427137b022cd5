package imports

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/storage/importer/feedtest"
)

const samples = "../../../testdata/samples/"

func openWithFeed(t *testing.T, handler http.HandlerFunc) *uitest.Window {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	w := uitest.Open(t, model.NewScene(), Install)
	t.Setenv("MESHPLAN_SPB_URL", server.URL)
	return w
}

func drop(w *uitest.Window, paths ...string) {
	w.Shell().Drop(paths)
	w.Settle()
}

func TestSaintPetersburgIsOneClickAndOneUndoStep(t *testing.T) {
	var asked atomic.Int32
	w := openWithFeed(t, func(reply http.ResponseWriter, r *http.Request) {
		if asked.Add(1) == 1 {
			reply.WriteHeader(http.StatusUpgradeRequired)
			return
		}
		http.ServeFile(reply, r, samples+"etohost_nodes.json")
	})
	before := w.Scene()
	w.Command("Load Saint Petersburg nodes from the internet")
	w.Expect("HTTP 426")
	w.Tap("Try again")
	if s := w.Scene(); kit.DialogOpen() || len(s.Nodes) != 7 || len(s.Active()) != 0 || s.Region != lora.RU || asked.Load() != 2 {
		t.Errorf("%d nodes, %d on, in %v, after %d requests", len(s.Nodes), len(s.Active()), s.Region, asked.Load())
	}
	w.Doc.Undo()
	if w.Scene() != before {
		t.Error("one undo did not take the import back")
	}
}

func TestSaintPetersburgKeepsAnEditMadeMeanwhileAndAsksAboutTheRegion(t *testing.T) {
	edited := make(chan struct{})
	w := openWithFeed(t, func(reply http.ResponseWriter, r *http.Request) {
		<-edited
		http.ServeFile(reply, r, samples+"etohost_nodes.json")
	})
	feature{w.Shell()}.loadSaintPetersburg()
	w.Doc.Edit("Add", w.Scene().With(func(s *model.Scene) { s.Nodes, s.RegionChosen = []*model.Node{model.NewNode(99, "Mine")}, true }))
	close(edited)
	w.Settle()
	if len(w.Scene().Nodes) != 8 || w.Scene().Region == lora.RU {
		t.Fatalf("%d nodes in %v", len(w.Scene().Nodes), w.Scene().Region)
	}
	w.Tap("Change the scene's region to RU")
	if w.Scene().Region != lora.RU {
		t.Error("the region stayed")
	}
}

func TestCancelEndsADownload(t *testing.T) {
	asked, ended := make(chan struct{}), make(chan struct{})
	w := openWithFeed(t, func(_ http.ResponseWriter, r *http.Request) {
		close(asked)
		<-r.Context().Done()
		close(ended)
	})
	showPreview(w.Shell(), "", feature{w.Shell()}.saintPetersburgFeed())
	<-asked
	kit.CloseTopDialog()
	<-ended
	w.Settle()
	if kit.DialogOpen() || len(w.Scene().Nodes) != 0 {
		t.Errorf("the window shows %q", w.Texts())
	}
}

func TestADroppedTableAsksForItsEncodingAndAPatternGoesToTheSelection(t *testing.T) {
	table := filepath.Join(t.TempDir(), "sites.csv")
	if err := os.WriteFile(table, []byte("name;lat;lon\n\xa8\xe6;59,9;30,3\nB;60;30\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	w := uitest.Open(t, model.NewScene(), Install)
	drop(w, table)
	w.Expect("not in this encoding")
	w.Choose("Encoding", "windows-1251")
	w.Expect("Ёж")
	w.Tap("Apply")

	w.Doc.Select(w.Scene().Nodes[1].ID)
	drop(w, samples+"yagi.msi")
	w.Tap("Apply")
	if nodes := w.Scene().Active(); nodes[0].Antenna.Pattern != nil || nodes[1].Antenna.GainDBi != model.Some(10.15) {
		t.Errorf("the antennas are %+v and %+v", nodes[0].Antenna, nodes[1].Antenna)
	}
}

func TestTheUserCorrectsColumnsAndChoosesASheet(t *testing.T) {
	table := filepath.Join(t.TempDir(), "sites.csv")
	if err := os.WriteFile(table, []byte("Site,Up,Longitude,Power\nMill,59.9,30.3,0.1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	w := uitest.Open(t, model.NewScene(), Install)
	drop(w, table)
	w.Expect("the column lat is missing")
	w.Expect("59.9")
	w.Choose("Up", "Latitude")
	w.Expect("could be watts")
	w.Choose("Power", "Transmit power, W")
	w.Tap("Apply")
	if n := w.Scene().Nodes[0]; n.Position.Value.Lat() != 59.9 || n.TxPowerDBm != model.Some(20.0) {
		t.Errorf("%+v", n)
	}

	drop(w, "../../../storage/importer/testdata/two_sheets.xlsx")
	w.Choose("Sheet", "South")
	w.Tap("Apply")
	if nodes := w.Scene().Nodes; len(nodes) != 2 || nodes[1].Name != "Quay" {
		t.Errorf("%d nodes", len(nodes))
	}
}

func TestTheLiveNodesOfACityAreOneClickAway(t *testing.T) {
	feed := bytes.Replace(feedtest.City(geo.At(59.94, 30.35), 20), []byte(`"count":20`), []byte(`"count":35`), 1)
	w := openWithFeed(t, func(reply http.ResponseWriter, _ *http.Request) { _, _ = reply.Write(feed) })
	w.Command("Load Saint Petersburg nodes from the internet")
	w.Expect("20 of 35")
	w.Command("Switch on the nodes heard in the last day")
	if s := w.Scene(); len(s.Enabled()) != 16 || s.Environment != model.Urban || s.Nodes[0].HeightM != 35 {
		t.Errorf("%d nodes are on, in %v, with a router %v m up", len(s.Enabled()), s.Environment, s.Nodes[0].HeightM)
	}

	w.Doc.Undo()
	w.Doc.Edit("", w.Scene().Update([]model.NodeID{w.Scene().Nodes[0].ID}, func(n *model.Node) { n.Enabled = true }))
	w.Command("Load Saint Petersburg nodes from the internet")
	w.Tap("Switch them on")
	if s := w.Scene(); len(s.Enabled()) != 16 || s.Environment != model.Suburban {
		t.Errorf("%d nodes are on, and a scene in use became %v", len(s.Enabled()), s.Environment)
	}
}

func TestThePreviewCanTakeARouteWithoutItsWaypoints(t *testing.T) {
	path := filepath.Join(t.TempDir(), "walk.gpx")
	trail := `<gpx><wpt lat="42.51" lon="1.5"/><rte><rtept lat="42.5" lon="1.5"/><rtept lat="42.52" lon="1.51"/></rte></gpx>`
	if err := os.WriteFile(path, []byte(trail), 0o600); err != nil {
		t.Fatal(err)
	}
	w := uitest.Open(t, model.NewScene(), Install)
	drop(w, path)
	w.Expect("Nodes: 1 added.")
	w.Tap("Make nodes of the waypoints")
	w.Expect("not made into nodes: 1.")
	w.Tap("Apply")
	if s := w.Scene(); len(s.Nodes) != 0 || len(s.Areas) != 1 {
		t.Errorf("%d nodes and %d routes", len(s.Nodes), len(s.Areas))
	}
}

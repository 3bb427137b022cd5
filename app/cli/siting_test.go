package cli

import (
	"fmt"
	"image/png"
	"math"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"meshplan/app/answer"
	"meshplan/app/question/linklist"
	"meshplan/model"
	"meshplan/model/geo"
)

// valleysScene has two nodes in the demo's hills that cannot hear each other.
func valleysScene(sh *shell) string {
	scene := model.NewScene()
	for i, at := range [][2]float64{{36.55, -84.29}, {36.61, -84.21}} {
		n := model.NewNode(model.NodeID(101+i), string(rune('A'+i)))
		n.Position = model.Some(geo.At(at[0], at[1]))
		scene.Nodes = append(scene.Nodes, n)
	}
	return sh.save(scene)
}

func (sh *shell) weakerMarginDB(path, a, b string) float64 {
	var got linklist.Listed
	sh.json(&got, "link", path, a, b)
	return min(got.Forward.MarginDB, got.Reverse.MarginDB)
}

func TestRelayMarginsAreThoseOfTheLinks(t *testing.T) {
	sh := newShell(t)
	path := valleysScene(sh)
	var got struct {
		Sites []struct {
			Lat      float64 `json:"lat"`
			Lon      float64 `json:"lon"`
			MarginDB float64 `json:"margin_db"`
		} `json:"sites"`
	}
	sh.json(&got, "relay", path, "A", "B", "--height", "15", "--count", "3")
	if len(got.Sites) != 3 {
		t.Fatalf("got %v", got)
	}
	for i, site := range got.Sites {
		name := fmt.Sprint("R", i)
		sh.ok("add", path, name, "--at", fmt.Sprint(site.Lat, ",", site.Lon), "--height", "15")
		if linkDB := min(sh.weakerMarginDB(path, "A", name), sh.weakerMarginDB(path, name, "B")); math.Abs(linkDB-site.MarginDB) > 1e-3 {
			t.Errorf("site %d: relay says %v dB, and link %v", i+1, site.MarginDB, linkDB)
		}
	}
}

func TestSitingChangesTheSceneOnlyWithApply(t *testing.T) {
	sh := newShell(t)
	for _, args := range [][]string{
		{"relay", "A", "B", "--beyond", "2km"}, {"spot", "B", "A", "--radius", "2km"}, {"mast", "A", "B"}, {"aim", "A", "B", "--antenna", "yagi"},
		{"cover", "--existing", "ignore", "--share", "50"},
	} {
		path, picture := valleysScene(sh), sh.path(args[0]+".png")
		sh.ok("area", "add", path, "--at", "36.55,-84.29", "--at", "36.55,-84.26", "--at", "36.57,-84.26")
		args = append([]string{args[0], path}, args[1:]...)
		before := sh.open(path).Nodes
		sh.ok(append(args, "--plot", picture)...)
		if diff := cmp.Diff(before, sh.open(path).Nodes); diff != "" {
			t.Errorf("%s changed the scene: %s", args[0], diff)
		}
		file, err := os.Open(picture)
		if err == nil {
			_, err = png.DecodeConfig(file)
			file.Close()
		}
		if err != nil {
			t.Errorf("%s: %v", args[0], err)
		}
		var got answer.Outcome
		sh.json(&got, append(args, "--apply")...)
		if !got.Applied || cmp.Equal(before, sh.open(path).Nodes) {
			t.Errorf("%s --apply changed nothing: %q", args[0], got.Summary)
		}
	}
}

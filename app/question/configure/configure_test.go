package configure

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/demo"
)

const key = "8PHy8/T19vf4+fr7/P3+/w=="

func TestAKeyReachesOnlyItsOwnersFiles(t *testing.T) {
	scene := demo.Scene().With(func(s *model.Scene) { s.Radio.Channels, _ = model.ParseChannels("Family:" + key) })
	values := question.Values{"NODE": {scene.Nodes[0].Name}, "link": {key}}
	result, err := question.Ask(t.Context(), New, values, question.World{Scene: scene})
	if err != nil {
		t.Fatal(err)
	}
	a := result.Value()
	link := a.Evidence(0).Code
	public := a.ForOthers()
	if shown := fmt.Sprint(public.Summary, public.Warnings, public.Sections, public.Evidence(0)); link == "" || strings.Contains(shown, link) {
		t.Errorf("the link is %q, and a report would have %s", link, shown)
	}
	for _, name := range []string{"new.yaml", "old.png"} {
		path := filepath.Join(t.TempDir(), name)
		if name == "old.png" && os.WriteFile(path, nil, 0o644) != nil {
			t.Fatal("no file to replace")
		}
		if _, err := a.Files["out"](t.Context(), path, nil); err != nil {
			t.Fatal(err)
		}
		if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s has the mode %v", name, info.Mode())
		}
	}
}

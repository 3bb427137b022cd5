package cli

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"meshplan/app/question"
	"meshplan/app/question/all"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/storage/export"
)

// twoHuts is two nodes in the demo's hills that hear each other.
func twoHuts() *model.Scene {
	scene := model.NewScene()
	for i, name := range []string{"A", "B"} {
		n := model.NewNode(model.NodeID(101+i), name)
		n.Position = model.Some(geo.At(36.55+0.001*float64(i), -84.29))
		scene.Nodes = append(scene.Nodes, n)
	}
	return scene
}

func (sh *shell) contents(path string) []byte {
	sh.t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		sh.t.Fatal(err)
	}
	return data
}

func (sh *shell) plant(path, text string) {
	sh.t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		sh.t.Fatal(err)
	}
}

func TestOnlyOurOwnUntouchedOutputIsReplacedUnasked(t *testing.T) {
	sh := newShell(t)
	scene := sh.save(twoHuts())
	coverage := []string{"coverage", scene, "A", "--radius", "1km", "--out"}
	for _, c := range []struct {
		command      []string
		output, mine string
	}{
		{[]string{"export", scene}, "sites.csv", "sites.csv"},
		{[]string{"report", scene, "--ask=none", "--sheets=0", "--profiles=0", "--simulate=false"}, "r.pdf", "r.pdf"},
		{[]string{"link", scene, "A", "B", "--plot"}, "p.png", "p.png"},
		{[]string{"links", scene, "--pdf"}, "l.pdf", "l.pdf"},
		{coverage, "c.tif", "c.tif"},
		{coverage, "c.png", "c.pgw"},
	} {
		command, mine := append(slices.Clone(c.command), sh.path(c.output)), sh.path(c.mine)
		for range 2 { // first a stranger's file, then ours after an edit
			sh.plant(mine, "name,owner\n")
			got := sh.run(command...)
			if got.status == 0 || !strings.Contains(got.stderr, "--force") || string(sh.contents(mine)) != "name,owner\n" {
				t.Fatalf("%q replaced %s, or did not say why not: %s", command, c.mine, got.stderr)
			}
			sh.ok(append(command, "--force")...)
		}
		sh.ok(command...)
	}
}

func TestAForcedCommandThatFailsDoesNotAdoptTheFile(t *testing.T) {
	sh := newShell(t)
	mine := sh.path("sites.csv")
	sh.plant(mine, "name,owner\n")
	if sh.run("export", sh.path("missing.meshplan"), mine, "--force").status == 0 || sh.run("export", sh.save(twoHuts()), mine).status == 0 {
		t.Error("the file was replaced")
	}
}

// overtaken is a question during whose work something else happens.
type overtaken struct {
	question.Question
	meanwhile func()
}

func (q overtaken) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	q.meanwhile()
	return q.Question.Run(ctx, w)
}

func TestAnAnswerIsNotAppliedToASceneThatChangedMeanwhile(t *testing.T) {
	sh := newShell(t)
	far := twoHuts().Update([]model.NodeID{102}, func(n *model.Node) { n.Position = model.Some(geo.At(36.57, -84.26)) })
	path, questions := sh.save(far), all.Questions
	t.Cleanup(func() { all.Questions = questions })
	relay := all.Find("relay")
	all.Questions = []question.Maker{func() question.Question {
		return overtaken{Question: relay(), meanwhile: func() { sh.ok("remove", path, "B") }}
	}}
	got := sh.run("relay", path, "A", "B", "--apply")
	if nodes := sh.open(path).Nodes; got.status == 0 || !strings.Contains(got.stderr, "changed") || len(nodes) != 1 {
		t.Errorf("status %d and %d nodes: %s", got.status, len(nodes), got.stderr)
	}
}

// readable is a file with all that it holds packed, as a KMZ or a PDF does, and without the zeros of UTF-16.
func readable(data []byte) string {
	text := slices.Clone(data)
	if archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
		for _, file := range archive.File {
			entry, _ := file.Open()
			content, _ := io.ReadAll(entry)
			text = append(text, content...)
		}
	}
	for stream := range bytes.SplitSeq(data, []byte("\nstream\n")) {
		if unpacked, err := zlib.NewReader(bytes.NewReader(stream)); err == nil {
			content, _ := io.ReadAll(unpacked)
			text = append(text, content...)
		}
	}
	return strings.ReplaceAll(string(text), "\x00", "")
}

func TestContactsLeaveOnlyWhenAskedFor(t *testing.T) {
	const contact = "Warden5550100"
	sh := newShell(t)
	scene, plain := sh.save(twoHuts()), sh.save(twoHuts())
	sh.plant(sh.path("own.csv"), "name,contact\nA,"+contact+"\n") // an import keeps a second copy, as the source's value
	sh.ok("import", scene, sh.path("own.csv"))
	holds := func(name string, command ...string) bool {
		got := sh.ok(append(command, sh.path(name))...)
		return strings.Contains(readable(sh.contents(sh.path(name)))+got.stdout, contact)
	}
	for _, extension := range export.Extensions {
		if holds("a"+extension, "export", scene) || !holds("b"+extension, "export", scene, "--contacts") {
			t.Errorf("%s has the contact unasked, or lacks it when asked", extension)
		}
	}
	report := []string{"report", scene, "--profiles=0", "--simulate=false"}
	if holds("a.pdf", report...) || !holds("b.pdf", append(report, "--contacts", "--ask=none")...) {
		t.Error("the report has the contact unasked, or lacks it when asked")
	}
	if holds("links.csv", "export", scene, "--links") || holds("compare.pdf", "compare", plain, scene, "--runs=5", "--pdf") {
		t.Error("the table of links or a comparison has the contact")
	}
	for _, name := range []string{"c.kmz", "c.geojson", "c.tif", "c.png"} {
		if holds(name, "coverage", scene, "A", "--radius=1km", "--out") {
			t.Errorf("%s has the contact", name)
		}
	}
	sh.ok("export", scene, sh.path("with.png"), "--width=800", "--height=400")
	sh.ok("export", plain, sh.path("without.png"), "--width=800", "--height=400")
	if !bytes.Equal(sh.contents(sh.path("with.png")), sh.contents(sh.path("without.png"))) {
		t.Error("a contact changes the picture of the map")
	}
}

package document

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/storage/scenefile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sceneOf has nodes numbered from 1.
func sceneOf(nodes int) *model.Scene {
	scene := model.NewScene()
	for i := range nodes {
		scene.Nodes = append(scene.Nodes, model.NewNode(model.NodeID(i+1), fmt.Sprint("Node ", i+1)))
	}
	return scene
}

func raised(scene *model.Scene, heightM float64, ids ...model.NodeID) *model.Scene {
	return scene.Update(ids, func(n *model.Node) { n.HeightM = heightM })
}

func named(name string) *model.Scene {
	return sceneOf(2).With(func(s *model.Scene) { s.Name = name })
}

func save(t *testing.T, d *Document, path string) {
	t.Helper()
	s := d.BeginSave(path)
	must(t, s.Write())
	d.FinishSave(s)
}

func wantNameInFile(t *testing.T, path, want string) {
	t.Helper()
	content, err := Read(path)
	must(t, err)
	if content.Scene.Name != want {
		t.Errorf("the file holds %q, want %q", content.Scene.Name, want)
	}
}

func TestADragIsOneStepAndACancelledOneIsNone(t *testing.T) {
	start := sceneOf(2)
	d := New(start)
	drag := func() {
		for heightM := range 20 {
			d.Gesture("drag", "Move", raised(d.Scene(), float64(heightM), 1))
		}
	}
	drag()
	d.EndGesture()
	d.Undo()
	if _, more := d.UndoLabel(); d.Scene() != start || more || d.Dirty() {
		t.Error("one undo did not take back the whole drag")
	}

	drag()
	d.CancelGesture()
	if label, _ := d.RedoLabel(); d.Scene() != start || label != "Move" {
		t.Errorf("a cancelled drag left its mark: redo is %q", label)
	}
}

func TestTheSelectionFollowsItsNodes(t *testing.T) {
	d := New(sceneOf(3))
	want := func(ids ...model.NodeID) {
		t.Helper()
		if !slices.Equal(d.Selection(), ids) {
			t.Errorf("selected %v, want %v", d.Selection(), ids)
		}
	}
	d.Select(3, 99, 3)
	d.Toggle(1)
	if a, b, ok := d.Link(); !ok || a.ID != 3 || b.ID != 1 {
		t.Error("two selected nodes are not the link from the first to the second")
	}
	d.Edit("Delete", d.Scene().Remove(3))
	want(1)
	renumbered, _ := d.Scene().Renumber(1, 50)
	d.Edit("Renumber", renumbered)
	want(50)
	d.Undo()
	d.Undo()
	want(3, 1)
	d.Toggle(3)
	want(1)
}

func TestListenersAreToldWhatChanged(t *testing.T) {
	first, second := sceneOf(2), sceneOf(1)
	d := New(first)
	var got []Change
	stop := d.Listen(func(c Change) { got = append(got, c) })
	d.Select(2)
	d.Select(2)
	d.Edit("Nothing", first)
	d.Edit("Delete", second)
	d.Replace(Untitled(first))
	stop()
	d.Select(1)
	want := []Change{
		{Before: first, Selection: true},
		{Before: first, Scene: true, Selection: true, File: true},
		{Before: second, Scene: true, Selection: true, File: true, Replaced: true},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEditsDuringASaveStayUnsaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "План.meshplan")
	d := New(named(""))
	d.Gesture("name", "Rename", named("saved"))
	s := d.BeginSave(path)
	d.Gesture("name", "Rename", named("later"))
	must(t, s.Write())
	d.FinishSave(s)
	wantNameInFile(t, path, "saved")
	if !d.Dirty() || d.Path() != path || d.Title() != "План" {
		t.Errorf("dirty %v, path %s, title %s", d.Dirty(), d.Path(), d.Title())
	}
	d.Undo()
	if d.Dirty() {
		t.Error("undo did not return to the saved scene")
	}
}

func TestOverlappingSavesEndWithTheLatest(t *testing.T) {
	for _, order := range [][]int{{0, 1}, {1, 0}} {
		path := filepath.Join(t.TempDir(), "a.meshplan")
		d := New(named(""))
		save(t, d, path)
		var saves []*Save
		for _, name := range []string{"earlier", "latest"} {
			d.Edit("Rename", named(name))
			saves = append(saves, d.BeginSave(path))
		}
		for _, i := range order {
			must(t, saves[i].Write())
		}
		d.FinishSave(saves[1])
		d.FinishSave(saves[0])
		wantNameInFile(t, path, "latest")
		if d.Dirty() {
			t.Error("the latest scene is saved, but marked as not")
		}
	}
}

func TestASaveThatEndsLateDoesNotClaimTheNextScene(t *testing.T) {
	d := New(named("old"))
	s := d.BeginSave(filepath.Join(t.TempDir(), "old.meshplan"))
	d.Replace(Untitled(named("new")))
	must(t, s.Write())
	d.FinishSave(s)
	if d.Path() != "" || d.Dirty() {
		t.Errorf("path %q, dirty %v", d.Path(), d.Dirty())
	}
}

func TestNobodyElsesFileIsReplacedUnasked(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.meshplan")
	theirs, ours := New(named("")), New(named(""))
	save(t, theirs, path)
	if err := ours.BeginSave(path).Write(); !errors.Is(err, scenefile.ErrExists) {
		t.Errorf("Save As over another file: %v", err)
	}

	content, err := Read(path)
	must(t, err)
	ours.Replace(content)
	ours.Edit("Rename", named("ours"))
	theirs.Edit("Rename", named("theirs"))
	save(t, theirs, path)
	s := ours.BeginSave(path)
	err = s.Write()
	ours.FinishSave(s)
	if !errors.Is(err, scenefile.ErrChanged) || !ours.Dirty() {
		t.Errorf("a save over another copy's: %v", err)
	}
	wantNameInFile(t, path, "theirs")

	s.Overwrite = true
	must(t, s.Write())
	wantNameInFile(t, path, "ours")
}

// oracle is undo at its simplest: every scene so far, and a place among them.
type oracle struct {
	scenes []*model.Scene
	at     int
	key    string
	before *oracle // as it was when the gesture began
}

func (o *oracle) edit(key string, next *model.Scene) {
	if key != "" && key == o.key {
		o.scenes[o.at] = next
		return
	}
	before := &oracle{scenes: o.scenes, at: o.at}
	*o = oracle{append(slices.Clone(o.scenes[:o.at+1]), next), o.at + 1, key, before}
}

func (o *oracle) move(by int) { o.at, o.key = max(0, min(o.at+by, len(o.scenes)-1)), "" }

func randomEdit(random *rand.Rand, scene *model.Scene) *model.Scene {
	id := model.NodeID(1 + random.IntN(40))
	if added, err := scene.Add(model.NewNode(id, "Added")); err == nil {
		return added
	}
	if random.IntN(3) == 0 {
		return scene.Remove(id)
	}
	return raised(scene, random.Float64(), id)
}

func TestThousandsOfEditsAndUndosMatchAnOracle(t *testing.T) {
	random, path := rand.New(rand.NewPCG(8, 8)), filepath.Join(t.TempDir(), "soak.meshplan")
	saved := sceneOf(20)
	d, o := New(saved), &oracle{scenes: []*model.Scene{saved}}
	for turn := range 10_000 {
		switch roll := random.IntN(100); {
		case roll < 40:
			key, next := []string{"", "drag", "type"}[random.IntN(3)], randomEdit(random, d.Scene())
			d.Gesture(key, "Edit", next)
			o.edit(key, next)
		case roll < 75:
			d.Undo()
			o.move(-1)
		case roll < 85:
			d.Redo()
			o.move(+1)
		case roll < 92:
			d.CancelGesture()
			if o.key != "" {
				*o = *o.before
			}
		case roll < 99:
			d.Toggle(d.Scene().Nodes[random.IntN(len(d.Scene().Nodes))].ID)
			o.move(0)
		default:
			save(t, d, path)
			o.move(0)
			saved = d.Scene()
		}
		_, canUndo := d.UndoLabel()
		_, canRedo := d.RedoLabel()
		if want := o.scenes[o.at]; d.Scene() != want || d.Dirty() != (want != saved) ||
			canUndo != (o.at > 0) || canRedo != (o.at < len(o.scenes)-1) || len(d.Selected()) != len(d.Selection()) {
			t.Fatalf("turn %d: the document and the oracle disagree", turn)
		}
	}
}

func liveBytes() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestMemoryStaysFlat(t *testing.T) {
	random, d := rand.New(rand.NewPCG(9, 9)), New(sceneOf(200))
	after := func(edits int) int {
		for range edits {
			d.Edit("Raise", raised(d.Scene(), random.Float64(), model.NodeID(1+random.IntN(200))))
		}
		return liveBytes()
	}
	if full, later := after(2*maxSteps), after(10*maxSteps); later > full+full/10 || len(d.undo) != maxSteps {
		t.Errorf("%d bytes grew to %d, with %d steps", full, later, len(d.undo))
	}
}

func TestLargeEditsShortenTheHistory(t *testing.T) {
	d, piece := New(sceneOf(1)), make([]byte, maxHistoryBytes/8)
	for range 30 {
		d.Edit("Pack", d.Scene().With(func(s *model.Scene) { s.Terrain = []model.TerrainBlob{{Data: piece}} }))
	}
	if len(d.undo) != 8 {
		t.Errorf("%d steps, each an eighth of the budget", len(d.undo))
	}
}

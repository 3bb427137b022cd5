package ui

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"meshplan/app/ui/shell"
	"meshplan/model/work"
	"meshplan/storage/scenefile"
)

func TestAPanicInBackgroundWorkLeavesTheSceneToBeSaved(t *testing.T) {
	w, path := openDemo(t), filepath.Join(t.TempDir(), "plan.meshplan")
	w.Command("Add a node in the middle of the map")
	edited := w.Scene()
	shell.Run(w.Shell(), "Doomed work", func(ctx context.Context, progress work.Progress) (int, error) {
		return 0, work.Each(ctx, 8, progress, func(int) error { panic("a fault in a worker") })
	}, func(int) { t.Error("the work delivered a result") })
	w.Settle()
	w.Expect("error: a fault in a worker")
	w.Tap("Close")

	w.Command("Save")
	w.Fill("", path)
	saved, _, err := scenefile.Open(path)
	if err != nil || w.Scene() != edited || len(saved.Nodes) != len(edited.Nodes) {
		t.Errorf("the edited scene was not saved whole: %v", err)
	}
}

func TestAFailedSaveLeavesTheChangesUnsavedAndTheFileWhole(t *testing.T) {
	w, path := openDemo(t), filepath.Join(t.TempDir(), "plan.meshplan")
	w.Command("Save")
	w.Fill("", path)
	count := len(w.Scene().Nodes)
	if err := os.Chmod(path, 0o444); err != nil { // which a save respects even as root
		t.Fatal(err)
	}
	w.Command("Add a node in the middle of the map")
	w.Command("Save")
	w.Expect("the file is read-only")
	if saved, _, err := scenefile.Open(path); err != nil || len(saved.Nodes) != count || !w.Doc.Dirty() {
		t.Errorf("the file or the unsaved mark changed: %v", err)
	}
}

package document

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"meshplan/storage/scenefile"
)

// running is a copy of the program, on the fake clock of a synctest bubble.
type running struct {
	*Document
	autosave *Autosave
}

func launch(t *testing.T, root string) running {
	d := New(named(""))
	return running{d, StartAutosave(d, root, func(err error) { t.Error(err) })}
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// crash does what the system does for a dead process: it frees the lock, and nothing else.
func (r running) crash() {
	r.autosave.writing.Lock()
	defer r.autosave.writing.Unlock()
	r.autosave.mu.Lock()
	defer r.autosave.mu.Unlock()
	r.autosave.stopTimer()
	r.autosave.releaseFolder()
}

func wantRecoveries(t *testing.T, root string, titles ...string) []Recovery {
	t.Helper()
	found := Recoveries(root)
	var got []string
	for _, r := range found {
		got = append(got, r.Title)
	}
	if strings.Join(got, ",") != strings.Join(titles, ",") {
		t.Fatalf("recoveries %q, want %q", got, titles)
	}
	return found
}

func (r running) restore(t *testing.T, recovery Recovery) {
	t.Helper()
	content, err := recovery.Read()
	must(t, err)
	r.autosave.Restore(recovery, content)
	synctest.Wait()
}

func TestUnsavedWorkOutlivesTwoCrashes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		root, path := filepath.Join(t.TempDir(), "Мои данные ?#"), filepath.Join(t.TempDir(), "hills.meshplan")
		first := launch(t, root)
		save(t, first.Document, path)
		for range 10 { // steady editing does not put the autosave off
			first.Edit("Rename", named("unsaved"))
			pass(autosaveDelay / 4)
		}
		first.crash()
		wantNameInFile(t, path, "")

		second := launch(t, root)
		second.restore(t, wantRecoveries(t, root, "hills")[0])
		wantRecoveries(t, root)
		second.crash()

		third := launch(t, root)
		third.restore(t, wantRecoveries(t, root, "hills")[0])
		if !third.Dirty() || third.Path() != path {
			t.Errorf("dirty %v, path %q", third.Dirty(), third.Path())
		}
		save(t, third.Document, path)
		synctest.Wait()
		third.crash()
		wantNameInFile(t, path, "unsaved")
		if entries, _ := os.ReadDir(root); len(entries) > 0 {
			t.Errorf("a save left %v", entries)
		}
	})
}

func TestARecoveredSceneDoesNotOverwriteLaterWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		root, path := t.TempDir(), filepath.Join(t.TempDir(), "hills.meshplan")
		first := launch(t, root)
		save(t, first.Document, path)
		first.Edit("Rename", named("unsaved"))
		must(t, first.autosave.Keep())
		_, err := scenefile.Overwrite(path, named("later"))
		must(t, err)

		second := launch(t, root)
		second.restore(t, wantRecoveries(t, root, "hills")[0])
		if err := second.BeginSave(path).Write(); !errors.Is(err, scenefile.ErrChanged) {
			t.Error(err)
		}
		must(t, second.autosave.Discard())
		wantRecoveries(t, root)
	})
}

func TestCopiesShareTheFolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		root := t.TempDir()
		a, b, c := launch(t, root), launch(t, root), launch(t, root)
		for i, program := range []running{a, b, c} {
			program.Edit("Rename", named("abc"[i:i+1]))
			pass(autosaveDelay)
		}
		wantRecoveries(t, root)
		a.crash()
		wantRecoveries(t, root, "a")
		must(t, b.autosave.Discard())
		c.crash()
		must(t, wantRecoveries(t, root, "c", "a")[0].Discard())
		wantRecoveries(t, root, "a")
	})
}

func TestAFailureIsReportedOnceAndAutosaveResumes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		root := filepath.Join(t.TempDir(), "autosave")
		must(t, os.WriteFile(root, nil, 0o600)) // a file in the folder's place
		d, failures := New(named("")), 0
		program := running{d, StartAutosave(d, root, func(error) { failures++ })}
		for _, name := range []string{"one", "two"} {
			d.Edit("Rename", named(name))
			pass(autosaveDelay)
		}
		must(t, os.Remove(root))
		d.Edit("Rename", named("three"))
		pass(autosaveDelay)
		program.crash()
		wantRecoveries(t, root, "three")
		if failures != 1 {
			t.Errorf("%d reports", failures)
		}
	})
}

func TestAFailedAutosaveIsTriedAgainWithoutAnotherEdit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		root, d := filepath.Join(t.TempDir(), "autosave"), New(named(""))
		must(t, os.WriteFile(root, nil, 0o600)) // a file in the folder's place stops even root
		r := running{d, StartAutosave(d, root, func(error) {})}
		r.Edit("Rename", named("unsaved"))
		pass(autosaveDelay + 2*retryDelay)
		must(t, os.Remove(root))
		pass(retryDelay)
		r.crash()
		wantRecoveries(t, root, "unsaved")
	})
}
